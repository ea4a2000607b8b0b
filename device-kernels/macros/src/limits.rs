//! The limits that both the macros and `device-kernels` must know.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Error, Ident, Result};

/// The most words that a kernel takes as one value.
pub const MAX_VALUE_WORDS: usize = 64;
/// The most values in a printed line.
pub const MAX_VALUES: usize = 8;
/// The most bytes of text in a printed line.
pub const MAX_TEXT: usize = 248;

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let name: Ident = syn::parse2(input)?;
    let limit = match name.to_string().as_str() {
        "MAX_VALUE_WORDS" => MAX_VALUE_WORDS,
        "MAX_VALUES" => MAX_VALUES,
        "MAX_TEXT" => MAX_TEXT,
        _ => return Err(Error::new(name.span(), "there is no such limit")),
    };
    Ok(limit.to_token_stream())
}
