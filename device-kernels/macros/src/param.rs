//! Recognises a kernel parameter by its syntax, and says how it crosses to the device.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, GenericArgument, PathArguments, Result, Type, TypeReference};

use crate::limits::MAX_VALUE_WORDS;

const PRIMITIVES: [&str; 14] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64",
    "usize",
];

pub struct Param {
    /// Its marker in `device_kernels::kernel::param`.
    pub marker: TokenStream,
    /// The call on `Arguments` that rebuilds it.
    pub unpack: TokenStream,
    pub words: Words,
    /// Whether the launch passes an argument for it.
    pub has_argument: bool,
    pub is_pointer: bool,
}

/// The parameters of a GPU entry point that carry one kernel parameter.
pub enum Words {
    Known(Vec<TokenStream>),
    /// As many as the type's size needs, which only the compiler knows.
    BySize,
}

impl Words {
    /// Their types, given an expression for how many there are.
    pub fn types(&self, count: &TokenStream) -> Vec<TokenStream> {
        let entry = quote!(::device_kernels::kernel::entry);
        match self {
            Self::Known(types) => types.clone(),
            Self::BySize => (0..MAX_VALUE_WORDS)
                .map(|word| quote!(<#entry::Needed<{ #word < #count }> as #entry::OptionalWord>::Type))
                .collect(),
        }
    }
}

impl Param {
    pub fn new(ty: &Type) -> Result<Self> {
        let span = ty.span();
        let param = |marker: TokenStream, unpack, words| Self {
            marker: quote_spanned!(span=> ::device_kernels::kernel::param::#marker),
            unpack,
            words,
            has_argument: true,
            is_pointer: false,
        };
        let (address, number) = (quote!(*mut u8), quote!(usize));

        if let Type::Group(group) = ty {
            return Self::new(&group.elem);
        }
        if let Type::Ptr(pointer) = ty {
            let pointee = &pointer.elem;
            let unpack = quote!(pointer::<#pointee>());
            let param = param(
                quote!(Pointer<#pointee>),
                unpack,
                Words::Known(vec![address]),
            );
            return Ok(Self {
                is_pointer: true,
                ..param
            });
        }
        if let Type::Reference(reference) = ty {
            let element = slice_element(reference)?;
            return Ok(match generic_arguments(element, "Atomic").as_deref() {
                Some([value]) => param(
                    quote!(Atomics<#value>),
                    quote!(slice::<::device_kernels::atomic::Atomic<#value>>()),
                    Words::Known(vec![address, number]),
                ),
                _ => param(
                    quote!(Slice<#element>),
                    quote!(slice::<#element>()),
                    Words::Known(vec![quote!(&[u8; 0]), number]),
                ),
            });
        }
        if let Some([element, partition @ ..]) = generic_arguments(ty, "Out").as_deref() {
            let partition = match partition.first() {
                Some(partition) => quote!(#partition),
                None => quote!(::device_kernels::out::Each),
            };
            let height = quote! {
                <::device_kernels::kernel::entry::Needed<{
                    <#partition as ::device_kernels::out::Partition>::HAS_ROWS
                }> as ::device_kernels::kernel::entry::OptionalWord>::Type
            };
            return Ok(param(
                quote!(Output<#element, #partition>),
                quote!(output::<#element, #partition>()),
                Words::Known(vec![address, number, height]),
            ));
        }
        if let Some([memory]) = generic_arguments(ty, "Shared").as_deref() {
            return match ungrouped(memory) {
                Type::Slice(slice) => {
                    let element = &slice.elem;
                    let unpack = quote!(shared_slice::<#element>());
                    Ok(param(
                        quote!(SharedSlice<#element>),
                        unpack,
                        Words::Known(vec![number]),
                    ))
                }
                Type::Array(array) => {
                    let (element, len) = (&array.elem, &array.len);
                    let unpack = quote!(shared_array::<#element, { #len }>());
                    let param = param(quote!(SharedArray<#array>), unpack, Words::Known(vec![]));
                    Ok(Self {
                        has_argument: false,
                        ..param
                    })
                }
                _ => Err(Error::new_spanned(
                    ty,
                    "shared memory is `Shared<[T; N]>` or `Shared<[T]>`",
                )),
            };
        }

        let (value, words) = if PRIMITIVES.contains(&quote!(#ty).to_string().as_str()) {
            (quote!(::core::primitive::#ty), Words::Known(vec![number]))
        } else {
            (quote!(#ty), Words::BySize)
        };
        Ok(param(
            quote!(Value<#value>),
            quote!(value::<#value>()),
            words,
        ))
    }
}

/// Looks through the invisible brackets that `macro_rules!` puts around a type.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

fn slice_element(reference: &TypeReference) -> Result<&Type> {
    let refuse = |message| Err(Error::new_spanned(reference, message));
    if reference.mutability.is_some() {
        return refuse("every thread would hold this `&mut`; use `Out<T>` or `&[Atomic<T>]`");
    }
    if reference
        .lifetime
        .as_ref()
        .is_some_and(|lifetime| lifetime.ident != "_")
    {
        return refuse("a kernel borrows its buffers only while it runs; leave out the lifetime");
    }
    match ungrouped(&reference.elem) {
        Type::Slice(slice) => Ok(&slice.elem),
        _ => refuse("a kernel cannot follow a reference to the host; take the value, or `&[T]`"),
    }
}

/// The type arguments of `ty`, if it is a path that ends in `name<..>`.
fn generic_arguments<'a>(ty: &'a Type, name: &str) -> Option<Vec<&'a Type>> {
    let Type::Path(path) = ungrouped(ty) else {
        return None;
    };
    let last = path
        .path
        .segments
        .last()
        .filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else {
        return None;
    };
    let types = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    Some(types.collect())
}
