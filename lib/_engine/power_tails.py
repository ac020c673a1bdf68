"""The part of an integral beyond its last knot, found by continuing the integrand as a power."""

import math
from typing import NamedTuple

import numpy as np

from lib._types import Array, ArrayFunction
from lib.errors import DivergenceError

# An area this small is nothing, whatever the whole may be.
NEGLIGIBLE = 1e-240
# The ratio of distances between the four points that are fitted.
_SPACING = 1.5
# Slopes that agree this well are fitted to second order.
_NEARLY_STRAIGHT = 0.05
# An integrand that falls by a smaller power cannot be told from one that diverges.
_LEAST_POWER = 1e-7
# Two fitted powers that differ by more than this are drifting, and not merely rounded.
_DRIFT = 1e-9
_ROUNDING_OF_POWER = 1e-13
_MAX_RELATIVE_ERROR = 10


class Tail(NamedTuple):
    """The integral from a knot outwards: it shrinks by a power of the distance from `anchor`."""

    area: float
    error: float
    knot: float
    anchor: float
    power: float

    def beyond(self, x: Array) -> Array:
        ratio = np.maximum((x - self.anchor) / (self.knot - self.anchor), 0)
        return np.asarray(self.area * np.fmin(ratio**self.power, 1))


def fit_tail(
    function: ArrayFunction, end: float, knots: Array, values: Array, centre: float
) -> Tail:
    """Fit a power to the stretch from knots[0] inwards, twice, and compare the two fits.

    The function has these `values` at the knots.
    """
    knot = knots[0]
    anchor = end if math.isfinite(end) else centre
    direction = 1 if math.isfinite(end) else -1
    if knot == end or len(knots) < 2 or abs(values[0] * (knot - anchor)) < NEGLIGIBLE:
        return Tail(0.0, 0.0, knot, anchor, direction)
    if (
        direction > 0
        and values[0] == values[1]
        and abs(knots[1] - end) > _SPACING * abs(knot - end)
    ):
        return Tail(values[0] * abs(knot - end), 0.0, knot, anchor, direction)  # It is level.
    room = (knots[len(knots) // 2] - end) / (knot - end)
    ratio = min(_SPACING, np.cbrt(room)) if direction > 0 else 1 / _SPACING
    points = anchor + (knot - anchor) * ratio ** np.arange(4)

    # The integral is that of g(u) / u, as u goes from 1 at the knot to 0 at the end.
    g = function(points) * np.abs(points - anchor)
    u = ((points - anchor) / (knot - anchor)) ** direction
    log_steps = np.log(u[1:] / u[:-1])
    slopes = np.log(np.abs(g[1:] / g[:-1])) / log_steps
    # Fit g(u) = u^power exp(bend u), once to the outer three points and once to the inner.
    middles = np.diff(u) / log_steps
    bends = np.zeros(2)
    if np.ptp(slopes) < _NEARLY_STRAIGHT:
        bends = np.diff(slopes) / np.diff(middles)
    powers = slopes[:2] - bends * middles[:2]
    power = powers[0]
    if not power > _LEAST_POWER:
        raise DivergenceError(f"the integral is infinite, or too nearly so: it diverges at {end:g}")

    area, second_area = g[0] * np.exp(-bends) * (1 / powers + bends / (powers + 1))
    disagreement = abs(second_area / area - 1)
    # A power that drifts, as in x^0.05 log(x), goes on doing so over about 1 / power e-folds.
    if abs(power - powers[1]) > _DRIFT and power < 1:
        disagreement /= power
    relative_error = np.fmin(disagreement + bends[0] ** 2, _MAX_RELATIVE_ERROR)
    error = abs(area) * (relative_error + _ROUNDING_OF_POWER / power)
    return Tail(area, error, knot, anchor, direction * power)
