"""Dividing a kernel by its sum or its integral, unless the answer could not be trusted."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import overload

import numpy as np
from scipy.special import logsumexp

from lib._engine import landmarks, mesh
from lib._engine.kernels import DiscreteKernel, Kernel
from lib._engine.mesh import Outline
from lib._engine.quadrature import CANCELLATION, Integral, integrate
from lib._engine.search import first_true, tail_point
from lib._types import Array, Floats
from lib.errors import AccuracyError, DivergenceError
from lib.interval import Interval

MIN_EFFECTIVE_DRAWS = 100

# A function computed without logarithms has lost its digits below this.
_UNDERFLOW = math.log(1e-290)
# The log of a density that is zero in floating point.
_ZERO = -750
# Log areas, below the greatest: of mass that matters, and of mass that a cut may leave out.
_HEAVY = 30
_BESIDE_CUT = 25
# A tail with a larger share is not carried on into where the function is undefined.
_EXTRAPOLATED_SHARE = 1e-7
# The stored panels give too few digits of a smaller tail, which is integrated afresh.
_SMALL_TAIL = 1e-5
_PANELS_IN_A_TAIL = 200
_MOMENT_ERROR = 1e-9
# The log area of each stretch towards an end must fall by this much, unless it is next to nothing.
_LEAST_THINNING = 1e-7
_NO_LOG_AREA = -1e12
# The limit at zero is read at these two points. If it rises between them, it is infinite.
_TOWARDS_ZERO = np.array([1e-90, 1e-30])
_RISE_TO_A_POLE = 1e-6
# Just beyond the mass, as shares of its range.
_JUST_OUTSIDE = np.array([-0.01, 1.01])


class NoMassError(ValueError):
    """The function is zero wherever it was evaluated."""


@dataclass(frozen=True, eq=False)
class Normalised:
    """A kernel whose area is 1, and the integral that gives its probabilities."""

    kernel: Kernel
    integral: Integral
    reach: tuple[float, float]

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.logpdf, self.kernel.support, self.kernel.landmarks, self.reach)

    @np.errstate(all="ignore")
    def logpdf(self, x: Array) -> Array:
        logs = self.kernel.log(x) - self.kernel.log_divisor
        undefined = np.isnan(logs)
        if not undefined.any():
            return logs
        at_end = undefined & np.isin(x, self.kernel.support)
        if at_end.any():  # A function like x log x has a limit at an end, but no value.
            logs[at_end] = self.logpdf(np.clip(x[at_end], *self.outline.knots[[0, -1]]))
        at_zero = np.isnan(logs) & (x == 0)
        if at_zero.any():  # And sin(x) / x has one at zero.
            nearer, near = self.logpdf(_TOWARDS_ZERO)
            logs[at_zero] = math.inf if nearer > near + _RISE_TO_A_POLE else nearer
        return np.where(np.isnan(logs), -math.inf, logs)

    def tail(self, x: Floats, upper: bool) -> Array:
        points = np.atleast_1d(x)
        tails = self.rough_tail(points, upper)
        for i in np.flatnonzero(tails < _SMALL_TAIL):
            tails[i] = self._small_tail(points[i], upper)
        return tails.reshape(np.shape(x))

    def guess_quantile(self, tail: float, upper: bool) -> float:
        # The stored panels are quick, and enough to tell that a tail is far too small.
        tail_at = self.rough_tail if tail > _SMALL_TAIL else self.tail
        knots = self.outline.knots
        return tail_point(lambda x: float(tail_at(np.array([x]), upper)[0]), tail, upper, knots)

    def inverse_cdf(self, shares: Array) -> Array:
        lower, upper = (np.full(len(shares), end) for end in self.kernel.support)
        return first_true(lambda x: self.integral.share_below(x) >= shares, lower, upper)

    @np.errstate(all="ignore")
    def moment(self, centre: float, power: int) -> float | None:
        """E[(X - centre)^power] from the stored panels, or None if they are not enough."""
        panels, tails = self.integral.panels, self.integral.tails
        weighted = panels._replace(values=panels.values * panels.offsets(centre) ** power)
        size = weighted._replace(values=np.abs(weighted.values)).area()
        # What was skipped, or continued as a tail, must add nothing even when so weighted.
        ends, masses = self._skipped
        error = weighted.errors().sum() + masses @ np.abs(ends - centre).max(axis=0) ** power
        for tail, end in zip(tails, self.kernel.support, strict=True):
            error += abs(tail.area) * abs(end - centre) ** power if tail.area else 0
        if not error < _MOMENT_ERROR * size:
            return None
        total = weighted.area()
        return 0.0 if abs(total) < CANCELLATION * size else total / self.integral.total

    @cached_property
    def _skipped(self) -> tuple[Array, Array]:
        """The two ends of each gap between knots that has no panel, and a bound on its area."""
        knots = self.outline.knots
        logs = self.kernel.log(knots) - self.integral.log_unit
        masses = np.exp(np.maximum(logs[:-1], logs[1:])) * np.diff(knots)
        skipped = ~mesh.among(knots[:-1], self.integral.panels.left)
        return np.array([knots[:-1][skipped], knots[1:][skipped]]), masses[skipped]

    def check_defined_around(self) -> None:
        """Just beyond the mass, what is undefined must not pass for zero."""
        low, high = self.outline.near[[0, -1]]
        around = low + (high - low) * _JUST_OUTSIDE
        lower, upper = self.kernel.support
        self.kernel.newest.check_defined(around[(lower < around) & (around < upper)])

    def rough_tail(self, x: Array, upper: bool) -> Array:
        below = self.integral.share_below(x)
        return 1 - below if upper else below

    @np.errstate(all="ignore")
    def _small_tail(self, x: float, upper: bool) -> float:
        knots = self.outline.knots
        knots = np.union1d(knots[knots > x] if upper else knots[knots < x], x)
        beyond_knots = float(self.integral.tails[upper].beyond(np.array(x))) / self.integral.total
        if len(knots) < 2 or self.logpdf(knots).max() < _ZERO:
            return beyond_knots
        ends = Interval(knots[0], knots[-1])
        knots = mesh.subdivide(knots, 2)
        part = integrate(np.ones_like, self.logpdf, ends, knots, max_panels=_PANELS_IN_A_TAIL)
        return beyond_knots + part.total * math.exp(part.log_unit)


@overload
def normalise(kernel: Kernel) -> tuple[Normalised, float]: ...
@overload
def normalise(kernel: DiscreteKernel) -> tuple[DiscreteKernel, float]: ...
def normalise(kernel: Kernel | DiscreteKernel) -> tuple[Normalised | DiscreteKernel, float]:
    """The kernel divided by its total, and the log of that total. `NoMassError` if it is zero."""
    return _by_sum(kernel) if isinstance(kernel, DiscreteKernel) else _by_integral(kernel)


def _by_sum(kernel: DiscreteKernel) -> tuple[DiscreteKernel, float]:
    greatest = kernel.log_weights.max()
    if greatest == -math.inf:
        raise NoMassError("every value has probability zero")
    # A count's far tails were left out, which is safe only if the data do not favour them.
    if (kernel.log_weights[kernel.at_cut] > greatest - _BESIDE_CUT).any():
        raise AccuracyError(f"the data lie too far out in the tail of {kernel.name}")
    shifted = kernel.log_weights - greatest
    log_sum = float(logsumexp(shifted))
    log_weights = shifted - log_sum
    if kernel.draws is not None:
        # Kish's effective sample size, as in importance sampling.
        effective = 1 / np.sum(np.exp(2 * log_weights) / kernel.draws)
        if effective < MIN_EFFECTIVE_DRAWS:
            raise AccuracyError(
                f"too few draws carry weight: given these data, the prior's draws are worth "
                f"{effective:.0f}, and {MIN_EFFECTIVE_DRAWS} are needed. Update the distribution "
                "that they came from with all the data at once, or take many more draws"
            )
    return replace(kernel, log_weights=log_weights), float(greatest + log_sum)


@np.errstate(all="ignore")
def _by_integral(kernel: Kernel) -> tuple[Normalised, float]:
    outline = Outline(kernel.log, kernel.support, kernel.landmarks)
    knots = outline.knots
    logs = kernel.log(knots)
    failed = ~(logs < math.inf)
    areas = mesh.log_areas(logs, knots)
    heavy = areas > areas.max() - _HEAVY
    if kernel.log.may_underflow and (kernel.log.factors[0](knots[heavy]) < _UNDERFLOW).any():
        raise AccuracyError(
            "the density function underflows where the mass lies: "
            "give its logarithm to Density.from_log instead"
        )
    if failed.all():
        kernel.newest.explain(knots[np.argmin(np.abs(np.log(np.abs(knots))))])
    if areas.max() == -math.inf:
        raise NoMassError(f"the density is zero wherever it was tried in {kernel.support:g}")

    first, last = knots[~failed][[0, -1]]
    if failed.any():
        outline = replace(outline, reach=(first, last))
    try:
        integral = _area(outline, kernel.proper)
    except AccuracyError:
        # A search visits values like 1e90. A failure there matters only if there is mass beside it.
        beside_mass = np.roll(heavy, 1) | np.roll(heavy, -1)
        for x in knots[failed & beside_mass & landmarks.is_usual(knots, landmarks.USUAL_SIZE)]:
            kernel.newest.explain(x)
        raise
    # A tail may be carried on past an overflow, but not into where the function is undefined.
    beyond = knots[knots < first][-1:], knots[knots > last][:1]
    for tail, point in zip(integral.tails, beyond, strict=True):
        if tail.area > _EXTRAPOLATED_SHARE * integral.total:
            kernel.newest.check_defined(point)

    log_area = integral.log_unit + math.log(integral.total)
    starts = integral.panels.left
    detailed = mesh.merged(kernel.landmarks, starts[~mesh.among(starts, outline.knots)])
    scaled = replace(kernel, landmarks=detailed, proper=True, log_divisor=log_area)
    return Normalised(scaled, integral, (first, last)), log_area - kernel.log_divisor


def _area(outline: Outline, proper: bool) -> Integral:
    if not proper:
        knots = outline.knots
        _check_thins_out(outline, outline.support.lower, knots[:2])
        _check_thins_out(outline, outline.support.upper, knots[::-1][:2])
        _check_thins_out(outline, 0.0, knots[knots > 0][:2])
    integral = integrate(np.ones_like, outline.log_density, outline.support, outline.knots)
    if integral.checked_total() <= 0:
        raise AccuracyError(mesh.UNRESOLVED)
    return integral


def _check_thins_out(outline: Outline, end: float, outermost: Array) -> None:
    """An area is infinite if it does not thin out towards an end, however low it is."""
    if len(outermost) < 2:
        return
    if math.isfinite(end):
        distances = np.abs(outermost - end)
        reached = distances[0] < 1 / landmarks.USUAL_SIZE
    else:
        distances = np.abs(outermost)
        reached = distances[0] > landmarks.USUAL_SIZE
    last, previous = outline.log_density(outermost) + np.log(distances)
    if reached and last > max(previous - _LEAST_THINNING, _NO_LOG_AREA):
        raise DivergenceError(f"the integral is infinite: it diverges at {end:g}")
