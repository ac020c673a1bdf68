"""Modes and highest-density sets, for a density of any shape."""

import math
from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq

from lib._engine import mesh
from lib._engine.line_search import golden_section
from lib._engine.mesh import Outline
from lib._engine.scan import Scan, resolve_peaks
from lib._types import Array
from lib.errors import AccuracyError
from lib.interval import Interval

MAX_MODES = 100

# Log densities are cut off here, so that a pole is a peak like any other.
LOG_CEILING = 1e3
# Differences in log density: across a resolved peak, between rivals for the mode, and by rounding.
_RESOLVED = 1e-5
_RIVAL = 1e-4
_ROUNDING = 1e-12
_MAX_RIVALS = 10
# A step in the log density that decides which part of a level stretch is taken.
_TIE_BREAK = 1e-9
# Errors in a set's probability: one that shows a level stretch, and the most that is returned.
_MISSED_LEVEL = 1e-8
_ACCEPTABLE_MISS = 1e-7
# Brent's method stops at these: for the end of an interval, a threshold, and a tie-break.
_END_TOLERANCE = 1e-305
_THRESHOLD_TOLERANCE = 1e-15
_CUT_TOLERANCE = 1e-14
_MAX_STEPS = 2000


@np.errstate(all="ignore")
def _profile(outline: Outline) -> Scan:
    """Points, with their log densities, between which the density only rises or only falls."""

    def log_density(x: Array) -> Array:
        return np.minimum(outline.log_density(x), LOG_CEILING)

    scan = Scan.of(log_density, mesh.subdivide(outline.near, 4))
    scan = resolve_peaks(log_density, scan, _RESOLVED)
    # The peaks of the negative are the troughs.
    maxima = scan.maxima
    between = slice(maxima.min(initial=np.argmax(scan.values)), maxima.max(initial=0) + 1)
    negative = Scan(scan.points[between], -scan.values[between])
    troughs = resolve_peaks(lambda x: -log_density(x), negative, _RESOLVED)
    return scan.with_points(log_density, troughs.points)


@np.errstate(all="ignore")
def peaks(outline: Outline) -> Array:
    """The mode, and then roughly the highest local modes."""
    scan = _profile(outline)
    points, values = scan.points, scan.values
    maxima = np.union1d(scan.maxima, np.argmax(values))
    maxima = maxima[np.argsort(-values[maxima], kind="stable")[:MAX_MODES]]

    def depth(x: float) -> float:
        return 1 + float(values.max()) - outline.log_at(x)

    rivals = maxima[values[maxima] > values.max() - _RIVAL][:_MAX_RIVALS]
    brackets = points[np.clip(rivals[:, None] + [-1, 0, 1], 0, len(points) - 1)].tolist()
    mode = min((golden_section(depth, *bracket) for bracket in brackets), key=depth)
    # Within rounding of the top, an end of the support or a corner at zero is the exact answer.
    lower, upper = outline.support
    top = outline.log_at(mode)
    for end, value in (lower, values[0]), (upper, values[-1]), (0.0, outline.log_at(0.0)):
        if math.isfinite(end) and value >= top - _ROUNDING:
            return np.append(end, points[maxima])
    return np.append(mode, points[maxima])


@np.errstate(all="ignore")
def highest_density_set(
    outline: Outline, between: Callable[[float, float], float], level: float
) -> list[Interval]:
    """Lower a threshold until the region where the log density exceeds it has enough mass."""
    scan = _profile(outline)

    def surplus(threshold: float, cut: float = -math.inf) -> float:
        region = _region_above(outline, scan, threshold, cut)
        return sum(between(*interval) for interval in region) - level

    lowest = scan.values[np.isfinite(scan.values)].min() - 1
    highest = scan.values.max()
    if surplus(highest) < 0 < surplus(lowest):
        threshold = brentq(surplus, lowest, highest, xtol=_THRESHOLD_TOLERANCE, maxiter=_MAX_STEPS)
        cut = -math.inf
        missed = abs(surplus(threshold)) > _MISSED_LEVEL
        if missed and surplus(threshold + _TIE_BREAK, math.inf) > 0:
            # The density is level at the threshold, so take only as much of that part as is needed.
            threshold += _TIE_BREAK
            first, last = np.nextafter(scan.points[[0, -1]], [-math.inf, math.inf])
            cut = brentq(lambda x: surplus(threshold, x), first, last, xtol=_CUT_TOLERANCE)
        if abs(surplus(threshold, cut)) < _ACCEPTABLE_MISS:
            return _region_above(outline, scan, threshold, cut)
    raise AccuracyError("the mass lies too close to an end of the support to mark out this set")


def _region_above(outline: Outline, scan: Scan, threshold: float, cut: float) -> list[Interval]:
    """Where the log density is level at the threshold, only what lies left of the cut is taken."""

    def excess(x: float) -> float:
        difference = min(max(-LOG_CEILING, outline.log_at(x) - threshold), LOG_CEILING)
        return difference + math.copysign(_TIE_BREAK, cut - x)

    scan = scan.with_points(outline.log_density, np.nextafter([cut], math.inf))
    points, logs = scan.points, scan.values
    inside = logs - threshold + np.copysign(_TIE_BREAK, cut - points) > 0
    ends = [
        brentq(excess, points[i], points[i + 1], xtol=_END_TOLERANCE, maxiter=_MAX_STEPS)
        for i in np.flatnonzero(inside[:-1] != inside[1:])
    ]
    lower, upper = np.where(np.isinf(outline.support), points[[0, -1]], outline.support).tolist()
    if inside[0]:
        ends.insert(0, lower)
    if inside[-1]:
        ends.append(upper)
    return [Interval(*pair) for pair in zip(ends[::2], ends[1::2], strict=True)]
