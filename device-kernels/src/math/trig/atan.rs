//! The arc tangent, of a slope and of a point.

use core::hint::select_unpredictable;

use super::half_pi;
use crate::Float;
use crate::math::coefficients::trig::{
    ATAN_F32, ATAN_F64, ATAN_TO_ONE, QUARTER_PI_F32, QUARTER_PI_F64,
};
use crate::math::double_word::DoubleWord;
use crate::math::estimate;
use crate::math::polynomial::horner;
use crate::math::range::{is_smaller, limited_magnitude};

/// The arc tangent, from -π/2 to π/2, with an error below 1 ULP.
///
/// ±0 gives ±0, and ±∞ gives ±π/2.
#[doc(alias = "atanf")]
#[inline(always)]
pub fn atan<F: Float>(x: F) -> F {
    // From here on the result no longer changes.
    let rise = limited_magnitude(x, F::power_of_two(2 * F::FRACTION_BITS as i32));
    if F::IS_F32 {
        return single_atan(rise).copysign(x);
    }
    let (is_flat, is_steep) = (is_smaller(x, F::lit(0.5)), !is_smaller(x, F::lit(2.0)));
    angle(rise, F::ONE, is_flat, is_steep, false).copysign(x)
}

/// `atan a` in f32, where one polynomial can reach up to 1. Beyond that it is `π/2 - atan(1/a)`.
///
/// What `t ≈ 1/a` lacks, and the low part of π/2, enter relative to `t`. The former is weighted by
/// the derivative at 1, because it matters only near there.
#[inline(always)]
fn single_atan<F: Float>(a: F) -> F {
    let (reciprocal, half_pi) = (estimate::quotient(F::ONE, a), half_pi::<F>());
    let correction = (-a).fma(half_pi.lo, F::lit(0.5) * (-a).fma(reciprocal, F::ONE));
    let is_steep = a > F::ONE;
    let t = select_unpredictable(is_steep, reciprocal, a);
    let correction = select_unpredictable(is_steep, correction, F::ZERO);
    let series = horner(t * t, F::pick_table(&ATAN_TO_ONE, &[]));
    let angle = t.fma((t * t).fma(series, correction), t);
    select_unpredictable(is_steep, half_pi.hi - angle, angle)
}

/// The angle of the point `(x, y)`, from -π to π, with an error below 1 ULP.
///
/// The result has the sign of `y`. With `y = ±0` it is ±π if `x` is negative or -0, else ±0. Two
/// infinities give an odd multiple of π/4.
#[doc(alias = "atan2f")]
#[inline(always)]
pub fn atan2<F: Float>(y: F, x: F) -> F {
    let (rise, run) = (y.abs(), x.abs());
    let (least, most) = (F::MIN_NORMAL * F::lit(1024.0), F::power_of_two(F::BIAS - 8));
    let is_ordinary = !is_smaller(rise * run, least) & is_smaller(rise + run, most);
    let (rise, run) = if is_ordinary {
        (rise, run)
    } else {
        same_direction(rise, run)
    };
    let (is_flat, is_steep) = (rise + rise <= run, run + run <= rise);
    angle(rise, run, is_flat, is_steep, x.sign_bit()).copysign(y)
}

/// A point with the same angle, whose division neither overflows nor loses bits to underflow.
#[cold]
#[inline(never)]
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

/// The angle of the point `(run, rise)` in the first quadrant, less π if `is_left`.
///
/// The point is turned back by `k π/4`, with `k = 0` if its slope is up to 1/2 (`is_flat`), 2 if
/// it is from 2 on (`is_steep`), else 1. That is a product with `c - i s`, where `c` and `s` are 0
/// or 1, and leaves a slope `t = (c rise - s run) / (c run + s rise)` with `|t| ≤ 1/2`. The dividend
/// is exact. The divisor is not, so the residual of the division is taken from its two terms.
#[inline(always)]
fn angle<F: Float>(rise: F, run: F, is_flat: bool, is_steep: bool, is_left: bool) -> F {
    let (c, s) = (indicator::<F>(!is_steep), indicator::<F>(!is_flat));
    let dividend = c.fma(rise, -(s * run));
    let (along, across) = (c * run, s * rise);
    let reciprocal = estimate::reciprocal(along + across);
    let rough = dividend * reciprocal;
    let residual = (-rough).fma(across, (-rough).fma(along, dividend));
    let t = residual.fma(reciprocal, rough);

    let k = (s - c) + if is_left { F::lit(-3.0) } else { F::ONE };
    let quarter_pi = DoubleWord::pick(QUARTER_PI_F32, QUARTER_PI_F64);
    let hi = k.fma(quarter_pi.hi, rough);
    let lo = k.fma(quarter_pi.lo, k.fma(quarter_pi.hi, -hi) + rough);
    let square = t * t;
    let series = horner(square, F::pick_table(&ATAN_F32, &ATAN_F64));
    hi + (t * square).fma(series, residual.fma(reciprocal, lo))
}

#[inline(always)]
fn indicator<F: Float>(condition: bool) -> F {
    if condition { F::ONE } else { F::ZERO }
}
