"""A string of components along a curved ridge or a funnel, out to where its mass ends.

A mixture fitted to draws cannot cover what the draws never reached. But with its scale held fixed,
a hierarchy is nearly normal in its other parameters, so Laplace's method can map it piece by piece.
"""

import math

import numpy as np

from lib._engine.sampling.climbing import Place, climb_far, with_shape
from lib._engine.sampling.clusters import cloud_root
from lib._engine.sampling.mixture import Component, shared
from lib._engine.sampling.summit import triangular
from lib._engine.sampling.target import Points, Target
from lib._types import Array

# Strings follow this many coordinates.
STRINGS = 2
# The components are this many of the coordinate's standard deviations apart, and this share of
# that gap wide.
GAP = 0.5
WIDTH = 0.7
# A string ends where the log of the marginal density has fallen this far, or after this many.
DEPTH = 8.0
MAX_EACH_WAY = 16
# Weights go by mass to this power, which favours the tails.
FLATTENING = 0.7


def section_peak(target: Target, j: int, value: float, guess: Place) -> Place:
    """The peak in the other coordinates, with coordinate j held at a value."""

    def section(others: Array) -> Array:
        return target(np.insert(others, j, value, axis=1))

    start = guess._replace(log_density=float(section(guess.point[None])[0]))
    if start.log_density == -math.inf:
        return start
    peak = with_shape(section, climb_far(section, start))
    return climb_far(section, peak)._replace(root=peak.root)


def along_ridges(target: Target, points: Points) -> list[Component]:
    """Strings along the coordinates on which the shape of the rest depends most."""
    z = points.theta
    changes = [_change_of_shape(z, j) for j in range(target.size)]
    components: list[Component] = []
    for j in np.argsort(changes, kind="stable")[-STRINGS:].tolist():
        components += shared(_string(target, z, j), 1)
    return components


def _change_of_shape(z: Array, j: int) -> float:
    """How much the covariance of the others, given coordinate j, differs between its halves."""
    halves = np.array_split(z[np.argsort(z[:, j], kind="stable")], 2)
    # With j first, the rest of a Cholesky factor is that of the others given j.
    order = [j, *np.delete(np.arange(z.shape[1]), j)]
    low, high = (cloud_root(half[:, order])[1:, 1:] for half in halves)
    ratios = np.linalg.svd(np.linalg.solve(low, high), compute_uv=False)
    return float(np.sum(np.log(ratios) ** 2))


def _string(target: Target, z: Array, j: int) -> list[Component]:
    median = float(np.median(z[:, j]))
    gap = GAP * float(z[:, j].std())
    others = np.delete(z, j, axis=1)
    guess = Place(others[np.abs(z[:, j] - median).argmin()], -math.inf, cloud_root(others))
    peaks = {0: section_peak(target, j, median, guess)}
    for sign in (1, -1):
        for k in range(sign, sign * (MAX_EACH_WAY + 1), sign):
            last = peaks[k - sign]
            trend = last.point - peaks.get(k - 2 * sign, last).point
            peak = section_peak(
                target, j, median + k * gap, last._replace(point=last.point + trend)
            )
            lowest = max(each.log_mass() for each in peaks.values()) - DEPTH
            if not peak.log_mass() > lowest or peak.is_in_funnel():
                break
            peaks[k] = peak

    highest = max(each.log_mass() for each in peaks.values())
    components = []
    for k, peak in peaks.items():
        neighbours = [i for i in (k - 1, k, k + 1) if i in peaks]
        span = max(len(neighbours) - 1, 1)
        trend = (peaks[neighbours[-1]].point - peaks[neighbours[0]].point) / span
        along = WIDTH * np.insert(trend, j, gap)
        root = triangular(np.column_stack([along, np.insert(peak.root, j, 0, axis=0)]))
        weight = math.exp(FLATTENING * (peak.log_mass() - highest))
        components.append(Component(weight, np.insert(peak.point, j, median + k * gap), root))
    return components if math.isfinite(highest) else []
