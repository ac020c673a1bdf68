"""Interactive figures that work in Jupyter and, with no kernel, on the book's website.

Each opens on one of the book's examples. Keywords open it elsewhere, and every setting is an
attribute:

>>> explorer = UpdatingExplorer(model="poisson")
>>> explorer.events = 0
>>> explorer
UpdatingExplorer(model='poisson', events=0)
"""

from typing import ClassVar

from lib import datasets
from lib.explorers.base import Explorer
from lib.explorers.controls import Choice, Points, Seed, Slider

__all__ = [
    "CoverageExplorer",
    "LossExplorer",
    "PoolingExplorer",
    "PredictionExplorer",
    "RegressionExplorer",
    "RiskExplorer",
    "SamplersExplorer",
    "TwoModesExplorer",
    "UpdatingExplorer",
]


def _beta_shape(label: str, default: float, group: str = "Beta prior") -> Slider:
    return Slider(label, default, 0.5, 100, step=0.5, group=group)


def _trials(default: int) -> Slider:
    return Slider("Trials n", default, 1, 300, group="Data")


def _successes(default: int) -> Slider:
    return Slider("Successes x", default, 0, 300, group="Data", at_most="trials")


# Controls that several explorers share; `when` gives each explorer its own copy.
_A, _B = _beta_shape("Shape a", 2), _beta_shape("Shape b", 8)
_SHAPE = Slider("Shape s", 3, 0.5, 50, step=0.5, group="Gamma prior")
_RATE = Slider("Rate t", 2, 0.1, 50, step=0.1, group="Gamma prior")
_EXPOSURE = Slider("Exposure n", 10, 0.5, 100, step=0.5, group="Data")
_EVENTS = Slider("Events x", 8, 0, 200, group="Data")
_PRIOR_MEAN = Slider("Mean μ₀", 100, 90, 110, step=0.1, group="Normal prior")
_PRIOR_SD = Slider("Sd τ", 2, 0.2, 10, step=0.1, group="Normal prior")
_SIGMA = Slider("Noise sd σ", 4, 0.5, 10, step=0.1, group="Data")  # noqa: RUF001
_SAMPLE_SIZE = Slider("Sample size n", 16, 1, 400, group="Data")
_TRUE_MEAN = Slider("True mean θ", 104, 70, 130, step=0.1, group="Truth")
_TRUE_PROBABILITY = Slider("True probability θ", 0.2, 0.005, 0.995, step=0.005, group="Truth")
_LEVEL = Slider("Level", 0.95, 0.5, 0.99, step=0.01, group="Interval")


class UpdatingExplorer(Explorer):
    """Prior, likelihood and posterior, with the credible interval and the weight on the data."""

    _title, _script = "Updating", "updating"

    model = Choice("Model", {"binomial": "Binomial", "poisson": "Poisson", "normal": "Normal"})
    a = _A.when(model="binomial")
    b = _B.when(model="binomial")
    shape = _SHAPE.when(model="poisson")
    rate = _RATE.when(model="poisson")
    prior_mean = _PRIOR_MEAN.when(model="normal")
    prior_sd = _PRIOR_SD.when(model="normal")
    trials = _trials(30).when(model="binomial")
    successes = _successes(9).when(model="binomial")
    exposure = _EXPOSURE.when(model="poisson")
    events = _EVENTS.when(model="poisson")
    sample_size = _SAMPLE_SIZE.when(model="normal")
    sample_mean = Slider("Sample mean", 103, 85, 115, step=0.1, group="Data").when(model="normal")
    sigma = _SIGMA.when(model="normal")
    level = _LEVEL.when()


class PredictionExplorer(Explorer):
    """The predictive against the plug-in forecast, with the variance split and a tail area."""

    _title, _script = "Prediction", "prediction"

    model = Choice("Model", {"binomial": "Binomial", "poisson": "Poisson"})
    a = _A.when(model="binomial")
    b = _B.when(model="binomial")
    shape = _SHAPE.when(model="poisson")
    rate = _RATE.when(model="poisson")
    trials = _trials(30).when(model="binomial")
    successes = _successes(9).when(model="binomial")
    exposure = _EXPOSURE.when(model="poisson")
    events = _EVENTS.when(model="poisson")
    future_trials = Slider("Future trials k", 10, 1, 100, group="Forecast").when(model="binomial")
    threshold = Slider("Threshold c", 6, 1, 100, group="Forecast", at_most="future_trials").when(
        model="binomial"
    )
    future_exposure = Slider("Future exposure k", 7, 0.5, 30, step=0.5, group="Forecast").when(
        model="poisson"
    )
    event_threshold = Slider("Threshold c", 12, 1, 100, group="Forecast").when(model="poisson")


class LossExplorer(Explorer):
    """The posterior expected loss of an estimate that you drag, under four losses."""

    _title, _script = "Loss", "loss"

    loss = Choice(
        "Loss",
        {"squared": "Squared", "absolute": "Absolute", "linear": "Asymmetric", "window": "Window"},
    )
    estimate = Slider("Estimate d", 0.4, 0, 1, step=0.001, group="Decision")
    under = Slider("Cost if too low", 3, 0.5, 20, step=0.5, group="Decision").when(loss="linear")
    over = Slider("Cost if too high", 1, 0.5, 20, step=0.5, group="Decision").when(loss="linear")
    half_width = Slider("Half-width", 0.05, 0.005, 0.25, step=0.005, group="Decision").when(
        loss="window"
    )
    a = _A.when()
    b = _B.when()
    trials = _trials(30)
    successes = _successes(9)


class _RepeatedSampling(Explorer):
    """The settings for judging a rule over all the data that one true value could give."""

    # Wide enough for every crossing of the risks. The axis stops where the handle must.
    _data: ClassVar = {"true_means": [_TRUE_MEAN.low, _TRUE_MEAN.high]}

    model = Choice("Model", {"normal": "Normal", "binomial": "Binomial"})
    true_mean = _TRUE_MEAN.when(model="normal")
    true_probability = _TRUE_PROBABILITY.when(model="binomial")
    prior_mean = _PRIOR_MEAN.when(model="normal")
    prior_sd = _PRIOR_SD.when(model="normal")
    a = _A.when(model="binomial")
    b = _B.when(model="binomial")
    sample_size = _SAMPLE_SIZE.when(model="normal")
    sigma = _SIGMA.when(model="normal")
    trials = _trials(30).when(model="binomial")


class RiskExplorer(_RepeatedSampling):
    """The risk curves of the posterior mean and the MLE, their crossings and the Bayes risk."""

    _title, _script = "Risk", "risk"


class CoverageExplorer(_RepeatedSampling):
    """Exact coverage of credible and confidence intervals, beside a stack of simulated ones."""

    _title, _script = "Coverage", "coverage"

    seed = Seed("New samples")
    level = _LEVEL.when()
    method = Choice(
        "Confidence interval",
        {"wald": "Wald", "wilson": "Wilson", "clopper-pearson": "Clopper-Pearson"},
        group="Interval",
    ).when(model="binomial")


class TwoModesExplorer(Explorer):
    """A mixture prior that can push the posterior mean outside the prior mean and the MLE."""

    _title, _script = "Two modes", "two_modes"

    trials = _trials(10)
    successes = _successes(6)
    weight = Slider("Weight on first", 0.5, 0.01, 0.99, step=0.01, group="Mixture")
    a1 = _beta_shape("Shape a₁", 2, "First component")
    b1 = _beta_shape("Shape b₁", 18, "First component")
    a2 = _beta_shape("Shape a₂", 18, "Second component")
    b2 = _beta_shape("Shape b₂", 2, "Second component")


class SamplersExplorer(Explorer):
    """Metropolis, Gibbs and Hamiltonian steps, with the acceptance rate and effective size."""

    _title, _script = "Samplers", "samplers"

    seed = Seed("New run")
    sampler = Choice(
        "Sampler",
        {"metropolis": "Metropolis", "gibbs": "Gibbs", "hamiltonian": "Hamiltonian"},
        group="Chain",
    )
    draws = Slider("Draws", 300, 1, 1000, group="Chain")
    proposal_sd = Slider("Proposal sd", 0.5, 0.05, 5, step=0.05, group="Chain").when(
        sampler="metropolis"
    )
    step_size = Slider("Step size ε", 0.25, 0.01, 1.5, step=0.01, group="Chain").when(
        sampler="hamiltonian"
    )
    leapfrog_steps = Slider("Leapfrog steps K", 10, 1, 40, group="Chain").when(
        sampler="hamiltonian"
    )
    target = Choice("Target", {"normal": "Correlated normal", "funnel": "Funnel"}, group="Target")
    correlation = Slider("Correlation", 0.9, -0.99, 0.99, step=0.01, group="Target").when(
        target="normal"
    )
    depth = Slider("Sd of log τ", 1.5, 0.5, 2, step=0.1, group="Target").when(target="funnel")

    _data: ClassVar = {"most_draws": draws.high}


class PoolingExplorer(Explorer):
    """The eight schools' effects at a standard deviation τ that you drag, beside its posterior."""

    _title, _script = "Partial pooling", "pooling"

    spread = Slider("Standard deviation τ", 10, 0, 40, step=0.1, group="Between schools")
    prior = Choice("Prior", {"flat": "Flat", "half-cauchy": "Half-Cauchy"}, group="Prior for τ")
    scale = Slider("Scale", 5, 1, 25, step=0.5, group="Prior for τ").when(prior="half-cauchy")

    _schools = datasets.eight_schools()
    _data: ClassVar = {
        "names": _schools.school.tolist(),
        "results": _schools.effect.tolist(),
        "errors": _schools.standard_error.tolist(),
        "widest": spread.high,
    }


class RegressionExplorer(Explorer):
    """Posterior lines and the predictive band, for points that you add and drag."""

    _title, _script = "Regression", "regression"

    points = Points(
        "Points",
        ((-3.0, -2.6), (-2.0, -0.4), (-1.0, -1.1), (0.5, 1.9), (1.0, 0.8), (2.0, 3.1)),
        x=Slider("Chosen point x", 0, -5, 5, step=0.1, group="Data"),
        y=Slider("Chosen point y", 0, -10, 10, step=0.1, group="Data"),
        most=40,
        group="Data",
    )
    slope_mean = Slider("Slope mean", 0, -2, 2, step=0.1, group="Prior")
    slope_sd = Slider("Slope sd", 1, 0.05, 5, step=0.05, group="Prior")
    intercept_sd = Slider("Intercept sd", 3, 0.1, 10, step=0.1, group="Prior")
    noise = Choice("Noise", {"unknown": "Estimated", "known": "Known"}, group="Noise")
    sigma = Slider("Sd σ₀", 1, 0.2, 5, step=0.1, group="Noise")
    shape = Slider("Shape s", 2, 1.5, 50, step=0.5, group="Noise").when(noise="unknown")
    new_x = Slider("New x", 4, -5, 5, step=0.1, group="Forecast")
