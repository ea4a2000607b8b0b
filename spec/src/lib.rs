//! The single list of Lockstep's functions: each is an operation in a tier, with a signature, a
//! domain, a bound and, where HIP has one, HIP's name.
//!
//! The conformance kernels, `lockstep list`, the misuse tests and the function reference are all
//! made from [`functions`].
//!
//! ```
//! use lockstep_spec::operation::ExpLogPow::Exp;
//!
//! let exp = lockstep_spec::find("expf")?;
//! assert_eq!(exp.operation, Exp.into());
//! assert_eq!(exp.signature(), "(f32) -> f32");
//! assert_eq!(exp.bound.to_string(), "< 1 ULP");
//! # Ok::<(), lockstep_spec::LookupError>(())
//! ```

#![cfg_attr(not(feature = "table"), no_std)]

mod bound;
#[cfg(feature = "table")]
pub mod build_script;
#[cfg(feature = "table")]
mod call;
#[cfg(feature = "table")]
mod class;
#[cfg(feature = "table")]
mod families;
#[cfg(feature = "table")]
mod function;
#[cfg(feature = "table")]
mod lookup;
pub mod operation;
#[cfg(feature = "table")]
mod row;
mod tier;
mod types;

pub use bound::{Bound, Limit};
pub use operation::Operation;
pub use tier::Tier;
pub use types::{Param, Rounding, Type};
#[cfg(feature = "table")]
pub use {
    class::Class,
    families::{Family, functions},
    function::{ARRAY_CAPACITY, Function, Interval, Variant},
    lookup::{LookupError, find, select},
};
