//! Where an algorithm takes its estimates from.

use super::{newton_step, quotient, reciprocal, sqrt_and_slope};
use crate::Float;
use crate::arch::estimate as hardware;
use crate::float::{Ieee, by_width};

/// The methods here keep the same bounds for both kinds, so one proof serves `math` and `native`.
/// Where a caller tests the kind itself, the bound of `native` is only measured. This is always a
/// constant, and costs nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Seeds {
    /// The same bits on every device.
    Portable,
    /// The hardware's: three to five steps fewer.
    Hardware,
}

impl Seeds {
    /// As [`reciprocal`].
    #[inline(always)]
    pub fn reciprocal<F: Float>(self, x: F) -> F {
        match self {
            Self::Portable => reciprocal(x),
            Self::Hardware => by_width!(F, hardware::rcp(x), reciprocal_f64(x)),
        }
    }

    /// As [`quotient`].
    #[inline(always)]
    pub fn quotient<F: Float>(self, a: F, b: F) -> F {
        if self == Self::Portable {
            return quotient(a, b);
        }
        let y = self.reciprocal(b);
        let rough = a * y;
        y.fma(b.fma(-rough, a), rough)
    }

    /// As [`sqrt_and_slope`], but the hardware's are NaN for zero.
    #[inline(always)]
    pub fn sqrt_and_slope<F: Float>(self, x: F) -> (F, F) {
        match self {
            Self::Portable => sqrt_and_slope(x),
            Self::Hardware => by_width!(F, sqrt_and_slope_f32(x), sqrt_and_slope_f64(x)),
        }
    }
}

#[inline(always)]
fn reciprocal_f64(x: f64) -> f64 {
    newton_step(x, hardware::rcp_f64(x))
}

#[inline(always)]
fn sqrt_and_slope_f32(x: f32) -> (f32, f32) {
    let y = hardware::rsqrt(x);
    (x * y, 0.5 * y)
}

#[inline(always)]
fn sqrt_and_slope_f64(x: f64) -> (f64, f64) {
    let y = hardware::rsqrt_f64(x);
    let (root, slope) = (x * y, 0.5 * y);
    let error = root.fma(-slope, 0.5);
    (root.fma(error, root), slope.fma(error, slope))
}
