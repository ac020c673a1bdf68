"""How long the sampler takes to refuse a posterior that is beyond it, in processor seconds."""

import math
import time
from collections.abc import Callable

import numpy as np
from scipy import stats

from lib import AccuracyError, metropolis, table
from lib._types import Array

LogDensity = Callable[[Array], float]


def centred_hierarchy(size: int, normal: Callable[[Array, Array, float], float]) -> LogDensity:
    """A mean, a standard deviation and the effects of groups that do not really differ."""
    y = np.random.default_rng(size).normal(0, 10, size - 2)

    def log_density(theta: Array) -> float:
        mu, tau, effects = theta[0], theta[1], theta[2:]
        if tau <= 0:
            return -math.inf
        log_prior = -(mu**2) / 50 - math.log1p(tau**2 / 25)
        return float(log_prior + normal(effects, mu, tau) + normal(y, effects, 10))

    return log_density


def in_numpy(x: Array, mean: Array, sd: float) -> float:
    z = (x - mean) / sd
    return float(-z @ z / 2 - len(z) * math.log(sd))


def in_scipy(x: Array, mean: Array, sd: float) -> float:
    return float(stats.norm.logpdf(x, mean, sd).sum())


def rosenbrock(theta: Array) -> float:
    return float(-np.sum(100 * (theta[1:] - theta[:-1] ** 2) ** 2 + (1 - theta[:-1]) ** 2) / 20)


PROBLEMS: list[tuple[str, int, LogDensity]] = [
    ("a thin sphere", 12, lambda theta: -((math.hypot(*theta) - 5) ** 2) / 2e-4),
    ("a lattice of modes", 8, lambda theta: float(np.sum(20 * np.cos(3 * theta) - theta**2 / 20))),
    ("Rosenbrock's ridge", 60, rosenbrock),
    *(
        (f"a funnel, {normal.__name__}", size, centred_hierarchy(size, normal))
        for normal in (in_numpy, in_scipy)
        for size in (30, 100)
    ),
]


def attempt(name: str, size: int, log_density: LogDensity) -> tuple[str, int, str, float]:
    began = time.process_time()
    try:
        metropolis(log_density, np.ones(size), seed=1)
        outcome = "answered"
    except AccuracyError:
        outcome = "refused"
    return name, size, outcome, time.process_time() - began


if __name__ == "__main__":
    columns = zip(*(attempt(*problem) for problem in PROBLEMS), strict=True)
    table(dict(zip(["posterior", "parameters", "outcome", "s"], columns, strict=True)), 1)
