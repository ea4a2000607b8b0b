//! The macros of `device-kernels`. Use them through that crate.

use proc_macro::TokenStream;

mod code;
mod derive;
mod function;
mod generic;
mod instance;
mod internal;
mod kernel;
mod options;
mod param;
mod println;

/// Makes a function a kernel that runs on AMD GPUs, NVIDIA GPUs and the CPU.
///
/// The function is replaced by one of the same name that takes nothing and returns the kernel's
/// description, so a launch names it as `&decay`. It must be in the library target of a package
/// whose `build.rs` calls `lockstep_build::kernels()`; elsewhere it runs on the CPU only. Its name
/// must be unique among the kernels of that library.
///
/// `device_kernels::kernel::param` lists the parameter types. A slice, a pointer or an optional
/// buffer is told by its `&`, `*` or `Option`, so those cannot hide behind an alias. A kernel that
/// takes a raw pointer must be an `unsafe fn`.
///
/// | Option | Meaning |
/// |---|---|
/// | `block = 256`, `block = [16, 16]` | The one size that a block has, so that the compiler knows it. A launch by threads uses it, and another block is refused. The sides are constant expressions. |
/// | `allow_local_memory` | The build does not warn that the kernel uses local memory. |
/// | `max_threads = 256` | The launch bound: larger blocks are refused, and the compiler may use more registers. |
/// | `stack = 65536` | The bytes of stack that each thread gets for recursion, in place of a GPU's 8 KiB. It is a constant expression. |
/// | `T = [f32, f64]` | The types that a type parameter takes. Launch it as `&name::<f32>`. |
/// | `N = [16, 32]` | The values that a const parameter takes. Launch it as `&name::<16>`. The block and the parameters' types may compute with it. |
///
/// With several generic parameters, every combination is built.
#[proc_macro_attribute]
pub fn kernel(options: TokenStream, function: TokenStream) -> TokenStream {
    finish(kernel::expand(options.into(), function.into()))
}

/// Lets a kernel take a struct of parameters, or an enum without fields.
///
/// A struct's fields are whatever a kernel takes, but for raw pointers. For a struct `Name` this also
/// defines `NameArguments`, which the launch passes. It has the same fields, less any that is spelled
/// `Shared<[T; N]>`, and each takes what that parameter would. There are at most 16; structs nest.
///
/// An enum must be `Copy`, and the launch passes its value.
#[proc_macro_derive(Parameter)]
pub fn parameter(input: TokenStream) -> TokenStream {
    finish(derive::expand(input.into()))
}

/// Prints a line from a kernel, on the host's standard output, when the host next waits for it.
///
/// It takes up to 8 integers, floats, `bool`s or `char`s, by position or captured by name, with
/// the flags `+`, `#` and `0`, a width, a precision, and `?`, `x`, `b` or `e`. The first 256 lines
/// between two waits are kept, and the host says so if there were more.
#[proc_macro]
pub fn println(input: TokenStream) -> TokenStream {
    finish(println::expand(input.into()))
}

/// Has a function of `device-kernels` use the processor's fma, whatever its caller was compiled for.
/// Its type parameter, if it has one, is a `Float`. GPU code is left as it is.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn with_fma(_: TokenStream, function: TokenStream) -> TokenStream {
    finish(internal::with_fma(function.into()))
}

/// Marks a short function of `device-kernels` that few arguments need. NVIDIA calls it. AMD inlines
/// it, and so does the CPU, because a loop with a call in it cannot be vectorised.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn rare_path(_: TokenStream, function: TokenStream) -> TokenStream {
    internal::rare_path(function.into()).into()
}

/// Marks the rare path of a correctly rounded elementary function. The CPU calls it. A GPU inlines it,
/// because across a call NVIDIA's assembler wastes enough registers to leave room for fewer threads.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn accurate_path(_: TokenStream, function: TokenStream) -> TokenStream {
    finish(internal::accurate_path(function.into()))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
