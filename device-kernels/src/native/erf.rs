//! The error function, its complement, and their inverses.

use core::f32::consts::SQRT_2;
use core::hint::{cold_path, select_unpredictable};

use super::exp::power;
use crate::arch::{approximate, estimate};
use crate::float::Ieee;
use crate::math::coefficients::erf::{KNEE, NEAR, ROOT_PI, SHORT_DEFICIT_F32, SHORT_REACH_F32};
use crate::math::coefficients::log::LOG2_E;
use crate::math::coefficients::native::{
    CENTRAL_F32, CENTRAL_REACH_F32, ERF_FAR_F32, RIM_CENTRE_F32, RIM_F32, TAIL_CENTRE_F32,
    TAIL_F32, TAIL_SLOPE_F32,
};
use crate::math::support::{DoubleWord, horner, limited_magnitude};

/// From 1 on it is `1 - 2^P(a - 1) / 8`. The 8 keeps `P` small where its rounding matters.
#[inline(always)]
pub(super) fn erf_f32(x: f32) -> f32 {
    let exponent = horner(limited_magnitude(x, 4.0) - 1.0, ERF_FAR_F32);
    let far = estimate::exp2(exponent).fma(-0.125, 1.0);
    select_unpredictable(x.abs() < 1.0, x.fma(NEAR.at(x * x), x), far.copysign(x))
}

/// `e^(-a²)` over the `1 / erfcx(a)` of [`math::erfc`](crate::math::erfc), each in one float.
#[inline(always)]
pub(super) fn erfc_f32(x: f32) -> f32 {
    let a = limited_magnitude(x, SHORT_REACH_F32);
    let square = DoubleWord::product(a, a);
    let gaussian = power(-square.hi, LOG2_E.f32, 0);
    let u = a * estimate::rcp(a + KNEE.f32);
    // The square's low word multiplies the divisor, by `1 + lo`.
    let slope = ROOT_PI.f32;
    let small = u.fma(-horner(u, SHORT_DEFICIT_F32), 1.0);
    let divisor = a.fma(slope.hi, a.fma(slope.hi, small).fma(square.lo, small));
    let inverse = estimate::rcp(divisor);
    let rough = gaussian * inverse;
    let tail = rough.fma(-divisor, gaussian).fma(inverse, rough);
    select_unpredictable(x < 0.0, 2.0 - tail, tail)
}

/// As [`inverse`], but here `w` is at most 23, so one polynomial covers the tails. For ±1,
/// `w` is infinite, and so is the polynomial.
#[inline(always)]
pub(super) fn erfinv_f32(x: f32) -> f32 {
    let w = -estimate::log2((-x).fma(x, 1.0));
    // This stands before the branch, so that a GPU starts it without waiting for the comparison.
    let mut result = x * horner(w, CENTRAL_F32);
    if w >= CENTRAL_REACH_F32 {
        cold_path();
        result = horner(w - RIM_CENTRE_F32, RIM_F32).copysign(x);
    }
    result
}

#[inline(always)]
pub(super) fn erfcinv_f32(y: f32) -> f32 {
    inverse(1.0 - y, (2.0 - y) * y, 1.0)
}

#[inline(always)]
pub(super) fn normcdfinv_f32(p: f32) -> f32 {
    inverse(p.fma(2.0, -1.0), p.fma(-4.0, 4.0) * p, SQRT_2)
}

/// `scale erfinv(x)`, given the `product` `1 - x²`.
///
/// With `w = -log2(1 - x²)`, `erfinv(x) / x` is nearly a line in `w`. In the tails `erfinv(x)` is
/// `√(w ln 2)` less a small term, which is smooth in `w^(-1/4)`.
#[inline(always)]
fn inverse(x: f32, product: f32, scale: f32) -> f32 {
    let w = -estimate::log2(product);
    if w < CENTRAL_REACH_F32 {
        return x * horner(w, CENTRAL_F32) * scale;
    }
    cold_path();
    let root = estimate::sqrt(-approximate::log2(product));
    let magnitude = root.fma(
        TAIL_SLOPE_F32,
        horner(estimate::rsqrt(root) - TAIL_CENTRE_F32, TAIL_F32),
    );
    (magnitude * scale).copysign(x)
}
