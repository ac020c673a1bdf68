"""A rough climb to a peak, and its rough shape. Corners, jumps and walls do no harm."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lib._engine.sampling.summit import differences, triangular
from lib._types import Array, ArrayFunction

# Slopes are taken over this share of the current guess at a standard deviation.
SLOPE_STEP = 1e-3
# A climb ends after two steps that each gain less than this in log density.
LEAST_GAIN = 0.01
# A line search begins with at most this many standard deviations, and makes this many trials.
LONGEST_FIRST_STEP = 10
MAX_TRIALS = 40
# The step to the top of a parabola gains half of what its slope promises.
MORE_THAN_A_PARABOLA = 0.6
# BFGS learns nothing from a step whose change of slope is this near to a right angle with it.
LEAST_COSINE = 1e-8
# A peak is climbed, and its shape measured, at most this many times.
MAX_PASSES = 3
# A climb is going down a funnel if it gains more than 1 a dimension in log density, and less than
# this share of that in log mass.
MASS_GAIN_IN_A_FUNNEL = 0.25
# A width is a distance over which the log density falls by between these amounts.
LEAST_FALL = 0.2
GREATEST_FALL = 1.5
MAX_RESCALINGS = 120
# A measured curvature that is this far from round is measured again, along its own axes.
ROUND_ENOUGH = 30.0
# A width that is less than this share of a coordinate is lost in rounding.
RESOLUTION = 1e-12


class Place(NamedTuple):
    """A point, the log density there, and a square root of the covariance that would suit it."""

    point: Array
    log_density: float
    root: Array
    leads_into_funnel: bool = False

    def is_in_funnel(self) -> bool:
        """Whether a climb from here goes down a neck, or this is one too narrow for floats."""
        return self.leads_into_funnel or not is_resolved(self.point, self.axis_widths())

    def log_mass(self) -> float:
        """Laplace's approximation to the log of the integral near a peak."""
        log_volume = np.linalg.slogdet(self.root)[1] + len(self.point) * math.log(2 * math.pi) / 2
        return float(self.log_density + log_volume)

    def axis_widths(self) -> Array:
        """The standard deviation of each coordinate, with the others held fixed."""
        return np.asarray(1 / np.linalg.norm(np.linalg.inv(self.root), axis=0))


def is_resolved(point: Array, widths: Array) -> bool:
    return bool((RESOLUTION * np.abs(point) < widths).all())


def climb(
    log_density: ArrayFunction,
    start: Place,
    steps: int,
    has_arrived: Callable[[Place], bool] = lambda _: False,
) -> Place:
    """BFGS in product form, so that slopes are always taken along well scaled directions."""
    here = start
    slope = _slope(log_density, here)
    stalls = 0
    for _ in range(steps):
        if has_arrived(here) or not slope.any():
            break
        there, step = _line_search(log_density, here, slope)
        stalls = stalls + 1 if there.log_density - here.log_density < LEAST_GAIN else 0
        if stalls == 2 or there is here:
            return there
        new_slope = _slope(log_density, there)
        factor = _bfgs_factor(step, slope - new_slope)
        here = there._replace(root=there.root @ factor)
        slope = factor.T @ new_slope
    return here


def climb_far(
    log_density: ArrayFunction, start: Place, has_arrived: Callable[[Place], bool] = lambda _: False
) -> Place:
    """A climb in every coordinate, with steps enough to reach most peaks."""
    top = climb(log_density, start, 50 + 3 * len(start.point), has_arrived)
    return top._replace(root=triangular(top.root))


def _slope(log_density: ArrayFunction, here: Place) -> Array:
    rises = log_density(here.point + SLOPE_STEP * here.root.T) - here.log_density
    return np.where(np.isfinite(rises), rises / SLOPE_STEP, 0.0)


def _line_search(log_density: ArrayFunction, here: Place, slope: Array) -> tuple[Place, Array]:
    """A higher place along the slope, if there is one, and the step to it."""

    def after(step: Array) -> Place:
        point = here.point + here.root @ step
        return Place(point, float(log_density(point[None])[0]), here.root)

    step = slope / max(1, np.abs(slope).max() / LONGEST_FIRST_STEP)
    for cuts in range(MAX_TRIALS):
        there = after(step)
        if there.log_density > here.log_density:
            # A step that gains more than a parabola would have is worth lengthening.
            gain = there.log_density - here.log_density
            is_short = cuts == 0 and gain > MORE_THAN_A_PARABOLA * slope @ step
            for _ in range(MAX_TRIALS if is_short else 0):
                further = after(2 * step)
                if not further.log_density > there.log_density + LEAST_GAIN:
                    break
                there = further
                step = 2 * step
            return there, step
        step = step / 3
        if slope @ step < LEAST_GAIN / 10:
            break
    return here, step


def _bfgs_factor(step: Array, change: Array) -> Array:
    """F such that F F' is the BFGS update of the identity, as an inverse Hessian."""
    identity = np.eye(len(step))
    curvature = step @ change
    if not LEAST_COSINE * np.linalg.norm(step) * np.linalg.norm(change) < curvature < math.inf:
        return identity
    direction = step / math.sqrt(curvature * (step @ step)) - change / curvature
    return np.asarray(identity + np.outer(step, direction))


def with_widths(log_density: ArrayFunction, here: Place) -> Place:
    """The same place, with each column of its root scaled to about a standard deviation."""
    root = here.root.copy()
    last_factors = np.ones(root.shape[1])
    open_columns = np.arange(root.shape[1])
    for _ in range(MAX_RESCALINGS):
        steps = root[:, open_columns].T
        sides = log_density(here.point + np.concatenate([steps, -steps])).reshape(2, -1)
        # Beside a wall, only the other side tells the width.
        level = np.where(np.isfinite(sides).all(axis=0), sides.mean(axis=0), sides.max(axis=0))
        falls = np.abs(here.log_density - level)
        factors = np.select([falls < LEAST_FALL, falls > GREATEST_FALL], [2.0, 0.5], 1.0)
        # At a jump the search would swing to and fro.
        is_open = (factors != 1) & (factors * last_factors[open_columns] != 1)
        last_factors[open_columns] = factors
        open_columns = open_columns[is_open]
        root[:, open_columns] *= factors[is_open]
        if not open_columns.size:
            break
    return here._replace(root=root)


def with_shape(log_density: ArrayFunction, peak: Place) -> Place:
    """The same peak, with a root from its curvature if it is rounded, or else from its widths."""
    for _ in range(MAX_PASSES):
        peak = with_widths(log_density, peak)
        _, curvature = differences(log_density, peak.point, peak.root / 4)
        if not np.isfinite(curvature).all():
            break
        bends, axes = np.linalg.eigh(16 * curvature)
        if not bends[-1] > 0:
            break
        bends = np.maximum(np.abs(bends), bends[-1] / ROUND_ENOUGH**2)
        rounded = peak._replace(root=triangular(peak.root @ axes / np.sqrt(bends)))
        if bends[-1] < ROUND_ENOUGH * bends[0]:
            return rounded if bends[0] > LEAST_FALL / 10 and bends[-1] < ROUND_ENOUGH else peak
        peak = rounded
    return with_widths(log_density, peak)


def place_at(log_density: ArrayFunction, point: Array) -> Place:
    """A point of which nothing is yet known, with a width along each axis."""
    guess = np.diag(0.1 * np.maximum(np.abs(point), 1))
    return with_widths(log_density, Place(point, float(log_density(point[None])[0]), guess))


def peak_above(log_density: ArrayFunction, start: Place) -> Place:
    """The peak that lies uphill. A second climb mends a first that stalled on a poor shape."""
    peak = with_shape(log_density, climb_far(log_density, start))
    for _ in range(MAX_PASSES):
        higher = climb_far(log_density, peak)
        gain = higher.log_density - peak.log_density
        if gain < GREATEST_FALL:
            break
        higher = with_shape(log_density, higher)
        mass_gain = higher.log_mass() - peak.log_mass()
        if gain > len(peak.point) and mass_gain < MASS_GAIN_IN_A_FUNNEL * gain:
            return peak._replace(leads_into_funnel=True)
        peak = higher
    return peak
