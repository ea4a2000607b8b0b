//! Where `native` changes from one formula to another. The hard places of `math` stay.

use lockstep_spec::Operation::{self, ExpLogPow, Hyperbolic, Special, Trig};
use lockstep_spec::operation::{ExpLogPow::*, Hyperbolic::*, Special::*, Trig::*};

use crate::reference::Reference;

pub(super) fn aimed(reference: Reference, operation: Operation) -> Reference {
    let seams: &[f64] = match operation {
        ExpLogPow(Expm1) => &[0.2877, 0.4055, 37.43, 86.0, 704.0],
        Trig(Sin | Cos | Sincos | Tan) => &[32768.0],
        Trig(Asin) => &[0.5625],
        Hyperbolic(Sinh) => &[1.5],
        Hyperbolic(Tanh) => &[0.703125],
        Special(Erfinv) => &[0.998045],
        Special(Tgamma) => &[1.0, 34.0],
        _ => return reference,
    };
    reference.hard(move |d| [d.sign() * d.pick(seams) * d.uniform(0.99, 1.01)])
}
