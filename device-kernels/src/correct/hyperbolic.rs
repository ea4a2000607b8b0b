//! Hyperbolic functions, from the reduction of the exponentials: `|x| = (k + r) ln 2`.

use super::exp::{FAR, expm1_wide, power_less_one, power_wide, reduce};
use super::support::{Estimate, Wide, nearest, quotient, reciprocal, scaled};
use crate::float::Ieee;
use crate::math::coefficients::correct::{COSH, LOG2_E, SINH};
use crate::math::support::{add_to_exponent, horner};
use crate::{accurate_path, with_fma};

/// From here on tanh has long rounded to 1, and up to here e^2x is in the range of `reciprocal`.
const TANH_FAR: f32 = 40.0;

/// The hyperbolic sine, correctly rounded. ±0 and ±∞ give themselves.
#[doc(alias = "sinhf")]
#[inline(always)]
#[with_fma]
pub fn sinh(x: f32) -> f32 {
    let rounded = sinh_estimate(x).rounded_if(x.abs() < FAR);
    rounded.unwrap_or_else(|| sinh_rare(x))
}

/// The hyperbolic cosine, correctly rounded. ±∞ gives +∞.
#[doc(alias = "coshf")]
#[inline(always)]
#[with_fma]
pub fn cosh(x: f32) -> f32 {
    let rounded = cosh_estimate(x).rounded_if(x.abs() < FAR);
    rounded.unwrap_or_else(|| cosh_rare(x))
}

/// The hyperbolic tangent, correctly rounded. ±0 gives itself, and ±∞ gives ±1.
#[doc(alias = "tanhf")]
#[inline(always)]
#[with_fma]
pub fn tanh(x: f32) -> f32 {
    let rounded = tanh_estimate(x).rounded_if(x.abs() < TANH_FAR);
    rounded.unwrap_or_else(|| tanh_rare(x))
}

/// `(sinh, cosh)` of `k ln 2`, which are exact up to k = 26.
#[inline(always)]
pub(super) fn of_doublings(k: i32) -> (f64, f64) {
    let rising = add_to_exponent(0.5, k);
    let falling = add_to_exponent(0.5, k.wrapping_neg());
    (rising - falling, rising + falling)
}

/// `(sinh, cosh)` of `k ln 2`, and of `r ln 2` within 15 u and 3 u.
#[inline(always)]
fn parts(x: f32) -> [(f64, f64); 2] {
    let (k, r) = reduce(f64::from(x).abs(), LOG2_E.hi);
    let square = r * r;
    let small = (r * horner(square, SINH), horner(square, COSH));
    [of_doublings(k), small]
}

/// By the addition theorem. Its terms cancel most at k = 1 and r = -1/2, where they are 2.25 and 1.25
/// times their sum: 7 u, 20 u and a rounding. At |x| = 100 the sum is 15 u, and log2 e adds 13 u.
#[inline(always)]
pub(super) fn sinh_estimate(x: f32) -> Estimate {
    let [(sinh_k, cosh_k), (sinh_r, cosh_r)] = parts(x);
    Estimate::new(sinh_k.fma(cosh_r, cosh_k * sinh_r), 32).flip_sign(x.to_bits())
}

/// The terms are at most 1.5 and 0.5 times their sum: 15 u in all, and 13 u from log2 e.
#[inline(always)]
pub(super) fn cosh_estimate(x: f32) -> Estimate {
    let [(sinh_k, cosh_k), (sinh_r, cosh_r)] = parts(x);
    Estimate::new(cosh_k.fma(cosh_r, sinh_k * sinh_r), 32)
}

/// `m / (m + 2)` with `m = e^2|x| - 1`: at most the 25 u of `m`, and 3.3 u in the quotient.
#[inline(always)]
pub(super) fn tanh_estimate(x: f32) -> Estimate {
    let m = power_less_one(reduce(f64::from(x).abs(), 2.0 * LOG2_E.hi));
    Estimate::new(m * reciprocal(m + 2.0), 30).flip_sign(x.to_bits())
}

#[accurate_path]
fn sinh_rare(x: f32) -> f32 {
    if x.abs() < FAR {
        nearest(sinh_wide(x.abs())).copysign(x)
    } else {
        x * f32::INFINITY
    }
}

#[accurate_path]
fn cosh_rare(x: f32) -> f32 {
    if x.abs() < FAR {
        nearest(cosh_wide(x))
    } else {
        x.abs() * f32::INFINITY
    }
}

#[accurate_path]
fn tanh_rare(x: f32) -> f32 {
    if x.abs() >= TANH_FAR {
        1f32.copysign(x)
    } else if x.is_nan() {
        x + x
    } else {
        nearest(tanh_wide(x.abs())).copysign(x)
    }
}

/// `(m + m / (m + 1)) / 2` with `m = e^x - 1`, in which nothing cancels for a positive `x`.
#[inline(always)]
pub(super) fn sinh_wide(x: f32) -> Wide {
    let m = expm1_wide(x);
    scaled(m.plus(quotient(m, m.plus_float(1.0))), 0.5)
}

#[inline(always)]
pub(super) fn cosh_wide(x: f32) -> Wide {
    let power = power_wide(LOG2_E.times_float(x.into()));
    scaled(power.plus(quotient(Wide::exact(1.0), power)), 0.5)
}

#[inline(always)]
pub(super) fn tanh_wide(x: f32) -> Wide {
    let m = expm1_wide(x + x);
    quotient(m, m.plus_float(2.0))
}
