"""Cross-sections of a density: one coordinate is held fixed, and the others are free."""

import math
from collections.abc import Iterator

import numpy as np

from lib._engine.sampling.climbing import Place, climb_far, with_shape
from lib._engine.sampling.clusters import cloud_root
from lib._engine.sampling.target import Target
from lib._types import Array

# A cross-section is nearly normal if, at half of these trial points, its log density is this close.
TRIAL_POINTS = 100
GREATEST_ERROR = 0.6


def section_peak(target: Target, j: int, value: float, guess: Place) -> Place:
    """The peak in the other coordinates, with coordinate j held at a value."""

    def section(others: Array) -> Array:
        return target(np.insert(others, j, value, axis=1))

    start = guess._replace(log_density=float(section(guess.point[None])[0]))
    if start.log_density == -math.inf:
        return start
    peak = with_shape(section, climb_far(section, start))
    return climb_far(section, peak)._replace(root=peak.root)


def sections(target: Target, z: Array, j: int, values: Array) -> Iterator[Place]:
    """The peak in the other coordinates at each value of coordinate j, from among the draws out."""
    others = np.delete(z, j, axis=1)
    place = Place(others[np.abs(z[:, j] - values[0]).argmin()], -math.inf, cloud_root(others))
    for value in values:
        place = section_peak(target, j, value, place)
        yield place


def median_section(target: Target, z: Array, j: int) -> Place:
    return next(sections(target, z, j, np.array([np.median(z[:, j])])))


def is_nearly_normal(target: Target, z: Array, j: int) -> bool:
    """Whether Laplace's method suits the cross-section at the median of coordinate j."""
    peak = median_section(target, z, j)
    standard = np.random.default_rng(0).standard_normal((TRIAL_POINTS, target.size - 1))
    trials = np.insert(peak.point + standard @ peak.root.T, j, np.median(z[:, j]), axis=1)
    errors = target(trials) - peak.log_density + (standard**2).sum(axis=1) / 2
    return bool(np.median(np.abs(errors)) < GREATEST_ERROR)
