//! The reciprocal square root and the cube roots.

use super::rare;
use crate::arch::{approximate, estimate};
use crate::float::Ieee;
use crate::math::saturate;
use crate::math::support::estimate::is_moderate;
use crate::math::support::is_smaller;

#[inline(always)]
pub(super) fn rsqrt_f64(x: f64) -> f64 {
    if !is_moderate(x) {
        return rare!(math::rsqrt(x));
    }
    moderate_rsqrt_f64(x, None)
}

/// `y (1 + e/2 + 3e²/8)` for an estimate `y` and `e = 1 - x y²`. `y` is cut to its high word, so
/// that its square is exact and only the last rounding counts.
#[inline(always)]
pub(super) fn moderate_rsqrt_f64(x: f64, low_word: Option<f64>) -> f64 {
    let y = 0_f64.with_high_word(estimate::rsqrt_f64(x).high_word());
    let e = (-x).fma(y * y, 1.0);
    let e = match low_word {
        Some(lo) => (-lo).fma(y * y, e),
        None => e,
    };
    (e * y).fma(e.fma(0.375, 0.5), y)
}

/// The Newton-Raphson step of [`math::cbrt`], from `2^(-2/3 log2 |x|)`.
#[inline(always)]
pub(super) fn cbrt_f32(x: f32) -> f32 {
    // Lifting keeps the residual from underflow.
    let is_tiny = is_smaller(x, f32::power_of_two(-100));
    let lifted = if is_tiny {
        x * f32::power_of_two(72)
    } else {
        x
    };
    let square = estimate::exp2(estimate::log2(lifted.abs()) * (-2.0 / 3.0));
    let g = lifted * square;
    let root = g.fma(-g * g, lifted).fma(square * (1.0 / 3.0), g);
    let root = if is_tiny {
        root * f32::power_of_two(-24)
    } else {
        root
    };
    let is_zero_or_infinite = x + x == x;
    if is_zero_or_infinite { x } else { root }
}

/// The Newton-Raphson step of [`math::rcbrt`], from `y = 2^(-1/3 log2 |x|)`.
///
/// Rounding the two products of the residual costs up to half an ULP, just below a power of two. So
/// the bound has no room: the measured worst is 0.99 ULP.
///
/// For zero and infinity `y` is already right, but the residual is NaN. `saturate` turns that into
/// 0 for free. It would clear a negative number too, so it is given `reach - e`.
#[inline(always)]
pub(super) fn rcbrt_f32(x: f32) -> f32 {
    let y = estimate::exp2(approximate::log2(x.abs()) * (-1.0 / 3.0));
    let reach = 1.0 / 4096.0;
    let offset = saturate((x.abs() * y).fma(y * y, reach - 1.0));
    y.fma(offset.fma(-1.0 / 3.0, reach / 3.0), y).copysign(x)
}
