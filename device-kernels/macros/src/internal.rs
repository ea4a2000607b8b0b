//! Expands the attributes that only `device-kernels` itself uses.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemFn, Result, parse_quote};

pub fn with_fma(function: TokenStream) -> Result<TokenStream> {
    let ItemFn {
        attrs,
        vis,
        sig,
        block,
        ..
    } = syn::parse2(function)?;
    let floats = sig.generics.type_params().map(|float| &float.ident);
    Ok(quote! {
        #(#attrs)*
        #vis #sig {
            crate::arch::processor::choosing_fma!([#(#floats)*] #block)
        }
    })
}

pub fn rare_path(function: TokenStream) -> TokenStream {
    let gpu = gpu();
    quote! {
        #[cfg_attr(#gpu, cold, inline(never))]
        #[cfg_attr(not(#gpu), inline(always))]
        #function
    }
}

pub fn accurate_path(function: TokenStream) -> Result<TokenStream> {
    let mut function: ItemFn = syn::parse2(function)?;
    let hint = parse_quote!(::core::hint::cold_path(););
    function.block.stmts.insert(0, hint);
    let gpu = gpu();
    Ok(quote! {
        #[cfg_attr(#gpu, inline(always))]
        #[cfg_attr(not(#gpu), cold, inline(never))]
        #function
    })
}

fn gpu() -> TokenStream {
    quote!(any(target_arch = "amdgpu", target_arch = "nvptx64"))
}
