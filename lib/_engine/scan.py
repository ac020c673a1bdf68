"""Looking for every peak of a log function, however narrow.

On the log scale even a very narrow peak has wide flanks, so a coarse scan shows where it is.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lib._engine import mesh
from lib._types import Array, ArrayFunction, Indices
from lib.errors import AccuracyError

MAX_PEAKS = 2000

# A rise in the logarithm that is smaller than this may be rounding.
_ROUNDING = 1e-9
# A peak whose log area is this far below the greatest cannot matter.
_HOPELESS = 100
_MAX_ROUNDS = 60
_FEWEST_FLOATS = 64
# A twin may be hiding in any of three gaps on each side of a peak.
_NEIGHBOURS = np.arange(-3, 4)
_NEAREST = slice(2, 5)


@dataclass(frozen=True, eq=False)
class Scan:
    """Sorted points and the function's values, with minus infinity where it has none."""

    points: Array
    values: Array

    @classmethod
    def of(cls, function: ArrayFunction, points: Array) -> Self:
        values = function(points)
        return cls(points, np.where(values < math.inf, values, -math.inf))

    def with_points(self, function: ArrayFunction, extra: Array) -> "Scan":
        """The same scan with more points, leaving out any that lie beyond its ends."""
        extra = mesh.merged(extra[(self.points[0] < extra) & (extra < self.points[-1])])
        new = Scan.of(function, extra[~mesh.among(extra, self.points)])
        points = np.concatenate([self.points, new.points])
        order = points.argsort(kind="stable")
        return Scan(points[order], np.concatenate([self.values, new.values])[order])

    @cached_property
    def log_areas(self) -> Array:
        return mesh.log_areas(self.values, self.points)

    @cached_property
    def maxima(self) -> Indices:
        """The local maxima that rise above rounding on one side."""
        return _turns(self._steps[:-1], self._steps[1:])

    @property
    def minima(self) -> Indices:
        return _turns(self._steps[1:], self._steps[:-1])

    @cached_property
    def _steps(self) -> Array:
        """The step up to each point, and one beyond the last."""
        steps = np.zeros(len(self.values) + 1)
        np.subtract(self.values[1:], self.values[:-1], out=steps[1:-1])
        return steps


def _turns(rises: Array, falls: Array) -> Indices:
    is_clear = (rises > _ROUNDING) | (falls < -_ROUNDING)
    return ((rises >= 0) & (falls <= 0) & is_clear).nonzero()[0]


def resolve_peaks(
    function: ArrayFunction, scan: Scan, fall: float, log_weight: ArrayFunction = np.zeros_like
) -> Scan:
    """Add points around each peak that matters, once weighted, until it drops by only `fall`."""
    for _ in range(_MAX_ROUNDS):
        points, values, peaks = scan.points, scan.values, scan.maxima
        around = (peaks[:, None] + _NEIGHBOURS).clip(0, len(points) - 1)
        falls = values[peaks, None] - values[around]
        widths = points[around[:, _NEAREST.stop - 1]] - points[around[:, _NEAREST.start]]
        has_room = widths > _FEWEST_FLOATS * np.spacing(abs(points[peaks]))
        steep = has_room & (falls[:, _NEAREST].max(axis=1) > fall)
        if not steep.any():
            break
        # A peak may rise above its best point by about as much as it falls beside it.
        weights = Scan.of(log_weight, points).values
        highest = values[peaks] + weights[around].max(axis=1) + 4 * falls.max(axis=1)
        hopeless = highest + np.log(widths) < (scan.log_areas + weights).max() - _HOPELESS
        chosen = _within_limit(around[steep & ~hopeless])
        gaps = np.unique(np.minimum(chosen[:, :-1], len(points) - 2))
        if not len(gaps):
            break
        left, right = points[gaps, None], points[gaps + 1, None]
        quarters = left + (right - left) * [0.25, 0.5, 0.75]
        scan = scan.with_points(function, quarters.ravel())
    return scan


def peak_knots(scan: Scan, falls: tuple[float, ...]) -> Array:
    """A graded mesh for each peak with any mass, as wide as each fall or the nearest trough."""
    points, values, areas, peaks = scan.points, scan.values, scan.log_areas, scan.maxima
    troughs = points[scan.minima]
    live = points[values > -math.inf]
    knots = [live[:1], live[-1:]]  # The function may fail soon after these.
    for peak in _within_limit(peaks[areas[peaks] > areas.max() - _HOPELESS]):
        for fall in falls:
            lower = np.append(points[values < values[peak] - fall], troughs)
            if len(lower):
                knots.append(mesh.graded(points[peak], np.abs(lower - points[peak]).min()))
    return np.concatenate(knots)


def _within_limit(peaks: Indices) -> Indices:
    if len(peaks) > MAX_PEAKS:
        raise AccuracyError(f"the density has over {MAX_PEAKS:,} peaks: narrow its range")
    return peaks
