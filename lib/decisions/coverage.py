"""How often an interval rule covers the parameter, in repeated sampling."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import inputs
from lib.models.base import Model, sampling_distribution


def coverage(rule: Callable[[Any], Any], model: Model, theta: ArrayLike) -> Any:
    """P(theta lies in rule(X)). The rule returns a pair (lower, upper), or a list of pairs.

    >>> from lib import NormalModel
    >>> round(coverage(lambda xbar: (xbar - 2, xbar + 2), NormalModel(n=16, sigma=4), 100), 4)
    0.9545
    """
    intervals = inputs.checked_rule(rule, model, inputs.pairs)

    @lru_cache(maxsize=4)  # A count has the same outcomes at every theta.
    def table(xs: bytes) -> Any:
        values = [int(x) if x.is_integer() else x for x in np.frombuffer(xs).tolist()]
        rows = [(i, *pair) for i, x in enumerate(values) for pair in intervals(x)]
        return np.reshape(rows, (-1, 3)).T.copy()

    def at(theta: float) -> float:
        # Cut the line into stretches that are covered either throughout or nowhere.
        given = sampling_distribution(model, theta)
        xs = given.stretches(lambda x: [(a <= theta, b < theta) for a, b in intervals(x)])
        (index, lower, upper), covered = table(xs.tobytes()), np.zeros(len(xs) + 2, dtype=bool)
        covered[index[(lower <= theta) & (theta <= upper)].astype(int) + 1] = True
        # The probability of a run of covered stretches is a difference of two cdf values.
        cuts = np.concatenate([[-math.inf], xs[:-1], [math.inf]])[covered[1:] != covered[:-1]]
        return math.fsum(map(given.between, cuts[::2], cuts[1::2]))

    return inputs.at_each(at, theta)
