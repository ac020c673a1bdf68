"""Choosing an action: the Bayes estimate minimises posterior expected loss."""

import math

from lib import checks
from lib.decisions.losses import LinearLoss, Loss, absolute_loss, squared_loss
from lib.distributions import Distribution, as_distribution
from lib.distributions.best_action import best_action
from lib.numerics import AccuracyError


def expected_loss(posterior: Distribution, loss: Loss, action: float) -> float:
    """E[loss(theta, action)], with theta drawn from the posterior.

    >>> from lib import Beta
    >>> round(expected_loss(Beta(11, 29), squared_loss, 0.275), 6)
    0.004863
    """
    action = checks.finite("action", action)
    return as_distribution(posterior).expect(lambda theta: loss(theta, action), breaks=[action])


def bayes_estimate(posterior: Distribution, loss: Loss = squared_loss) -> float:
    """The action with the least expected loss.

    Squared, absolute and linear loss have their known answers. Any other is minimised numerically.

    >>> from lib import Beta
    >>> round(bayes_estimate(Beta(11, 29), absolute_loss), 4)
    0.2712
    >>> round(bayes_estimate(Beta(11, 29), lambda p, action: (p - action) ** 2 / p), 4)
    0.2564
    """
    posterior = as_distribution(posterior, "the posterior")
    if not callable(loss):
        raise TypeError(f"a loss must be a function of (theta, action), not {loss!r}")
    if loss not in (squared_loss, absolute_loss) and not isinstance(loss, LinearLoss):
        return best_action(posterior, loss)
    if math.isinf(posterior.var() if loss is squared_loss else posterior.mean()):
        raise AccuracyError("every action has infinite expected loss, so none is best")
    if isinstance(loss, LinearLoss):
        cut = posterior.upper_quantile if loss.under > loss.over else posterior.quantile
        return cut(min(loss.under, loss.over) / (loss.under + loss.over))
    return posterior.mean() if loss is squared_loss else posterior.median()
