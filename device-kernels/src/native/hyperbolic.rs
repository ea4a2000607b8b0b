//! The hyperbolic functions and their inverses.

use core::f32::consts::{LN_2, LOG2_E};
use core::hint::select_unpredictable;

use super::exp::power;
use super::log::log_of_sum;
use super::{odd_series, rare};
use crate::arch::estimate;
use crate::float::Ieee;
use crate::math::coefficients::log;
use crate::math::coefficients::native::{
    ATANH_F32, ATANH_REACH_F32, SINH_F32, SINH_REACH_F32, TANH_F32, TANH_REACH_F32,
};
use crate::math::support::{horner, is_smaller, is_within, limited_magnitude};

/// Below this, a square and its root's residual are far from overflow.
const MODERATE_F32: f32 = (1_u64 << 60) as f32;

/// `(e^a + sign e^-a) / 2`.
#[inline(always)]
fn half_sum(a: f32, sign: f32) -> f32 {
    let half = power(a, log::LOG2_E.f32, -1);
    (0.25 * sign).fma(estimate::rcp(half), half)
}

#[inline(always)]
pub(super) fn cosh_f32(x: f32) -> f32 {
    half_sum(x.abs(), 1.0)
}

/// A polynomial serves where the exponentials cancel.
#[inline(always)]
pub(super) fn sinh_f32(x: f32) -> f32 {
    let a = x.abs();
    select_unpredictable(
        a < SINH_REACH_F32,
        odd_series(a, SINH_F32),
        half_sum(a, -1.0),
    )
    .copysign(x)
}

/// `1 - d / (1 + d/2)` with `d = 2 e^-2a`, or a polynomial where that cancels. The exponent needs no
/// low word: its error grows with `a`, but reaches the result times `d`.
#[inline(always)]
pub(super) fn tanh_f32(x: f32) -> f32 {
    let a = x.abs();
    let decay = estimate::exp2(a.fma(-2.0 * LOG2_E, 1.0));
    let far = decay.fma(-estimate::rcp(decay.fma(0.5, 1.0)), 1.0);
    // Adding +0 lets a zero keep its sign.
    let near = x.fma((x * x).fma(horner(x * x, TANH_F32), 0.0), x);
    select_unpredictable(a < TANH_REACH_F32, near, far.copysign(x))
}

/// `ln(a + √(a² + 1))`.
#[inline(always)]
pub(super) fn asinh_f32(x: f32) -> f32 {
    if !is_smaller(x, MODERATE_F32) {
        return rare!(math::asinh(x));
    }
    let square = x.fma(x, 1.0);
    let inverse = estimate::rsqrt(square);
    let root = square * inverse;
    let residual = x.fma(x, root.fma(-root, 1.0));
    log_of_sum(root, x.abs(), residual * (0.5 * inverse)).copysign(x)
}

/// `ln(x + √(x² - 1))`.
#[inline(always)]
pub(super) fn acosh_f32(x: f32) -> f32 {
    if !is_within(x, 1.0 + f32::EPSILON, MODERATE_F32) {
        return rare!(math::acosh(x));
    }
    let square = x.fma(x, -1.0);
    let inverse = estimate::rsqrt(square);
    let root = square * inverse;
    log_of_sum(x, root, root.fma(-root, square) * (0.5 * inverse))
}

/// `ln(1 + 2a / (1 - a)) / 2`, or a polynomial where the estimate of that logarithm is too coarse.
#[inline(always)]
pub(super) fn atanh_f32(x: f32) -> f32 {
    // The limit keeps the reciprocal normal, so that every `a` above 1 gives NaN.
    let a = limited_magnitude(x, 2.0);
    let far = estimate::log2(a.fma(estimate::rcp(a.fma(-0.5, 0.5)), 1.0)) * (0.5 * LN_2);
    select_unpredictable(a < ATANH_REACH_F32, odd_series(a, ATANH_F32), far).copysign(x)
}
