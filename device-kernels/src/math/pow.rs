//! Powers, as `|x|^y = e^(y ln |x|)`.
//!
//! The exponential turns an absolute error in its argument into a relative one, and that argument
//! reaches 104 (f32) or 745 (f64) before the result underflows. So the logarithm and the product
//! are double words, with about 9 or 11 bits to spare.

use core::hint::cold_path;

use super::double_word::DoubleWord;
use super::exp::exp_of_wide;
use super::exponent::is_finite_nonzero;
use super::log::{START, reduce, split};
use super::log_wide::log_wide_of_parts;
use super::range::{is_positive_normal, is_within};
use crate::Float;

/// x^y, with an error below 1 ULP, and exact where the result is a float.
///
/// Special values are those of C's Annex F. `pow(x, ±0)` and `pow(1, y)` are 1 even for a NaN, and
/// so is `pow(-1, ±∞)`. A negative finite `x` gives NaN unless `y` is an integer. The result has
/// the sign of `x`, be that a zero or an infinity, if `y` is odd, and is positive otherwise.
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::pow(9.0_f32, 1.5), 27.0);
/// assert_eq!(math::pow(-2.0_f64, -3.0), -0.125);
/// ```
#[doc(alias = "powf")]
#[inline(always)]
pub fn pow<F: Float>(x: F, y: F) -> F {
    let ((k, f), sign) = if is_positive_normal(x) {
        (split(x, START), F::ONE)
    } else {
        cold_path();
        (reduce(x.abs(), START), sign_of_power(x, y))
    };
    sign * exp_of_product(log_wide_of_parts(k, f).times_float(y), x, y)
}

/// x^n, with an error below 1 ULP for every `n`, and exact where the result is a float.
/// Special values are as for [`pow`].
///
/// ```
/// # use device_kernels::math;
/// assert_eq!(math::powi(-3.0_f32, 5), -243.0);
/// ```
#[doc(alias("powif", "pown"))]
#[inline(always)]
pub fn powi<F: Float>(x: F, n: i32) -> F {
    // Below this, squaring is the faster way, and its double words need no renormalising. A larger
    // count goes through the steps in vain, which saves the others a branch.
    const SMALL: u32 = 16;
    let count = n.unsigned_abs();
    let mut bit = SMALL / 2;
    let mut power = DoubleWord::new(if count & bit != 0 { x } else { F::ONE }, F::ZERO);
    while bit > 1 {
        bit /= 2;
        let square = DoubleWord::product(power.hi, power.hi);
        power = DoubleWord::new(square.hi, (power.hi + power.hi).fma(power.lo, square.lo));
        if count & bit != 0 {
            power = power.times_float(x);
        }
    }
    // Every earlier power lay between this one and 1, so none of the low words underflowed.
    let reach = F::BIAS - 2 * F::FRACTION_BITS as i32;
    let (least, limit) = (F::power_of_two(-reach), F::power_of_two(reach));
    if count >= SMALL || !is_within(power.hi.abs(), least, limit) {
        return powi_by_logarithm(x, n);
    }
    let (direct, inverse) = (power.value(), DoubleWord::exact(F::ONE).rounded_over(power));
    if n < 0 { inverse } else { direct }
}

/// [`powi`] for a large `n`, a special `x` or a result near the ends of the range.
#[cold]
#[inline(never)]
fn powi_by_logarithm<F: Float>(x: F, n: i32) -> F {
    let (k, f) = reduce(x.abs(), START);
    let logarithm = log_wide_of_parts(k, f);
    let y = F::from_i32(n);
    let mut product = logarithm.times_float(y);
    if F::IS_F32 {
        // `y` may be rounded. Where converting it back saturates, the result is 0, 1 or infinite.
        let lost = F::from_i32(n.wrapping_sub(y.to_i32()));
        product.lo = lost.fma(logarithm.hi, product.lo);
    }
    exp_of_product(product, x, y).flip_sign(x.high_word() & (n as u32) << 31)
}

/// `|x|^y`, given `y ln |x|`. A zero factor decides, even against an infinite or NaN one.
#[inline(always)]
fn exp_of_product<F: Float>(product: DoubleWord<F>, x: F, y: F) -> F {
    let is_one = y == F::ZERO || x.abs() == F::ONE;
    exp_of_wide(product, if is_one { F::ONE } else { F::NAN })
}

/// `x^y / |x|^y`: 1, -1, or NaN where the power is not real.
#[inline(always)]
fn sign_of_power<F: Float>(x: F, y: F) -> F {
    let whole = y.trunc();
    let half = F::lit(0.5) * whole;
    if !x.sign_bit() {
        F::ONE
    } else if whole != y {
        if is_finite_nonzero(x) { F::NAN } else { F::ONE }
    } else if half.trunc() != half {
        -F::ONE
    } else {
        F::ONE
    }
}
