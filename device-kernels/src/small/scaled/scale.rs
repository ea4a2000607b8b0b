//! The two types of scale, and their arithmetic.

use core::hint::cold_path;

use crate::cast::{self, Nearest, Up};
use crate::float::Ieee;
use crate::math::support::{clamp_magnitude, is_within};
use crate::small::{SmallFloat, f8e4m3, f8e8m0};
use crate::with_fma;

/// The scale of a block: [`f8e8m0`] or [`f8e4m3`].
pub trait Scale: SmallFloat + sealed::Scaling {}

impl Scale for f8e8m0 {}
impl Scale for f8e4m3 {}

mod sealed {
    pub trait Scaling {
        const BLOCK_LEN: usize;

        /// The scale for a finite magnitude `largest`, if no element exceeds `limit`.
        fn fitting(largest: f32, limit: f32, tensor_scale: f32, rounds_up: bool) -> Self;
        /// Each quotient, or a number that gives the same element.
        fn divide<const N: usize>(self, values: [f32; N], tensor_scale: f32) -> [f32; N];
        fn multiply(self, element: f32, tensor_scale: f32) -> f32;
    }
}

/// A product with a power of two is exact, unless it is so far outside the range of the elements, or
/// of the result, that it rounds there as the exact one would.
impl sealed::Scaling for f8e8m0 {
    const BLOCK_LEN: usize = 32;

    #[inline(always)]
    fn fitting(largest: f32, limit: f32, _: f32, rounds_up: bool) -> Self {
        const FRACTION: u32 = (1 << f32::FRACTION_BITS) - 1;
        // This carries into the exponent just if the significand is above the limit's.
        let nudge = if rounds_up {
            !limit.to_bits() & FRACTION
        } else {
            0
        };
        let field = (largest.to_bits() + nudge) >> f32::FRACTION_BITS;
        let top_exponent = (limit.to_bits() >> f32::FRACTION_BITS) - f32::BIAS as u32;
        Self::from_bits(field.saturating_sub(top_exponent) as u8)
    }

    #[inline(always)]
    fn divide<const N: usize>(self, values: [f32; N], _: f32) -> [f32; N] {
        let reciprocal = Self::from_bits(Self::MAX.to_bits().wrapping_sub(self.to_bits()));
        values.map(|value| value * reciprocal.to_f32())
    }

    #[inline(always)]
    fn multiply(self, element: f32, _: f32) -> f32 {
        element * self.to_f32()
    }
}

/// Each operation is rounded to f32.
impl sealed::Scaling for f8e4m3 {
    const BLOCK_LEN: usize = 16;

    #[inline(always)]
    fn fitting(largest: f32, limit: f32, tensor_scale: f32, rounds_up: bool) -> Self {
        let ratio = largest / (limit * tensor_scale);
        match rounds_up {
            true => cast::saturating(ratio, Up),
            false => cast::saturating(ratio, Nearest),
        }
    }

    /// Under a scale of zero every element is a zero.
    #[inline(always)]
    fn divide<const N: usize>(self, values: [f32; N], tensor_scale: f32) -> [f32; N] {
        let step = self.to_f32() * tensor_scale;
        if is_within(step, f32::power_of_two(-60), f32::power_of_two(60)) {
            return quotients(values, step);
        }
        cold_path();
        values.map(|value| value / if step == 0.0 { f32::INFINITY } else { step })
    }

    #[inline(always)]
    fn multiply(self, element: f32, tensor_scale: f32) -> f32 {
        element * self.to_f32() * tensor_scale
    }
}

/// Each value over a moderate `step`, by one division in all. A quotient is cut at 8, where fp4 has
/// saturated, and is correctly rounded from 2^-33 on, below which no rounding of fp4 sees it.
///
/// A product with the reciprocal alone would miss ties. One correction by the residual always mends it
/// (Brisebarre, Muller and Raina, 2004).
#[inline(always)]
#[with_fma]
fn quotients<const N: usize>(values: [f32; N], step: f32) -> [f32; N] {
    let reciprocal = 1.0 / step;
    values.map(|value| {
        let value = clamp_magnitude(value, 8.0 * step);
        let rough = value * reciprocal;
        // With this sign of the residual, a zero keeps its own.
        (-rough.fma(step, -value)).fma(reciprocal, rough)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quotients_beside_each_tie_are_those_of_a_division() {
        for bits in (1f32.to_bits()..2f32.to_bits()).step_by(7) {
            let step = f32::from_bits(bits);
            // The last is no tie, and stands for any quotient that stochastic rounding may meet.
            for tie in [0.75, -1.25, 1.75, 2.0, step.powi(9).fract() + 1e-9] {
                let near = tie * step;
                let values = [near.next_down(), near, near.next_up(), 0.0, -0.0];
                let (found, divided) = (quotients(values, step), values.map(|value| value / step));
                assert_eq!(found.map(f32::to_bits), divided.map(f32::to_bits), "{step}");
            }
        }
    }
}
