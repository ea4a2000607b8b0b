// Generated from scripts/coefficients/native.py by scripts/generate-coefficients.

//! The polynomials and constants of the tier `native`.

use super::*;

/// log2 10.
pub(crate) const LOG2_10_F32: DoubleWord<f32> = DoubleWord::new(3.321928, 7.059537e-8);

/// P with e^r - 1 = r + r^2 P(r) for e^r from 3/4 to 3/2.
/// Weighted error: 2^-26.1.
pub(crate) const EXPM1_F32: &[f32] = &[
    0.5000001,
    0.16666584,
    0.041659743,
    0.008358877,
    0.0014593713,
];

/// e^r for |r| <= ln 2 / 2 + 1/64.
/// Weighted error: 2^-27.5.
pub(crate) const WIDER_EXP_F32: &[f32] = &[
    1.0,
    1.0,
    0.49999985,
    0.16666488,
    0.041670058,
    0.008372369,
    0.0013741865,
];

/// Where `SINH_F32` ends.
pub(crate) const SINH_REACH_F32: f32 = 1.5;

/// P with sinh x = x + x^3 P(x^2) for |x| <= 1.5.
/// Weighted error: 2^-28.3.
pub(crate) const SINH_F32: &[f32] = &[0.16666663, 0.008333516, 0.0001981578, 2.8934003e-6];

/// Where `TANH_F32` ends.
pub(crate) const TANH_REACH_F32: f32 = 0.703125;

/// P with tanh x = x + x^3 P(x^2) for |x| <= 0.7031.
/// Weighted error: 2^-25.8.
pub(crate) const TANH_F32: &[f32] = &[
    -0.33333185,
    0.13328998,
    -0.05355066,
    0.020069188,
    -0.005117265,
];

/// Where `ATANH_F32` ends.
pub(crate) const ATANH_REACH_F32: f32 = 0.5;

/// P with atanh x = x + x^3 P(x^2) for |x| <= 0.5.
/// Weighted error: 2^-25.4.
pub(crate) const ATANH_F32: &[f32] = &[0.3333373, 0.19978198, 0.1466931, 0.082430646, 0.18174882];

/// P with sin x = x + x^3 P(x^2) for |x| <= 0.7893.
/// Weighted error: 2^-25.1.
pub(crate) const SIN_F32: &[f32] = &[-0.16666666, 0.008332911, -0.00019615174];

/// P with tan x = x + x^3 P(x^2) for |x| <= 0.7893.
/// Weighted error: 2^-25.5.
pub(crate) const TAN_F32: &[f32] = &[
    0.33333334,
    0.13333237,
    0.05399238,
    0.021630062,
    0.00995616,
    0.0011646848,
    0.0038680509,
];

/// Where `ASIN_F32` ends.
pub(crate) const ASIN_REACH_F32: f32 = 0.5625;

/// P with asin x = x + x^3 P(x^2) for |x| <= 0.5625.
/// Weighted error: 2^-28.9.
pub(crate) const ASIN_F32: &[f32] = &[
    0.16666631,
    0.07502096,
    0.044232514,
    0.034008376,
    0.0067501124,
    0.047475323,
];

/// P with atan x = x + x^3 P(x^2) for |x| <= 1.0.
/// Weighted error: 2^-25.8.
pub(crate) const ATAN_F32: &[f32] = &[
    -0.33333153,
    0.19993767,
    -0.14211003,
    0.10665785,
    -0.0755172,
    0.043205786,
    -0.016364073,
    0.0029197042,
];

/// Terms of π/2.
pub(crate) const HALF_PI_PARTS_F32: &[f32] = &[1.5707963, 7.5497894e-8, 5.3903025e-15];

/// Factors of π/2.
pub(crate) const HALF_PI_FACTORS_F32: &[f32] = &[1.0000601, 1.570702];

/// log2(8 erfc(1 + t)) for t from 0 to 3.
/// Weighted error: 2^-29.5.
pub(crate) const ERF_FAR_F32: &[f32] = &[
    0.3315833,
    -3.8072243,
    -1.2163631,
    -0.05987167,
    0.014268068,
    -0.0026337479,
    0.00026754825,
];

/// Where `CENTRAL_F32` ends.
pub(crate) const CENTRAL_REACH_F32: f32 = 8.0;

/// erfinv(x) / x, in w = -log2(1 - x^2).
/// Weighted error: 2^-24.6.
pub(crate) const CENTRAL_F32: &[f32] = &[
    0.8862269,
    0.16082019,
    0.00554691,
    -0.00077494106,
    -3.1217412e-5,
    7.868772e-6,
    2.6350523e-7,
    -1.269471e-7,
    9.895372e-9,
    -2.6583152e-10,
];

/// The middle of `RIM_F32`.
pub(crate) const RIM_CENTRE_F32: f32 = 15.0;

/// erfinv(x), in w - `RIM_CENTRE_F32`, from `CENTRAL_F32` to the last x below 1.
/// Weighted error: 2^-24.8.
pub(crate) const RIM_F32: &[f32] = &[
    3.0581784,
    0.108048,
    -0.0017448079,
    5.501488e-5,
    -2.1553776e-6,
    9.414882e-8,
    -4.089494e-9,
    2.2140463e-10,
    -2.0562468e-11,
    1.0476802e-12,
];

/// The middle of `TAIL_F32`.
pub(crate) const TAIL_CENTRE_F32: f32 = 0.4375;

/// sqrt(ln 2).
pub(crate) const TAIL_SLOPE_F32: f32 = 0.83255464;

/// erfinv(x) - sqrt(w ln 2), in w^(-1/4) - `TAIL_CENTRE_F32`, beyond `CENTRAL_F32`.
/// Weighted error: 2^-24.4.
pub(crate) const TAIL_F32: &[f32] = &[
    -0.15677549,
    -0.20089394,
    0.90298253,
    0.5831473,
    -1.3529149,
    -1.0556378,
    -11.33119,
    -28.342165,
    69.36663,
];

/// Gamma(x) / e^((x - 1/2) (ln x - 1)), in 1/x for x from 1 to 34.
/// Weighted error: 2^-23.7.
pub(crate) const GAMMA_RATIO_F32: &[f32] = &[
    1.5203474,
    0.12667958,
    0.005439891,
    -0.0047603813,
    0.0010395587,
    -2.4644376e-5,
];

/// (1 / Gamma(1 + x) - 1) / x, in x - 1/2 for x from 0 to 1.
/// Weighted error: 2^-24.6.
pub(crate) const INVERSE_GAMMA_F32: &[f32] = &[
    0.25675842,
    -0.595866,
    0.13841349,
    0.07338286,
    -0.04464837,
    0.004921036,
    0.002248603,
];
