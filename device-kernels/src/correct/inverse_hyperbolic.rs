//! Inverse hyperbolic functions. Each is a logarithm, and ends as [`log`](super::log) does, but
//! finds the quotient `s` without forming the logarithm's argument, which would be rounded near 1.
//!
//! For an angle θ near `φ = e ln 2`, `θ = φ + 2 atanh s` with
//! `s = (sinh θ - sinh φ) / (cosh θ + cosh φ)`. Of `sinh θ` and `cosh θ`, one is the argument and the
//! other a square root, within 2.5 u. That and two more roundings add 4.5 u to the logarithm's 11.5 u.

use super::hyperbolic::of_doublings;
use super::log::{from_quotient, from_quotient_wide, nearest_exponent};
use super::support::{Estimate, Wide, nearest, root, scaled, sqrt_given};
use crate::float::Ieee;
use crate::math::coefficients::correct::{ATANH, LN_2, LOG};
use crate::math::support::add_to_exponent;
use crate::{accurate_path, with_fma};

/// Beyond this x² leaves the range of the estimate's root, and every call takes the accurate path.
pub(super) const LARGE: f32 = (1u64 << 62) as f32;

/// The inverse hyperbolic sine, correctly rounded. ±0 and ±∞ give themselves.
#[doc(alias = "asinhf")]
#[inline(always)]
#[with_fma]
pub fn asinh(x: f32) -> f32 {
    let rounded = asinh_estimate(x).rounded_if(x.abs() < LARGE);
    rounded.unwrap_or_else(|| asinh_rare(x))
}

/// The inverse hyperbolic cosine, correctly rounded. 1 gives +0, and anything below gives NaN.
#[doc(alias = "acoshf")]
#[inline(always)]
#[with_fma]
pub fn acosh(x: f32) -> f32 {
    let rounded = acosh_estimate(x).rounded_if((x > 1.0) & (x < LARGE));
    rounded.unwrap_or_else(|| acosh_rare(x))
}

/// The inverse hyperbolic tangent, correctly rounded. ±0 gives itself, ±1 gives ±∞, and anything
/// beyond gives NaN.
#[doc(alias = "atanhf")]
#[inline(always)]
#[with_fma]
pub fn atanh(x: f32) -> f32 {
    let rounded = atanh_estimate(x).rounded_if(x.abs() < 1.0);
    rounded.unwrap_or_else(|| atanh_rare(x))
}

#[inline(always)]
pub(super) fn asinh_estimate(x: f32) -> Estimate {
    let sinh = f64::from(x).abs();
    let cosh = sqrt_given(sinh.fma(sinh, 1.0), x.fma(x, 1.0));
    angle(sinh, cosh).flip_sign(x.to_bits())
}

#[inline(always)]
pub(super) fn acosh_estimate(x: f32) -> Estimate {
    let cosh = f64::from(x);
    angle(sqrt_given(cosh.fma(cosh, -1.0), x.fma(x, -1.0)), cosh)
}

#[inline(always)]
fn angle(sinh: f64, cosh: f64) -> Estimate {
    let e = nearest_exponent(sinh + cosh);
    let (sinh_e, cosh_e) = of_doublings(e);
    Estimate::new(
        from_quotient(e, sinh - sinh_e, cosh + cosh_e, LN_2.hi, LOG),
        18,
    )
}

/// Half the logarithm of `(1 + x) / (1 - x)`, with one division for both quotients. The terms are at
/// most 2.5 and 1.5 times their sum, and err by 1 u and by 21 u, of which 15 are the polynomial's.
#[inline(always)]
pub(super) fn atanh_estimate(x: f32) -> Estimate {
    let (e, [less, more]) = atanh_reduction(x.abs());
    let size = f64::from(x).abs();
    let (numerator, denominator) = (size.fma(more, less), size.fma(less, more));
    let value = from_quotient(e, numerator, denominator, 0.5 * LN_2.hi, ATANH);
    Estimate::new(value, 36).flip_sign(x.to_bits())
}

/// `e`, and `1 ∓ 2^e`, such that `(1 + x) / (1 - x)` is within a factor of 3/2 of `2^e`, and so
/// `|s| ≤ 1/5`. The difference of two floats' bits is the logarithm of their ratio, to within 0.09.
#[inline(always)]
fn atanh_reduction(x: f32) -> (i32, [f64; 2]) {
    let difference = (1.0 + x).to_bits().wrapping_sub((1.0 - x).to_bits());
    let e = difference.wrapping_add(1 << (f32::FRACTION_BITS - 1)) as i32 >> f32::FRACTION_BITS;
    let scale = add_to_exponent(1.0, e);
    (e, [1.0 - scale, 1.0 + scale])
}

#[accurate_path]
fn asinh_rare(x: f32) -> f32 {
    if x.is_finite() {
        nearest(asinh_wide(x.abs())).copysign(x)
    } else {
        x + x
    }
}

#[accurate_path]
fn acosh_rare(x: f32) -> f32 {
    if x == 1.0 {
        0.0
    } else if x == f32::INFINITY {
        x
    } else if x > 1.0 {
        nearest(acosh_wide(x))
    } else {
        f32::NAN
    }
}

#[accurate_path]
fn atanh_rare(x: f32) -> f32 {
    if x.abs() < 1.0 {
        nearest(atanh_wide(x.abs())).copysign(x)
    } else if x.abs() == 1.0 {
        x * f32::INFINITY
    } else {
        f32::NAN
    }
}

#[inline(always)]
pub(super) fn asinh_wide(x: f32) -> Wide {
    let x = f64::from(x);
    angle_wide(Wide::exact(x), root(Wide::sum(x * x, 1.0)))
}

#[inline(always)]
pub(super) fn acosh_wide(x: f32) -> Wide {
    let x = f64::from(x);
    angle_wide(root(Wide::sum(x * x, -1.0)), Wide::exact(x))
}

#[inline(always)]
fn angle_wide(sinh: Wide, cosh: Wide) -> Wide {
    let e = nearest_exponent(sinh.hi + cosh.hi);
    // Away from 1, the logarithm's argument can be formed after all.
    let (numerator, rest) = if e == 0 {
        (sinh, cosh)
    } else {
        let m = scaled(sinh.plus(cosh), f64::power_of_two(-e));
        (Wide::sum(m.hi - 1.0, m.lo), m)
    };
    from_quotient_wide(e, numerator, rest.plus_float(1.0))
}

#[inline(always)]
pub(super) fn atanh_wide(x: f32) -> Wide {
    let (e, [less, more]) = atanh_reduction(x);
    // Each product has at most 50 bits.
    let x = f64::from(x);
    let (numerator, denominator) = (Wide::sum(x * more, less), Wide::sum(x * less, more));
    scaled(from_quotient_wide(e, numerator, denominator), 0.5)
}
