//! The inverses of the error functions and of the normal distribution.
//!
//! Each is `scale` times the z with erf(z) = x and erfc(z) = y = 1 - x. In the middle z is nearly
//! proportional to x, and in the tail it depends on ln y. Rounding either would lose accuracy
//! there, so 1 - y is kept in two words, and 1 - x is only formed where it is exact.

use crate::math::coefficients::erf::{CENTRAL, CENTRAL_LIMIT, HALF_ROOT_PI, ROOT_TWO, TAIL};
use crate::math::log::log_of_normal;
use crate::math::log::wide::log_medium;
use crate::math::support::estimate::Seeds;
use crate::math::support::{DoubleWord, is_within};
use crate::{Float, with_fma};

/// The inverse of [`erf`](super::erf), within 2 ULP.
///
/// `erfinv(±0)` is ±0 and `erfinv(±1)` is ±∞. Outside [-1, 1] it is NaN.
#[doc(alias = "erfinvf")]
#[inline(always)]
#[with_fma]
pub fn erfinv<F: Float>(x: F) -> F {
    erfinv_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn erfinv_from<F: Float>(x: F, seeds: Seeds) -> F {
    let product = (-x).fma(x, F::ONE);
    let magnitude = if product >= CENTRAL_LIMIT.get() {
        let ratio = central_ratio(product, seeds);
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
#[with_fma]
pub fn erfcinv<F: Float>(y: F) -> F {
    erfcinv_from(y, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn erfcinv_from<F: Float>(y: F, seeds: Seeds) -> F {
    let x = DoubleWord::ordered_sum(F::ONE, -y);
    from_complement(y, x, None, seeds)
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
#[with_fma]
pub fn normcdfinv<F: Float>(p: F) -> F {
    normcdfinv_from(p, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn normcdfinv_from<F: Float>(p: F, seeds: Seeds) -> F {
    let y = p + p;
    let x = DoubleWord::ordered_sum(-F::ONE, y);
    from_complement(y, x, Some(ROOT_TWO.get()), seeds)
}

/// `scale erfinv(x)`, where `x` is exactly ±(1 - `y`).
#[inline(always)]
fn from_complement<F: Float>(
    y: F,
    x: DoubleWord<F>,
    scale: Option<DoubleWord<F>>,
    seeds: Seeds,
) -> F {
    let product = (-y).fma(y, y + y);
    // `product` is 1 - x², so at most 1. The upper limit only catches an overflow of `y + y`.
    if is_within(product, CENTRAL_LIMIT.get(), F::INFINITY) {
        let scaled = match scale {
            Some(scale) => x.times(scale),
            None => x,
        };
        central_ratio(product, seeds).rounded_times(scaled)
    } else {
        let nearer_end = if y > F::ONE { F::lit(2.0) - y } else { y };
        tail(nearer_end, scale.unwrap_or(DoubleWord::exact(F::ONE))).copysign(x.hi)
    }
}

/// erfinv(x) / x, from the `product` (1 - x)(1 + x).
///
/// In w = -ln(1 - x²) the ratio is nearly a line: √π / 2 + w C(w), with C close to 1/4.
#[inline(always)]
fn central_ratio<F: Float>(product: F, seeds: Seeds) -> DoubleWord<F> {
    // A logarithm in one float is much the cheaper. In f32 a sweep of every input shows that it keeps the
    // bound. In f64 only `native` takes it.
    if F::IS_F32 || seeds == Seeds::Hardware {
        let w = -log_of_normal(product, seeds);
        return central_line(w, CENTRAL.at(w));
    }
    // The low word of w enters with the slope C(w).
    let w = -log_medium(product).normalized();
    let slope = CENTRAL.at(w.hi);
    let ratio = central_line(w.hi, slope);
    DoubleWord::new(ratio.hi, w.lo.fma(slope, ratio.lo))
}

/// `√π / 2 + w slope`.
#[inline(always)]
fn central_line<F: Float>(w: F, slope: F) -> DoubleWord<F> {
    let start = HALF_ROOT_PI.get::<F>();
    // `ordered_fma` needs `start.hi - ratio.hi` to be exact. That difference may exceed 1, where
    // floats are twice as far apart as at `start.hi`, so the last bit of `start.hi` is zero.
    let ratio = DoubleWord::ordered_fma(w, slope, start.hi);
    DoubleWord::new(ratio.hi, ratio.lo + start.lo)
}

/// `scale erfcinv(y)` for a small `y`, and NaN for a negative one.
///
/// With w = -ln y the result is √w less a small term, which is smooth in w^(-1/4) all the way
/// to the least subnormal.
#[cold]
#[inline(never)]
#[with_fma]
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
