//! Trigonometric functions. Angles are reduced in half turns: `|x|/π = k + r`.
//!
//! `1/π` is a sum of words, each multiplied by `x` in an fma. No f32 comes closer than 2^-31 half
//! turns to a multiple of π/2, so up to 2^22 two words leave `r` within 2.3 u. A larger `x` is a
//! multiple of a power of two, so the leading bits of `1/π` only add whole turns to it. As in the
//! Payne-Hanek reduction they are dropped: a table has three words for every 16 binades, whose product
//! with `x` is below 2^40. Then `r` is within 2.3 u again, and may exceed its range by 2^-12.

use core::hint::cold_path;

use super::support::{Estimate, SHIFTER, Wide, nearest, odd_series, quotient, reciprocal, root};
use crate::float::Ieee;
use crate::math::coefficients::correct::{
    COS_NARROW, INVERSE_PI, SIN, SIN_NARROW, SIN_WIDE, TAN_DENOMINATOR, TAN_NUMERATOR,
};
use crate::math::support::horner;
use crate::{accurate_path, with_fma};

/// The sine, correctly rounded. ±0 gives itself, and ±∞ gives NaN.
#[doc(alias = "sinf")]
#[inline(always)]
#[with_fma]
pub fn sin(x: f32) -> f32 {
    let rounded = sin_estimate(x).rounded_if(true);
    rounded.unwrap_or_else(|| sin_rare(x, 0))
}

/// The cosine, correctly rounded. ±∞ gives NaN.
#[doc(alias = "cosf")]
#[inline(always)]
#[with_fma]
pub fn cos(x: f32) -> f32 {
    let rounded = cos_estimate(x).rounded_if(true);
    rounded.unwrap_or_else(|| sin_rare(x, 1))
}

/// [`sin`] and [`cos`], with one reduction.
#[doc(alias = "sincosf")]
#[inline(always)]
#[with_fma]
pub fn sincos(x: f32) -> (f32, f32) {
    let (sine, cosine) = sincos_estimates(x);
    let rounded = sine.rounded_if(true).zip(cosine.rounded_if(true));
    rounded.unwrap_or_else(|| (sin_rare(x, 0), sin_rare(x, 1)))
}

/// The tangent, correctly rounded. ±0 gives itself, and ±∞ gives NaN.
#[doc(alias = "tanf")]
#[inline(always)]
#[with_fma]
pub fn tan(x: f32) -> f32 {
    tan_estimate(x)
        .rounded_if(true)
        .unwrap_or_else(|| tan_rare(x))
}

/// `sin(πx)`, correctly rounded. An integer gives a zero of its own sign, and ±∞ gives NaN.
#[doc(alias = "sinpif")]
#[inline(always)]
#[with_fma]
pub fn sinpi(x: f32) -> f32 {
    let r = sinpi_reduction(x);
    let estimate = sine(r.into());
    let rounded = estimate.rounded_if(r.abs() >= f32::MIN_POSITIVE);
    rounded.unwrap_or_else(|| sinpi_rare(x, estimate))
}

/// `cos(πx)`, correctly rounded. An integer and a half gives +0, and ±∞ gives NaN.
#[doc(alias = "cospif")]
#[inline(always)]
#[with_fma]
pub fn cospi(x: f32) -> f32 {
    let rounded = cospi_estimate(x).rounded_if(true);
    rounded.unwrap_or_else(|| cospi_rare(x))
}

/// The values that `k` may take.
#[derive(Clone, Copy)]
enum Grid {
    /// `n`: the zeros of the sine.
    Whole,
    /// `n + 1/2`: those of the cosine.
    Between,
    /// `n / 2`: both.
    Halves,
}

impl Grid {
    /// The low bits of `n`, and `k`, for the `k` nearest to `x factor`.
    #[inline(always)]
    fn nearest(self, x: f64, factor: f64) -> (u32, f64) {
        let (shifter, shifted) = match self {
            Self::Whole => (SHIFTER, x.fma(factor, SHIFTER)),
            Self::Between => (SHIFTER, x.fma(factor, -0.5) + SHIFTER),
            Self::Halves => (0.5 * SHIFTER, x.fma(factor, 0.5 * SHIFTER)),
        };
        let k = match self {
            Self::Between => shifted - shifter + 0.5,
            Self::Whole | Self::Halves => shifted - shifter,
        };
        (shifted.low_word(), k)
    }
}

/// The low bits of `n`, and `r`. An infinity or NaN gives NaN.
#[inline(always)]
fn reduce(x: f32, grid: Grid) -> (u32, f64) {
    let size = f64::from(x).abs();
    if x.abs() < f32::power_of_two(22) {
        let [high, middle, _] = INVERSE_PI[0];
        let (n, k) = grid.nearest(size, high);
        (n, size.fma(middle, size.fma(high, -k)))
    } else {
        cold_path();
        let [high, middle, low] = inverse_pi(x);
        let (n, k) = grid.nearest(size, high);
        (n, size.fma(low, size.fma(middle, size.fma(high, -k))))
    }
}

/// The words of `1/π` that matter for `x`.
#[inline(always)]
fn inverse_pi(x: f32) -> [f64; 3] {
    // The last row is for the 16 largest exponents, and the first for all that have no other.
    let from_last = (!x.to_bits() << 1 >> 28) as usize;
    INVERSE_PI[(INVERSE_PI.len() - 1).saturating_sub(from_last)]
}

/// `sin πr` for `|r| ≤ 1/2`. There are 2.3 u in `r`, 2 u in the polynomial and 1 u in the product.
/// The polynomial's terms add up to 2.3 times its value at most, and their roundings to 4 u.
#[inline(always)]
pub(super) fn sine(r: f64) -> Estimate {
    Estimate::new(r * horner(r * r, SIN), 14)
}

#[inline(always)]
pub(super) fn sin_estimate(x: f32) -> Estimate {
    let (n, r) = reduce(x, Grid::Whole);
    sine(r).flip_sign(n << 31 ^ x.to_bits())
}

#[inline(always)]
pub(super) fn cos_estimate(x: f32) -> Estimate {
    let (n, r) = reduce(x, Grid::Between);
    sine(r).flip_sign(!n << 31)
}

/// Each has 2.3 u in `r`, 1 u in its polynomial, and 3 u in roundings.
#[inline(always)]
pub(super) fn sincos_estimates(x: f32) -> (Estimate, Estimate) {
    let (n, r) = reduce(x, Grid::Halves);
    let square = r * r;
    let (odd, even) = (r * horner(square, SIN_NARROW), horner(square, COS_NARROW));
    let (sine, cosine) = if n & 1 == 0 { (odd, even) } else { (even, odd) };
    (
        Estimate::new(sine, 10).flip_sign(n << 30 ^ x.to_bits()),
        Estimate::new(cosine, 10).flip_sign(n.wrapping_add(1) << 30),
    )
}

/// A rational function, or in an odd quadrant its negated reciprocal. The error in `r` counts π/2
/// times, or 3.7 u. The fit adds 2 u, its evaluation 5 u and the quotient 2.3 u.
#[inline(always)]
pub(super) fn tan_estimate(x: f32) -> Estimate {
    let (n, r) = reduce(x, Grid::Halves);
    let square = r * r;
    let odd = r.abs() * horner(square, TAN_NUMERATOR);
    let even = horner(square, TAN_DENOMINATOR);
    let (above, below) = if n & 1 == 0 { (odd, even) } else { (even, odd) };
    let sign = n << 31 ^ r.high_word() ^ x.to_bits();
    Estimate::new(above * reciprocal(below), 16).flip_sign(sign)
}

/// `x` less the nearest even integer, exactly.
#[inline(always)]
fn within_one_turn(x: f32) -> f32 {
    Ieee::rint(0.5 * x).fma(-2.0, x)
}

/// The `r` from -1/2 to 1/2 that has the same sine, exactly.
#[inline(always)]
pub(super) fn sinpi_reduction(x: f32) -> f32 {
    let turn = within_one_turn(x);
    if turn.abs() > 0.5 {
        1f32.copysign(turn) - turn
    } else {
        turn
    }
}

#[inline(always)]
pub(super) fn cospi_estimate(x: f32) -> Estimate {
    sine(0.5 - f64::from(within_one_turn(x)).abs())
}

/// The sine of `x` and so many `quarters` of a turn.
#[accurate_path]
fn sin_rare(x: f32, quarters: u32) -> f32 {
    if x.is_finite() {
        nearest(sin_wide(x, quarters))
    } else {
        f32::NAN
    }
}

#[accurate_path]
fn tan_rare(x: f32) -> f32 {
    if x.is_finite() {
        nearest(tan_wide(x))
    } else {
        f32::NAN
    }
}

#[accurate_path]
fn sinpi_rare(x: f32, estimate: Estimate) -> f32 {
    let r = sinpi_reduction(x);
    if r == 0.0 || r.is_nan() {
        return r.copysign(x);
    }
    let rounded = estimate.rounded();
    rounded.unwrap_or_else(|| nearest(sine_wide(Wide::exact(r.into()))))
}

#[accurate_path]
fn cospi_rare(x: f32) -> f32 {
    if x.is_finite() {
        nearest(cospi_wide(x))
    } else {
        f32::NAN
    }
}

#[inline(always)]
pub(super) fn sine_wide(r: Wide) -> Wide {
    odd_series(r, SIN_WIDE)
}

#[inline(always)]
pub(super) fn cospi_wide(x: f32) -> Wide {
    sine_wide(Wide::sum(0.5, -f64::from(within_one_turn(x)).abs()))
}

#[inline(always)]
pub(super) fn sin_wide(x: f32, quarters: u32) -> Wide {
    let (n, r) = reduce_wide(x);
    let n = n.wrapping_add(quarters);
    let r = match n & 1 {
        0 => r,
        _ if r.hi < 0.0 => r.plus_float(0.5),
        _ => (-r).plus_float(0.5),
    };
    sine_wide(if n & 2 == 0 { r } else { -r })
}

#[inline(always)]
pub(super) fn tan_wide(x: f32) -> Wide {
    let (n, r) = reduce_wide(x);
    let sine = sine_wide(r);
    let cosine = root((-sine).times(sine).plus_float(1.0));
    let (above, below) = if n & 1 == 0 {
        (sine, cosine)
    } else {
        (-cosine, sine)
    };
    quotient(above, below)
}

/// `x/π = n/2 + r`. The error in `r` is 2^-103 of it and 2^-117, so at most 2^-86 of it.
#[inline(always)]
fn reduce_wide(x: f32) -> (u32, Wide) {
    let ([high, middle, low], x) = (inverse_pi(x), f64::from(x));
    let (n, k) = Grid::Halves.nearest(x, high);
    let (first, second) = (Wide::product(x, high), Wide::product(x, middle));
    let rest = Wide::new(second.hi, x.fma(low, second.lo));
    let r = Wide::sum(first.hi - k, first.lo).plus(rest);
    (n, r.normalized())
}
