"""lib against what a reader would write with scipy.stats. Each time is the best of several runs."""

import math
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import optimize, stats

from lib import (
    Beta,
    BinomialModel,
    Cauchy,
    Density,
    Draws,
    IIDModel,
    Improper,
    LikelihoodModel,
    LinearModel,
    Mixture,
    Model,
    NormalModel,
    Uniform,
    bayes_risk,
    coverage,
    predict,
    table,
    update,
)

P = np.linspace(0.0005, 0.9995, 1000)


def our_summary() -> object:
    posterior = update(Beta(2, 8), BinomialModel(n=30), 9)
    return posterior.mean(), *posterior.interval(0.95)


def their_summary() -> object:
    posterior = stats.beta(2 + 9, 8 + 21)
    return posterior.mean(), *posterior.interval(0.95)


def our_shortest() -> object:
    return Beta(11, 29).shortest_interval(0.95)


def their_shortest() -> object:
    posterior = stats.beta(11, 29)
    below = optimize.minimize_scalar(
        lambda u: posterior.ppf(u + 0.95) - posterior.ppf(u), bounds=(0, 0.05), method="bounded"
    ).x
    return posterior.ppf([below, below + 0.95])


def our_coverage(n: int = 1000) -> object:
    prior, model = Beta(2, 8), BinomialModel(n)
    return coverage(lambda x: update(prior, model, x).interval(0.95), model, P)


def their_coverage(n: int = 1000) -> object:
    x = np.arange(n + 1)[:, None]
    lower, upper = stats.beta(2 + x, 8 + n - x).interval(0.95)
    return (stats.binom.pmf(x, n, P) * ((lower <= P) & (upper >= P))).sum(axis=0)


def importing(module: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


def race(ours: Callable[[], object], theirs: Callable[[], object], calls: int) -> list[float]:
    """Milliseconds a call. The sides take turns, so that a busy spell slows both."""
    rounds = [[timeit.timeit(side, number=calls) for side in (ours, theirs)] for _ in range(7)]
    return [1000 * min(times) / calls for times in zip(*rounds, strict=True)]


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3))


def own_likelihoods() -> None:
    """The posterior mean of a Cauchy location under a flat prior, with the model in four forms."""
    data = 3 + np.random.default_rng(1).standard_cauchy(1000)
    models: dict[str, Model] = {
        "IIDModel, lib's Cauchy": IIDModel(lambda t: Cauchy(t, scale=1)),
        "IIDModel, SciPy's frozen cauchy": IIDModel(stats.cauchy),
        "LikelihoodModel, cauchy.logpdf": LikelihoodModel(
            lambda t, x: stats.cauchy.logpdf(x, t).sum()
        ),
        "LikelihoodModel, a Python loop": LikelihoodModel(
            lambda t, xs: -sum(math.log1p((x - t) ** 2) for x in xs.tolist())
        ),
    }

    def mean(model: Model) -> float:
        return float(update(Improper(), model, data).mean())

    means = [mean(model) for model in models.values()]
    np.testing.assert_allclose(means, means[0])
    table(
        {"1,000 observations": models, "s": [seconds(partial(mean, m)) for m in models.values()]}, 2
    )


def in_turn(updates: int) -> None:
    belief, outcomes = Uniform(0, 1), np.random.default_rng(1).binomial(1, 0.3, updates)
    for outcome in outcomes:
        belief = update(belief, BinomialModel(1), outcome)
    np.testing.assert_allclose(belief.mean(), (outcomes.sum() + 1) / (updates + 2))


def large_problems() -> None:
    """Work that grows with the draws, rows or components, or that nests one integral in another."""
    generator, unit, cauchy = np.random.default_rng(1), NormalModel(1, 1), Cauchy(0, scale=1)

    def forecast(draws: int) -> object:
        return predict(Draws(generator.normal(size=draws)).marginal(0), unit).interval()

    def regression(rows: int) -> object:
        model = LinearModel(generator.normal(size=(rows, 3)))
        fit = update(model.reference_prior(), model, generator.normal(size=rows))
        return predict(fit, model).summary()

    def risk_of_posterior_mean(n: int) -> object:
        model = NormalModel(n, 1)
        return bayes_risk(lambda x: update(cauchy, model, x).mean(), model, cauchy)

    def upper_end(observations: int) -> object:
        model = IIDModel(lambda t: Density(lambda m: m**4, 0, t))
        data = 4.2 * np.linspace(1, 0.5, observations)
        return update(Density(lambda t: t**-4, 2, math.inf), model, data).mean()

    betas = [Beta(a, b) for a, b in generator.uniform(1, 40, (20, 2))]
    work: dict[str, Callable[[], object]] = {
        "interval of a forecast from 1,000 draws": partial(forecast, 1000),
        "the same from 10,000": partial(forecast, 10_000),
        "summary of a forecast at 1,000 rows": partial(regression, 1000),
        "the same at 10,000": partial(regression, 10_000),
        "shortest interval of 20 betas": lambda: Mixture(betas).shortest_interval(),
        "interval of a difference of betas": lambda: (Beta(11, 29) - Beta(5, 30)).interval(),
        "Bayes risk of a posterior mean, Cauchy prior, n = 1": partial(risk_of_posterior_mean, 1),
        "the same, n = 100": partial(risk_of_posterior_mean, 100),
        "the same, n = 10,000": partial(risk_of_posterior_mean, 10_000),
        "a model that builds a Density, 1 observation": partial(upper_end, 1),
        "the same, 100": partial(upper_end, 100),
        "the same, 1,000": partial(upper_end, 1000),
    }
    times = [timeit.timeit(each, timer=time.process_time, number=1) for each in work.values()]
    table({"work": work, "s": times}, 2)


def main() -> None:
    np.testing.assert_allclose(our_summary(), their_summary())
    np.testing.assert_allclose(our_shortest(), their_shortest(), rtol=1e-3)
    # SciPy's own quantile is occasionally wrong, so a few of its coverages may be too.
    assert np.isclose(our_coverage(), their_coverage()).mean() > 0.9

    rows = {
        "update, mean and interval": race(our_summary, their_summary, 200),
        "shortest interval": race(our_shortest, their_shortest, 50),
        "coverage, n = 1,000": race(our_coverage, their_coverage, 1),
        "import, in a new process": race(importing("lib"), importing("scipy.stats"), 1),
    }
    ours, theirs = np.array(list(rows.values())).T
    table(
        {"work": rows, "lib, ms": ours, "scipy, ms": theirs, "times faster": theirs / ours},
        [0, 3, 3, 1],
    )

    large, small = race(lambda: our_coverage(10_000), our_coverage, 1)
    tracemalloc.start()
    our_coverage(10_000)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"coverage, n = 10,000: {large / small:.1f} times n = 1,000; {peak:.0f} MB at peak")

    own_likelihoods()
    counts = [50, 200, 800]
    each = [1000 * seconds(partial(in_turn, count)) / count for count in counts]
    table({"updates in turn": counts, "ms each": each}, 2)
    large_problems()


if __name__ == "__main__":
    main()
