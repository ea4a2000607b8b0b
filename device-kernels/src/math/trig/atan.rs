//! The arc tangent, of a slope and of a point.

use core::hint::select_unpredictable;

use crate::arch::processor::end_trial;
use crate::float::Ieee;
use crate::math::coefficients::trig::{ATAN, ATAN_TO_ONE_F32, HALF_PI, QUARTER_PI};
use crate::math::support::estimate::Seeds;
use crate::math::support::{by_width, estimate, horner, is_smaller, limited_magnitude};
use crate::{Float, rare_path, with_fma};

/// The arc tangent, from -π/2 to π/2, with an error below 1 ULP.
///
/// ±0 gives ±0, and ±∞ gives ±π/2.
//
// Budget. That of `angle`, 0.87.
#[doc(alias = "atanf")]
#[inline(always)]
#[with_fma]
pub fn atan<F: Float>(x: F) -> F {
    atan_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn atan_from<F: Float>(x: F, seeds: Seeds) -> F {
    by_width!(F, atan_f32(x), atan_f64(x, seeds)).copysign(x)
}

/// `atan |x|`. One polynomial reaches up to `a = |x| = 1`. Beyond that it is `π/2 - atan(1/a)`.
///
/// There, `t ≈ 1/a` has a relative error `e = 1 - a t`, which adds `t e / (1 + t²)` to its arc
/// tangent. That matters only near `t = 1`, so it is taken as `t e / 2`. The low word of π/2 is
/// `t a lo`, so both join the polynomial as one `correction`, which is multiplied by `t`.
#[inline(always)]
fn atan_f32(x: f32) -> f32 {
    let a = limited_slope(x);
    let (reciprocal, half_pi) = (estimate::quotient(1.0, a), HALF_PI.f32);
    let correction = (-a).fma(half_pi.lo, 0.5 * (-a).fma(reciprocal, 1.0));
    let is_steep = a > 1.0;
    let t = select_unpredictable(is_steep, reciprocal, a);
    let correction = select_unpredictable(is_steep, correction, 0.0);
    let series = horner(t * t, ATAN_TO_ONE_F32);
    let angle = t.fma((t * t).fma(series, correction), t);
    select_unpredictable(is_steep, half_pi.hi - angle, angle)
}

/// `atan |x|`, as the angle of the point `(1, |x|)`.
#[inline(always)]
fn atan_f64(x: f64, seeds: Seeds) -> f64 {
    let rise = limited_slope(x);
    let (is_flat, is_steep) = (is_smaller(x, 0.5), !is_smaller(x, 2.0));
    // `k` is selected, not computed as in `atan2`, which saves a GPU its f64 additions.
    let k = select_unpredictable(is_steep, 2.0, indicator(!is_flat));
    angle(rise, 1.0, is_flat, is_steep, k, seeds)
}

/// `|x|`, cut where the arc tangent has long rounded to π/2, so that its reciprocal is normal.
#[inline(always)]
fn limited_slope<F: Float>(x: F) -> F {
    limited_magnitude(x, F::power_of_two(2 * F::FRACTION_BITS as i32))
}

/// The angle of the point `(x, y)`, from -π to π, with an error below 1 ULP.
///
/// The result has the sign of `y`. With `y = ±0` it is ±π if `x` is negative or -0, else ±0. Two
/// infinities give an odd multiple of π/4.
//
// Budget. That of `angle`, 0.87. Where a tiny result makes the correction of `rough` underflow,
// only that errs, by 0.27 before the last sum.
#[doc(alias = "atan2f")]
#[inline(always)]
#[with_fma]
pub fn atan2<F: Float>(y: F, x: F) -> F {
    atan2_from(y, x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn atan2_from<F: Float>(y: F, x: F, seeds: Seeds) -> F {
    let (rise, run) = (y.abs(), x.abs());
    let (least, most) = (F::MIN_NORMAL * F::lit(1024.0), F::power_of_two(F::BIAS - 8));
    let is_ordinary = !is_smaller(rise * run, least) & is_smaller(rise + run, most);
    let (rise, run) = if is_ordinary {
        (rise, run)
    } else {
        end_trial!(F::IS_TRIAL, F::NAN);
        same_direction(rise, run)
    };
    let (is_flat, is_steep) = (rise + rise <= run, run + run <= rise);
    let first = if x.sign_bit() { F::lit(-3.0) } else { F::ONE };
    let k = (indicator::<F>(!is_flat) - indicator(!is_steep)) + first;
    angle(rise, run, is_flat, is_steep, k, seeds).copysign(y)
}

/// A point with the same angle, whose division neither overflows nor loses bits to underflow.
#[rare_path]
fn same_direction<F: Float>(rise: F, run: F) -> (F, F) {
    let sum = rise + run;
    if sum == F::ZERO {
        (F::ZERO, F::ONE)
    } else if sum.is_nan() {
        (sum, sum)
    } else if rise == F::INFINITY || run == F::INFINITY {
        (
            indicator(rise == F::INFINITY),
            indicator(run == F::INFINITY),
        )
    } else {
        let is_large = sum > F::power_of_two(F::BIAS / 2);
        let scale = F::power_of_two(if is_large {
            -10
        } else {
            2 * F::FRACTION_BITS as i32
        });
        (rise * scale, run * scale)
    }
}

/// The angle of the point `(run, rise)` in the first quadrant, or that less π.
///
/// The point is rotated by `-k π/4`, with `k = 0` if its slope is up to 1/2 (`is_flat`), 2 if it is
/// from 2 on (`is_steep`), else 1. As complex numbers, that is a product with `c - i s`, where `c`
/// and `s` are 0 or 1. It leaves a slope `t = (c rise - s run) / (c run + s rise)` with
/// `|t| ≤ 1/2`. The dividend is exact, by Sterbenz's lemma. The divisor is rounded, so the residual
/// of the division is computed from its two terms instead. To take off π, the caller passes `k - 4`.
//
// Budget. The worst slope is 1/2, where the ULP is 2^-54, and |t| is 1/2 for k = 0 and 1/3 for
// k = 1. With any other k, the errors are the same and the ULP is at least four times that.
// The leading term is `rough` and its correction, so the rounding of `t` touches only the others.
//
//                                                                     k = 0  k = 1
//   the polynomial: 2^-57.7                                           0.039  0.025
//   the residual's inner fma: 2^-53 of t times the share of `across`  -      0.223
//   rounding `t`: 2^-55, times t² / (1 + t²)                          0.100  0.050
//   rounding `square` and its product with `t`                        0.070  0.032
//   Horner's rule: about 2^-55, times t³                              0.072  0.020
//   rounding the small terms: 2^-58 and 2^-60                         0.063  0.016
//   the last sum                                                      0.500  0.500
//   total                                                             0.85   0.87
#[inline(always)]
fn angle<F: Float>(rise: F, run: F, is_flat: bool, is_steep: bool, k: F, seeds: Seeds) -> F {
    let (c, s) = (indicator::<F>(!is_steep), indicator::<F>(!is_flat));
    let dividend = c.fma(rise, -(s * run));
    let (along, across) = (c * run, s * rise);
    let reciprocal = seeds.reciprocal(along + across);
    let rough = dividend * reciprocal;
    let residual = (-rough).fma(across, (-rough).fma(along, dividend));
    let t = residual.fma(reciprocal, rough);

    let quarter_pi = QUARTER_PI.get::<F>();
    let hi = k.fma(quarter_pi.hi, rough);
    let lo = k.fma(quarter_pi.lo, k.fma(quarter_pi.hi, -hi) + rough);
    let square = t * t;
    let series = ATAN.at(square);
    hi + (t * square).fma(series, residual.fma(reciprocal, lo))
}

#[inline(always)]
fn indicator<F: Float>(condition: bool) -> F {
    if condition { F::ONE } else { F::ZERO }
}
