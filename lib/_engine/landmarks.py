"""Finding where the mass lies under an unnormalised log density.

`landmarks_of` searches one function for its peaks, and `landmarks_of_product` a weight times a
factor. A function gives NaN wherever it cannot be computed.
"""

import math

import numpy as np

from lib._engine import mesh
from lib._engine.mesh import Outline
from lib._engine.scan import Scan, peak_knots, resolve_peaks
from lib._types import Array, ArrayFunction, Mask
from lib.interval import Interval

# Sizes within these factors of 1 are searched closely: in a density, and in a likelihood.
USUAL_SIZE = 1e9
_USUAL_PARAMETER = 1e6
_EVEN_POINTS = 2**14
_PARTS_OF_A_GAP = 256
# The second search covers all but this share of the mass on each side.
_OUTER_SHARE = 1e-4
# Of the points scanned, one in `_THINNING` is kept as a knot if its log area is this near the top.
_THINNING = 128
_HEAVY = -8
# Falls in the logarithm: that of a peak's width, of a bump on a slope, and of a level top.
_PEAK_FALL = 1.0
_BUMP_FALL = 1e-3
_LEVEL_FALL = 1e-4
# Ever finer searches of a factor: how many points, and by what root the weight is flattened.
_SEARCHES = ((2**10, 4), (2**12, 8), (2**14, 16))
_ENOUGH_SLOPES = 128
_STANDS_OUT = 0.1
_OVERWHELMING_LOG_WEIGHT = 1e4


@np.errstate(all="ignore")
def landmarks_of(function: ArrayFunction, support: Interval, proper: bool) -> Array:
    """Look closely, since a peak that underflows has no flanks. A `proper` area is finite."""
    standard = mesh.graded(0, 1)
    knots = Outline(function, support, standard).knots
    usual = knots[is_usual(knots, USUAL_SIZE)]
    points = [knots if proper else usual, mesh.subdivide(usual, _PARTS_OF_A_GAP)]
    if math.isfinite(support.width):
        points.append(np.linspace(*support, _EVEN_POINTS + 1)[1:-1])
    scan = Scan.of(function, mesh.merged(*points))
    scan = resolve_peaks(function, scan, _PEAK_FALL)
    areas = scan.log_areas - scan.log_areas.max()
    heavy = scan.points[::_THINNING][areas[::_THINNING] > _HEAVY]

    # Look again, as closely, at the range that turned out to hold the mass.
    cumulative = np.cumsum(np.exp(areas))
    shares = np.array([_OUTER_SHARE, 1 - _OUTER_SHARE])
    low, high = np.interp(cumulative[-1] * shares, cumulative, scan.points)
    if high - low < support.width / 4:
        scan = scan.with_points(function, np.linspace(low, high, _EVEN_POINTS))
    scan = resolve_peaks(function, scan, _LEVEL_FALL)
    return np.concatenate([standard, heavy, peak_knots(scan, (_PEAK_FALL, _BUMP_FALL))])


@np.errstate(all="ignore")
def landmarks_of_product(
    weight: Outline, factor: ArrayFunction, product: ArrayFunction, points: Array
) -> Array:
    """The factor is searched first: a peak of its own may be hidden by the slope of the weight."""
    scan = resolve_peaks(factor, Scan.of(factor, points), _PEAK_FALL, weight.log_density)
    scan = resolve_peaks(product, Scan.of(product, scan.points), _PEAK_FALL)
    return np.append(weight.landmarks, peak_knots(scan, (_PEAK_FALL,)))


@np.errstate(all="ignore")
def search_points(weight: Outline, proper: bool, factor: ArrayFunction, hints: Array) -> Array:
    """Where to try a factor that may have several peaks, or be zero except in narrow windows."""
    knots = weight.knots
    scan = Scan.of(factor, knots)
    # Spread the search by the weight's mass or, if that is infinite, over the usual scales.
    if proper:
        areas = Scan.of(weight.log_density, knots).log_areas
    else:
        areas = np.where(is_usual(knots, _USUAL_PARAMETER), _OVERWHELMING_LOG_WEIGHT, 0.0)
    log_shares = np.maximum(areas[:-1], areas[1:]) - areas.max()
    hints = hints[(knots[0] < hints) & (hints < knots[-1])]
    for count, root in _SEARCHES:
        tried = _spread(knots, np.exp(log_shares / root), count)
        scan = scan.with_points(factor, tried)
        # A hint is kept only if it stands out, since a new point costs every earlier factor a call.
        expected = np.interp(hints, scan.points, scan.values)
        scan = scan.with_points(factor, hints[~(factor(hints) <= expected + _STANDS_OUT)])
        # Slopes can be followed to a peak. A level or impossible stretch says nothing.
        steps = np.abs(np.diff(factor(np.setdiff1d(tried, knots))))
        if np.sum((steps > 0) & (steps < math.inf)) > _ENOUGH_SLOPES:
            break
    return scan.points


def is_usual(knots: Array, limit: float) -> Mask:
    """Sizes from 1 / limit to the limit or, failing those, the two nearest."""
    distance = np.abs(np.log(np.abs(knots)))
    return np.asarray(distance <= max(math.log(limit), np.sort(distance)[1]))


def _spread(knots: Array, shares: Array, count: int) -> Array:
    """About `count` points, divided among the gaps between knots in proportion to `shares`."""
    wanted = np.maximum(count * shares / shares.sum(), 1)
    # Powers of two, so that a finer scan or a later one reuses these points.
    parts = 2 ** np.round(np.log2(wanted)).astype(int)
    return np.asarray(np.interp(np.arange(parts.sum()), np.cumsum(np.append(0, parts)), knots))
