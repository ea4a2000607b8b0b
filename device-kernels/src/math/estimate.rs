//! Reciprocals and roots to part of the precision, for use with an exact residual.
//!
//! IEEE division and square root cost a GPU two to four times as much as these, and the
//! hardware's own estimates differ between vendors. Each starts from the fact that a float's bits,
//! read as an integer, are its logarithm to within 0.09, and refines that by Newton's method.

use crate::Float;

/// The high word that has `exponent`, which may have a fraction, in its exponent field.
#[inline(always)]
const fn exponent_field<F: Float>(exponent: f64) -> u32 {
    let fraction_bits = if F::IS_F32 { 23 } else { 20 };
    (exponent * (1 << fraction_bits) as f64) as u32
}

/// `1 / x` with a relative error below 2^-17 (f32) or 2^-38 (f64), where both are normal.
#[inline(always)]
pub(crate) fn reciprocal<F: Float>(x: F) -> F {
    let seed = reciprocal_seed(x);
    if F::IS_F32 {
        square_error(x, square_error(x, seed))
    } else {
        cube_error(x, cube_error(x, seed))
    }
}

/// `a / b` within 0.8 ULP, where `b`, its reciprocal and the result are normal.
#[inline(always)]
pub(crate) fn quotient<F: Float>(a: F, b: F) -> F {
    // The residual squares the error, so half of the precision will do.
    let y = if F::IS_F32 {
        cube_error(b, reciprocal_seed(b))
    } else {
        reciprocal(b)
    };
    let rough = a * y;
    y.fma(b.fma(-rough, a), rough)
}

#[inline(always)]
fn reciprocal_seed<F: Float>(x: F) -> F {
    // The offset 5 - sqrt 24 balances the error at 5.1%.
    let negated_logarithm = const { exponent_field::<F>(2.0 * F::BIAS as f64 - 0.101) };
    F::ZERO.with_high_word(negated_logarithm.wrapping_sub(x.high_word()))
}

/// Improves `y`, an estimate of `1 / x`, from a relative error of e to e^2.
#[inline(always)]
pub(crate) fn square_error<F: Float>(x: F, y: F) -> F {
    y.fma(x.fma(-y, F::ONE), y)
}

/// Improves `y`, an estimate of `1 / x`, from a relative error of e to e^3.
#[inline(always)]
fn cube_error<F: Float>(x: F, y: F) -> F {
    let error = x.fma(-y, F::ONE);
    y.fma(error.fma(error, error), y)
}

/// `sqrt x` and `1 / (2 sqrt x)`, each with a relative error below 2^-19 (f32) or 2^-38 (f64),
/// for a positive normal `x`. Zero gives 0 and a finite number.
#[inline(always)]
pub(crate) fn sqrt_and_slope<F: Float>(x: F) -> (F, F) {
    // The offset balances the seed's error at 3.4%.
    let halved_logarithm = const { exponent_field::<F>(1.5 * F::BIAS as f64 - 0.0675) };
    let seed = F::ZERO.with_high_word(halved_logarithm.wrapping_sub(x.high_word() >> 1));
    let start = (x * seed, F::lit(0.5) * seed);
    // A step always falls short, the first by up to 0.18%: aiming high by half of that centres it.
    let refined = root_step(root_step(start, 0.5009), 0.5);
    if F::IS_F32 {
        refined
    } else {
        root_step(refined, 0.5)
    }
}

/// One Newton step on a root and its slope together, which drives their product to `aim`.
#[inline(always)]
fn root_step<F: Float>((root, slope): (F, F), aim: f64) -> (F, F) {
    let error = root.fma(-slope, F::lit(aim));
    (root.fma(error, root), slope.fma(error, slope))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Numbers all over two binades, which is one period of the seeds, at three scales.
    fn samples<F: Float>() -> impl Iterator<Item = F> {
        let spread = || (0..30_000).map(|i| F::lit(1.0 + f64::from(i) / 10_000.0));
        [-100, 0, 100]
            .into_iter()
            .flat_map(move |n| spread().map(move |x| x * F::power_of_two(n)))
    }

    fn assert_bounds<F: Float>(reciprocal_bits: i32, root_bits: i32) {
        let is_one = |ratio: F, bits: i32| (ratio - F::ONE).abs() < F::power_of_two(-bits);
        for x in samples::<F>() {
            let (root, slope) = sqrt_and_slope(x);
            assert!(is_one(x * reciprocal(x), reciprocal_bits), "{x:?}");
            assert!(is_one(root / x.sqrt(), root_bits), "{x:?}");
            assert!(is_one((slope + slope) * x.sqrt(), root_bits), "{x:?}");
        }
    }

    #[test]
    fn estimates_keep_their_bounds() {
        assert_bounds::<f32>(17, 19);
        assert_bounds::<f64>(38, 38);
    }

    #[test]
    fn a_quotient_keeps_its_bound() {
        for (a, b) in samples::<f32>().zip(samples::<f32>().skip(12_345)) {
            let (found, exact) = (quotient(a, b), f64::from(a) / f64::from(b));
            let ulp = f64::from(found.next_up() - found);
            assert!(
                (f64::from(found) - exact).abs() < 0.8 * ulp,
                "{a:e} / {b:e}"
            );
        }
    }
}
