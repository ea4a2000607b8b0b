//! Estimates of `1/√x` and `1/∛x` that are the same on every device.
//!
//! The hardware's estimates differ between vendors, and a correctly rounded root costs
//! more than a function needs if it ends with a correction step of its own.
//!
//! A float's bits are nearly its logarithm, so a constant minus the bits over `n` is a seed `y`
//! within a few percent of `x^(-1/n)`. The product `u = x yⁿ` then lies in a narrow range, and
//! `x^(-1/n) = y u^(-1/n)` takes one short polynomial. Each estimate has at least 15 good bits in
//! f32 and 30.7 in f64, so that one Newton step leaves only rounding errors.

use crate::Float;
use crate::math::coefficients::root::*;
use crate::math::polynomial::horner;
use crate::math::range::is_within;

/// Whether `x` is positive and so far from both ends of the range that neither an estimate nor
/// the residual of a Newton step overflows or loses bits: within 2^±95 in f32, 2^±959 in f64.
#[inline(always)]
pub(crate) fn is_moderate<F: Float>(x: F) -> bool {
    let reach = F::BIAS - if F::IS_F32 { 32 } else { 64 };
    is_within(x, F::power_of_two(-reach), F::power_of_two(reach))
}

/// About `1/√x` for a positive normal f64; f32 has [`coarse`](super::coarse). Zero gives a finite number.
#[inline(always)]
pub(crate) fn rsqrt<F: Float>(x: F) -> F {
    let y = seed(x, 2, RSQRT_SEED);
    y * horner(x * y * y, F::pick_table(&[], &RSQRT_F64))
}

/// About `1/∛x` for a positive normal `x`.
#[inline(always)]
pub(crate) fn rcbrt<F: Float>(x: F) -> F {
    let y = seed(x, 3, RCBRT_SEED);
    y * horner((x * y) * (y * y), F::pick_table(&RCBRT_F32, &RCBRT_F64))
}

#[inline(always)]
fn seed<F: Float>(x: F, n: u32, at_one: f64) -> F {
    let offset = F::lit(at_one).high_word() + F::ONE.high_word() / n;
    F::ZERO.with_high_word(offset.wrapping_sub(x.high_word() / n))
}
