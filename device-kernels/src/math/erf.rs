//! The error function, its complements and the normal distribution.

use core::hint::cold_path;

use super::coefficients::erf::{
    DEFICIT, FAR, NEAR, ROOT_HALF_PI, ROOT_PI, SHORT_DEFICIT, SHORT_LN_2,
};
use super::coefficients::erf::{INVERSE_ROOT_PI, KNEE, NORMAL_KNEE, SHORT_REACH};
use super::coefficients::exp::{EXP_F32, EXP_F64};
use super::double_word::DoubleWord;
use super::estimate::{quotient, reciprocal};
use super::exp::{Power, log2_e};
use super::ldexp;
use super::polynomial::horner;
use super::range::limited_magnitude;
use crate::{Float, arch};

/// The error function, within 2 ULP.
///
/// `erf(±0)` is ±0 and `erf(±∞)` is ±1.
///
/// ```
/// # use device_kernels::math;
/// assert!((math::erf(1.0f32) - 0.842_700_8).abs() < 2e-7);
/// ```
#[doc(alias = "erff")]
#[inline(always)]
pub fn erf<F: Float>(x: F) -> F {
    // Beyond 1, erf = 1 - Q^4 with Q = erfc^(1/4). Q falls slowly enough for one polynomial,
    // and its error counts for less and less as it falls, so no exponential is needed.
    let rounds_to_one = F::pick(4.0, 6.0);
    if x.abs() >= F::ONE {
        let root = FAR.at(limited_magnitude(x, rounds_to_one));
        let square = root * root;
        (-square).fma(square, F::ONE).copysign(x)
    } else {
        x.fma(NEAR.at(x * x), x)
    }
}

/// The complementary error function `1 - erf(x)`, within 2 ULP, however small it is.
///
/// `erfc(-∞)` is 2 and `erfc(∞)` is 0.
#[doc(alias = "erfcf")]
#[inline(always)]
pub fn erfc<F: Float>(x: F) -> F {
    let rounds_to_zero = F::pick(SHORT_REACH, 27.5);
    let a = limited_magnitude(x, rounds_to_zero);
    let (gaussian, power) = exp_of_square(-1.0, a);
    let divisor = erfcx_reciprocal(a, ROOT_PI.get(), KNEE, tail_deficit);
    let tail = scale_down(gaussian.rounded_over(divisor), power);
    if x < F::ZERO {
        F::lit(2.0) - tail
    } else {
        tail
    }
}

/// The standard normal distribution function `erfc(-x / √2) / 2`, within 2 ULP.
///
/// `normcdf(-∞)` is 0, `normcdf(0)` is 0.5 and `normcdf(∞)` is 1.
#[doc(alias = "normcdff")]
#[inline(always)]
pub fn normcdf<F: Float>(x: F) -> F {
    // A rounded x / √2 would cost x² ULP, so the √2 goes into the constants.
    let rounds_to_zero = F::pick(14.25, 38.75);
    let a = limited_magnitude(x, rounds_to_zero);
    let (gaussian, power) = exp_of_square(-0.5, a);
    let divisor = erfcx_reciprocal(a, ROOT_HALF_PI.get(), NORMAL_KNEE, tail_deficit);
    let tail = scale_down(gaussian.rounded_over(divisor), power.wrapping_sub(1));
    if x > F::ZERO { F::ONE - tail } else { tail }
}

/// The scaled complementary error function `exp(x²) erfc(x)`, within 2 ULP.
///
/// `erfcx(∞)` is 0. It overflows to ∞ below -9.38 (`f32`) or -26.6 (`f64`).
#[doc(alias = "erfcxf")]
#[inline(always)]
pub fn erfcx<F: Float>(x: F) -> F {
    if x >= F::power_of_two(F::FRACTION_BITS as i32) {
        cold_path();
        return F::lit(INVERSE_ROOT_PI) / x;
    }
    let overflows = F::pick(-9.5, -27.0);
    let a = if x < overflows { overflows } else { x }.abs();
    let divisor = erfcx_reciprocal(
        a,
        ROOT_PI.get(),
        KNEE,
        #[inline(always)]
        |u| DEFICIT.at(u),
    );
    let scaled = DoubleWord::exact(F::ONE).over_by_reciprocal(divisor, reciprocal(divisor.hi));
    if x < F::ZERO {
        // erfcx(-a) = 2 exp(a²) - erfcx(a), summed at the exponential's scale.
        let (growth, power) = exp_of_square(1.0, a);
        let power = power.wrapping_add(1);
        let shrink = -F::power_of_two(power.min(F::BIAS - 1).wrapping_neg());
        let sum = DoubleWord::ordered_fma(scaled.hi, shrink, growth.hi);
        ldexp(sum.hi + (sum.lo + scaled.lo.fma(shrink, growth.lo)), power)
    } else {
        scaled.value()
    }
}

/// `1 / erfcx(a)` for `0 ≤ a < 2^FRACTION_BITS`, normalised, with a `slope` of √π and `KNEE`.
/// Dividing `slope` and multiplying `knee` by a number divides `a` by it.
///
/// The function runs from 1 at zero to the asymptote √π a, so it is 1 + √π a - u D(u) with
/// u = a / (a + knee). The line is exact in two words. The deficit is never a fifth of the whole,
/// so plain arithmetic does for it.
#[inline(always)]
fn erfcx_reciprocal<F: Float>(
    a: F,
    slope: DoubleWord<F>,
    knee: f64,
    deficit: impl Fn(F) -> F,
) -> DoubleWord<F> {
    let u = quotient(a, a + F::lit(knee));
    // The line is below 2^precision, so 1 less it is exact, which is all that this needs.
    let line = DoubleWord::ordered_fma(slope.hi, a, F::ONE);
    // √(π/2) happens to be all but an f32.
    let is_one_word = slope.lo.abs() < F::power_of_two(-8 - F::FRACTION_BITS as i32);
    let line_lo = if is_one_word {
        line.lo
    } else {
        slope.lo.fma(a, line.lo)
    };
    DoubleWord::ordered_sum(line.hi, (-u).fma(deficit(u), line_lo))
}

/// D(u) as far as `erfc` is not 0, for which f32 has a shorter polynomial.
#[inline(always)]
fn tail_deficit<F: Float>(u: F) -> F {
    if F::IS_F32 {
        horner(u, F::pick_table(&SHORT_DEFICIT, &[]))
    } else {
        DEFICIT.at(u)
    }
}

/// `(y, n)` such that `e^(factor a²) = y 2^n`, for a `factor` that is a power of two. The square is
/// not rounded before it is reduced. The rest is the plain exponential without its last rounding,
/// at half the cost of [`exp_wide`](super::exp::exp_wide).
#[inline(always)]
fn exp_of_square<F: Float>(factor: f64, a: F) -> (DoubleWord<F>, i32) {
    let (b, ln_2) = (F::lit(factor) * a, SHORT_LN_2.get::<F>());
    let k = Power::nearest(a * b, log2_e());
    // `k` has at most 11 bits, so its product with the high word is exact.
    let r = k.float.fma(-ln_2.lo, a.fma(b, k.float * -ln_2.hi));
    let slope = horner(r, F::pick_table(&EXP_F32[1..], &EXP_F64[1..]));
    (DoubleWord::ordered_fma(r, slope, F::ONE), k.integer)
}

/// [`ldexp`] without its branch, for a `y` near 1 and an `n` from 0 down to where the result is
/// zero. Only the second product is rounded.
#[inline(always)]
fn scale_down<F: Float>(y: F, n: i32) -> F {
    const HEADROOM: i32 = 100;
    arch::exponent::ldexp(y, n)
        .unwrap_or(y * F::power_of_two(n.wrapping_add(HEADROOM)) * F::power_of_two(-HEADROOM))
}
