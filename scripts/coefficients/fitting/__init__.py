"""Weighted polynomial fits in mpmath, for the functions that Sollya lacks.

Lawson's iteration turns a least-squares fit into a nearly minimax one: each round multiplies the
weight of every node by its error. The coefficients are then rounded one by one, and
those not yet rounded make up for it (Babai's nearest plane).
"""

from collections.abc import Callable, Sequence

from common import PRECISION, Real, as_power, both, constant, emit, float_slice
from mpmath import mp  # type: ignore[import-untyped]

from . import interpolation

mp.dps = 80

LAWSON_ROUNDS = 8
NODES_PER_COEFFICIENT = 6
# An f64 of this many bits has an empty low word, and fits into a GPU's instruction.
SHORT_BITS = 21
# The highest coefficients are made that short while the error grows by no more than this.
SHORT_PENALTY = 1.15

# Maps the variable to the polynomial's ideal value, and to the weight of an error in that value.
Target = Callable[[Real], tuple[Real, Real]]


class LeastSquares:
    """The normal equations of a polynomial that minimises the sum of weight * error^2."""

    def __init__(
        self,
        powers: Sequence[Sequence[Real]],
        values: Sequence[Real],
        weights: Sequence[Real],
    ) -> None:
        """`powers[k]` holds the k-th power of each node, up to twice the degree."""
        self.moments = [mp.fdot(weights, power) for power in powers]
        weighted = [weight * value for weight, value in zip(weights, values)]
        self.sums = [mp.fdot(weighted, row) for row in powers[: len(powers) // 2 + 1]]

    def solve(self, bits: int, short: int = 0) -> list[Real]:
        """Coefficients of `bits` bits, but for the `short` highest, which have `SHORT_BITS`."""
        count = len(self.sums)
        order = [*reversed(range(count - short, count)), *range(count - short)]
        rows = [[*(self.moments[j + k] for j in order), self.sums[k]] for k in order]
        for pivot in range(count - 1, 0, -1):
            for row in rows[:pivot]:
                factor = row[pivot] / rows[pivot][pivot]
                for column in (*range(pivot), -1):
                    row[column] -= factor * rows[pivot][column]
        solution: list[Real] = []
        for k, row in enumerate(rows):
            ideal = (row[-1] - mp.fdot(row[:k], solution)) / row[k]
            with mp.workprec(SHORT_BITS if k < short else bits):
                solution.append(+ideal)
        return [coefficient for _, coefficient in sorted(zip(order, solution))]


def fit(
    width: str, target: Target, interval: tuple[Real, Real], centre: Real, degree: int
) -> tuple[list[Real], Real]:
    """A polynomial in `variable - centre`, and its largest weighted error at the nodes."""
    nodes = interpolation.nodes(interval, NODES_PER_COEFFICIENT * (degree + 4))
    values, scales = zip(*map(target, nodes))
    powers = [[(node - centre) ** k for node in nodes] for k in range(2 * degree + 1)]

    def errors(coefficients: Sequence[Real]) -> list[Real]:
        return [
            abs((mp.fdot(coefficients, monomials) - value) * scale)
            for monomials, value, scale in zip(zip(*powers), values, scales)
        ]

    weights = [scale**2 for scale in scales]
    for _ in range(LAWSON_ROUNDS):
        found = errors(LeastSquares(powers, values, weights).solve(mp.prec))
        weights = [weight * error for weight, error in zip(weights, found)]
    equations = LeastSquares(powers, values, weights)
    best = equations.solve(PRECISION[width])
    if width == "f64":
        tolerated = SHORT_PENALTY * max(errors(best))
        for short in range(1, degree):
            shortened = equations.solve(PRECISION[width], short)
            if max(errors(shortened)) > tolerated:
                break
            best = shortened
    return best, max(errors(best))


def emit_fit(
    name: str,
    target: Target,
    interval: tuple[Real, Real],
    centre: Real,
    degrees: tuple[int, int],
    doc: str,
    f32_interval: tuple[Real, Real] | None = None,
) -> None:
    """Print a `Polynomial` of these degrees in f32 and f64, `Centred` unless on 0."""
    single, single_error = fit(
        "f32", target, f32_interval or interval, centre, degrees[0]
    )
    double, double_error = fit("f64", target, interval, centre, degrees[1])
    slices = {"f32": float_slice("f32", single), "f64": float_slice("f64", double)}
    rust_type, text = "Polynomial", both("Polynomial", slices.__getitem__)
    if centre != 0:
        rust_type = "Centred"
        text = f"Centred {{ centre: {constant(centre)}, polynomial: {text} }}"
    errors = f"{as_power(single_error)} in f32, {as_power(double_error)} in f64"
    emit(name, rust_type, text, f"{doc}\nWeighted error: {errors}.")


def emit_single_fit(
    name: str, target: Target, interval: tuple[Real, Real], degree: int, doc: str
) -> None:
    """Print the coefficients of a polynomial in the variable itself, for f32 alone."""
    single, error = fit("f32", target, interval, 0, degree)
    doc = f"{doc}\nWeighted error: {as_power(error)}."
    emit(name, "&[f32]", float_slice("f32", single), doc)
