//! The twins of `math` that are built on the hardware's estimates.
//!
//! A figure is the worst error of CUDA 13.0's function as measured on an H100, or 4 ULP for an
//! elementary function whose error there is larger.
//! A twin that meets the bound of `math` is listed with that bound, unless CUDA's error is smaller.

use crate::Bound::{self, Elementary, Exact, Special};
use crate::row::{Row, twin};

fn ulps(figure: f64) -> Bound {
    Bound::Thousandths((1000.0 * figure + 0.5) as u16)
}

#[rustfmt::skip]
pub(super) fn rows() -> Vec<Row> {
    vec![
        twin("expf", ulps(1.931)),
        twin("exp2f", ulps(2.383)),
        twin("exp10f", ulps(2.069)),
        twin("exp exp2 exp10", Elementary),
        twin("expm1f", ulps(1.444)),
        twin("expm1", ulps(1.164)),
        twin("logf log log2f log2 log10f log10 log1pf log1p", Elementary),
        twin("powf", ulps(2.354)),
        twin("pow", Elementary),
        twin("powif powi", ulps(4.0)),
        twin("sinf", ulps(1.499)),
        twin("cosf sincosf", ulps(1.511)),
        twin("sin cos", ulps(1.479)),
        twin("sincos", ulps(1.487)),
        twin("tanf", ulps(3.095)),
        twin("asinf", ulps(1.357)),
        twin("acosf", ulps(1.335)),
        twin("atanf", ulps(1.209)),
        twin("atan2f", ulps(1.830)),
        twin("tan asin acos atan atan2", Elementary),
        twin("sinpif sinpi cospif cospi sincospif sincospi", Elementary),
        twin("sinhf", ulps(2.938)),
        twin("coshf", ulps(2.332)),
        twin("tanhf", ulps(1.814)),
        twin("asinhf", ulps(1.738)),
        twin("acoshf", ulps(2.097)),
        twin("atanhf", ulps(3.150)),
        twin("sinh cosh tanh asinh acosh atanh", Elementary),
        twin("rsqrtf", ulps(1.514)),
        twin("rsqrt cbrtf cbrt rcbrtf rcbrt hypotf hypot", Elementary),
        twin("rhypotf", ulps(2.230)),
        twin("rhypot", ulps(1.232)),
        twin("norm3df", ulps(1.215)),
        twin("norm3d", ulps(2.001)),
        twin("rnorm3df", ulps(2.243)),
        twin("rnorm3d", Elementary),
        twin("norm4df", ulps(1.473)),
        twin("norm4d", ulps(2.205)),
        twin("rnorm4df", ulps(2.560)),
        twin("rnorm4d", ulps(1.611)),
        twin("normf norm", ulps(4.0)),
        twin("rnormf", ulps(3.890)),
        twin("rnorm", ulps(3.262)),
        twin("erff", ulps(1.037)),
        twin("erf", ulps(1.413)),
        twin("erfcf", ulps(4.486)),
        twin("erfinvf", ulps(2.490)),
        twin("erfcinvf", ulps(3.679)),
        twin("normcdfinvf", ulps(4.832)),
        twin("tgammaf", ulps(4.337)),
        twin("erfc erfinv erfcinv normcdfinv tgamma erfcxf erfcx normcdff normcdf", Special),
        twin("lgammaf lgamma", Bound::LogGamma),
        twin("cyl_bessel_i0f cyl_bessel_i0 cyl_bessel_i1f cyl_bessel_i1", Bound::ModifiedBessel),
        twin("j0f j0 j1f j1 y0f y0 y1f y1", Bound::Bessel),
        twin("jnf jn ynf yn", Bound::BesselOfOrder),
        twin("sqrtf sqrt fmaf fma frexpf frexp ldexpf ldexp logbf logb ilogbf ilogb", Exact),
        twin("fmodf fmod remainderf remainder remquof remquo fdimf fdim modff modf", Exact),
        twin("truncf trunc roundf round rintf rint ceilf ceil floorf floor", Exact),
        twin("fabsf fabs copysignf copysign fmaxf fmax fminf fmin nextafterf nextafter", Exact),
        twin("isfinite isinf isnan signbit min max abs __saturatef", Exact),
    ]
}
