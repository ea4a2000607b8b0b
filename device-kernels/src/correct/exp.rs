//! Exponentials. Each is `2^t` with `t = x log2 base = k + r`, an integer `k` and `|r| ≤ 1/2`.
//!
//! `2^r - 1 = r P(r)` errs by 16 u: 12 in the polynomial, 3 in its evaluation and 1 in `r`. That is
//! at most 0.42 of `2^r`, which with its own rounding is within 8 u. An absolute error in `t` adds
//! ln 2 times itself. As f64, log2 e is off by 0.19 u and log2 10 by 1.5 u.

use super::support::{Estimate, SHIFTER, Wide, nearest, scaled, series};
use crate::float::Ieee;
use crate::math::coefficients::correct::{EXP2, EXP2_WIDE, LOG2_10, LOG2_E};
use crate::math::support::{add_to_exponent, horner};
use crate::{accurate_path, with_fma};

/// 2^t is a normal f32 for |t| below this.
pub(super) const NORMAL: f32 = 126.0;
/// 2^t rounds to zero or infinity for |t| beyond this.
pub(super) const RANGE: f64 = 151.0;
/// e^x overflows f32, and e^-x is lost beside 1, well before this.
pub(super) const FAR: f32 = 100.0;

/// `e^x`, correctly rounded. -∞ gives +0.
#[doc(alias = "expf")]
#[inline(always)]
#[with_fma]
pub fn exp(x: f32) -> f32 {
    round_power(x, LOG2_E, exp_estimate(x))
}

/// `2^x`, correctly rounded. -∞ gives +0, and so does -150, the only tie.
#[doc(alias = "exp2f")]
#[inline(always)]
#[with_fma]
pub fn exp2(x: f32) -> f32 {
    round_power(x, Wide::exact(1.0), exp2_estimate(x))
}

/// `10^x`, correctly rounded. -∞ gives +0.
#[doc(alias = "exp10f")]
#[inline(always)]
#[with_fma]
pub fn exp10(x: f32) -> f32 {
    round_power(x, LOG2_10, exp10_estimate(x))
}

/// `e^x - 1`, correctly rounded. ±0 gives itself, and -∞ gives -1.
#[doc(alias = "expm1f")]
#[inline(always)]
#[with_fma]
pub fn expm1(x: f32) -> f32 {
    let rounded = expm1_estimate(x).rounded_if(x.abs() < FAR);
    rounded.unwrap_or_else(|| expm1_rare(x))
}

/// 8 u, and 14 u from log2 e at |x| = 105.
#[inline(always)]
pub(super) fn exp_estimate(x: f32) -> Estimate {
    Estimate::new(power(reduce(x.into(), LOG2_E.hi)), 24)
}

/// Here the reduction is exact in f32.
#[inline(always)]
pub(super) fn exp2_estimate(x: f32) -> Estimate {
    const SHIFTER_F32: f32 = (3 << 22) as f32;
    let shifted = x + SHIFTER_F32;
    let k = shifted.to_bits().wrapping_sub(SHIFTER_F32.to_bits()) as i32;
    Estimate::new(power((k, (x - (shifted - SHIFTER_F32)).into())), 10)
}

/// 8 u, and 48 u from log2 10 at |x| = 46.
#[inline(always)]
pub(super) fn exp10_estimate(x: f32) -> Estimate {
    Estimate::new(power(reduce(x.into(), LOG2_10.hi)), 58)
}

/// 25 u, and log2 e adds 13 u at |x| = 100, where the first figure has fallen to 9 u.
#[inline(always)]
pub(super) fn expm1_estimate(x: f32) -> Estimate {
    Estimate::new(power_less_one(reduce(x.into(), LOG2_E.hi)), 28)
}

/// `(k, r)` for `t = x factor`. The product is not rounded before `k` is taken off.
#[inline(always)]
pub(super) fn reduce(x: f64, factor: f64) -> (i32, f64) {
    let shifted = x.fma(factor, SHIFTER);
    let r = x.fma(factor, -(shifted - SHIFTER));
    (shifted.low_word() as i32, r)
}

/// `2^(k + r)` within 8 u.
#[inline(always)]
pub(super) fn power((k, r): (i32, f64)) -> f64 {
    add_to_exponent(r.fma(horner(r, EXP2), 1.0), k)
}

/// `2^(k + r) - 1` within 25 u: at k = 1 and r = -1/2, the error of `2^r - 1` counts √2 times.
#[inline(always)]
pub(super) fn power_less_one((k, r): (i32, f64)) -> f64 {
    let scale = add_to_exponent(1.0, k);
    // Written with `scale - 1`, it would turn -0 into +0.
    scale.fma(r * horner(r, EXP2), -(1.0 - scale))
}

#[inline(always)]
fn round_power(x: f32, log2_base: Wide, estimate: Estimate) -> f32 {
    // A little is taken off for the rounding of the limit.
    let limit = (NORMAL - 0.01) / log2_base.hi as f32;
    let rounded = estimate.rounded_if(x.abs() < limit);
    rounded.unwrap_or_else(|| power_rare(x, log2_base, estimate))
}

#[accurate_path]
fn power_rare(x: f32, log2_base: Wide, estimate: Estimate) -> f32 {
    let t = f64::from(x) * log2_base.hi;
    if t < -RANGE {
        0.0
    } else if t <= RANGE {
        let rounded = estimate.rounded();
        rounded.unwrap_or_else(|| nearest(power_wide(log2_base.times_float(x.into()))))
    } else {
        x * f32::INFINITY
    }
}

#[accurate_path]
fn expm1_rare(x: f32) -> f32 {
    if x <= -FAR {
        -1.0
    } else if x < FAR {
        nearest(expm1_wide(x))
    } else {
        x * f32::INFINITY
    }
}

/// `2^t`. It is exact where `t` is an integer.
#[inline(always)]
pub(super) fn power_wide(t: Wide) -> Wide {
    let (scale, rest) = reduce_wide(t);
    scaled(rest.plus_float(1.0), scale)
}

#[inline(always)]
pub(super) fn expm1_wide(x: f32) -> Wide {
    let (scale, rest) = reduce_wide(LOG2_E.times_float(x.into()));
    scaled(rest, scale).plus(Wide::sum(scale, -1.0))
}

/// `2^k` and `2^r - 1`.
#[inline(always)]
fn reduce_wide(t: Wide) -> (f64, Wide) {
    let (k, r) = reduce(t.hi, 1.0);
    let r = Wide::sum(r, t.lo);
    (f64::power_of_two(k), series(r, EXP2_WIDE))
}
