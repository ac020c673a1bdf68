"""A string of components along a curved ridge or a funnel, out to where its mass ends.

A mixture fitted to draws cannot cover what the draws never reached. But with its scale held fixed,
a hierarchy is nearly normal in its other parameters, so Laplace's method can map it piece by piece.
"""

import itertools
import math

import numpy as np

from lib._engine.sampling.clusters import cloud_root
from lib._engine.sampling.mixture import Component, shared
from lib._engine.sampling.sections import is_nearly_normal, median_section, section_peak
from lib._engine.sampling.summit import triangular
from lib._engine.sampling.target import Target
from lib._types import Array

# Strings follow at most this many coordinates, out of this many on which the shape depends most.
STRINGS = 2
CANDIDATES = 4
# The components are this many of the coordinate's standard deviations apart, and this share of
# that gap wide.
GAP = 0.5
WIDTH = 0.7
# A string ends where the log of the marginal density has fallen this far, or after this many.
DEPTH = 8.0
MAX_EACH_WAY = 32
# Weights go by mass to this power, which favours the tails.
FLATTENING = 0.7


def ridge_coordinates(target: Target, z: Array) -> list[int]:
    """Those on which the shape of the rest depends most, and if possible leave it nearly normal."""
    ranked = sorted(range(target.size), key=lambda j: -_change_of_shape(z, j))
    suitable = (j for j in ranked[:CANDIDATES] if is_nearly_normal(target, z, j))
    return list(itertools.islice(suitable, STRINGS)) or ranked[:STRINGS]


def along_ridges(target: Target, z: Array, ridges: list[int]) -> list[Component]:
    """A string along each of these coordinates."""
    return [component for j in ridges for component in shared(_string(target, z, j), 1)]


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
    peaks = {0: median_section(target, z, j)}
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
