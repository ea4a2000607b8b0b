//! What the correctly rounded functions share: the rounding test, the quotients and roots of their
//! estimates, and the arithmetic of their accurate paths.

mod estimate;
mod newton;
mod wide;

pub(super) use estimate::{Estimate, nearest_midpoint};
pub(super) use newton::{reciprocal, sqrt, sqrt_given};
pub(super) use wide::{
    Wide, beside, nearest, odd_series, polynomial, quotient, root, scaled, series,
};

/// Added to an f64 below 2^51, it rounds that to an integer, which is then the sum's low word.
pub(super) const SHIFTER: f64 = (3u64 << 51) as f64;

/// The exponent of a positive normal `x`.
#[inline(always)]
pub(super) fn exponent(x: f64) -> i32 {
    (x.to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i32 - (f64::MAX_EXP - 1)
}
