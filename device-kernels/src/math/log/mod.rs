//! The logarithms.
//!
//! All write `x = 2^k (1 + f)` with `1 + f` near 1, so that `log x = k log 2 + log(1 + f)` and `f`
//! is exact. In f32 a polynomial in `f` is short enough. f64 takes a series that converges much
//! faster, from the module `series`. So does `wide`, which gives a double word in both widths.

pub(crate) mod reduction;
mod series;
pub(crate) mod wide;

use reduction::{START, binade, reduce, split};
use series::{series, series_of_wide};

use super::coefficients::exp::LN_2;
use super::coefficients::log::{LOG_F32, LOG2_E, LOG2_F32, LOG10_2, LOG10_E, LOG10_F32};
use super::support::{Constant, DoubleWord, WideConstant, by_width, horner, is_within};
use crate::arch::processor::end_trial;
use crate::float::Ieee;
use crate::math::support::estimate::Seeds;
use crate::{Float, rare_path, with_fma};

/// The least `1 + f` for base e. In f32 it is 3/4, which keeps `f` exact in [`log1p_f32`].
const NATURAL_START: Constant = Constant {
    f32: 0.75,
    f64: START.f64,
};

/// The natural logarithm, with an error below 1 ULP. `log(±0)` is -∞, `log(1)` is +0, `log(+∞)`
/// is +∞, and a negative `x` gives NaN.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log(2.0_f64), core::f64::consts::LN_2);
/// ```
//
// Budget. `f` is exact, and |ln(1 + f)| is no larger than the result.
//
//   `series`       0.09
//   `rounded_sum`  0.76
//   total          0.85
#[doc(alias("logf", "ln"))]
#[inline(always)]
#[with_fma]
pub fn log<F: Float>(x: F) -> F {
    log_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn log_from<F: Float>(x: F, seeds: Seeds) -> F {
    let (k, f) = reduce(x, NATURAL_START);
    natural(k, f, seeds)
}

/// The logarithm to base 2, with an error below 1 ULP, and exact for powers of 2. Special values
/// are as for [`log`].
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log2(0.125_f32), -3.0);
/// ```
//
// Budget. Unless k is 0, the result is at least 1/2 and the product is not above that.
//
//   `series`                                                 0.09
//   the small terms of the product, which are 1% of it       0.02
//   rounding the product, in a lower binade than the result  0.25
//   the last sum, or for k = 0 the product                   0.50
//   total                                                    0.86
#[doc(alias = "log2f")]
#[inline(always)]
#[with_fma]
pub fn log2<F: Float>(x: F) -> F {
    log2_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn log2_from<F: Float>(x: F, seeds: Seeds) -> F {
    let (k, f) = reduce(x, START);
    k + by_width!(F, log2_reduced_f32(f), log2_reduced_f64(f, seeds))
}

/// `log2(1 + f)`.
#[inline(always)]
fn log2_reduced_f32(f: f32) -> f32 {
    let log2_e = LOG2_E.f32;
    log2_e.hi.fma(f, f * f.fma(horner(f, LOG2_F32), log2_e.lo))
}

/// `log2(1 + f)`.
#[inline(always)]
fn log2_reduced_f64(f: f64, seeds: Seeds) -> f64 {
    LOG2_E.f64.rounded_times(series(f, seeds))
}

/// The logarithm to base 10, with an error below 1 ULP, and exact for powers of 10. Special values
/// are as for [`log`].
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log10(1000.0_f32), 3.0);
/// ```
//
// Budget. As in `rounded_sum`, either `rest` lies in a lower binade than the result, or the last
// fma is exact.
//
//   `series`                                            0.09
//   the small terms of the product, which are 1% of it  0.02
//   rounding `rest`, and the last fma                   0.75
//   total                                               0.86
#[doc(alias = "log10f")]
#[inline(always)]
#[with_fma]
pub fn log10<F: Float>(x: F) -> F {
    log10_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn log10_from<F: Float>(x: F, seeds: Seeds) -> F {
    let (k, f) = reduce(x, START);
    let log10_2 = LOG10_2.get::<F>();
    let small = k * log10_2.lo;
    let rest = by_width!(
        F,
        log10_reduced_f32(f, small),
        log10_reduced_f64(f, small, seeds)
    );
    k.fma(log10_2.hi, rest)
}

/// `log10(1 + f) + small`.
#[inline(always)]
fn log10_reduced_f32(f: f32, small: f32) -> f32 {
    let log10_e = LOG10_E.f32;
    let rest = f.fma(horner(f, LOG10_F32), log10_e.lo);
    log10_e.hi.fma(f, f.fma(rest, small))
}

/// `log10(1 + f) + small`.
#[inline(always)]
fn log10_reduced_f64(f: f64, small: f64, seeds: Seeds) -> f64 {
    let (log10_e, ln) = (LOG10_E.f64, series(f, seeds));
    let rest = log10_e.hi.fma(ln.lo, log10_e.lo.fma(ln.hi, small));
    log10_e.hi.fma(ln.hi, rest)
}

/// ln(1 + x), with an error below 1 ULP even where `x` is tiny. A zero keeps its sign, `log1p(-1)`
/// is -∞, `log1p(+∞)` is +∞, and `x` below -1 gives NaN.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::log1p(1e-20_f64), 1e-20);
/// ```
//
// Budget. `f` is an exact double word up to k = 53. Beyond, it errs by 2^-k, where the ULP is 2^-47
// or more. An outlier has the budget of `log`.
//
//   `f`               0.02
//   `series_of_wide`  0.09
//   `rounded_sum`     0.76
//   total             0.87
#[doc(alias("log1pf", "ln_1p"))]
#[inline(always)]
#[with_fma]
pub fn log1p<F: Float>(x: F) -> F {
    log1p_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn log1p_from<F: Float>(x: F, seeds: Seeds) -> F {
    by_width!(
        F,
        log1p_f32(x, F::IS_TRIAL),
        log1p_f64(x, seeds, F::IS_TRIAL)
    )
}

/// The polynomial takes `f` as one float, so `f` should be exact.
///
/// Just below `x = 1/2`, `1 + x` would round up to 3/2 and give `k = 1`, for which `f` is not
/// exact. So `k` is chosen from a sum with a slightly shrunken `x`, and is 0 from -1/4 to 1/2.
#[inline(always)]
fn log1p_f32(x: f32, is_trial: bool) -> f32 {
    let sum = x.fma(1.0 - f32::EPSILON, 1.0);
    if !is_ordinary_sum(sum) {
        end_trial!(is_trial, f32::NAN);
        return log_of_outlier(1.0 + x, 0);
    }
    let (k, f) = split_sum(x, sum);
    natural_f32(k, f.hi).copysign(x)
}

/// The series takes `f` as a double word.
#[inline(always)]
fn log1p_f64(x: f64, seeds: Seeds, is_trial: bool) -> f64 {
    let sum = x + 1.0;
    if !is_ordinary_sum(sum) {
        end_trial!(is_trial, f64::NAN);
        return log_of_outlier(sum, 0);
    }
    let (k, f) = split_sum(x, sum);
    rounded_sum(k, series_of_wide(f, seeds)).copysign(x)
}

/// Whether [`split_sum`] can take this estimate of `1 + x`.
///
/// Close to 0 the shrunken sum of f32 would choose a wrong `k`, and near overflow `2^-k` is not
/// normal. Neither end needs it: at the first `1 + x` is exact, and at the second the 1 is
/// negligible.
#[inline(always)]
fn is_ordinary_sum<F: Float>(sum: F) -> bool {
    is_within(sum, F::power_of_two(-10), F::power_of_two(F::BIAS - 1))
}

/// `k` and `f` such that `1 + x = 2^k (1 + f)`. The rounded `sum` only chooses `k`.
#[inline(always)]
fn split_sum<F: Float>(x: F, sum: F) -> (F, DoubleWord<F>) {
    // f = 2^-k x + (2^-k - 1). The second term is exact until k exceeds the precision, and from
    // there its error of 2^-k is negligible beside k ln 2.
    let k = binade(sum, NATURAL_START);
    let scale = F::power_of_two(k.wrapping_neg());
    (
        F::from_i32(k),
        DoubleWord::ordered_fma(x, scale, scale - F::ONE),
    )
}

/// [`log`] without its test of the range, for a positive normal `x`.
#[inline(always)]
pub(super) fn log_of_normal<F: Float>(x: F, seeds: Seeds) -> F {
    let (k, f) = split(x, NATURAL_START);
    natural(k, f, seeds)
}

/// `ln(x / z)` for a constant `z` from 3/4 to 4. The error stays relative where `x` is close to `z`.
/// Special values are as for [`log`].
#[inline(always)]
pub(super) fn log_of_ratio<F: Float>(x: F, z: WideConstant) -> F {
    let start = Constant {
        f32: NATURAL_START.f32 * z.f32.hi,
        f64: NATURAL_START.f64 * z.f64.hi,
    };
    // With x = 2^k m, the ratio is 2^k (1 + (m - z) / z), and m - z.hi is exact.
    let (k, f) = reduce(x, start);
    let z = z.get::<F>();
    let inverse = DoubleWord::exact(F::ONE).over(z).value();
    natural(
        k,
        (f - (z.hi - F::ONE)).fma(inverse, -z.lo * inverse),
        Seeds::Portable,
    )
}

/// `ln(2^n x)` for the rare arguments of [`log1p`] and the inverse hyperbolic functions.
#[rare_path]
pub(super) fn log_of_outlier<F: Float>(x: F, n: i32) -> F {
    end_trial!(F::IS_TRIAL, F::NAN);
    let (k, f) = reduce(x, NATURAL_START);
    natural(k + F::from_i32(n), f, Seeds::Portable)
}

/// `k ln 2 + ln(1 + f)`, for `1 + f` from [`NATURAL_START`] to twice that.
#[inline(always)]
fn natural<F: Float>(k: F, f: F, seeds: Seeds) -> F {
    by_width!(F, natural_f32(k, f), natural_f64(k, f, seeds))
}

/// ln 2 is so nearly an f32 that leaving out its low word costs less than 0.1 ULP.
#[inline(always)]
fn natural_f32(k: f32, f: f32) -> f32 {
    k.fma(LN_2.f32.hi, (f * horner(f, LOG_F32)).fma(f, f))
}

#[inline(always)]
fn natural_f64(k: f64, f: f64, seeds: Seeds) -> f64 {
    rounded_sum(k, series(f, seeds))
}

/// `k ln 2 + ln`, for `|ln|` up to about `ln 2 / 2`.
///
/// `ln` is rounded to one float before the last fma. Where it lies in a lower binade than the
/// result, that adds at most a quarter of an ULP. Where it does not, the last fma is exact.
/// The sum of the low words, below 2^-7, adds 0.01 in f64. That makes 0.76 ULP in all.
#[inline(always)]
pub(super) fn rounded_sum<F: Float>(k: F, ln: DoubleWord<F>) -> F {
    let ln_2 = LN_2.get::<F>();
    k.fma(ln_2.hi, ln.hi + k.fma(ln_2.lo, ln.lo))
}
