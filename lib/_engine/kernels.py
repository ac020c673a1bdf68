"""A kernel is a density up to a constant. It can be multiplied by a likelihood, and normalised."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lib._engine import landmarks, mesh
from lib._engine.factors import Factor, LogProduct, logarithm_of, vectorised
from lib._engine.mesh import Outline
from lib._types import Array, Function, Mask
from lib.interval import Interval

# A likelihood must be defined wherever the prior's log area is this near its greatest.
_BULK = 8

ONE = Factor.with_one_peak(np.zeros_like)


@dataclass(frozen=True, eq=False)
class Kernel:
    """The function exp(log(x) - log_divisor) on a support, with knots that resolve its shape."""

    log: LogProduct
    support: Interval
    landmarks: Array
    # Whether the area is known to be finite.
    proper: bool = True
    log_divisor: float = 0.0
    # The factor that was multiplied in last, which can say why it failed at a point.
    newest: Factor = ONE

    @classmethod
    def of(cls, function: Function, support: Interval) -> Self:
        """A reader's function, searched for its peaks."""

        def at_once(x: float) -> object:
            values = function(x)
            with np.errstate(divide="ignore"):
                return np.log(values, dtype=float)

        return cls._searched(logarithm_of(function), at_once, support, may_underflow=True)

    @classmethod
    def of_log(cls, log_function: Function, support: Interval) -> Self:
        return cls._searched(log_function, log_function, support, may_underflow=False)

    @classmethod
    def improper(cls, function: Function | None, support: Interval) -> Self:
        """A function whose area may be infinite. With none, a constant."""
        log = ONE.log
        knots = mesh.graded(0, 1)
        if function is not None:
            log = Factor.of_any_shape(logarithm_of(function)).log
            knots = landmarks.landmarks_of(log, support, proper=False)
        product = LogProduct(log, may_underflow=True, is_quick=function is None)
        return cls(product, support, knots, proper=False)

    @classmethod
    @np.errstate(all="ignore")
    def _searched(
        cls, log: Function, at_once: Callable[[Any], object], support: Interval, may_underflow: bool
    ) -> Self:
        factor = Factor.of_any_shape(log)
        quick = vectorised(at_once, factor.log)
        knots = landmarks.landmarks_of(quick, support, proper=True)
        return cls(LogProduct(quick, may_underflow=may_underflow), support, knots, newest=factor)

    def within(self, support: Interval) -> Self:
        return replace(self, support=support) * ONE

    @np.errstate(all="ignore")
    def __mul__(self, factor: Factor) -> Self:
        weight = Outline(self.log, self.support, self.landmarks)
        log = factor.log
        points = weight.knots
        if factor.hints is not None:
            # A reader's function is slow, so remember its values. It may fail, or hide a peak.
            hints = factor.hints
            factor = replace(factor, log=LogProduct(factor.log))
            if self.proper:
                areas = mesh.log_areas(self.log(points), points)
                factor.check_defined(points[areas > areas.max() - _BULK])
            log = factor.continued(points)
            points = landmarks.search_points(weight, self.proper, log, hints)
        product = self.log.times(log)
        knots = landmarks.landmarks_of_product(weight, log, product, points)
        return replace(self, log=product, landmarks=knots, newest=factor)


@dataclass(frozen=True, eq=False)
class DiscreteKernel:
    """Point masses up to a constant."""

    values: Array
    log_weights: Array
    # The values next to others that were left out as too improbable, and what they came from.
    at_cut: Mask
    name: str
    # If the values are draws from a distribution, how many independent draws each stands for.
    draws: Array | None = None

    def __mul__(self, factor: Factor) -> Self:
        log_weights = self.log_weights.copy()
        possible = log_weights > -math.inf
        log_weights[possible] += factor.strict_log(self.values[possible])
        finite = log_weights < math.inf
        if not finite.all():
            where = self.values[~finite][0]
            raise ValueError(f"the likelihood is infinite or undefined at {where:g}")
        return replace(self, log_weights=log_weights)
