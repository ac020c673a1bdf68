"""An average over the data's marginal density m(x), where that beats averaging over theta last."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

import numpy as np

from lib._engine.elementwise import elementwise
from lib._engine.measure import Measure
from lib._engine.quadrature import integrate
from lib.errors import AccuracyError, LimitError

MAX_COUNTS = 1000
MAX_COUNT_SD = 1000

# A count with no upper end is summed to beyond its mean at this tail of the prior.
_REMOTE_TAIL = 1e-12
_SPARE_COUNTS = 30
# The counts must hold all but this much probability, and the last term only this share of the sum.
_MISSING_MASS = 1e-9
_LAST_TERM = 1e-12
# A heavy tail reaches this many times the distance between the quartiles.
_HEAVY_REACH = 50
# In standard errors: a long reach, the most that a narrow centre spans, and the close knots.
_LONG_REACH = 200
_NARROW_CENTRE = 10
_CLOSE_KNOTS = np.arange(-16, 17)
_TARGET_ERROR = 1e-8

Belief = TypeVar("Belief", bound=Measure)
OfPosterior = Callable[[Belief, float], float]
Updated = Callable[[float], tuple[Belief, float]]


def over_the_data(
    of_posterior: OfPosterior[Belief],
    updated: Updated[Belief],
    prior: Measure,
    given: Callable[[float], Measure],
    *,
    smooth_loss: bool,
    quick_update: bool,
) -> float | None:
    """E[of_posterior(posterior, X)], or None if the other order is as good, or this one fails.

    `updated(x)` is the posterior and log m(x). Unless the loss is smooth, each count puts a corner
    into a risk. Under a heavy tail, a risk calls the rule afresh around many distant thetas.
    """
    if prior.kind != "continuous":
        return None
    with suppress(AccuracyError, LimitError, OverflowError):
        typical = given(prior._quantile(0.5))
        if typical.kind == "discrete" and not smooth_loss and not (typical.outcomes() % 1).any():
            first, last = typical.support
            is_cut = math.isinf(last)
            if is_cut:
                last = 2 * given(prior._cut(_REMOTE_TAIL, upper=True)).mean() + _SPARE_COUNTS
            return _summed(of_posterior, updated, range(int(first), int(last) + 1), is_cut)
        if quick_update and typical.support == (-math.inf, math.inf):
            return _integrated(of_posterior, updated, prior, typical)
    return None


def within_limit(data: Belief, prior: Measure) -> Belief:
    """The distribution of the data, provided that a sum over it can be afforded at every theta."""
    if data.kind == "discrete" and prior.kind != "discrete" and data.std() > MAX_COUNT_SD:
        raise LimitError(f"bayes_risk is limited to counts with an sd of {MAX_COUNT_SD}")
    return data


def _summed(
    of_posterior: OfPosterior[Belief], updated: Updated[Belief], counts: range, is_cut: bool
) -> float | None:
    """The sum stands if the counts hold all the probability and, if cut short, end in nothing."""
    if counts.stop - counts.start > MAX_COUNTS + 1:
        return None
    posteriors, log_ms = zip(*map(updated, counts), strict=True)
    masses = [math.exp(log_m) for log_m in log_ms]
    if math.fsum(masses) < 1 - _MISSING_MASS:
        return None
    terms = [
        mass * of_posterior(posterior, x) if mass else 0
        for x, posterior, mass in zip(counts, posteriors, masses, strict=True)
    ]
    total = math.fsum(terms)
    return None if is_cut and abs(terms[-1]) > _LAST_TERM * abs(total) else total


def _integrated(
    of_posterior: OfPosterior[Belief], updated: Updated[Belief], prior: Measure, typical: Measure
) -> float | None:
    """For a prior that reaches far beyond its centre, where the rule can be called sparingly."""
    thetas = prior.outline.near
    step = typical.std()
    centre_width = prior._quantile(0.75) - prior._quantile(0.25)
    centre_step = max(centre_width / _NARROW_CENTRE, step)
    is_heavy = np.ptp(thetas) >= _HEAVY_REACH * centre_width
    is_long = np.ptp(thetas) >= _LONG_REACH * step and centre_step == step
    if not (is_heavy or is_long):
        return None
    # Knots stand a standard error apart near the median, then double, and cover a wide centre too.
    doublings = math.ceil(math.log2(centre_step / step))
    spacings = step * 2.0 ** np.arange(doublings + 1)
    close = np.outer(_CLOSE_KNOTS, spacings[[0, -1]])
    offsets = np.append(close, np.outer(_CLOSE_KNOTS[[0, -1]], spacings))
    points = np.concatenate([[0], thetas, prior._quantile(0.5) + offsets])
    knots = np.unique(np.round(points / step)) * step

    @cache
    def at(x: float) -> tuple[float, float]:
        posterior, log_m = updated(x)
        return of_posterior(posterior, x) if log_m > -math.inf else 0.0, log_m

    values, log_ms = elementwise(lambda x: at(x)[0]), elementwise(lambda x: at(x)[1])
    found = integrate(values, log_ms, typical.support, knots, _TARGET_ERROR)
    return found.checked_total() * math.exp(found.log_unit)
