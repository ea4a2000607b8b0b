//! The natural logarithm to more than one float's precision.

use super::reduction::{START, reduce, split};
use super::series::{divide, series, series_reciprocal};
use crate::Float;
use crate::math::coefficients::exp::LN_2;
use crate::math::coefficients::log::{WIDE, WIDE_CUBIC};
use crate::math::support::estimate::Seeds;
use crate::math::support::{DoubleWord, estimate, horner};

/// `ln x` for a positive finite `x`, good to 0.1 ULP. The low word is up to 1% of the high one.
#[inline(always)]
pub(crate) fn log_medium<F: Float>(x: F) -> DoubleWord<F> {
    let (k, f) = reduce(x, START);
    plus_multiple_of_ln_2(k, series(f, Seeds::Portable))
}

/// `ln x` for a positive normal `x`, with a relative error below 2^-33 (f32) or 2^-64.8 (f64).
#[inline(always)]
pub(crate) fn log_wide<F: Float>(x: F) -> DoubleWord<F> {
    let (k, f) = split(x, START);
    log_wide_of_parts(k, f, Seeds::Portable)
}

/// [`log_wide`] of `2^k (1 + f)`. An infinite or NaN `k` becomes the high word of the result.
//
// Budget, as a relative error in units of 2^-67, with |u| ≤ 0.3432. The total is below 2^-64.8.
//
//   the polynomial: 2^-66.7                                                    1.24
//   the roundings in `rest`: 1.05 · 2^-60, times u⁴                            1.87
//   the fourth term of `slope`, (u²/4)³, times a `u_error` of three roundings  1.30
//   the roundings of low words, and 2^-78 k from ln 2                          0.01
//   total                                                                      4.5
#[inline(always)]
pub(crate) fn log_wide_of_parts<F: Float>(k: F, f: F, seeds: Seeds) -> DoubleWord<F> {
    let reciprocal = estimate::newton_step(F::ONE + F::lit(0.5) * f, series_reciprocal(f, seeds));
    let (u, residual) = divide(f, reciprocal);
    let u_error = residual * reciprocal;

    // Sum u + u^3 (1/12 + u^2 rest) in double words, as if `u` were exact.
    let square = DoubleWord::product(u, u);
    let cube = square.times_float(u);
    let rest = WIDE.at(square.hi);
    let twelfth = WIDE_CUBIC.get::<F>();
    let factor = DoubleWord::ordered_fma(square.hi, rest, twelfth.hi);
    let factor_lo = factor.lo + square.lo.fma(rest, twelfth.lo);
    let sum = DoubleWord::ordered_fma(cube.hi, factor.hi, u);
    let lo = cube.hi.fma(factor_lo, cube.lo.fma(factor.hi, sum.lo));

    // The error of `u` enters through the derivative, 1 / (1 - u^2/4), of which three terms
    // suffice.
    let slope = horner(square.hi, &[F::ONE, F::lit(0.25), F::lit(0.0625)]);
    plus_multiple_of_ln_2(k, DoubleWord::new(sum.hi, u_error.fma(slope, lo)))
}

/// `k ln 2 + rest`, for `|rest|` up to about `ln 2 / 2`.
#[inline(always)]
pub(crate) fn plus_multiple_of_ln_2<F: Float>(k: F, rest: DoubleWord<F>) -> DoubleWord<F> {
    let ln_2 = LN_2.get::<F>();
    let hi = k.fma(ln_2.hi, rest.hi);
    let lost = k.fma(ln_2.hi, -hi) + rest.hi;
    DoubleWord::new(hi, k.fma(ln_2.lo, lost) + rest.lo)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::support::mpfr::{Width, spread};

    /// The ends of the reduced range, the neighbours of 1, and several binades.
    fn arguments<F: Width>() -> impl Iterator<Item = F> {
        let ranges = [
            (0.69, 0.72),
            (1.39, 1.43),
            (0.999, 1.001),
            (1e-3, 30.0),
            (1e20, 1e30),
        ];
        let all = ranges.into_iter().flat_map(|(low, high)| spread(low, high));
        all.filter(|&x| x != F::ONE)
    }

    fn assert_logarithms<F: Width>(medium_ulps: f64, wide_bits: f64) {
        for x in arguments::<F>() {
            let truth = x.real().ln();
            let (ulps, bits) = (log_medium(x).ulps_from(&truth), log_wide(x).bits_of(&truth));
            assert!(ulps < medium_ulps, "{ulps} ULP at {x:?}");
            assert!(bits > wide_bits, "{bits} bits at {x:?}");
        }
    }

    #[test]
    fn the_wide_logarithms_keep_their_bounds() {
        assert_logarithms::<f32>(0.1, 33.0);
        assert_logarithms::<f64>(0.09, 64.8);
    }
}
