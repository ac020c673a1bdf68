"""A coordinate's marginal density beyond the draws, by Laplace's method in the other coordinates.

In a funnel the density says little about the mass, since the cross-section changes as fast.
"""

import math
from typing import Literal

import numpy as np

from lib._engine.sampling.climbing import Place
from lib._engine.sampling.plateaus import RIDGE_DEPTH
from lib._engine.sampling.sections import sections
from lib._engine.sampling.target import Target
from lib._types import Array

# The tail lies beyond this share of the draws.
TAIL_OF_DRAWS = 0.005
# Its mass is estimated from these multiples of the distance from the median to where it begins.
SHARES = np.array([0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3])
# A plateau is sought at these distances from the median, in the logarithm of a scale.
DISTANCES = np.arange(0.0, 25.0, 2.0)
# The log mass is straight where this many falls in a row agree to within the tolerance.
STRAIGHT_FALLS = 3
FALL_TOLERANCE = 0.05
# Along a funnel, the log density itself changes by at least this at each of those steps.
LEAST_CHANGE = 0.5
# In a neck whose log mass is never straight, the last this many falls must each be steeper.
LAST_FALLS = 5

End = Literal["dies away", "levels off", "unknown"]


def mass_in_tail(target: Target, z: Array, j: int, sign: int) -> float:
    """The mass beyond nearly all the draws."""
    median, tail = np.quantile(z[:, j], [0.5, 1 - TAIL_OF_DRAWS if sign > 0 else TAIL_OF_DRAWS])
    places = sections(target, z, j, median + SHARES * (tail - median))
    log_marginals = np.array([place.log_mass() for place in places])
    # A rise out there is more often rounding in the reader's function than real mass.
    log_marginals[SHARES >= 1] = np.minimum.accumulate(log_marginals[SHARES >= 1])
    # A logarithm is nearer to a straight line between these points than the density is.
    fine = np.linspace(0, SHARES[-1], 301)
    marginal = np.exp(np.interp(fine, SHARES, log_marginals - np.max(log_marginals)))
    return float(np.nansum(marginal[fine > 1]) / np.nansum(marginal) / 2)


def far_end(target: Target, z: Array, j: int, sign: int) -> End:
    """What becomes of the mass along a funnel. It levels off if its log is a line with no fall."""
    places = []
    end: End = "dies away"
    for place in sections(target, z, j, np.median(z[:, j]) + sign * DISTANCES):
        if place.log_density == -math.inf or place.is_in_funnel():
            break
        places.append(place)
        falls, rises = _falls_and_rises(places[-1 - STRAIGHT_FALLS :])
        if len(falls) < STRAIGHT_FALLS:
            continue
        is_straight = np.ptp(falls) < FALL_TOLERANCE
        is_deep = place.log_mass() < places[0].log_mass() - RIDGE_DEPTH
        if falls.min() > FALL_TOLERANCE and (is_straight or is_deep):
            return "dies away"
        if is_straight and abs(rises[-1]) > LEAST_CHANGE:
            end = "levels off"
        elif end == "levels off" and falls[-1] < -FALL_TOLERANCE:
            break  # Rounding in the reader's function has set in, and the rest would show nothing.

    # If a neck curves, Laplace's method is erratic in it, and the chains do not enter it either.
    falls, rises = _falls_and_rises(places[-1 - LAST_FALLS :])
    is_neck = len(rises) == LAST_FALLS and rises.min() > LEAST_CHANGE
    if end == "dies away" and is_neck and np.diff(falls, prepend=0).min() < -FALL_TOLERANCE:
        return "unknown"
    return end


def _falls_and_rises(places: list[Place]) -> tuple[Array, Array]:
    """From each cross-section to the next: the fall in log mass, and the rise in log density."""
    falls = -np.diff([place.log_mass() for place in places])
    return falls, np.diff([place.log_density for place in places])
