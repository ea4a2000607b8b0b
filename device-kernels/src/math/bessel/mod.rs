//! Bessel functions of integer order.

mod debye;
mod low_orders;
mod modified;
mod phase;
mod recurrence;
mod series;

pub use low_orders::{j0, j1, y0, y1};
pub(crate) use low_orders::{j0_from, j1_from};
pub use modified::{cyl_bessel_i0, cyl_bessel_i1};
pub use recurrence::{jn, yn};

/// Which of the two solutions of Bessel's equation: J or Y.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    First,
    Second,
}
