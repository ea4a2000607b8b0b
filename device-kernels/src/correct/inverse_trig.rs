//! Inverse trigonometric functions.

use core::f32::consts::{FRAC_PI_2, PI, SQRT_2};

use super::support::{
    Estimate, Wide, beside, nearest, odd_series, quotient, reciprocal, root, sqrt_given,
};
use crate::float::Ieee;
use crate::math::coefficients::correct::{ASIN, ATAN, ATAN_WIDE, QUARTER_PI};
use crate::math::support::{horner, is_smaller, is_within};
use crate::{accurate_path, with_fma};

/// A coordinate from 2^-REACH to 2^REACH keeps a divisor in the range of `reciprocal`.
const REACH: i32 = 120;

/// The arcsine, correctly rounded. ±0 gives itself, and anything beyond ±1 gives NaN.
#[doc(alias = "asinf")]
#[inline(always)]
#[with_fma]
pub fn asin(x: f32) -> f32 {
    let rounded = asin_estimate(x).rounded_if(x.abs() < 1.0);
    rounded.unwrap_or_else(|| asin_rare(x))
}

/// The arccosine, correctly rounded. 1 gives +0, and anything beyond ±1 gives NaN.
#[doc(alias = "acosf")]
#[inline(always)]
#[with_fma]
pub fn acos(x: f32) -> f32 {
    let rounded = acos_estimate(x).rounded_if(x.abs() < 1.0);
    rounded.unwrap_or_else(|| acos_rare(x))
}

/// The arctangent, correctly rounded. ±0 gives itself, and ±∞ gives ±π/2.
#[doc(alias = "atanf")]
#[inline(always)]
#[with_fma]
pub fn atan(x: f32) -> f32 {
    let rounded = atan2_estimate(x, 1.0).rounded_if(x.abs() < f32::power_of_two(REACH));
    rounded.unwrap_or_else(|| atan2_rare(x, 1.0))
}

/// The angle of the point `(x, y)`, from -π to π, correctly rounded. Special values are those of C's
/// Annex F, as for [`math::atan2`](crate::math::atan2).
//
// Why the accurate path is enough. The arctangent of a rational other than 0 is transcendental
// (Lindemann), and so is its difference from π. So no result is a tie, and only zeros are exact.
//
// - Let t = |y/x| be below 2^-27, and x positive. The angle is less than t, by under 2^-55 of it. A
//   quotient of two f32 is a midpoint, which happens among the subnormals, or else 2^-49 of itself
//   away from any. So the angle rounds as a number just below t does. This case is proven.
// - Any other angle within 2^-27 of an axis is next to π/2 or π, and those are further than 2^-26
//   from a midpoint. This case is proven too.
// - There remain fewer than 2^53 angles: 2^46 pairs of significands, 55 differences of exponents
//   and two signs of x. `angle_wide` is within 2^-100, so it could misround only an angle whose 74
//   bits after the rounding bit are all alike. If those bits fall at random, the chance that there is
//   any such angle is 2^-21. That is the usual argument of the table maker's dilemma, and no proof.
#[doc(alias = "atan2f")]
#[inline(always)]
#[with_fma]
pub fn atan2(y: f32, x: f32) -> f32 {
    let estimate = atan2_estimate(y, x);
    let (least, limit) = (f32::power_of_two(-REACH), f32::power_of_two(REACH));
    let is_moderate = is_within(x.abs() + y.abs(), least, limit);
    let is_subnormal = is_smaller(estimate.value, f32::MIN_POSITIVE.into()) & (y != 0.0);
    let rounded = estimate.rounded_if(is_moderate & !is_subnormal);
    rounded.unwrap_or_else(|| atan2_rare(y, x))
}

/// Whether `|x| > 1/2`, and then `asin √((1 - |x|) / 2)`, which is half the arccosine; otherwise
/// `asin |x|`. It has 2 u in the root, 3 u in the polynomial and 2.2 u in roundings.
#[inline(always)]
fn small_arcsine(x: f32) -> (bool, f64) {
    let is_steep = x.abs() > 0.5;
    let single = if is_steep {
        x.abs().fma(-0.5, 0.5)
    } else {
        x.abs()
    };
    let exact = f64::from(single);
    let (root, product) = (sqrt_given(exact, single), exact * exact);
    let (sine, square) = if is_steep {
        (root, exact)
    } else {
        (exact, product)
    };
    (is_steep, sine * horner(square, ASIN))
}

/// Just above 1/2, the 7.2 u count twice. π/2 and the last rounding add 2.1 u.
#[inline(always)]
pub(super) fn asin_estimate(x: f32) -> Estimate {
    let (is_steep, small) = small_arcsine(x);
    let complement = small.fma(-2.0, 2.0 * QUARTER_PI.hi);
    Estimate::new(if is_steep { complement } else { small }, 20).flip_sign(x.to_bits())
}

/// Here the 7.2 u count once at most.
#[inline(always)]
pub(super) fn acos_estimate(x: f32) -> Estimate {
    let (is_steep, small) = small_arcsine(x);
    let (eighths, factor): (f64, f64) = match is_steep {
        true => (if x.sign_bit() { 4.0 } else { 0.0 }, 2.0),
        false => (2.0, -1.0),
    };
    let value = eighths.fma(QUARTER_PI.hi, small * factor.flip_sign(x.to_bits()));
    Estimate::new(value, 12)
}

/// The multiple of π/4 nearest to the angle of a point in the first quadrant.
struct Direction {
    /// Which multiple: 0, 1 or 2.
    eighths: f64,
    /// A vector that points there. Each coordinate is 0 or 1.
    x: f64,
    y: f64,
}

impl Direction {
    #[inline(always)]
    fn nearest(is_off_x_axis: bool, is_off_y_axis: bool) -> Self {
        let one_if = |is_so| if is_so { 1.0 } else { 0.0 };
        let y = one_if(is_off_x_axis);
        Self {
            eighths: if is_off_y_axis { y } else { 2.0 },
            x: one_if(is_off_y_axis),
            y,
        }
    }
}

/// tan π/8.
const SLOPE: f32 = SQRT_2 - 1.0;

/// The point is turned back by the nearest multiple of π/4, which is exact and leaves a slope `t` of
/// at most tan π/8. `atan t` has 2.3 u in the quotient, 9 u in the polynomial and 2.2 u in roundings,
/// and is no larger than the angle. π/4 and the last rounding add 1.8 u.
#[inline(always)]
pub(super) fn atan2_estimate(y: f32, x: f32) -> Estimate {
    let to = Direction::nearest(y.abs() > SLOPE * x.abs(), x.abs() > SLOPE * y.abs());
    let (rise, run) = (f64::from(y).abs(), f64::from(x).abs());
    let t = rise.fma(to.x, -(run * to.y)) * reciprocal(rise.fma(to.y, run * to.x));
    let rest = (t * horner(t * t, ATAN)).flip_sign(x.to_bits());
    let eighths = if x.sign_bit() {
        4.0 - to.eighths
    } else {
        to.eighths
    };
    Estimate::new(eighths.fma(QUARTER_PI.hi, rest), 18).flip_sign(y.to_bits())
}

#[accurate_path]
fn asin_rare(x: f32) -> f32 {
    if x.abs() < 1.0 {
        nearest(asin_wide(x.abs())).copysign(x)
    } else if x.abs() == 1.0 {
        FRAC_PI_2.copysign(x)
    } else {
        f32::NAN
    }
}

#[accurate_path]
fn acos_rare(x: f32) -> f32 {
    if x.abs() < 1.0 {
        nearest(acos_wide(x))
    } else if x == 1.0 {
        0.0
    } else if x == -1.0 {
        PI
    } else {
        f32::NAN
    }
}

#[accurate_path]
fn atan2_rare(y: f32, x: f32) -> f32 {
    let (rise, run) = match (f64::from(y).abs(), f64::from(x).abs()) {
        _ if x.is_nan() || y.is_nan() => return x + y,
        (f64::INFINITY, f64::INFINITY) => (1.0, 1.0),
        (0.0, 0.0) => (0.0, 1.0),
        sizes => sizes,
    };
    let tiny = f64::power_of_two(-27);
    let angle = if run < tiny * rise {
        FRAC_PI_2
    } else if rise >= tiny * run {
        nearest(angle_wide(
            Wide::exact(rise),
            Wide::exact(run),
            x.sign_bit(),
        ))
    } else if x.sign_bit() {
        PI
    } else {
        beside(rise / run, -1.0)
    };
    angle.copysign(y)
}

#[inline(always)]
pub(super) fn asin_wide(x: f32) -> Wide {
    angle_wide(Wide::exact(x.into()), other_leg(x), false)
}

#[inline(always)]
pub(super) fn acos_wide(x: f32) -> Wide {
    angle_wide(other_leg(x), Wide::exact(x.abs().into()), x < 0.0)
}

/// `√(1 - x²)` for `|x| < 1`.
#[inline(always)]
fn other_leg(x: f32) -> Wide {
    root(Wide::sum(1.0, -f64::from(x) * f64::from(x)))
}

/// The angle of the point `(run, rise)`, or of its mirror image if it `is_behind` the y axis.
///
/// For exact coordinates it is within 64 u², or 2^-100: 9 in the quotient, 4 in the polynomial and
/// 10 in its evaluation, 14 in the product, and 20 in the multiple of π/4 and the sum.
#[inline(always)]
pub(super) fn angle_wide(rise: Wide, run: Wide, is_behind: bool) -> Wide {
    let slope = f64::from(SLOPE);
    let (eighths, across, along) = if run.hi <= slope * rise.hi {
        (2, -run, rise)
    } else if rise.hi <= slope * run.hi {
        (0, rise, run)
    } else {
        (1, rise.plus(-run).normalized(), rise.plus(run))
    };
    let rest = odd_series(quotient(across, along), ATAN_WIDE);
    let (eighths, rest) = match is_behind {
        true => (4 - eighths, -rest),
        false => (eighths, rest),
    };
    QUARTER_PI.times_float(eighths.into()).plus(rest)
}
