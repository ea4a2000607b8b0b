//! The inverses of the error functions and of the normal distribution.
//!
//! Each is `scale` times the z with erf(z) = x and erfc(z) = y = 1 - x. Whichever of x and y the
//! caller gave is used unrounded: x in the middle, and y in the tail.

use super::coefficients::erf::{CENTRAL, CENTRAL_LIMIT, HALF_ROOT_PI, ROOT_TWO, TAIL};
use super::double_word::DoubleWord;
use super::log::log_of_normal;
use super::log_wide::log_medium;
use super::range::is_within;
use crate::Float;

/// The inverse of [`erf`](super::erf), within 2 ULP.
///
/// `erfinv(±0)` is ±0 and `erfinv(±1)` is ±∞. Outside [-1, 1] it is NaN.
#[doc(alias = "erfinvf")]
#[inline(always)]
pub fn erfinv<F: Float>(x: F) -> F {
    let product = (-x).fma(x, F::ONE);
    let magnitude = if product >= F::lit(CENTRAL_LIMIT) {
        let ratio = central_ratio(product);
        ratio.hi.fma(x.abs(), ratio.lo * x.abs())
    } else {
        tail(F::ONE - x.abs(), DoubleWord::exact(F::ONE))
    };
    magnitude.copysign(x)
}

/// The inverse of [`erfc`](super::erfc), within 2 ULP.
///
/// `erfcinv(0)` is ∞, `erfcinv(1)` is +0 and `erfcinv(2)` is -∞. Outside [0, 2] it is NaN.
#[doc(alias = "erfcinvf")]
#[inline(always)]
pub fn erfcinv<F: Float>(y: F) -> F {
    let x = DoubleWord::ordered_sum(F::ONE, -y);
    from_complement(y, x, None)
}

/// The inverse of [`normcdf`](super::normcdf): the standard normal quantile, within 2 ULP.
///
/// `normcdfinv(0)` is -∞, `normcdfinv(0.5)` is +0 and `normcdfinv(1)` is ∞. Outside [0, 1] it
/// is NaN.
///
/// ```
/// # use device_kernels::math;
/// assert!((math::normcdfinv(0.975f64) - 1.959_964).abs() < 1e-6);
/// ```
#[doc(alias = "normcdfinvf")]
#[inline(always)]
pub fn normcdfinv<F: Float>(p: F) -> F {
    let y = p + p;
    let x = DoubleWord::ordered_sum(-F::ONE, y);
    from_complement(y, x, Some(ROOT_TWO.get()))
}

/// `scale erfinv(x)`, where `x` is exactly ±(1 - `y`).
#[inline(always)]
fn from_complement<F: Float>(y: F, x: DoubleWord<F>, scale: Option<DoubleWord<F>>) -> F {
    let product = (-y).fma(y, y + y);
    // It is at most 1, unless `y + y` overflows.
    if is_within(product, F::lit(CENTRAL_LIMIT), F::INFINITY) {
        let scaled = match scale {
            Some(scale) => x.times(scale),
            None => x,
        };
        central_ratio(product).rounded_times(scaled)
    } else {
        let nearer_end = if y > F::ONE { F::lit(2.0) - y } else { y };
        tail(nearer_end, scale.unwrap_or(DoubleWord::exact(F::ONE))).copysign(x.hi)
    }
}

/// erfinv(x) / x, from the `product` (1 - x)(1 + x).
///
/// In w = -ln(1 - x²) the ratio is nearly a line: √π / 2 + w C(w), with C close to 1/4.
#[inline(always)]
fn central_ratio<F: Float>(product: F) -> DoubleWord<F> {
    // The plain logarithm of f32 is much the cheaper, and can be shown to suffice on every input.
    let w = if F::IS_F32 {
        DoubleWord::exact(-log_of_normal(product))
    } else {
        -log_medium(product).normalized()
    };
    let (slope, start) = (CENTRAL.at(w.hi), HALF_ROOT_PI.get::<F>());
    // `start.hi` is even, so its difference from the sum is exact, which is all that this needs.
    let ratio = DoubleWord::ordered_fma(w.hi, slope, start.hi);
    let lo = ratio.lo + start.lo;
    DoubleWord::new(ratio.hi, if F::IS_F32 { lo } else { w.lo.fma(slope, lo) })
}

/// `scale erfcinv(y)` for a small `y`, and NaN for a negative one.
///
/// With w = -ln y the result is √w less a small term, which is smooth in w^(-1/4) all the way
/// to the least subnormal.
#[cold]
#[inline(never)]
fn tail<F: Float>(y: F, scale: DoubleWord<F>) -> F {
    if y > F::ZERO {
        let root = (-log_medium(y).normalized()).sqrt();
        let shortfall = TAIL.at((F::ONE / root.hi).sqrt());
        let unscaled = DoubleWord::ordered_sum(root.hi, shortfall + root.lo);
        unscaled.rounded_times(scale)
    } else if y == F::ZERO {
        F::INFINITY
    } else {
        F::NAN
    }
}
