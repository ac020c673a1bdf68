"""The factors of an unnormalised density, such as a prior and its likelihoods, as logarithms."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn, Self

import numpy as np

from lib._engine.elementwise import elementwise
from lib._types import Array, ArrayFunction, Function
from lib.errors import AccuracyError, LimitError

_MAX_HINTS = 100
# A logarithm that changes by less than this has levelled off.
_LEVEL = 1e-10
# A density may round to this far below zero, and two ways to its logarithm differ by as much.
_ROUNDING = 1e-12
_MANY_POINTS = 100
_SPOT_CHECKS = 16
_MAX_REMEMBERED = 50_000


class NotADensityError(ValueError):
    """The function is negative somewhere."""


@dataclass(frozen=True, eq=False)
class Factor:
    """The logarithm of a function that is nowhere negative."""

    # Where the function fails, `log` gives NaN and `strict_log` raises its error.
    log: ArrayFunction
    strict_log: ArrayFunction
    # Points at which it may be large, though it is zero all around. None if it has one peak.
    hints: Array | None

    @classmethod
    def with_one_peak(cls, log: ArrayFunction) -> Self:
        return cls(log, log, None)

    @classmethod
    def of_any_shape(cls, log: Function, data: object = ()) -> Self:
        """A reader's function of one number, which may have a peak at any of the data."""
        overflows: list[str] = []

        def or_nan(x: float) -> float:
            overflows.clear()
            try:
                value = log(x)
            except NotADensityError:
                raise
            except (ArithmeticError, ValueError):
                return math.nan
            # NumPy's exp does not raise, so log(1 + exp(x)) would turn infinite with no word.
            return math.nan if overflows and value == -math.inf else value

        watched = np.errstate(over="call", call=lambda kind, _: overflows.append(kind))
        return cls(watched(elementwise(or_nan)), elementwise(log), _hints(data))

    def check_defined(self, points: Array) -> None:
        """Refuse a function that has no value at one of the points. Overflow is pardoned."""
        for x in points[np.isnan(self.log(points)), None]:
            with suppress(ArithmeticError, LimitError), np.errstate(over="raise"):
                self.strict_log(x)
                raise ValueError(
                    f"the density or likelihood is undefined at {x[0]:g}: look for a missing "
                    "value (NaN) in the data, or restrict the prior to where it is defined"
                )

    def explain(self, x: float) -> NoReturn:
        with suppress(ArithmeticError):
            self.strict_log(np.array([x]))
        raise AccuracyError(
            f"the function overflows or is undefined at {x:g}, where there is still mass: "
            "work with its logarithm throughout, as in Density.from_log, and look for a missing "
            "value (NaN) in any data"
        )

    def continued(self, knots: Array) -> ArrayFunction:
        """`log`, carried on past an overflow if it has levelled off, as 1 / (1 + exp(-x)) does."""
        working = knots[self.log(knots) < math.inf]
        if len(working) < 2:
            return self.log
        lower = working[0] if self._levels_off(working[:2], knots) else -math.inf
        upper = working[-1] if self._levels_off(working[::-1][:2], knots) else math.inf
        return lambda x: self.log(np.clip(x, lower, upper))

    def _levels_off(self, outermost: Array, knots: Array) -> bool:
        """Whether it is level between two points, and nothing but overflow stops it beyond them."""
        last, previous = outermost
        beyond = knots[(knots - last) * (last - previous) > 0]
        if len(beyond) and np.ptp(self.log(outermost)) < _LEVEL:
            with suppress(ValueError):
                self.check_defined(beyond)
                return True
        return False


def _hints(data: object) -> Array:
    """Some of the data, and the middle of their range."""
    try:
        values = np.asarray(data, dtype=float)
        values = np.unique(values[np.isfinite(values)])
        middle = values[[0, -1]].mean()
    except (TypeError, ValueError, IndexError):  # The data need not be numbers.
        return np.empty(0)
    return np.append(values[:: 1 + len(values) // _MAX_HINTS], [values[-1], middle])


def logarithm_of(function: Function) -> Function:
    if not callable(function):
        raise TypeError(f"pass a function of one number, not {function!r}")

    def log_function(x: float) -> float:
        value = function(x)
        if value is None or isinstance(value, complex) or value < -_ROUNDING:
            raise NotADensityError(f"a density cannot be {value}, as this one is at {x:g}")
        if value > 0:
            return math.log(value)
        return math.nan if math.isnan(value) else -math.inf

    return log_function


def vectorised(at_once: Callable[[Any], object], one_by_one: ArrayFunction) -> ArrayFunction:
    """For many points: pass the whole array, if that works and a spot check agrees."""

    def function(x: Array) -> Array:
        if len(x) <= _MANY_POINTS:
            return one_by_one(x)
        try:
            with np.errstate(all="raise", under="ignore"):
                values = np.asarray(at_once(x.copy()))
                spots = slice(None, None, len(x) // _SPOT_CHECKS)
                usable = values.shape == x.shape and (values < math.inf).all()
                if usable and _agree(values[spots], one_by_one(x[spots])):
                    return values.astype(float, casting="safe", copy=False)
        except FloatingPointError:  # Often at only a few points, such as 1e90.
            return np.concatenate([function(half) for half in np.array_split(x, 2)])
        except Exception:  # It was promised one number, so it may object in any way.
            return one_by_one(x)
        return one_by_one(x)

    return function


def _agree(values: Array, expected: Array) -> bool:
    return bool(np.allclose(values, expected, rtol=_ROUNDING, atol=_ROUNDING))


class LogProduct:
    """The sum of some log factors, which remembers its values and hands them on.

    One update after another looks at much the same points, so each needs only its own factor.
    If the first factor `is_quick`, one more is worked out faster than it could be looked up.
    """

    def __init__(
        self,
        *factors: ArrayFunction,
        may_underflow: bool = False,
        is_quick: bool = False,
        known: Array | None = None,
    ) -> None:
        self.factors = factors
        self._is_quick = is_quick and len(factors) <= 2
        # Whether the first factor was computed without logarithms.
        self.may_underflow = may_underflow
        # Three rows: sorted points, how many factors have been summed at each, and those sums.
        self._known = np.array([[math.inf], [0], [0]]) if known is None else known.copy()

    def times(self, factor: ArrayFunction) -> "LogProduct":
        return LogProduct(
            *self.factors,
            factor,
            may_underflow=self.may_underflow,
            is_quick=self._is_quick,
            known=self._known,
        )

    @np.errstate(all="ignore")
    def __call__(self, x: Array) -> Array:
        points = np.ravel(x)
        sums = sum(f(points) for f in self.factors) if self._is_quick else self._recalled(points)
        return np.reshape(sums, np.shape(x))

    def _recalled(self, points: Array) -> Array:
        known = self._known
        index = np.searchsorted(known[0], points)
        is_new = known[0, index] != points
        if is_new.any():
            new = np.unique(points[is_new])
            columns = np.zeros((3, len(new)))
            columns[0] = new
            known = np.concatenate([known, columns], axis=1)
            known = known.take(known[0].argsort(kind="stable"), axis=1)
            index = np.searchsorted(known[0], points)
        done, sums = known[1:, index]
        first_due = int(done.min(initial=len(self.factors)))
        for i in range(first_due, len(self.factors)):
            due = done <= i
            sums[due] += self.factors[i](points[due])
        known[1, index] = len(self.factors)
        known[2, index] = sums
        if known.shape[1] <= _MAX_REMEMBERED:
            self._known = known
        return np.asarray(sums)
