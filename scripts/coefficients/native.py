"""The polynomials of the tier `native`. Each weight gives the result's relative error."""

from collections.abc import Callable

from common import Real, emit, float_slice, literal, nearest, title
from fitting import emit_single_fit
from mpmath import mp  # type: ignore[import-untyped]

SINH_REACH = mp.mpf(1.5)
ASIN_REACH = mp.mpf(0.5625)
TANH_REACH = mp.mpf(0.703125)
ATANH_REACH = mp.mpf(0.5)
CENTRAL_REACH = mp.mpf(8)
TAIL_CENTRE = mp.mpf(0.4375)
# For the f32 next below 1, -log2(1 - x^2) is just above 23.
RIM_CENTRE, RIM_END = mp.mpf(15), mp.mpf(23.0625)
# The reduced angle, with the error of its quotient by π/2.
REDUCED_ANGLE = mp.pi / 4 + mp.mpf(2) ** -8


def emit_single(name: str, value: Real, doc: str) -> None:
    """Print an f32."""
    emit(name, "f32", literal("f32", value), doc)


def emit_odd(
    name: str,
    function: Callable[[Real], Real],
    reach: Real,
    degree: int,
    tight: float = 0,
) -> None:
    """Print P with function(x) = x + x^3 P(x^2) up to `reach`.

    Below `tight`, rounding leaves room only for an error that shrinks with x^2.
    """

    def target(square: Real) -> tuple[Real, Real]:
        x = mp.sqrt(square)
        value = function(x)
        return (value - x) / x**3, x**3 / value * (2 / square if x < tight else 1)

    doc = f"P with {name.lower()} x = x + x^3 P(x^2) for |x| <= {mp.nstr(reach, 4)}."
    emit_single_fit(f"{name}_F32", target, (0, reach**2), degree, doc)


def half_pi_parts() -> list[Real]:
    """Three positive floats that add up to π/2."""
    parts: list[Real] = []
    for _ in range(3):
        parts.append(mp.fadd(mp.pi / 2, -sum(parts), prec=24, rounding="d"))
    return parts


def half_pi_factors() -> list[Real]:
    """The best pair of floats with that product, of the first thousand."""
    firsts = (1 + mp.ldexp(k, -23) for k in range(1000))
    pairs = ([first, nearest("f32", mp.pi / 2 / first)] for first in firsts)
    return min(pairs, key=lambda pair: abs(pair[0] * pair[1] - mp.pi / 2))


def erfinv_of(w: Real) -> tuple[Real, Real]:
    """The x with 1 - x^2 = 2^-w, and erfinv(x), by Newton's method on ln erfc."""
    with mp.workdps(25):
        x = mp.sqrt(-mp.expm1(-w * mp.ln2))
        goal, z = -w * mp.ln2 - mp.log1p(x), mp.sqrt(w * mp.ln2)
        while True:
            rest = mp.erfc(z)
            step = (mp.log(rest) - goal) * rest * mp.exp(z * z) * mp.sqrt(mp.pi) / 2
            z += step
            if abs(step) < 1e-12 * z:
                return x, z


def central(w: Real) -> tuple[Real, Real]:
    """erfinv(x) / x."""
    x, z = erfinv_of(w)
    return z / x, x / z


def rim(offset: Real) -> tuple[Real, Real]:
    """erfinv(x) itself."""
    _, z = erfinv_of(RIM_CENTRE + offset)
    return z, 1 / z


TAIL_SLOPE = nearest("f32", mp.sqrt(mp.ln2))


def tail(offset: Real) -> tuple[Real, Real]:
    """erfinv(x) - sqrt(w ln 2)."""
    v = TAIL_CENTRE + offset
    _, z = erfinv_of(v**-4)
    return z - TAIL_SLOPE / v**2, 1 / z


def gamma_ratio(t: Real) -> tuple[Real, Real]:
    """Gamma(x) / e^((x - 1/2) (ln x - 1)), in 1/x."""
    ratio = mp.exp(mp.loggamma(1 / t) + (1 / t - 0.5) * (mp.log(t) + 1))
    return ratio, 1 / ratio


title("The polynomials and constants of the tier `native`.")
LOG2_10 = nearest("f32", mp.log(10, 2))
WORDS = literal("f32", LOG2_10), literal("f32", mp.log(10, 2) - LOG2_10)
emit(
    "LOG2_10_F32", "DoubleWord<f32>", f"DoubleWord::new({', '.join(WORDS)})", "log2 10."
)
emit_single_fit(
    "EXPM1_F32",
    lambda r: ((mp.expm1(r) - r) / r**2, r**2 / mp.expm1(r)),
    (-0.288, 0.406),
    4,
    "P with e^r - 1 = r + r^2 P(r) for e^r from 3/4 to 3/2.",
)
emit_single_fit(
    "WIDER_EXP_F32",
    lambda r: (mp.exp(r), mp.exp(-r)),
    (-0.363, 0.363),
    6,
    "e^r for |r| <= ln 2 / 2 + 1/64.",
)
emit_single("SINH_REACH_F32", SINH_REACH, "Where `SINH_F32` ends.")
emit_odd("SINH", mp.sinh, SINH_REACH, 3)
emit_single("TANH_REACH_F32", TANH_REACH, "Where `TANH_F32` ends.")
emit_odd("TANH", mp.tanh, TANH_REACH, 4)
emit_single("ATANH_REACH_F32", ATANH_REACH, "Where `ATANH_F32` ends.")
emit_odd("ATANH", mp.atanh, ATANH_REACH, 4)
emit_odd("SIN", mp.sin, REDUCED_ANGLE, 2, tight=0.55)
emit_odd("TAN", mp.tan, REDUCED_ANGLE, 6, tight=0.3)
emit_single("ASIN_REACH_F32", ASIN_REACH, "Where `ASIN_F32` ends.")
emit_odd("ASIN", mp.asin, ASIN_REACH, 5)
emit_odd("ATAN", mp.atan, mp.mpf(1), 7)
emit(
    "HALF_PI_PARTS_F32", "&[f32]", float_slice("f32", half_pi_parts()), "Terms of π/2."
)
emit(
    "HALF_PI_FACTORS_F32",
    "&[f32]",
    float_slice("f32", half_pi_factors()),
    "Factors of π/2.",
)
emit_single_fit(
    "ERF_FAR_F32",
    lambda t: (mp.log(8 * mp.erfc(1 + t), 2), mp.ln2 * mp.erfc(1 + t)),
    (0, 3),
    6,
    "log2(8 erfc(1 + t)) for t from 0 to 3.",
)
emit_single("CENTRAL_REACH_F32", CENTRAL_REACH, "Where `CENTRAL_F32` ends.")
emit_single_fit(
    "CENTRAL_F32",
    central,
    (0, CENTRAL_REACH),
    9,
    "erfinv(x) / x, in w = -log2(1 - x^2).",
)
emit_single("RIM_CENTRE_F32", RIM_CENTRE, "The middle of `RIM_F32`.")
emit_single_fit(
    "RIM_F32",
    rim,
    (CENTRAL_REACH - RIM_CENTRE, RIM_END - RIM_CENTRE),
    9,
    "erfinv(x), in w - `RIM_CENTRE_F32`, from `CENTRAL_F32` to the last x below 1.",
)
emit_single("TAIL_CENTRE_F32", TAIL_CENTRE, "The middle of `TAIL_F32`.")
emit_single("TAIL_SLOPE_F32", TAIL_SLOPE, "sqrt(ln 2).")
emit_single_fit(
    "TAIL_F32",
    tail,
    (mp.mpf(149) ** -0.25 - TAIL_CENTRE, CENTRAL_REACH**-0.25 - TAIL_CENTRE),
    8,
    "erfinv(x) - sqrt(w ln 2), in w^(-1/4) - `TAIL_CENTRE_F32`, beyond `CENTRAL_F32`.",
)
emit_single_fit(
    "GAMMA_RATIO_F32",
    gamma_ratio,
    (1 / mp.mpf(34), 1),
    5,
    "Gamma(x) / e^((x - 1/2) (ln x - 1)), in 1/x for x from 1 to 34.",
)
emit_single_fit(
    "INVERSE_GAMMA_F32",
    lambda t: ((mp.rgamma(t + 1.5) - 1) / (t + 0.5), (t + 0.5) * mp.gamma(t + 1.5)),
    (-0.5, 0.5),
    6,
    "(1 / Gamma(1 + x) - 1) / x, in x - 1/2 for x from 0 to 1.",
)
