//! J and Y of orders 0 and 1.
//!
//! Below `SERIES_LIMIT` they come from [`series`], and from there on from their modulus and
//! [`phase`]. In both, the distance to the nearest zero is a factor of the result, so the error
//! stays relative.

use super::{Kind, phase, series};
use crate::math::coefficients::low_orders::SERIES_LIMIT;
use crate::math::support::estimate::Seeds;
use crate::{Float, with_fma};

/// The Bessel function of the first kind and order 0, within 9 ULP, also beside its zeros. In `f64`
/// beyond `|x| = 100`, the error may instead be up to `1e-23 / |x|`.
///
/// `j0(±0)` is 1 and `j0(±∞)` is 0.
#[doc(alias = "j0f")]
#[inline(always)]
#[with_fma]
pub fn j0<F: Float>(x: F) -> F {
    j0_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn j0_from<F: Float>(x: F, seeds: Seeds) -> F {
    of_low_order::<F, 0>(Kind::First, x.abs(), seeds)
}

/// The Bessel function of the first kind and order 1, as accurate as [`j0`].
///
/// `j1(±0)` and `j1(±∞)` are ±0.
#[doc(alias = "j1f")]
#[inline(always)]
#[with_fma]
pub fn j1<F: Float>(x: F) -> F {
    j1_from(x, Seeds::Portable)
}

#[inline(always)]
pub(crate) fn j1_from<F: Float>(x: F, seeds: Seeds) -> F {
    of_low_order::<F, 1>(Kind::First, x.abs(), seeds).flip_sign(x.high_word())
}

/// The Bessel function of the second kind and order 0, as accurate as [`j0`].
///
/// `y0(±0)` is -∞ and `y0(∞)` is 0. Below zero it is NaN.
#[doc(alias = "y0f")]
#[inline(always)]
#[with_fma]
pub fn y0<F: Float>(x: F) -> F {
    of_low_order::<F, 0>(Kind::Second, x, Seeds::Portable)
}

/// The Bessel function of the second kind and order 1, as accurate as [`j0`].
///
/// `y1(±0)` is -∞ and `y1(∞)` is 0. Below zero it is NaN.
#[doc(alias = "y1f")]
#[inline(always)]
#[with_fma]
pub fn y1<F: Float>(x: F) -> F {
    of_low_order::<F, 1>(Kind::Second, x, Seeds::Portable)
}

/// J of `x ≥ 0`, or Y.
#[inline(always)]
pub(super) fn of_low_order<F: Float, const ORDER: usize>(kind: Kind, x: F, seeds: Seeds) -> F {
    if x == F::INFINITY {
        F::ZERO
    } else if x >= SERIES_LIMIT.get() {
        phase::oscillation::<F, ORDER>(kind, x, seeds)
    } else {
        match (kind, ORDER) {
            (Kind::First, 0) => series::j0(x),
            (Kind::First, _) => series::j1(x),
            (Kind::Second, 0) => series::y0(x),
            (Kind::Second, _) => series::y1(x),
        }
    }
}
