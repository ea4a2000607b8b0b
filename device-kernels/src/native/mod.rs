//! Float math that is built on the hardware's estimates, and so differs between devices.
//!
//! Every function of [`math`] is here under its name, with its whole domain, subnormals and special
//! values. The error is below 1 ULP, or else no larger than that of CUDA's function. The bounds hold
//! on every device, and `lockstep list native` prints them.
//!
//! ```
//! use device_kernels::native as math;
//!
//! assert!((math::exp(1.0_f32) - core::f32::consts::E).abs() < 5e-7);
//! ```
//!
//! A CPU has no such estimates, so there these are the functions of [`math`], but for [`erf()`] in f32.

mod erf;
mod exp;
mod gamma;
mod hyperbolic;
mod inverse_trig;
mod log;
mod norm;
mod pow;
mod root;
mod trig;

use crate::arch::{approximate, estimate};
use crate::float::{Ieee, by_width};
use crate::math::support::estimate::Seeds::Hardware;
use crate::math::support::horner;
use crate::{Float, math, with_fma};

pub use math::{
    abs, ceil, copysign, cospi, cyl_bessel_i0, cyl_bessel_i1, fabs, fdim, floor, fma, fmax, fmin,
    fmod, frexp, ilogb, isfinite, isinf, isnan, jn, ldexp, lgamma, logb, max, min, modf, nextafter,
    remainder, remquo, rint, round, saturate, signbit, sincospi, sinpi, sqrt, trunc, y0, y1, yn,
};

/// Calls a function of `math` out of line, for the arguments that a fast path leaves out.
macro_rules! rare {
    (math::$name:ident($($argument:ident),+)) => {
        rare!(math::$name($($argument),+) -> T)
    };
    (math::$name:ident($($argument:ident),+) -> $result:ty) => {{
        #[cold]
        #[inline(never)]
        fn rare<T: $crate::Float>($($argument: T),+) -> $result {
            $crate::math::$name($($argument),+)
        }
        rare($($argument),+)
    }};
}

use rare;

/// `x + x³ P(x²)`.
#[inline(always)]
fn odd_series(x: f32, polynomial: &[f32]) -> f32 {
    x.fma(x * x * horner(x * x, polynomial), x)
}

/// Stamps out each function: its call for f32 and for f64, or one for both.
macro_rules! twins {
    ($($name:ident($($argument:ident: $type:ty),+) -> $result:ty = $call:expr;)+) => {$(
        #[doc = concat!("[`math::", stringify!($name), "`], within the bound of this tier.")]
        #[inline(always)]
        pub fn $name<F: Float>($($argument: $type),+) -> $result {
            if estimate::IS_PRESENT {
                $call
            } else {
                math::$name($($argument),+)
            }
        }
    )+};
}

/// [`math::erf`], within the bound of this tier. In f32 that is the tighter one, so a CPU takes this
/// tier's algorithm too.
#[inline(always)]
#[with_fma]
pub fn erf<F: Float>(x: F) -> F {
    by_width!(F, erf::erf_f32(x), math::erf(x))
}

twins! {
    exp(x: F) -> F = by_width!(F, exp::exp_f32(x), math::exp(x));
    exp2(x: F) -> F = by_width!(F, approximate::exp2(x), math::exp2(x));
    exp10(x: F) -> F = by_width!(F, exp::exp10_f32(x), math::exp10(x));
    expm1(x: F) -> F = by_width!(F, exp::expm1_f32(x), exp::expm1_f64(x));
    log(x: F) -> F = math::log::log_from(x, Hardware);
    log2(x: F) -> F = math::log::log2_from(x, Hardware);
    log10(x: F) -> F = math::log::log10_from(x, Hardware);
    log1p(x: F) -> F = math::log::log1p_from(x, Hardware);
    pow(x: F, y: F) -> F = by_width!(F, pow::pow_f32(x, y), math::pow::pow_from(x, y, Hardware));
    powi(x: F, n: i32) -> F = pow::powi(x, n);
    sin(x: F) -> F = by_width!(F, trig::sin_f32(x), trig::sin_f64(x));
    cos(x: F) -> F = by_width!(F, trig::cos_f32(x), trig::cos_f64(x));
    sincos(x: F) -> (F, F) = by_width!(F, trig::sincos_f32(x), trig::sincos_f64(x));
    tan(x: F) -> F = by_width!(F, trig::tan_f32(x), math::trig::tan::tan_from(x, Hardware));
    asin(x: F) -> F = by_width!(F, inverse_trig::asin_f32(x), math::asin(x));
    acos(x: F) -> F = by_width!(F, inverse_trig::acos_f32(x), math::acos(x));
    atan(x: F) -> F = by_width!(F, inverse_trig::atan_f32(x), math::trig::atan::atan_from(x, Hardware));
    atan2(y: F, x: F) -> F = by_width!(F, inverse_trig::atan2_f32(y, x), math::trig::atan::atan2_from(y, x, Hardware));
    sinh(x: F) -> F = by_width!(F, hyperbolic::sinh_f32(x), math::sinh(x));
    cosh(x: F) -> F = by_width!(F, hyperbolic::cosh_f32(x), math::cosh(x));
    tanh(x: F) -> F = by_width!(F, hyperbolic::tanh_f32(x), math::hyperbolic::tanh_from(x, Hardware));
    asinh(x: F) -> F = by_width!(F, hyperbolic::asinh_f32(x), math::hyperbolic::inverse::asinh_from(x, Hardware));
    acosh(x: F) -> F = by_width!(F, hyperbolic::acosh_f32(x), math::acosh(x));
    atanh(x: F) -> F = by_width!(F, hyperbolic::atanh_f32(x), math::hyperbolic::inverse::atanh_from(x, Hardware));
    rsqrt(x: F) -> F = by_width!(F, approximate::rsqrt(x), root::rsqrt_f64(x));
    cbrt(x: F) -> F = by_width!(F, root::cbrt_f32(x), math::cbrt(x));
    rcbrt(x: F) -> F = by_width!(F, root::rcbrt_f32(x), math::rcbrt(x));
    hypot(x: F, y: F) -> F = norm::hypot(x, y);
    rhypot(x: F, y: F) -> F = norm::rhypot(x, y);
    norm3d(x: F, y: F, z: F) -> F = norm::norm3d(x, y, z);
    rnorm3d(x: F, y: F, z: F) -> F = by_width!(F, norm::rnorm3d(x, y, z), math::rnorm3d(x, y, z));
    norm4d(x: F, y: F, z: F, w: F) -> F = norm::norm4d(x, y, z, w);
    rnorm4d(x: F, y: F, z: F, w: F) -> F = norm::rnorm4d(x, y, z, w);
    norm(values: &[F]) -> F = norm::norm(values);
    rnorm(values: &[F]) -> F = norm::rnorm(values);
    erfc(x: F) -> F = by_width!(F, erf::erfc_f32(x), math::erf::erfc_from(x, Hardware));
    erfcx(x: F) -> F = math::erf::erfcx_from(x, Hardware);
    normcdf(x: F) -> F = math::erf::normcdf_from(x, Hardware);
    erfinv(x: F) -> F = by_width!(F, erf::erfinv_f32(x), math::erf::inverse::erfinv_from(x, Hardware));
    erfcinv(y: F) -> F = by_width!(F, erf::erfcinv_f32(y), math::erf::inverse::erfcinv_from(y, Hardware));
    normcdfinv(p: F) -> F = by_width!(F, erf::normcdfinv_f32(p), math::erf::inverse::normcdfinv_from(p, Hardware));
    j0(x: F) -> F = math::bessel::j0_from(x, Hardware);
    j1(x: F) -> F = math::bessel::j1_from(x, Hardware);
    tgamma(x: F) -> F = by_width!(F, gamma::tgamma_f32(x), math::tgamma(x));
}
