"""Tests for a funnel. Chains can agree with one another while none of them enters its neck."""

import math
from collections.abc import Iterator

import numpy as np

from lib._engine.sampling import Mask
from lib._engine.sampling.climbing import Place, climb
from lib._engine.sampling.clusters import cloud_root
from lib._engine.sampling.plateaus import not_dying_away
from lib._engine.sampling.ridges import section_peak
from lib._engine.sampling.target import Points, Target
from lib._types import Array
from lib.errors import AccuracyError

# There may be a funnel if a climb from the highest draw gains this, and 1 more for each parameter.
RISE = 10.0
# The run is refused if, beyond this share of its draws, there seems to be the second share of mass.
TAIL_OF_DRAWS = 0.005
MOST_MASS_IN_TAIL = 0.012
# The marginal density is estimated at these multiples of the distance from the median to the tail.
SHARES = np.array([0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3])
MAX_SIZE_TO_WEIGH = 25
# A neck is followed to these distances from the draws, in the logarithm of its scale. Its mass is
# dying away once a step lowers the log mass by this much, and by this share of the step before.
NECK_DISTANCES = np.arange(0.0, 25.0, 2.0)
LEAST_FALL = 0.05
STEADY_SHARE = 0.5


def check_no_funnel(target: Target, points: Points) -> None:
    best = points.log_u.argmax()
    start = Place(points.theta[best], float(points.log_u[best]), cloud_root(points.theta))
    too_high = start.log_density + RISE + target.size
    top = climb(target, start, 100 + 10 * target.size, lambda place: place.log_density > too_high)
    if not top.log_density > too_high:
        return
    j, sign = _way_to(top.point, points.theta)
    can_weigh = 1 < target.size <= MAX_SIZE_TO_WEIGH
    if can_weigh and _mass_in_tail(target, points.theta, j, sign > 0) < MOST_MASS_IN_TAIL:
        return
    where = f"{target.names[j]} = {target.coordinates.theta(top.point)[j]:.3g}"
    raise AccuracyError(
        f"the density soars towards {where}, in a funnel too narrow for the chains to enter. "
        "Write a hierarchy non-centred, with theta = mu + tau * eta and standard normal eta; "
        "or give a scale a prior that keeps it away from 0"
    )


def check_neck_is_proper(target: Target, points: Points, suspects: Mask) -> None:
    """Refuse a neck that narrows only as fast as the density rises, since its mass is infinite."""
    too_high = float(np.median(points.log_u)) + RISE + target.size
    j, sign = _way_to(target.highest, points.theta)
    can_weigh = 1 < target.size <= MAX_SIZE_TO_WEIGH
    if not (can_weigh and suspects[j] and target.greatest_log_u > too_high):
        return
    values = np.median(points.theta[:, j]) + sign * NECK_DISTANCES
    log_masses = []
    is_in_neck = False
    for place in _sections(target, points.theta, j, values):
        if place.log_density == -math.inf:
            return
        if place.is_in_funnel():
            break
        log_masses.append(place.log_mass())
        falls = -np.diff(log_masses[-3:])
        is_in_neck = place.log_density > too_high and len(falls) == 2
        # On the way down to a plateau the falls shrink quickly. Past its end, or with none, not so.
        if is_in_neck and falls[1] > max(LEAST_FALL, STEADY_SHARE * falls[0]):
            return
    if is_in_neck:
        raise AccuracyError(
            f"{not_dying_away(target, j, sign)}, in the neck of a funnel. A prior that is flat in "
            "the logarithm of a scale can do that. Give the scale a half-Cauchy prior, or an "
            "inverse gamma if it has one already"
        )


def _way_to(point: Array, z: Array) -> tuple[int, int]:
    """The coordinate in which a point is furthest from the draws, and the sign of the gap."""
    moves = (point - z.mean(axis=0)) / z.std(axis=0)
    j = int(np.abs(moves).argmax())
    return j, 1 if moves[j] > 0 else -1


def _sections(target: Target, z: Array, j: int, values: Array) -> Iterator[Place]:
    """The peak in the other coordinates at each value of coordinate j, from among the draws out."""
    others = np.delete(z, j, axis=1)
    place = Place(others[np.abs(z[:, j] - values[0]).argmin()], -math.inf, cloud_root(others))
    for value in values:
        place = section_peak(target, j, value, place)
        yield place


def _mass_in_tail(target: Target, z: Array, j: int, is_upper: bool) -> float:
    """The mass beyond nearly all the draws, by Laplace's method in the other coordinates."""
    median, tail = np.quantile(z[:, j], [0.5, 1 - TAIL_OF_DRAWS if is_upper else TAIL_OF_DRAWS])
    sections = _sections(target, z, j, median + SHARES * (tail - median))
    log_marginals = [place.log_mass() for place in sections]
    # A logarithm is nearer to a straight line between these points than the density is.
    fine = np.linspace(0, SHARES[-1], 301)
    marginal = np.exp(np.interp(fine, SHARES, log_marginals - np.max(log_marginals)))
    return float(np.nansum(marginal[fine > 1]) / np.nansum(marginal) / 2)
