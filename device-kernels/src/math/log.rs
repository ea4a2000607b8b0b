//! The logarithms.
//!
//! All write `x = 2^k (1 + f)` with `1 + f` near 1, so that `log x = k log 2 + log(1 + f)` and `f`
//! is exact. In f32 a polynomial in `f` is short enough. In f64, and where more than one float's
//! precision is needed, `u = f / (1 + f/2)` gives a series that converges much faster:
//! `ln(1 + f) = 2 atanh(u/2) = u + u^3/12 + u^5/80 + ...`.

use core::hint::cold_path;

use super::coefficients::log::*;
use super::double_word::DoubleWord;
use super::estimate::square_error;
use super::exp::ln_2;
use super::exponent::{add_to_exponent, high_fraction_bits};
use super::polynomial::horner;
use super::range::{is_positive_normal, is_within};
use crate::float::Word;
use crate::{Float, arch};

/// The least `1 + f`, which makes the range of `ln(1 + f)` and of `u` symmetric about 0.
pub(super) const START: f64 = core::f64::consts::FRAC_1_SQRT_2;
/// The least `1 + f` for the f32 polynomial of base e. It keeps `f` exact in [`log1p`].
const NATURAL_START: f64 = 0.75;

/// The natural logarithm, with an error below 1 ULP. `log(±0)` is -∞, `log(1)` is +0, `log(+∞)`
/// is +∞, and a negative `x` gives NaN.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log(2.0_f64), core::f64::consts::LN_2);
/// ```
#[doc(alias("logf", "ln"))]
#[inline(always)]
pub fn log<F: Float>(x: F) -> F {
    let (k, f) = reduce(x, natural_start::<F>());
    natural(k, f)
}

/// The logarithm to base 2, with an error below 1 ULP, and exact for powers of 2. Special values
/// are as for [`log`].
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log2(0.125_f32), -3.0);
/// ```
#[doc(alias = "log2f")]
#[inline(always)]
pub fn log2<F: Float>(x: F) -> F {
    let (k, f) = reduce(x, START);
    let log2_e = DoubleWord::pick(LOG2_E_F32, LOG2_E_F64);
    k + rebased(f, log2_e, &LOG2_F32, -F::ZERO)
}

/// The logarithm to base 10, with an error below 1 ULP, and exact for powers of 10. Special values
/// are as for [`log`].
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log10(1000.0_f32), 3.0);
/// ```
#[doc(alias = "log10f")]
#[inline(always)]
pub fn log10<F: Float>(x: F) -> F {
    let (k, f) = reduce(x, START);
    let log10_2 = DoubleWord::<F>::pick(LOG10_2_F32, LOG10_2_F64);
    let log10_e = DoubleWord::pick(LOG10_E_F32, LOG10_E_F64);
    k.fma(log10_2.hi, rebased(f, log10_e, &LOG10_F32, k * log10_2.lo))
}

/// ln(1 + x), with an error below 1 ULP even where `x` is tiny. A zero keeps its sign, `log1p(-1)`
/// is -∞, `log1p(+∞)` is +∞, and `x` below -1 gives NaN.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log1p(1e-20_f64), 1e-20);
/// ```
#[doc(alias("log1pf", "ln_1p"))]
#[inline(always)]
pub fn log1p<F: Float>(x: F) -> F {
    // In f32, `x` is shrunk a little so that rounding never takes `k` off 0 between -1/4 and 1/2,
    // where `f` would not be exact. Near -1 that misleads, but there `1 + x` is exact.
    let sum = x.fma(F::pick(1.0 - f32::EPSILON, 1.0), F::ONE);
    if !is_within(sum, F::power_of_two(-10), F::power_of_two(F::BIAS - 1)) {
        return log_of_outlier(F::ONE + x, 0);
    }
    // f = 2^-k (1 + x) - 1 = 2^-k x + (2^-k - 1), whose second term is exact as long as it matters.
    let k = binade(sum, natural_start::<F>());
    let scale = F::power_of_two(k.wrapping_neg());
    let f = DoubleWord::ordered_fma(x, scale, scale - F::ONE);
    let result = if F::IS_F32 {
        natural(F::from_i32(k), f.hi)
    } else {
        rounded_sum(F::from_i32(k), series(f.hi, Some(f.lo)))
    };
    result.copysign(x)
}

/// [`log`] without its test of the range, for a positive normal `x`.
#[inline(always)]
pub(super) fn log_of_normal<F: Float>(x: F) -> F {
    let (k, f) = split(x, natural_start::<F>());
    natural(k, f)
}

/// `ln(2^n x)` for the rare arguments of [`log1p`] and the inverse hyperbolic functions.
#[cold]
#[inline(never)]
pub(super) fn log_of_outlier<F: Float>(x: F, n: i32) -> F {
    let (k, f) = reduce(x, natural_start::<F>());
    natural(k + F::from_i32(n), f)
}

/// `k` and `f` such that `x = 2^k (1 + f)` with `1 + f` from `start` to twice that. For an `x`
/// that is not positive and finite, `k` is its logarithm and `f` is some finite number.
#[inline(always)]
pub(super) fn reduce<F: Float>(x: F, start: f64) -> (F, F) {
    if let Some((fraction, power)) = arch::exponent::frexp(x) {
        let (k, f) = split_scaled(fraction, power, start);
        let ordinary = x > F::ZERO && x < F::INFINITY;
        return (if ordinary { k } else { special_log(x) }, f);
    }
    if is_positive_normal(x) {
        return split(x, start);
    }
    cold_path();
    let lift = F::FRACTION_BITS as i32;
    let lifted = x * F::power_of_two(lift);
    let (k, f) = split_scaled(lifted, -lift, start);
    let ordinary = is_positive_normal(lifted);
    (if ordinary { k } else { special_log(x) }, f)
}

/// The logarithm of an `x` that is not positive and finite.
#[inline(always)]
fn special_log<F: Float>(x: F) -> F {
    if x == F::ZERO {
        -F::INFINITY
    } else {
        // NaN for a negative x, and x itself for the rest.
        x.fma(F::INFINITY, F::INFINITY)
    }
}

/// [`reduce`] for a positive normal `x`.
#[inline(always)]
pub(super) fn split<F: Float>(x: F, start: f64) -> (F, F) {
    split_scaled(x, 0, start)
}

/// [`reduce`] of `2^power x`, for a positive normal `x`.
#[inline(always)]
fn split_scaled<F: Float>(x: F, power: i32, start: f64) -> (F, F) {
    let k = binade(x, start);
    let f = add_to_exponent(x, k.wrapping_neg()) - F::ONE;
    (F::from_i32(k.wrapping_add(power)), f)
}

/// `floor(log2(x / start))` for a positive normal `x`. The low word counts too: were `log2(1 + f)`
/// to pass 1/2, its rounding would be a whole ULP of [`log2`].
#[inline(always)]
pub(super) fn binade<F: Float>(x: F, start: f64) -> i32 {
    let distance = F::from_bits(x.to_bits().wrapping_sub(F::lit(start).to_bits()));
    distance.high_word() as i32 >> high_fraction_bits::<F>()
}

#[inline(always)]
const fn natural_start<F: Float>() -> f64 {
    if F::IS_F32 { NATURAL_START } else { START }
}

/// `k ln 2 + ln(1 + f)`, for `1 + f` from [`natural_start`] on.
#[inline(always)]
fn natural<F: Float>(k: F, f: F) -> F {
    if F::IS_F32 {
        let rest = horner(f, F::pick_table(&LOG_F32, &[]));
        k.fma(ln_2::<F>().hi, (f * rest).fma(f, f))
    } else {
        rounded_sum(k, series(f, None))
    }
}

/// `k ln 2 + ln`. The second term is rounded first. That costs at most a quarter of an ULP: where
/// it is not the smaller by a binade, the last sum is exact.
#[inline(always)]
pub(super) fn rounded_sum<F: Float>(k: F, ln: DoubleWord<F>) -> F {
    let ln_2 = ln_2::<F>();
    k.fma(ln_2.hi, ln.hi + k.fma(ln_2.lo, ln.lo))
}

/// `factor ln(1 + f) + small`.
#[inline(always)]
fn rebased<F: Float>(f: F, factor: DoubleWord<F>, f32_rest: &[f32], small: F) -> F {
    if F::IS_F32 {
        let rest = f.fma(horner(f, F::pick_table(f32_rest, &[])), factor.lo);
        factor.hi.fma(f, f.fma(rest, small))
    } else {
        let ln = series(f, None);
        let rest = factor.hi.fma(ln.lo, factor.lo.fma(ln.hi, small));
        factor.hi.fma(ln.hi, rest)
    }
}

/// `ln(1 + f + f_lo)` by the series. The low word is up to 1% of the high one.
#[inline(always)]
pub(super) fn series<F: Float>(f: F, f_lo: Option<F>) -> DoubleWord<F> {
    let reciprocal = series_reciprocal(f);
    let rough = f * reciprocal;
    let mut residual = rough.fma(-(F::lit(0.5) * f), f - rough);
    if let Some(f_lo) = f_lo {
        // du/df is the square of the reciprocal.
        residual = f_lo.fma(reciprocal, residual);
    }
    let correction = residual * reciprocal;
    let u = rough + correction;
    let square = u * u;
    let rest = horner(square, F::pick_table(&SERIES_F32, &SERIES_F64));
    DoubleWord::new(rough, (u * square).fma(rest, correction))
}

/// `1 / (1 + f/2)` with a relative error below 2^-16 (f32) or 2^-32 (f64), and none at 0.
#[inline(always)]
pub(super) fn series_reciprocal<F: Float>(f: F) -> F {
    let seed = horner(f, F::pick_table(&RECIPROCAL_F32, &RECIPROCAL_F64));
    if F::IS_F32 {
        seed
    } else {
        square_error(F::ONE + F::lit(0.5) * f, seed)
    }
}
