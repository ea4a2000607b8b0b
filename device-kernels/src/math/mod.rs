//! Float math with the same bits on every device.
//!
//! These are free functions because a method such as `x.exp()` would lose to `std`'s own
//! wherever `std` is linked, and the CPU would silently run the C library.

// The "budget" above a function bounds its error in f64, in ULP of the result. Each row is the most
// that one step can add, and rests on the certified errors in `coefficients`. docs/accuracy.md has
// the rules that all budgets share.

pub(crate) mod bessel;
pub(crate) mod coefficients;
pub(crate) mod erf;
pub(crate) mod exp;
mod exponent;
mod gamma;
pub(crate) mod hyperbolic;
pub(crate) mod log;
mod min_max;
mod misc;
pub(crate) mod pow;
mod remainder;
pub(crate) mod root;
mod rounding;
pub(crate) mod support;
pub(crate) mod trig;

pub use bessel::{cyl_bessel_i0, cyl_bessel_i1, j0, j1, jn, y0, y1, yn};
pub use erf::{erf, erfc, erfcinv, erfcx, erfinv, normcdf, normcdfinv};
pub use exp::{exp, exp2, exp10, expm1};
pub use exponent::{frexp, ilogb, ldexp, logb};
pub use gamma::{lgamma, tgamma};
pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use log::{log, log1p, log2, log10};
pub use min_max::{Ordered, Signed, abs, fmax, fmin, max, min, saturate};
pub use misc::{copysign, fabs, fma, isfinite, isinf, isnan, nextafter, signbit};
pub use pow::{pow, powi};
pub use remainder::{fdim, fmod, modf, remainder, remquo};
pub use root::{
    cbrt, hypot, norm, norm3d, norm4d, rcbrt, rhypot, rnorm, rnorm3d, rnorm4d, rsqrt, sqrt,
};
pub use rounding::{ceil, floor, rint, round, trunc};
pub use trig::{acos, asin, atan, atan2, cos, cospi, sin, sincos, sincospi, sinpi, tan};
