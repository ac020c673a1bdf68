"""The machinery under every distribution: from a density and a cdf to quantiles and averages.

A family supplies its support, `_logpdf` and `_tail`. The rest has a general method here, which
the family replaces where it knows better. Only the engine and the families use these members.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from lib._engine import averages, mesh, regions, shortest
from lib._engine.averages import ROUGH, SMOOTH, THOROUGH, Effort
from lib._engine.elementwise import elementwise
from lib._engine.factors import LogProduct
from lib._engine.kernels import DiscreteKernel, Kernel
from lib._engine.mesh import Outline
from lib._engine.search import first_true, jumps
from lib._types import Array, ArrayFunction, Floats, Function, Mask
from lib.errors import AccuracyError
from lib.interval import Interval

Kind = Literal["continuous", "discrete", "mixed"]

MAX_OUTCOMES = 5_000_000
# While a count has more outcomes than this, these tails are left out in turn.
_MANY_OUTCOMES = 20_000
_OMITTED_TAILS = (1e-290, 1e-22)
# A guess at a quantile stands if its tail is right to this relative error.
_QUANTILE_ERROR = 1e-9
# Sums of masses that should tie with a tail may miss it by this share.
_TIE = 1e-12
_SMALLEST_QUANTILE = 1e-320


class Measure(ABC):
    # Whether `_logpdf`, `_tail` and `_guess_cut` also work with arrays for parameters.
    _broadcasts: ClassVar[bool] = False

    @property
    @abstractmethod
    def support(self) -> Interval: ...

    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    @abstractmethod
    def mean(self) -> float: ...

    @abstractmethod
    def std(self) -> float: ...

    @abstractmethod
    def _logpdf(self, x: Array) -> Array:
        """The log density or log mass, for x within the support."""

    @abstractmethod
    def _tail(self, x: Floats, upper: bool) -> Floats:
        """P(X > x) if `upper`, otherwise P(X <= x), for x within the support."""

    # The density and the tails, anywhere.

    @np.errstate(all="ignore")
    def _any_logpdf(self, x: Array) -> Array:
        lower, upper = self.support
        inside = (lower <= x) & (x <= upper) & np.isfinite(x)
        if x.ndim == 1 and inside.all():  # The usual case, without the cost of masks.
            return self._logpdf(x)
        logs = np.full(x.shape, -math.inf)
        logs[inside] = self._logpdf(x[inside])
        return logs

    @np.errstate(all="ignore")
    def _any_tail(self, x: Array, upper: bool) -> Floats:
        low, high = self.support
        if x.ndim == 0 and low < x[()] < high:  # One number, without the cost of masks.
            return min(max(float(self._tail(x[()], upper)), 0.0), 1.0)
        inside = (low <= x) & (x < high) & np.isfinite(x)
        tails = np.array((x < high) if upper else (x >= high), dtype=float)
        tails[inside] = self._tail(x[inside], upper)
        return np.clip(tails, 0, 1, out=tails)

    def rough_tail(self, x: Array, upper: bool) -> Floats:
        """A tail to an absolute error of about 1e-11, where that is quicker to find."""
        return self._any_tail(x, upper)

    def _log_kernel(self, x: float) -> float:
        """The log density up to a constant, where that is quicker to find."""
        return float(self._any_logpdf(np.asarray(x, dtype=float)))

    # Quantiles. A cut is a point with a given probability below it or, if `upper`, above it.

    def _quantile(self, q: float) -> float:
        return self._cut(q, upper=False) if q <= 0.5 else self._cut(1 - q, upper=True)

    def _cut(self, tail: float, upper: bool) -> float:
        """The least x that has at most `tail` above it if `upper`, else at least `tail` below."""
        low, high = self.support
        if tail == 0:
            return high if upper else low
        guess = float(self._guess_cut(tail, upper))
        if (
            low < guess < high
            and abs(float(self._tail(guess, upper)) - tail) <= _QUANTILE_ERROR * tail
        ):
            return guess
        return float(self._search_cuts(np.array([tail]), upper)[0])

    def _guess_cut(self, tail: float, upper: bool) -> Floats:
        """A quick candidate for `_cut`, which may be wrong."""
        return math.nan

    def _search_cuts(self, tails: Array, upper: bool) -> Array:
        slack = 0 if self.kind == "continuous" else _TIE

        def reached(x: Array) -> Mask:
            excess = self._excess(x, tails, upper)
            return (-excess if upper else excess) >= -slack * tails

        low, high = (np.full(tails.shape, end) for end in self._search_range(tails))
        cuts = first_true(reached, low, high)
        return np.where(np.abs(cuts) < _SMALLEST_QUANTILE, 0.0, cuts)

    def _excess(self, x: Array, tails: Array, upper: bool) -> Array:
        """By how much the tail at x exceeds the one sought."""
        return self._any_tail(x, upper) - tails

    def _search_range(self, tails: Array) -> Interval:
        return self.support

    def _all_but(self, tail: float) -> tuple[float, float]:
        """A range that leaves out at most `tail` on each side."""
        return self._cut(tail, upper=False), self._cut(tail, upper=True)

    def _sample(self, size: int, generator: np.random.Generator) -> ArrayLike:
        return self._search_cuts(generator.uniform(size=size), upper=False)

    def _shortest(self, level: float, one_peak: bool) -> Interval:
        if self.kind != "discrete":
            return shortest.shortest(self._cut, self._log_kernel, level, one_peak)
        outcomes = self.outcomes()
        return shortest.shortest_run(outcomes, np.exp(self._any_logpdf(outcomes)), level)

    # Averages.

    @np.errstate(all="ignore")
    def average(
        self, function: ArrayFunction, breaks: Sequence[float] = (), effort: Effort = SMOOTH
    ) -> float:
        """As `expect`, for a function that takes an array."""
        if self.kind == "discrete":
            return averages.summed(self._logpdf, self.outcomes(), self.support, function)
        return averages.integrated(self.outline, function, breaks, effort)

    def _expect(
        self, function: Function, breaks: Sequence[float], effort: Effort = THOROUGH
    ) -> float:
        discrete = self.kind == "discrete"

        def value(x: float) -> float:
            try:  # A count reaches the function as an int, fit to index a list.
                return float(function(int(x) if discrete and x.is_integer() else x))
            except ArithmeticError:
                return math.inf

        return self.average(elementwise(value), list(breaks), effort)

    # Where the probability lies.

    def outcomes(self) -> Array:
        """The point masses that a sum must visit: all of them, if they are few."""
        if self.kind == "continuous":
            return np.empty(0)
        first, last = self.support
        low, high = self.support
        for tail in _OMITTED_TAILS:
            if high - low > _MANY_OUTCOMES:
                low, high = self._all_but(tail)
        if high - low > MAX_OUTCOMES:
            raise AccuracyError(f"this sum is past the limit of {MAX_OUTCOMES:,} outcomes")
        before = [first] if first < low else []
        after = [last] if high < last < math.inf else []
        return np.concatenate([before, np.arange(low, high + 1), after])

    def peaks(self) -> Array:
        """Where probability gathers, highest first: the local modes, or the heaviest masses."""
        if self.kind == "continuous":
            return regions.peaks(self.outline)
        outcomes = self.outcomes()
        order = np.argsort(-self._any_logpdf(outcomes), kind="stable")
        return outcomes[order[: regions.MAX_MODES]]

    def stretches(self, label: Callable[[float], object], parts: int) -> Array:
        """The upper end of each stretch over which a label stays the same, or each outcome."""
        if self.kind == "discrete":
            return self.outcomes()
        points = mesh.subdivide(self.outline.near, parts)
        return np.append(jumps(label, points), points[-1])

    @cached_property
    def outline(self) -> Outline:
        return Outline(self._logpdf, self.support, self._landmarks)

    @cached_property
    def _landmarks(self) -> Array:
        """Knots that resolve the shape of the density."""
        return self._around_median()

    def _around_median(self) -> Array:
        return mesh.graded(self._quantile(0.5), self._quantile(0.75) - self._quantile(0.25))

    @property
    def kernel(self) -> Kernel | DiscreteKernel:
        """The density or the masses, ready to be multiplied by a likelihood."""
        if self.kind != "discrete":
            log = LogProduct(self.outline.log_density, is_quick=self._broadcasts)
            return Kernel(log, self.support, self.outline.landmarks)
        values = self.outcomes()
        beside = np.array([values - 1, values + 1])
        left_out = ~np.isin(beside, values) & np.isfinite(self._any_logpdf(beside))
        at_cut = left_out[0] | left_out[1]
        at_cut[-1] |= values.max() < self.support.upper
        return DiscreteKernel(values, self._any_logpdf(values), at_cut, repr(self))

    # A distribution never changes.

    def _set(self, **checked: object) -> None:
        """Store checked parameters while the distribution is being made."""
        self.__dict__.update(checked)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a distribution cannot be changed: make a new one to set {name}")


def expect(
    distribution: Measure,
    function: Function,
    breaks: Sequence[float] = (),
    *,
    smooth: bool = False,
    costly: bool = False,
) -> float:
    """E[function(X)]. The function may have narrow detail only at the `breaks`.

    One that is `smooth`, or `costly` to call, is called at fewer points.
    """
    effort = SMOOTH if smooth else ROUGH
    return distribution._expect(function, breaks, effort._replace(costly=costly))
