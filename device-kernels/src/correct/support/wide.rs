//! The arithmetic of the accurate paths: double words of f64, in which a step loses a few u².
//!
//! A kernel is given the registers of its most demanding path, however rare. So these hold few values at
//! once: with more than 32 registers, a kernel that streams on an H100 loses 4 to 7% of its speed. Their
//! loops stay loops, since a GPU copies the accurate path into every call.

use crate::float::Ieee;
use crate::math::support::DoubleWord;
use crate::math::support::estimate::{self, newton_step};
use crate::unroll;

pub(in crate::correct) type Wide = DoubleWord<f64>;

/// `c[0] + c[1] x + c[2] x² + ...` by Horner's rule.
#[inline(always)]
pub(in crate::correct) fn polynomial(x: Wide, c: &[Wide]) -> Wide {
    let mut sum = Wide::exact(0.0);
    for &coefficient in c.iter().rev() {
        unroll::never();
        sum = sum.times(x).plus(coefficient);
    }
    sum.normalized()
}

/// `c[0] x + c[1] x² + ...`, where each term is at least twice the sum of all later ones.
#[inline(always)]
pub(in crate::correct) fn series(x: Wide, c: &[Wide]) -> Wide {
    falling_series(x, c, |sum| sum)
}

/// The same for `c[0] x + c[1] x³ + ...`. It multiplies by `x` twice, and so need not hold the square.
#[inline(always)]
pub(in crate::correct) fn odd_series(x: Wide, c: &[Wide]) -> Wide {
    falling_series(x, c, |sum| sum.times(x))
}

/// Since the terms fall, each step is a Fast2Sum.
#[inline(always)]
fn falling_series(x: Wide, c: &[Wide], raised: impl Fn(Wide) -> Wide) -> Wide {
    let mut sum = Wide::exact(0.0);
    for coefficient in c.iter().rev() {
        unroll::never();
        sum = raised(sum);
        let small = sum.hi.fma(x.lo, sum.lo.fma(x.hi, coefficient.lo));
        sum = Wide::ordered_fma(sum.hi, x.hi, coefficient.hi);
        sum.lo += small;
    }
    sum.times(x)
}

/// As [`Wide::over`], without the IEEE division, whose slow path is a call on NVIDIA, and so
/// costs registers.
#[inline(always)]
pub(in crate::correct) fn quotient(a: Wide, b: Wide) -> Wide {
    a.over_by_reciprocal(b, newton_step(b.hi, estimate::reciprocal(b.hi)))
}

/// The root of a positive `x`, within 2^-90.
#[inline(always)]
pub(in crate::correct) fn root(x: Wide) -> Wide {
    let (rough, slope) = estimate::sqrt_and_slope(x.hi);
    let hi = rough.fma(-rough, x.hi).fma(slope, rough);
    Wide::new(hi, (hi.fma(-hi, x.hi) + x.lo) * slope)
}

/// `x` times `factor`, which is zero or a power of two of either sign.
#[inline(always)]
pub(in crate::correct) fn scaled(x: Wide, factor: f64) -> Wide {
    Wide::new(x.hi * factor, x.lo * factor)
}

/// `x` rounded once to f32.
#[inline(always)]
pub(in crate::correct) fn nearest(x: Wide) -> f32 {
    let x = x.normalized();
    beside(x.hi, x.lo)
}

/// The f32 nearest to a number just beside the finite `value`: above it if `side` is positive, below
/// it if negative, and `value` itself if zero.
///
/// It first rounds to odd. An odd f64 is no midpoint of two f32, so the second rounding is harmless.
#[inline(always)]
pub(in crate::correct) fn beside(value: f64, side: f64) -> f32 {
    let is_inexact = side != 0.0 && value != 0.0;
    let is_inward = is_inexact && side.sign_bit() != value.sign_bit();
    f64::from_bits((value.to_bits() - u64::from(is_inward)) | u64::from(is_inexact)) as f32
}
