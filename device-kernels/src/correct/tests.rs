//! Each estimate and each accurate path keeps its stated error, against MPFR.
//!
//! `lockstep check` sees only rounded results, and few of its calls reach an accurate path.

use rug::Float;
use rug::ops::Pow;

use super::support::{Estimate, Wide, beside, exponent};
use super::{erf, exp, gamma, hyperbolic, inverse_hyperbolic, inverse_trig, log, pow, root, trig};
use crate::float::Ieee;
use crate::math::coefficients::correct::{LOG2_10, LOG2_E, LOG10_E};
use crate::random::Random;

const SAMPLES: usize = 1500;
const PRECISION: u32 = 160;
const MAX: f32 = f32::MAX;
const BELOW_ONE: f32 = 1f32.next_down();

fn real(x: impl Into<f64>) -> Float {
    Float::with_val(PRECISION, x.into())
}

/// Numbers from `low` to `high`, in turn from any binade, spread evenly, and of ordinary size.
fn samples(low: f32, high: f32, seed: u64) -> impl Iterator<Item = f32> {
    let mut random = Random::new(seed, 0);
    let draw = move |turn| match turn % 3 {
        0 => f32::from_bits(random.next_u32()),
        1 => low + (high / 2.0 - low / 2.0) * 2.0 * random.uniform::<f32>(),
        _ => (8.0 * random.uniform::<f64>() - 4.0) as f32,
    };
    let inside = (0..).map(draw).filter(move |x| (low..=high).contains(x));
    inside.take(SAMPLES)
}

/// The relative error.
fn error(found: Float, truth: &Float) -> f64 {
    if found == *truth {
        return 0.0;
    }
    ((found - truth) / truth).abs().to_f64()
}

#[track_caller]
fn assert_estimate(estimate: Estimate, truth: &Float, arguments: &[f32]) {
    let units = error(real(estimate.value), truth) * f64::power_of_two(53);
    assert!(
        units < f64::from(estimate.error),
        "{units} u at {arguments:?}"
    );
}

#[track_caller]
fn assert_within(bits: i32, found: Float, truth: &Float, arguments: &[f32]) {
    let error = error(found, truth);
    assert!(
        error < f64::power_of_two(-bits),
        "{error:e} at {arguments:?}"
    );
}

fn sum(x: Wide) -> Float {
    real(x.hi) + x.lo
}

#[track_caller]
fn assert_both(
    (low, high): (f32, f32),
    estimate: fn(f32) -> Estimate,
    wide: fn(f32) -> Wide,
    truth: fn(Float) -> Float,
) {
    for x in samples(low, high, 0).chain([low, high]) {
        let truth = truth(real(x));
        assert_estimate(estimate(x), &truth, &[x]);
        assert_within(80, sum(wide(x)), &truth, &[x]);
    }
}

#[test]
fn exponentials_keep_their_errors() {
    use exp::*;
    let wide = |x: f32| power_wide(LOG2_E.times_float(x.into()));
    assert_both((-105.0, 105.0), exp_estimate, wide, Float::exp);
    let wide = |x: f32| power_wide(Wide::exact(x.into()));
    assert_both((-151.0, 151.0), exp2_estimate, wide, Float::exp2);
    let wide = |x: f32| power_wide(LOG2_10.times_float(x.into()));
    assert_both((-46.0, 46.0), exp10_estimate, wide, Float::exp10);
    assert_both((-FAR, FAR), expm1_estimate, expm1_wide, Float::exp_m1);
}

#[test]
fn logarithms_keep_their_errors() {
    use log::*;
    let positive = (f32::from_bits(1), MAX);
    let wide = |x: f32| log_wide(Wide::exact(x.into()));
    assert_both(positive, log_estimate, wide, Float::ln);
    let wide = |x: f32| log_wide(Wide::exact(x.into())).times(LOG2_E);
    assert_both(positive, log2_estimate, wide, Float::log2);
    let wide = |x: f32| log_wide(Wide::exact(x.into())).times(LOG10_E);
    assert_both(positive, log10_estimate, wide, Float::log10);
    let wide = |x: f32| log_wide(Wide::sum(x.into(), 1.0));
    assert_both((-BELOW_ONE, MAX), log1p_estimate, wide, Float::ln_1p);
}

#[test]
fn hyperbolic_functions_keep_their_errors() {
    use {hyperbolic::*, inverse_hyperbolic::*};
    assert_both((0.0, 100.0), sinh_estimate, sinh_wide, Float::sinh);
    assert_both((-100.0, 100.0), cosh_estimate, cosh_wide, Float::cosh);
    assert_both((0.0, 40.0), tanh_estimate, tanh_wide, Float::tanh);
    let above_one = 1f32.next_up();
    assert_both((0.0, LARGE), asinh_estimate, asinh_wide, Float::asinh);
    assert_both((above_one, LARGE), acosh_estimate, acosh_wide, Float::acosh);
    for x in samples(LARGE, MAX, 0).chain([MAX]) {
        assert_within(80, sum(asinh_wide(x)), &real(x).asinh(), &[x]);
        assert_within(80, sum(acosh_wide(x)), &real(x).acosh(), &[x]);
    }
    assert_both((0.0, BELOW_ONE), atanh_estimate, atanh_wide, Float::atanh);
}

#[test]
fn trigonometric_functions_keep_their_errors() {
    use trig::*;
    // No f32 is nearer to a multiple of π/2.
    let worst = 16_367_173.0 * f32::power_of_two(72);
    assert!(real(worst).cos().abs() < 2e-9);
    for range in [(-MAX, worst), (-5e6, 5e6)] {
        let (sine, cosine) = (|x| sin_wide(x, 0), |x| sin_wide(x, 1));
        assert_both(range, sin_estimate, sine, Float::sin);
        assert_both(range, cos_estimate, cosine, Float::cos);
        assert_both(range, |x| sincos_estimates(x).0, sine, Float::sin);
        assert_both(range, |x| sincos_estimates(x).1, cosine, Float::cos);
        assert_both(range, tan_estimate, tan_wide, Float::tan);
    }
    let estimate = |x| sine(sinpi_reduction(x).into());
    let wide = |x| sine_wide(Wide::exact(sinpi_reduction(x).into()));
    assert_both((-1e4, 1e8), estimate, wide, Float::sin_pi);
    assert_both((-1e4, 1e8), cospi_estimate, cospi_wide, Float::cos_pi);
}

#[test]
fn inverse_trigonometric_functions_keep_their_errors() {
    use inverse_trig::*;
    assert_both((0.0, BELOW_ONE), asin_estimate, asin_wide, Float::asin);
    assert_both(
        (-BELOW_ONE, BELOW_ONE),
        acos_estimate,
        acos_wide,
        Float::acos,
    );
    for (y, x) in samples(0.0, 1e30, 0).zip(samples(-1e30, 1e30, 1)) {
        for x in [x, 1.0, -y / (1.0 + x.abs().fract())] {
            let truth = real(y).atan2(&real(x));
            let [rise, run] = [y, x.abs()].map(|size| Wide::exact(size.into()));
            assert_within(100, sum(angle_wide(rise, run, x < 0.0)), &truth, &[y, x]);
            if y > 1e-30 {
                assert_estimate(atan2_estimate(y, x), &truth, &[y, x]);
            }
        }
    }
}

#[test]
fn special_functions_keep_their_errors() {
    use {erf::*, gamma::*};
    assert_both((0.0, 10.125), erf_estimate, erf_wide, Float::erf);
    assert_both((-10.125, 10.125), erfc_estimate, erfc_wide, Float::erfc);
    assert_both((-41.99, 36.0), tgamma_estimate, tgamma_wide, Float::gamma);
}

#[test]
fn roots_keep_their_errors() {
    for x in samples(f32::MIN_POSITIVE, MAX, 0) {
        assert_estimate(root::cbrt_estimate(x), &real(x).cbrt(), &[x]);
    }
    for (x, y) in samples(1e-18, 1e17, 0).zip(samples(-1e17, 1e17, 1)) {
        assert_estimate(
            root::hypot_estimate(x, y),
            &real(x).hypot(&real(y)),
            &[x, y],
        );
    }
}

#[test]
fn powers_keep_their_errors() {
    let near_one = samples(-0.3, 0.42, 2).map(|x| 1.0 + x);
    let bases = samples(f32::from_bits(1), MAX, 0).chain(near_one);
    let twos = (-149..128).map(|n| f64::power_of_two(n) as f32);
    let exponents = (3..).flat_map(|seed| samples(-151.0, 151.0, seed));
    for (x, t) in bases.chain(twos).zip(exponents) {
        let y = t / x.log2();
        if !y.is_finite() || y.abs() < f32::power_of_two(-96) {
            continue;
        }
        let truth = real(x).pow(real(y));
        let (t, value) = pow::unrounded(x, y);
        assert_estimate(pow::bounded(value, t), &truth, &[x, y]);
        let power = pow::fixed_point::power(x, y, exponent(value));
        let found = Float::with_val(PRECISION, power.significand) << (power.exponent - 127);
        assert_within(115, found, &truth, &[x, y]);
    }
}

#[test]
fn a_power_is_exact_whenever_it_has_25_bits() {
    let mut exact = 0;
    for odd in [1, 3, 5, 9, 25, 81, 321, 625, 4097, 6561, 66_049, 390_625] {
        for x in [-128, -8, 1, 2, 4].map(|n| (f64::from(odd) * f64::power_of_two(n)) as f32) {
            for y in (-140..140).map(|eighths| eighths as f32 / 8.0) {
                let truth = real(x).pow(real(y));
                if truth.get_exp().is_none_or(|exponent| exponent.abs() > 151) {
                    continue;
                }
                match pow::exact::power(x, y) {
                    Some(power) => assert!(truth == power, "{x}^{y}"),
                    None => assert!(truth != Float::with_val(25, &truth), "{x}^{y}"),
                }
                exact += usize::from(pow::exact::power(x, y).is_some());
            }
        }
    }
    assert!(exact > 1000, "{exact}");
}

#[test]
fn an_estimate_is_refused_exactly_where_its_error_reaches_a_midpoint() {
    for below in [1.0, 1.9999999, -3.0, MAX] {
        let midpoint = f64::from(below).to_bits() | 1 << 28;
        for steps in -40i64..=40 {
            let estimate = Estimate::new(f64::from_bits(midpoint.wrapping_add_signed(steps)), 10);
            let plain = Some(estimate.value as f32);
            assert_eq!(
                estimate.rounded_if(true),
                plain.filter(|_| steps.abs() > 10)
            );
            match steps.abs() {
                ..=5 => assert_eq!(estimate.rounded(), None),
                14.. => assert_eq!(estimate.rounded(), plain),
                _ => {}
            }
        }
    }
}

#[test]
fn the_side_of_a_midpoint_decides() {
    for below in [0.0, 1e-45, 1.0, 1.0000001, -1.0, MAX] {
        let above = f32::next_up(below);
        let midpoint = (f64::from(below) + f64::from(above).min(f64::power_of_two(128))) / 2.0;
        let even = if below.to_bits() % 2 == 0 {
            below
        } else {
            above
        };
        let found = [-1e-300, 0.0, 1e-300].map(|side| beside(midpoint, side));
        assert_eq!(found, [below, even, above]);
    }
}
