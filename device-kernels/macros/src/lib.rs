//! The macros of `device-kernels`. Use them through that crate.

use proc_macro::TokenStream;

mod kernel;
mod limits;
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
/// `device_kernels::kernel::param` lists the parameter types. `Out`, `Shared` and `Atomic` are
/// recognised by name, so they cannot be renamed or hidden behind an alias. A kernel that takes a
/// raw pointer must be an `unsafe fn`.
///
/// | Option | Meaning |
/// |---|---|
/// | `max_threads = 256` | The launch bound: larger blocks are refused, and the compiler may use more registers. |
/// | `T = [f32, f64]` | The types that the kernel's one type parameter takes. Launch it as `&name::<f32>`. |
#[proc_macro_attribute]
pub fn kernel(options: TokenStream, function: TokenStream) -> TokenStream {
    finish(kernel::expand(options.into(), function.into()))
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

/// Gives `device-kernels` a limit by name, since a macro crate cannot export a constant.
#[doc(hidden)]
#[proc_macro]
pub fn limit(name: TokenStream) -> TokenStream {
    finish(limits::expand(name.into()))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
