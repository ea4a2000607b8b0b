//! J and Y of any order, by the recurrence C(k+1) = (2k / x) C(k) - C(k-1) that both obey.
//!
//! Forward recurrence, here called the climb, is stable for Y, and for J while k ≤ x. Beyond that,
//! where Miller's backward recurrence is usual, J follows from Y by their Wronskian. The climb
//! starts at order 1 or, when that is far away, from Debye's expansion just below x, so it takes at
//! most 1,200 steps, or about 120 ∛x for a larger x.

use core::hint::{cold_path, select_unpredictable};

use super::low_orders::of_low_order;
use super::{Kind, debye};
use crate::math::coefficients::bessel::TWO_OVER_PI;
use crate::math::support::Constant;
use crate::math::support::estimate::Seeds::Portable;
use crate::{Float, with_fma};

/// The Bessel function of the first kind and order `n`, for any `n`. Orders 0 and 1 give the bits
/// of [`j0`](super::j0) and [`j1`](super::j1).
///
/// Higher orders are within 9 + 2.5 |n| ULP, or 32 ULP for a result below 1 in magnitude. Beyond
/// `|x| = |n|`, where the zeros are, the error may instead be 9 + 2.5 |n| epsilon over `√|x|`, but
/// no more than 2.2e-6 (`f32`) or 5e-12 (`f64`).
///
/// `jn(n, ±∞)` is zero, and so is `jn(n, ±0)` unless `n` is 0. The time grows with `|n|` up to
/// 1,200 steps of a recurrence, and beyond that as `∛|n|`, only where `|x|` is close to `|n|`.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::jn(-3, 2.5f64), -math::jn(3, 2.5f64));
/// ```
#[doc(alias = "jnf")]
#[inline(always)]
#[with_fma]
pub fn jn<F: Float>(n: i32, x: F) -> F {
    let (order, a) = (n.unsigned_abs(), x.abs());
    let value = if a.is_nan() {
        a
    } else if a == F::INFINITY || is_out_of_range(order, a) {
        F::ZERO
    } else {
        // One call serves both cases, so that the lanes of a wave run one loop together. If a
        // branch chose its arguments, LLVM would copy the loop into both arms.
        let from_second_kind = (order > 1) & (excess(order, a) > F::ZERO);
        let kind = select_unpredictable(from_second_kind, Kind::Second, Kind::First);
        let scale = select_unpredictable(from_second_kind, F::power_of_two(-HEADROOM), F::ONE);
        let solution = climb(kind, order, a, scale);
        if from_second_kind {
            first_kind_from_second(solution, a)
        } else {
            solution.value
        }
    };
    let negate = order % 2 == 1 && (n < 0) != x.sign_bit();
    if negate { -value } else { value }
}

/// The Bessel function of the second kind and order `n`, for any `n`. It is as accurate as [`jn`].
///
/// `yn(n, ±0)` is -∞, or ∞ for a negative odd `n`, and `yn(n, ∞)` is zero. Below zero it is NaN.
/// It takes as long as [`jn`].
#[doc(alias = "ynf")]
#[inline(always)]
#[with_fma]
pub fn yn<F: Float>(n: i32, x: F) -> F {
    let order = n.unsigned_abs();
    let value = if x < F::ZERO || x.is_nan() {
        F::NAN
    } else if x == F::INFINITY {
        F::ZERO
    } else if is_out_of_range(order, x) {
        -F::INFINITY
    } else {
        climb(Kind::Second, order, x, F::ONE).value
    };
    if order % 2 == 1 && n < 0 {
        -value
    } else {
        value
    }
}

/// Y is scaled down by this many bits on the way to J, so that J underflows before Y overflows.
const HEADROOM: i32 = 64;

/// `order - x`, roughly.
#[inline(always)]
fn excess<F: Float>(order: u32, x: F) -> F {
    F::from_i32(order.min(i32::MAX as u32) as i32) - x
}

/// Whether J is sure to underflow and Y to overflow.
///
/// From order x on, J falls and Y grows by a factor e^η, with η = ∫ acosh(k / x) dk > 0.94
/// √(excess³ / order). The test is whether that root exceeds `LIMIT`.
#[inline(always)]
fn is_out_of_range<F: Float>(order: u32, x: F) -> bool {
    const LIMIT: Constant = Constant {
        f32: 120.0,
        f64: 800.0,
    };
    let (beyond_x, limit) = (excess(order, x), LIMIT.get::<F>());
    let cube = beyond_x * beyond_x * beyond_x;
    cube > limit * limit * excess(order, F::ZERO) || (x == F::ZERO && order > 0)
}

/// A solution of the recurrence at one order k.
///
/// Near k = x neighbouring values are almost equal, and the plain recurrence would lose their
/// difference to rounding. Reinsch's modification carries that difference itself: Δ(k+1) = Δ(k) +
/// (2k / x - 2) C(k).
#[derive(Clone, Copy)]
struct Solution<F> {
    /// C(k).
    value: F,
    /// Δ(k) = C(k) - C(k-1).
    difference: F,
    /// 2k / x - 2 is `steps * slope + base`, so that k itself need not fit in a float.
    steps: F,
    slope: F,
    base: F,
}

impl<F: Float> Solution<F> {
    #[inline(always)]
    fn step(&mut self) {
        let factor = self.steps.fma(self.slope, self.base);
        self.difference = factor.fma(self.value, self.difference);
        self.value += self.difference;
        self.steps += F::ONE;
    }
}

/// `scale` times J or Y of a finite `x ≥ 0`, at `order`.
#[inline(always)]
fn climb<F: Float>(kind: Kind, order: u32, x: F, scale: F) -> Solution<F> {
    let slope = F::lit(2.0) / x;
    let (start, (value, difference), steps, base) = if debye::pays(order, x) {
        cold_path();
        let start = order.min(debye::highest_order(x));
        let (value, difference) = debye::value_and_difference(kind, start, x);
        let base = debye::widened::<F>(start).plus_float(-x).value() * slope;
        (start, (value, difference), F::ZERO, base)
    } else {
        let (order_0, order_1) = (
            of_low_order::<F, 0>(kind, x, Portable),
            of_low_order::<F, 1>(kind, x, Portable),
        );
        let value = if order == 0 { order_0 } else { order_1 };
        (1, (value, order_1 - order_0), F::ONE, F::lit(-2.0))
    };
    let mut solution = Solution {
        value: value * scale,
        difference: difference * scale,
        steps,
        slope,
        base,
    };
    for _ in start..order {
        solution.step();
    }
    solution
}

/// J(n) from the scaled Y at an order n > x.
///
/// Let G be the solution with G(n) = 0 and G(n+1) = 1. By the Wronskian,
/// G(k) = (π x / 2) (J(k) Y(n) - J(n) Y(k)). So J(n) = -(2 / (π x)) G(k) / Y(k), with a relative
/// error below (Y(n) / Y(k))². Both are carried on until that is a quarter of an ULP.
#[inline(always)]
fn first_kind_from_second<F: Float>(second: Solution<F>, x: F) -> F {
    if second.value == -F::INFINITY {
        return F::ZERO;
    }
    let mut growth = Solution {
        value: F::ONE,
        difference: second.difference / second.value,
        ..second
    };
    let mut companion = Solution {
        value: F::ZERO,
        difference: F::ONE,
        ..second
    };
    while growth.value < F::power_of_two(F::FRACTION_BITS as i32 / 2 + 2) {
        growth.step();
        companion.step();
    }
    let factor = -TWO_OVER_PI.get::<F>() * F::power_of_two(-HEADROOM);
    factor * (companion.value / (x * growth.value)) / second.value
}
