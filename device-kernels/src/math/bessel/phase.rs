//! J and Y of orders 0 and 1 from `SERIES_LIMIT` on, by their modulus and phase.
//!
//! With a slowly varying M and a small shift α, which is about (4 order² - 1) / 8x, each is
//!
//! ```text
//! (-1)^k M(x) / √x · sin r,    r = x + α(x) - (k + lag / 4) π
//! ```
//!
//! The lag is -1 for J0, 1 for J1 and Y0, and 3 for Y1. `k` counts the nearest zero, so `|r|` is
//! up to about π/2, and the result has a relative error if `r` has. There are three ways to that:
//!
//! | Where | `r` is |
//! |---|---|
//! | below `TABLE_LIMIT` | `(x - z) + (α(x) - α(z))`, with the zero `z` from a table |
//! | beyond, far from a zero | the sum as it stands, by the Cody-Waite reduction |
//! | beyond, near a zero, and for a huge `x` | the same in double words, by that of Payne-Hanek |

use super::Kind;
use crate::math::coefficients::low_orders::*;
use crate::math::coefficients::trig::PI;
use crate::math::rsqrt;
use crate::math::support::estimate::Seeds;
use crate::math::support::{DoubleWord, by_width, divided_difference};
use crate::math::trig::reduce_by_pi;
use crate::{Float, arch, with_fma};

/// J or Y of a finite `x` from `SERIES_LIMIT` on.
#[inline(always)]
pub(super) fn oscillation<F: Float, const ORDER: usize>(kind: Kind, x: F, seeds: Seeds) -> F {
    let lag = 2 * (ORDER as i32 + i32::from(kind == Kind::Second)) - 1;
    let quarters = F::lit(0.25) * F::from_i32(lag);
    // Around this, floats are 1 apart. So the sum is rounded to k, and its low bits are those of k.
    let shift = F::lit(1.5) * F::power_of_two(F::FRACTION_BITS as i32);
    let shifted = x.fma(F::lit(core::f64::consts::FRAC_1_PI), -quarters) + shift;
    let k = shifted.low_word();

    let root = match seeds {
        Seeds::Portable => rsqrt(x),
        Seeds::Hardware => by_width!(F, arch::estimate::rsqrt(x), rsqrt(x)),
    };
    let inverse = root * root;
    let signed_rest = if x < TABLE_LIMIT.get() {
        from_table::<F, ORDER>(kind, k, x, inverse).flip_sign(k << 31)
    } else {
        let (half_turns, pi) = ((shifted - shift) + quarters, PI.get::<F>());
        let small = (-half_turns).fma(pi.lo, rough_shift::<F, ORDER>(inverse));
        let r = (-half_turns).fma(pi.hi, x) + small;
        // With portable seeds α errs by 3 epsilon, which needs an `r` of 4 α or more. The other term
        // is above every `r` once the rounding of x / π could take that beyond the reach of `SINE`.
        let huge = x * F::power_of_two(4 - F::FRACTION_BITS as i32);
        if r.abs() > inverse.fma(F::lit([0.5, 1.5][ORDER]), huge) {
            r.flip_sign(k << 31)
        } else {
            in_double_words::<F, ORDER>(lag, x)
        }
    };
    let square = signed_rest * signed_rest;
    let sine = (signed_rest * square).fma(SINE.at(square), signed_rest);
    let modulus = const { [MODULUS_0, MODULUS_1][ORDER] }.at(inverse * inverse);
    root * modulus * sine
}

/// `r`, from zero number `k`.
///
/// With u = 1 / x and v = 1 / z, α is u A(u²), and u - v is -(x - z) u v. So x - z is a factor of
/// α(x) - α(z) too, beside a divided difference. That term is at most 3% of `r`.
#[inline(always)]
fn from_table<F: Float, const ORDER: usize>(kind: Kind, k: u32, x: F, u: F) -> F {
    let row = k as usize % TABLE_ROWS + if kind == Kind::First { 0 } else { TABLE_ROWS };
    let [hi, lo, v] = const { [ZEROS_0, ZEROS_1][ORDER] }.get::<F>().as_chunks().0[row];
    let shift = const { [SHIFT_0, SHIFT_1][ORDER] }.get();
    let (value, slope) = divided_difference(u * u, v * v, shift);
    let rate = (u * v) * v.fma(v, u * v).fma(slope, value);
    // `hi` is the float nearest to z, so no x is closer to z than `lo`, and two words suffice.
    let exact = x - hi;
    exact - (exact - lo).fma(rate, lo)
}

/// α(1 / `u`) beyond the table.
#[inline(always)]
fn rough_shift<F: Float, const ORDER: usize>(u: F) -> F {
    let square = u * u;
    let tail = const { [FAR_TAIL_0, FAR_TAIL_1][ORDER] }.at(square);
    let cubic = const { [FAR_CUBIC_0, FAR_CUBIC_1][ORDER] }.get().hi;
    u * square.fma(square.fma(tail, cubic), leading::<F, ORDER>())
}

/// `(-1)^k r` beyond the table.
///
/// The absolute error is that of α's third term, about `ε / x⁵`. No f32 comes so close to a zero
/// that this shows. An f64 may, up to an `x` of some thousands.
#[cold]
#[inline(never)]
#[with_fma]
fn in_double_words<F: Float, const ORDER: usize>(lag: i32, x: F) -> F {
    let (sign, rest) = reduce_by_pi(x, lag);
    let u = DoubleWord::exact(F::ONE).over(DoubleWord::exact(x));
    let square = u.times(u);
    let tail = const { [FAR_TAIL_0, FAR_TAIL_1][ORDER] }.at(square.hi);
    let cubic = const { [FAR_CUBIC_0, FAR_CUBIC_1][ORDER] }.get::<F>();
    let series = square.times(cubic.plus_float(square.hi * tail));
    let shift = u.times(series.plus_float(leading::<F, ORDER>()));
    rest.plus(shift).value().flip_sign(sign)
}

/// The limit of x α(x).
#[inline(always)]
fn leading<F: Float, const ORDER: usize>() -> F {
    F::lit([-0.125, 0.375][ORDER])
}
