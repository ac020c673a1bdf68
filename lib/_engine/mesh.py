"""Where to look: knots that are dense near a peak or an end, and sparse far away.

Knots are multiples of powers of two. Neighbouring problems therefore share them,
and a costly rule is evaluated once for a whole risk curve.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lib._types import Array, ArrayFunction, Mask
from lib.errors import AccuracyError
from lib.interval import Interval

UNRESOLVED = "floating point cannot resolve where the mass lies: change the origin or the units"

# From 1e-90 to 1e90. Beyond these sizes a function is continued as a power.
_POWERS_OF_FOUR = 4.0 ** np.arange(-150, 151)
_SMALLEST_KNOT = _POWERS_OF_FOUR[0]
_AROUND_ZERO = np.append(-_POWERS_OF_FOUR[::-1], _POWERS_OF_FOUR)
# Some mass must lie at a size above this.
_SMALLEST_SCALE = 1e-80
_SMALLEST_STEP = 1e-300
_FLOATS_IN_A_STEP = 512
# A knot comes no closer to an end than this share of the end's size.
_CLOSEST_TO_END = 2.0**-44
# Log areas: of a remote tail, and of one that is remote if it also lies `_FAR` from the mode.
_REMOTE = -40
_REMOTE_IF_FAR = -15
_FAR = 1e6


def graded(centre: float, spread: float) -> Array:
    """A graded mesh: knots about `spread` apart around the centre, then ever further apart."""
    spread = max(spread, _FLOATS_IN_A_STEP * math.ulp(centre), _SMALLEST_STEP)
    step = 2.0 ** round(math.log2(spread))
    near = (round(centre / step) + np.arange(-6, 7)) * step
    doubling = step * 2.0 ** np.arange(3, 6)
    gaps = np.concatenate([doubling, _POWERS_OF_FOUR[doubling[-1] < _POWERS_OF_FOUR]])
    multiples = np.rint(centre / gaps)
    return np.concatenate([near, (multiples - 1) * gaps, (multiples + 1) * gaps])


def merged(*arrays: Array) -> Array:
    """The distinct points, in order. A stable sort is quick on stretches that are in order."""
    points = np.concatenate(arrays)
    points.sort(kind="stable")
    is_first = np.ones(len(points), dtype=bool)
    is_first[1:] = points[1:] > points[:-1]
    return points[is_first]


def among(points: Array, knots: Array) -> Mask:
    """Which of the points are knots. The knots are in order."""
    return np.asarray(knots.take(knots.searchsorted(points), mode="clip") == points)


def subdivide(knots: Array, parts: int) -> Array:
    """Cut every gap between knots into equal parts."""
    offsets = np.diff(knots)[:, None] * np.arange(parts) / parts
    return merged(np.ravel(knots[:-1, None] + offsets), knots[-1:])


def widths(knots: Array) -> Array:
    """The mean of the gaps beside each knot: `np.gradient`, at a fifth of the cost."""
    found = np.zeros(len(knots))
    np.subtract(knots[2:], knots[:-2], out=found[1:-1])
    found /= 2
    found[0] = knots[1] - knots[0]
    found[-1] = knots[-1] - knots[-2]
    return found


def log_areas(logs: Array, knots: Array) -> Array:
    """Roughly, the log of the area around each knot: minus infinity where `logs` is undefined."""
    areas = np.log(widths(knots))
    areas += logs
    areas[~(logs < math.inf)] = -math.inf
    return areas


@dataclass(frozen=True, eq=False)
class Outline:
    """A log density, its ends, and landmarks: knots that resolve its shape."""

    log_density: ArrayFunction
    support: Interval
    landmarks: Array
    # Outside this range the function fails, or is too costly to search.
    reach: tuple[float, float] = (-math.inf, math.inf)

    def log_at(self, x: float) -> float:
        return float(self.log_density(np.array([x]))[0]) if x in self.support else -math.inf

    @cached_property
    def knots(self) -> Array:
        """They close in on zero too, where 1/x and its like have their poles, but leave it out."""
        knots = self._joined(_AROUND_ZERO)
        return knots.compress(np.abs(knots) >= _SMALLEST_KNOT)

    @cached_property
    @np.errstate(all="ignore")
    def near(self) -> Array:
        """The knots short of the remote tails, with zero as an ordinary point."""
        knots = self._joined(np.zeros(1))
        areas = log_areas(self.log_density(knots), knots)
        if not (areas[np.abs(knots) > _SMALLEST_SCALE] > _REMOTE).any():
            raise AccuracyError(UNRESOLVED)
        # A heavy tail is followed only as far as floating point can resolve data near it.
        heaviest = knots[np.argmax(areas)]
        far = (areas < _REMOTE_IF_FAR) & (np.abs(knots) > _FAR * abs(heaviest) + _FAR)
        first, last = np.flatnonzero((areas > _REMOTE) & ~far)[[0, -1]]
        return knots[max(first - 1, 0) : last + 2]

    @np.errstate(all="ignore")
    def _joined(self, extra: Array) -> Array:
        """Knots close in on each finite end, until a float can hardly be told from it."""
        lower, upper = self.support
        offsets = _POWERS_OF_FOUR[(upper - lower) / 2 > _POWERS_OF_FOUR]
        sides = ((lower, 1), (upper, -1))
        beside_ends = [end + side * offsets for end, side in sides if math.isfinite(end)]
        knots = np.concatenate([self.landmarks, extra, *beside_ends])
        clear_of_lower = knots - lower >= max(abs(lower) * _CLOSEST_TO_END, _SMALLEST_KNOT)
        clear_of_upper = upper - knots >= max(abs(upper) * _CLOSEST_TO_END, _SMALLEST_KNOT)
        knots = merged(knots[clear_of_lower & clear_of_upper].clip(*self.reach))
        if len(knots) < 3:
            raise AccuracyError(UNRESOLVED)
        return knots
