"""Tests for a funnel. Chains can agree with one another while none of them enters its neck."""

import numpy as np

from lib._engine.sampling import Mask
from lib._engine.sampling.climbing import Place, climb
from lib._engine.sampling.clusters import cloud_root
from lib._engine.sampling.marginals import far_end, mass_in_tail
from lib._engine.sampling.peaks import MAX_SEARCHED
from lib._engine.sampling.plateaus import not_dying_away
from lib._engine.sampling.sections import is_nearly_normal
from lib._engine.sampling.target import Points, Target
from lib._types import Array
from lib.errors import AccuracyError

# There may be a funnel if the log density rises above the draws' by this, and 1 a parameter.
RISE = 10.0
# A run is refused if a tail of its draws seems to hold this much mass: down a neck that has been
# seen, and along a coordinate that only may be a funnel's, where the estimate is rougher.
MOST_MASS_IN_NECK = 0.012
MOST_MASS_IN_TAIL = 0.03


def check_no_funnel(target: Target, points: Points) -> None:
    """Refuse a neck that lies uphill from the draws, unless it holds little mass."""
    best = points.log_u.argmax()
    start = Place(points.theta[best], float(points.log_u[best]), cloud_root(points.theta))
    too_high = start.log_density + RISE + target.size
    top = climb(target, start, 100 + 10 * target.size, lambda place: place.log_density > too_high)
    if not top.log_density > too_high:
        return
    j, sign = _way_to(top.point, points.theta)
    can_weigh = 1 < target.size <= MAX_SEARCHED
    if can_weigh and mass_in_tail(target, points.theta, j, sign) < MOST_MASS_IN_NECK:
        return
    raise _too_narrow(target, top.point, j)


def check_ends(target: Target, points: Points, ridges: list[int], may_be_improper: Mask) -> None:
    """Refuse mass that is infinite or was missed, at either end of these ridges or of a funnel."""
    if not 1 < target.size <= MAX_SEARCHED:
        return
    z = points.theta
    scales = set(ridges)
    if target.greatest_log_u > np.median(points.log_u) + RISE + target.size:
        scales.add(_way_to(target.highest, z)[0])
    for j in sorted(scales):
        can_weigh = is_nearly_normal(target, z, j)
        for sign in (1, -1):
            end = far_end(target, z, j, sign) if may_be_improper[j] else "dies away"
            if end == "unknown":
                raise _too_narrow(target, target.highest, j)
            if end == "levels off":
                raise AccuracyError(
                    f"{not_dying_away(target, j, sign)}, along a funnel. Give it a prior that "
                    "falls off there. In a hierarchy, a half-Cauchy on the groups' spread does"
                )
            if can_weigh and mass_in_tail(target, z, j, sign) > MOST_MASS_IN_TAIL:
                raise AccuracyError(
                    f"the chains missed the {'upper' if sign > 0 else 'lower'} tail of "
                    f"{target.names[j]}, along a funnel or a curved ridge. Write a hierarchy "
                    "non-centred, or integrate out its groups' parameters; or narrow the priors"
                )


def _too_narrow(target: Target, top: Array, j: int) -> AccuracyError:
    where = f"{target.names[j]} = {target.coordinates.theta(top)[j]:.3g}"
    return AccuracyError(
        f"the density soars towards {where}, in a funnel too narrow for the chains to enter. "
        "Write a hierarchy non-centred, with theta = mu + tau * eta and standard normal eta; "
        "or give a scale a prior that keeps it away from 0"
    )


def _way_to(point: Array, z: Array) -> tuple[int, int]:
    """The coordinate in which a point is furthest from the draws, and the sign of the gap."""
    moves = (point - z.mean(axis=0)) / z.std(axis=0)
    j = int(np.abs(moves).argmax())
    return j, 1 if moves[j] > 0 else -1
