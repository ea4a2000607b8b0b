//! Roots and norms.

use lockstep_spec::operation::Root::{self, *};
use lockstep_spec::{ARRAY_CAPACITY, Function};
use rug::Float;

use super::{Call, Draw, Reference};

pub(super) fn reference(operation: Root, function: &Function) -> Reference {
    let count = function.inputs().len();
    match operation {
        Sqrt => root(Reference::new(|c| c.real(c.x[0].sqrt_ref())), 2),
        // MPFR gives +∞ for -0, where IEEE 754 asks for -∞.
        Rsqrt => root(
            Reference::new(|c| c.real(c.x[0].recip_sqrt_ref()).copysign(&c.x[0])),
            2,
        ),
        Cbrt => root(Reference::new(|c| c.real(c.x[0].cbrt_ref())), 3),
        Rcbrt => root(
            Reference::new(|c| c.real(guarded(c, &c.x[0]).cbrt().recip_ref())),
            3,
        ),
        Hypot | Norm3d | Norm4d => Reference::new(|c| c.real(sum_of_squares(c, &c.x).sqrt_ref()))
            .hard(move |d| hard_vector(count, d)),
        Rhypot | Rnorm3d | Rnorm4d => {
            Reference::new(|c| c.real(sum_of_squares(c, &c.x).recip_sqrt_ref()))
                .hard(move |d| hard_vector(count, d))
        }
        Norm => Reference::new(|c| c.real(sum_of_squares(c, array(c)).sqrt_ref())).hard(hard_array),
        Rnorm => Reference::new(|c| c.real(sum_of_squares(c, array(c)).recip_sqrt_ref()))
            .hard(hard_array),
    }
}

/// One period of the error of the root of this `degree`, and the exact powers.
fn root(reference: Reference, degree: i32) -> Reference {
    reference
        .hard(move |d| [d.uniform(0.0, degree.into()).exp2()])
        .hard(move |d| [d.int(1, 255).powi(degree) * (d.int(-9, 9) * f64::from(degree)).exp2()])
}

/// `value`, with room for the roundings of a few operations.
fn guarded(c: &Call, value: &Float) -> Float {
    Float::with_val(3 * c.precision(), value)
}

/// An infinity outweighs a NaN.
fn sum_of_squares(c: &Call, values: &[Float]) -> Float {
    let zero = Float::new(3 * c.precision());
    match values.iter().find(|value| value.is_infinite()) {
        Some(infinity) => infinity.clone().abs(),
        None => values
            .iter()
            .fold(zero, |sum, value| sum + guarded(c, value).square()),
    }
}

fn array<'a>(c: &'a Call) -> &'a [Float] {
    &c.x[1..=c.int(0).max(0) as usize]
}

/// Values of like size, so that all of them count: of any size, or where squares or results
/// overflow and underflow.
fn hard_vector(count: usize, d: &mut Draw) -> Vec<f64> {
    let edge = d.extreme_exponent();
    let exponents = [
        0.0,
        d.exponent(),
        edge - 1.0,
        2.0 - edge,
        edge / 2.0 + d.int(-40, 40),
    ];
    let size = d.pick(&exponents).floor().exp2();
    let spread = d.pick(&[0, 2, d.format.precision() as i32]);
    (0..count)
        .map(|_| d.uniform(-1.0, 1.0) * d.int(-spread, 0).exp2() * size)
        .collect()
}

fn hard_array(d: &mut Draw) -> Vec<f64> {
    [
        vec![d.int(1, ARRAY_CAPACITY as i32)],
        hard_vector(ARRAY_CAPACITY, d),
    ]
    .concat()
}
