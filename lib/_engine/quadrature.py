"""Adaptive Clenshaw-Curtis quadrature that notices jumps, poles and divergence.

Each panel between two knots is fitted by a polynomial through 17 points, its ends among them,
so a jump cannot hide beside an end. Panels that fit badly are halved. Beyond the outermost
knots the integrand is continued as a power, which is also the test of whether it converges.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.polynomial import chebyshev

from lib._engine import mesh
from lib._engine.power_tails import NEGLIGIBLE, Tail, fit_tail
from lib._types import Array, ArrayFunction, Mask
from lib.errors import AccuracyError
from lib.interval import Interval

# Errors, relative to the integral of the absolute value: the aim, and the most that is returned.
TARGET_ERROR = 1e-11
ACCEPTABLE_ERROR = 2e-7
# What is left when positive and negative parts cancel this closely is rounding.
CANCELLATION = 1e-12
# A panel is skipped if it is this much lighter than the heaviest, and adds only this share.
_LIGHT_LOG_WEIGHT = -15
_SKIPPED_SHARE = 1e-14
_MAX_PANELS = 20_000
_MAX_ROUNDS = 148
# What outlasts this many halvings is a jump or a corner, and quarters close in on it faster.
_ROUNDS_OF_HALVING = 3
# Noise is an error that has not halved in this many rounds.
_ROUNDS_OF_PATIENCE = 3
# In a panel that spans this many floats, the nodes are distinct but round visibly.
_FEWEST_FLOATS = 110
_AMPLE_FLOATS = 1e12

_DEGREE = 16
_NODES = chebyshev.chebpts2(_DEGREE + 1)
_TO_VALUES = chebyshev.chebvander(_NODES, _DEGREE).T
_TO_COEFFICIENTS = np.linalg.inv(_TO_VALUES)
_TO_LAST_COEFFICIENTS = _TO_COEFFICIENTS[:, -3:]
_TO_ANTIDERIVATIVE = chebyshev.chebint(_TO_COEFFICIENTS, lbnd=-1, scl=0.5, axis=1)
_WEIGHTS = _TO_ANTIDERIVATIVE.sum(axis=1)


class Panels(NamedTuple):
    """The ends of each panel, and a row of the integrand's values at its nodes."""

    left: Array
    right: Array
    values: Array

    @classmethod
    def of(cls, function: ArrayFunction, left: Array, right: Array) -> Self:
        start = left[:, None]
        width = (right - left)[:, None]
        nodes = start + width * (_NODES + 1) / 2
        values = function(nodes)
        floats = (right - left) / np.spacing(np.maximum(np.abs(left), np.abs(right)))
        coarse = (floats > _FEWEST_FLOATS) & (floats < _AMPLE_FLOATS)
        if coarse.any():  # Fit the points that were really used.
            positions = 2 * ((nodes - start) / width)[coarse] - 1
            basis = chebyshev.chebvander(positions, _DEGREE)
            coefficients = np.linalg.solve(basis, values[coarse, :, None])[..., 0]
            values[coarse] = coefficients @ _TO_VALUES
        return cls(left, right, values)

    @property
    def widths(self) -> Array:
        return self.right - self.left

    def offsets(self, centre: float) -> Array:
        """Each node less the centre, without the rounding of the node itself."""
        return np.asarray((self.left - centre)[:, None] + self.widths[:, None] * (_NODES + 1) / 2)

    def area(self) -> float:
        return float(self.widths @ self.values @ _WEIGHTS)

    def errors(self) -> Array:
        """A polynomial fits about as well as its last Chebyshev coefficients are small."""
        return np.asarray(self.widths * np.abs(self.values @ _TO_LAST_COEFFICIENTS).sum(axis=1))

    def joined(self, other: "Panels") -> "Panels":
        return Panels(*(np.concatenate(pair) for pair in zip(self, other, strict=True)))

    def split(self, function: ArrayFunction, chosen: Mask, parts: int) -> "Panels":
        edges = np.linspace(self.left[chosen], self.right[chosen], parts + 1)
        wide = edges[:-1] < edges[1:]
        kept = Panels(*(column[~chosen] for column in self))
        return kept.joined(Panels.of(function, edges[:-1][wide], edges[1:][wide]))

    def in_order(self) -> "Panels":
        order = np.argsort(self.left)
        return Panels(*(column[order] for column in self))

    def area_below(self, x: Array) -> Array:
        """The integral up to x, for panels that are in order."""
        widths = self.widths
        index = np.maximum(np.searchsorted(self.left, x) - 1, 0)
        fraction = np.clip((x - self.left[index]) / widths[index], 0, 1)
        basis = np.cos(np.arccos(2 * fraction - 1)[..., None] * np.arange(_DEGREE + 2))
        antiderivative = self.values[index] @ _TO_ANTIDERIVATIVE
        within = widths[index] * np.sum(basis * antiderivative, axis=-1)
        before = np.append(0, np.cumsum(widths * (self.values @ _WEIGHTS)))
        return np.asarray(before[index] + within)


class Integral(NamedTuple):
    """Panels and tails, in units of exp(log_unit). `size` is the integral of the absolute value."""

    panels: Panels
    tails: tuple[Tail, Tail]
    log_unit: float
    total: float
    size: float
    error: float

    def checked_total(self) -> float:
        if not self.error <= ACCEPTABLE_ERROR * self.size + NEGLIGIBLE:
            raise AccuracyError(
                "the integral does not settle to six digits: "
                "it is infinite, nearly so, or has detail too fine for floating point"
            )
        return 0.0 if abs(self.total) < CANCELLATION * self.size else self.total

    @np.errstate(all="ignore")
    def share_below(self, x: Array) -> Array:
        low, high = self.tails
        area = low.beyond(x) + self.panels.area_below(x) + high.area - high.beyond(x)
        return np.asarray(area / self.total)


@np.errstate(all="ignore")
def integrate(
    function: ArrayFunction,
    log_weight: ArrayFunction,
    ends: Interval,
    knots: Array,
    tolerance: float = TARGET_ERROR,
    max_panels: int = _MAX_PANELS,
) -> Integral:
    """The integral of function(x) exp(log_weight(x)).

    The knots must resolve the weight. They must include zero or close in on it. The function is
    not called where the weight is zero.
    """
    logs = log_weight(knots)
    has_failed = ~(logs < math.inf)
    logs = np.where(has_failed, -math.inf, logs)
    log_masses = np.maximum(logs[:-1], logs[1:]) + np.log(np.diff(knots))
    log_unit = float(log_masses.max())

    def integrand(x: Array) -> Array:
        return _weighted(function, x, np.exp(log_weight(x) - log_unit))

    # A panel adds at most the product of the larger end of the function and that of the weight.
    unweighted = _weighted(function, knots, np.isfinite(logs).astype(float))
    values = unweighted * np.exp(logs - log_unit)
    sizes = np.abs(unweighted)
    bounds = np.maximum(sizes[:-1], sizes[1:]) * np.exp(log_masses - log_unit)
    largest = (np.abs(values) * mesh.widths(knots)).max()
    has_mass = log_masses > -math.inf
    is_heavy = log_masses > log_unit + _LIGHT_LOG_WEIGHT
    used = has_mass & (is_heavy | (bounds >= _SKIPPED_SHARE * largest))
    across_zero = (knots[:-1] < 0) & (knots[1:] > 0)

    values[has_failed] = math.nan  # No tail is taken for zero on the word of such a knot.
    centre = knots[min(max(int(logs.argmax()), 1), len(knots) - 2)]
    low = fit_tail(integrand, ends.lower, knots, values, centre)
    high = fit_tail(integrand, ends.upper, knots[::-1], values[::-1], centre)
    ordinary = used & ~across_zero
    panels = Panels.of(integrand, knots[:-1][ordinary], knots[1:][ordinary])
    tail_size = abs(low.area) + abs(high.area)
    panels, size, error = _refine(integrand, panels, tail_size, tolerance, max_panels)

    for i in np.flatnonzero(across_zero & has_mass):
        # The sliver between knots that close in on zero is two more tails, kept as a level panel.
        below = fit_tail(integrand, 0.0, knots[i::-1], values[i::-1], centre)
        above = fit_tail(integrand, 0.0, knots[i + 1 :], values[i + 1 :], centre)
        level = (below.area + above.area) / (knots[i + 1] - knots[i])
        panels = panels.joined(Panels(knots[[i]], knots[[i + 1]], np.full((1, len(_NODES)), level)))
        error += below.error + above.error
    total = float(panels.area() + (low.area + high.area))
    error += low.error + high.error + bounds[~used].sum()
    return Integral(panels.in_order(), (low, high), log_unit, total, size, error)


def _weighted(function: ArrayFunction, x: Array, weights: Array) -> Array:
    values = np.zeros_like(x)
    used = weights != 0
    values[used] = function(x[used]) * weights[used]
    finite = np.isfinite(values)
    if not finite.all():
        where = x[~finite][0]
        raise AccuracyError(f"the integrand is infinite, undefined or overflows at {where:g}")
    return values


def _refine(
    integrand: ArrayFunction, panels: Panels, tail_size: float, tolerance: float, max_panels: int
) -> tuple[Panels, float, float]:
    """Split panels until they fit. Return them, the integral's size, and their error."""
    history = [math.inf] * _ROUNDS_OF_PATIENCE
    rounds = 0
    while True:
        errors = panels.errors()
        error = float(errors.sum())
        size = float(panels.widths @ np.abs(panels.values) @ _WEIGHTS + tail_size)
        middle = panels.left + panels.widths / 2
        can_split = (panels.left < middle) & (middle < panels.right)
        chosen = can_split & (errors > tolerance * np.divide(size, len(errors)))
        # Rounding noise in the integrand does not shrink when panels do.
        only_noise = history[-_ROUNDS_OF_PATIENCE] / 2 < error < ACCEPTABLE_ERROR * size / 2
        exhausted = not chosen.any() or len(errors) > max_panels or rounds >= _MAX_ROUNDS
        if error <= tolerance * size or only_noise or exhausted:
            return panels, size, error
        panels = panels.split(integrand, chosen, 2 if rounds < _ROUNDS_OF_HALVING else 4)
        history.append(error)
        rounds += 1
