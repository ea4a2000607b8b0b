//! Logarithms. With `x = 2^e m` and `m` from √½ to √2, each is `e log 2 + s P(s²)`, where
//! `s = (m - 1) / (m + 1)`.
//!
//! The quotient errs by 2.3 u, which `s P(s²)` raises to 2.4 u. The polynomial adds 3 u, and its
//! evaluation 1.1 u. That term is never larger than the sum. The other may be twice the sum, and errs
//! by 2 u unless the base is 2. With the last rounding, that is 7.5 u for base 2, and else 11.5 u.

use core::f64::consts::FRAC_1_SQRT_2;

use super::support::{Estimate, Wide, nearest, odd_series, quotient, reciprocal, scaled};
use crate::float::Ieee;
use crate::math::coefficients::correct::{
    ATANH_WIDE, LN_2, LOG, LOG2, LOG2_E, LOG10, LOG10_2, LOG10_E,
};
use crate::math::support::{add_to_exponent, high_fraction_bits, horner, is_within};
use crate::{accurate_path, with_fma};

/// The natural logarithm, correctly rounded. ±0 gives -∞, and anything below zero gives NaN.
#[doc(alias = "logf")]
#[inline(always)]
#[with_fma]
pub fn log(x: f32) -> f32 {
    let rounded = log_estimate(x).rounded_if(is_positive_finite(x));
    rounded.unwrap_or_else(|| log_rare(x, 0.0, Wide::exact(1.0)))
}

/// The logarithm to base 2, correctly rounded. Special values are as for [`log`].
#[doc(alias = "log2f")]
#[inline(always)]
#[with_fma]
pub fn log2(x: f32) -> f32 {
    let rounded = log2_estimate(x).rounded_if(is_positive_finite(x));
    rounded.unwrap_or_else(|| log_rare(x, 0.0, LOG2_E))
}

/// The logarithm to base 10, correctly rounded. Special values are as for [`log`].
#[doc(alias = "log10f")]
#[inline(always)]
#[with_fma]
pub fn log10(x: f32) -> f32 {
    let rounded = log10_estimate(x).rounded_if(is_positive_finite(x));
    rounded.unwrap_or_else(|| log_rare(x, 0.0, LOG10_E))
}

/// `ln(1 + x)`, correctly rounded. ±0 gives itself, -1 gives -∞, and anything below gives NaN.
#[doc(alias = "log1pf")]
#[inline(always)]
#[with_fma]
pub fn log1p(x: f32) -> f32 {
    let rounded = log1p_estimate(x).rounded_if((x > -1.0) & (x < f32::INFINITY));
    rounded.unwrap_or_else(|| log_rare(x, 1.0, Wide::exact(1.0)))
}

#[inline(always)]
pub(super) fn is_positive_finite(x: f32) -> bool {
    is_within(x, f32::from_bits(1), f32::INFINITY)
}

#[inline(always)]
pub(super) fn log_estimate(x: f32) -> Estimate {
    Estimate::new(in_base(x.into(), LN_2.hi, LOG), 12)
}

#[inline(always)]
pub(super) fn log2_estimate(x: f32) -> Estimate {
    Estimate::new(in_base(x.into(), 1.0, LOG2), 8)
}

#[inline(always)]
pub(super) fn log10_estimate(x: f32) -> Estimate {
    Estimate::new(in_base(x.into(), LOG10_2.hi, LOG10), 12)
}

/// `m - 1` comes from `x` itself, since `1 + x` may be rounded. It and `m + 1` add a rounding each.
#[inline(always)]
pub(super) fn log1p_estimate(x: f32) -> Estimate {
    let e = nearest_exponent(1.0 + f64::from(x));
    let scale = add_to_exponent(1.0, -e);
    let less_one = f64::from(x).fma(scale, scale - 1.0);
    let value = from_quotient(e, less_one, less_one + 2.0, LN_2.hi, LOG);
    Estimate::new(value.abs(), 14).flip_sign(x.to_bits())
}

#[inline(always)]
fn in_base(x: f64, log_2: f64, series: &[f64]) -> f64 {
    let e = nearest_exponent(x);
    let m = add_to_exponent(x, -e);
    from_quotient(e, m - 1.0, m + 1.0, log_2, series)
}

/// The `e` that brings `x / 2^e` between √½ and √2, to 20 bits.
#[inline(always)]
pub(super) fn nearest_exponent(x: f64) -> i32 {
    x.high_word().wrapping_sub(FRAC_1_SQRT_2.high_word()) as i32 >> high_fraction_bits::<f64>()
}

/// `e step + s P(s²)`, where `s = numerator / denominator` and `P` is the `series`.
#[inline(always)]
pub(super) fn from_quotient(
    e: i32,
    numerator: f64,
    denominator: f64,
    step: f64,
    series: &[f64],
) -> f64 {
    let s = numerator * reciprocal(denominator);
    s.fma(horner(s * s, series), f64::from(e) * step)
}

/// `factor ln(x + offset)`.
#[accurate_path]
fn log_rare(x: f32, offset: f32, factor: Wide) -> f32 {
    let sum = x + offset;
    if is_positive_finite(sum) {
        nearest(log_wide(Wide::sum(x.into(), offset.into())).times(factor))
    } else if sum == 0.0 {
        f32::NEG_INFINITY
    } else if sum > 0.0 {
        sum
    } else {
        f32::NAN
    }
}

#[inline(always)]
pub(super) fn log_wide(x: Wide) -> Wide {
    let e = nearest_exponent(x.hi);
    let m = scaled(x, f64::power_of_two(-e));
    from_quotient_wide(e, Wide::sum(m.hi - 1.0, m.lo), m.plus_float(1.0))
}

/// `e ln 2 + 2 atanh(numerator / denominator)`, for a quotient of at most 1/5.
#[inline(always)]
pub(super) fn from_quotient_wide(e: i32, numerator: Wide, denominator: Wide) -> Wide {
    let atanh = odd_series(quotient(numerator, denominator), ATANH_WIDE);
    LN_2.times_float(e.into()).plus(scaled(atanh, 2.0))
}
