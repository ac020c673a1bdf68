"""A test that a posterior is proper: follow it outwards, and see whether its mass dies away.

A sampler cannot see a plateau that lies far below the peak, although its area is infinite.
"""

import math
from itertools import pairwise

import numpy as np

from lib._engine.sampling import Mask
from lib._engine.sampling.climbing import Place, climb, is_resolved, with_widths
from lib._engine.sampling.target import Target
from lib.errors import AccuracyError

# A path doubles its distance at each step, and ends this far below the peak in log density:
# along an axis, short of a stand-in for minus infinity such as -1e10; along a ridge, which costs
# more, much sooner.
AXIS_DEPTH = 1e6
RIDGE_DEPTH = 100.0
DOUBLINGS = 36
# A ridge that rises this far leads to a higher peak, or into the neck of a funnel.
GREATEST_RISE = 50.0
CLIMB_STEPS = 12
# The log of the mass in each doubling must fall by at least this much from one to the next.
LEAST_DECAY = 0.02
# Past this many parameters, only the axes are followed.
MAX_SIZE_FOR_RIDGES = 25


def check_proper(target: Target, peak: Place, suspects: Mask) -> list[Place]:
    """Refuse a density that levels off in one of the suspect coordinates.

    Otherwise return any places where a path rose again, since they may hold mass.
    """
    if not is_resolved(peak.point, peak.axis_widths()):
        return []  # The neck of a funnel, which tells nothing about the rest.
    rises = []
    # At the mouth of a funnel, every ridge runs down it.
    has_ridges = 1 < target.size <= MAX_SIZE_FOR_RIDGES and not peak.leads_into_funnel
    ways = (False, True) if has_ridges else (False,)
    for along_ridge in ways:
        for j in np.flatnonzero(suspects).tolist():
            for sign in (1, -1):
                path, is_open = _follow(target, peak, j, sign, along_ridge)
                if is_open and not _dies_away(target, peak, path, j):
                    raise AccuracyError(
                        f"{not_dying_away(target, j, sign)}. Give {target.names[j]} a proper "
                        "prior, or check that the data tell it apart from the other parameters"
                    )
                risen = [b for a, b in pairwise(path) if b.log_density > a.log_density]
                rises += [place._replace(root=peak.root) for place in risen[-1:]]
    return rises


def _follow(
    target: Target, peak: Place, j: int, sign: int, along_ridge: bool
) -> tuple[list[Place], bool]:
    """Places ever further out in coordinate j, and whether the density had yet to end there."""
    row = peak.root[j]
    widths = peak.axis_widths()
    if along_ridge:
        # The others follow their regression on this one, and then climb with it held fixed.
        step = peak.root @ row / np.linalg.norm(row)
        across = peak.root @ np.linalg.qr(row[:, None], mode="complete")[0][:, 1:]
        across[j] = 0
    else:
        step = np.diag(widths)[j]
        across = np.delete(np.diag(widths), j, axis=1)
    step = 2 * sign * step

    path = [peak._replace(root=across)]
    for doubling in range(DOUBLINGS):
        point = path[-1].point + step
        if not is_resolved(point, widths):
            return path, doubling > 1  # If rounding stops the path at once, it has shown nothing.
        place = Place(point, float(target(point[None])[0]), path[-1].root)
        if place.log_density == -math.inf:
            return path, target.is_beyond_floats(point)
        if along_ridge:
            place = climb(target, place, CLIMB_STEPS)
        depth = peak.log_density - place.log_density
        if depth > (RIDGE_DEPTH if along_ridge else AXIS_DEPTH):
            return path, False
        step = (place.point - path[-1].point) * (2 if doubling else 1)
        path.append(place)
        if along_ridge and depth < -GREATEST_RISE:
            return path, False
    return path, True


def _dies_away(target: Target, peak: Place, path: list[Place], j: int) -> bool:
    """Whether the last doublings hold ever less: density, times length, times cross-section."""
    if len(path) < 3:
        return False
    log_masses = []
    for place in path[-2:]:
        length = abs(place.point[j] - peak.point[j])
        section = np.delete(with_widths(target, place).root, j, axis=0) if target.size > 1 else None
        log_section = 0 if section is None else np.linalg.slogdet(section)[1]
        log_masses.append(place.log_density + np.log(length) + log_section)
    return bool(log_masses[1] < log_masses[0] - LEAST_DECAY)


def not_dying_away(target: Target, j: int, sign: int) -> str:
    far = np.where(np.arange(target.size) == j, sign * math.inf, 0)
    limit = f"{target.coordinates.theta(far)[j]:g}".replace("inf", "infinity")
    return (
        "the posterior seems to be improper: its mass does not die away as "
        f"{target.names[j]} goes to {limit}"
    )
