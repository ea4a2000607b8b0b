//! The trigonometric functions and their inverses.

mod asin_acos;
pub(crate) mod atan;
mod half_turns;
mod large_angle;
pub(crate) mod reduction;
mod sin_cos;
pub(crate) mod tan;

pub use asin_acos::{acos, asin};
pub use atan::{atan, atan2};
pub use half_turns::{cospi, sincospi, sinpi};
pub use sin_cos::{cos, sin, sincos};
pub use tan::tan;

pub(crate) use half_turns::sinpi_double_word;
pub(crate) use large_angle::reduce_by_pi;
