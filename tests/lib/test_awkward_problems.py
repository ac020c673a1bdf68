"""Problems on which a search, a truncated tail or the order of two integrals can go wrong."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import integrate, special, stats

from lib import (
    AccuracyError,
    Beta,
    Binomial,
    BinomialModel,
    Cauchy,
    Density,
    Discrete,
    Gamma,
    Grid,
    InverseGamma,
    Mixture,
    Normal,
    NormalModel,
    Poisson,
    PoissonModel,
    StudentT,
    Uniform,
    absolute_loss,
    bayes_estimate,
    bayes_risk,
    linear_loss,
    predict,
    risk,
    update,
    window_loss,
)
from tests.lib.accuracy import close

UNIT = NormalModel(1, 1)


def model(given):
    return SimpleNamespace(given=given)


def test_every_peak_of_a_likelihood_is_found():
    # sin(t) = 1/2 seven times below 20, four of them below 10.
    posterior = update(Uniform(0, 20), model(lambda t: Normal(math.sin(t), sd=1e-3)), 0.5)
    assert posterior.cdf(10) == close(4 / 7)


def test_a_likelihood_that_is_zero_nearly_everywhere():
    rounded = model(lambda t: Uniform(t - 1e-3, t + 1e-3))
    assert update(Normal(0, sd=10), rounded, 3.3).std() == close(2e-3 / math.sqrt(12))


def test_a_prior_outside_an_own_models_range_is_not_silently_cut():
    with pytest.raises(ValueError, match="between 0 and 1"):
        update(Gamma(2, rate=1), model(lambda p: Binomial(10, p)), 3)


def test_a_count_prior_is_not_silently_cut():
    thinned = model(lambda n: Binomial(n, 0.3))
    assert update(Poisson(10), thinned, 400).mean() == close(400 + 7)
    with pytest.raises(AccuracyError, match="too far out"):
        update(Poisson(10), thinned, 565)


def test_data_where_a_density_underflows_point_to_from_log():
    with pytest.raises(AccuracyError, match="from_log"):
        update(Density(lambda x: math.exp(-x * x / 2), -math.inf, math.inf), UNIT, 100)


def test_a_grid_cuts_its_prior_to_the_parameter_space():
    p = np.linspace(0, 1, 2001)
    heights = stats.norm.pdf(p, 0.3, 0.2) * stats.binom.pmf(9, 30, p)
    posterior = update(Grid.of(Normal(0.3, sd=0.2), 0, 1), BinomialModel(30), 9)
    mean = p @ heights / heights.sum()
    assert [posterior.mean(), predict(posterior, BinomialModel(1)).mean()] == close([mean, mean])


def test_a_predictive_whose_model_refuses_remote_parameters():
    lomax = predict(Gamma(3, rate=2), model(lambda rate: Gamma(1, rate=rate)))
    assert [lomax.mean(), lomax.var(), lomax.sf(1e4)] == close([1, 3, (2 / 10002) ** 3])
    assert predict(InverseGamma(1.5, scale=1), PoissonModel(1)).mean() == close(2)


def test_a_quantile_between_distant_components():
    assert Mixture([Beta(10, 200), Beta(200, 10)]).median() == close(0.5)
    assert Mixture([Normal(0, sd=1), Normal(30, sd=2)]).median() == close(10)


def test_a_mode_near_zero_keeps_its_digits():
    mode = 1e-3
    x = mode + 2 * mode / (1 + mode**2)
    assert update(Cauchy(0, scale=1), UNIT, x).mode() == close(mode)


def test_an_exponential_outgrows_every_t():
    with pytest.raises(AccuracyError):
        StudentT(300).expect(math.exp)
    assert StudentT(300).expect(lambda x: x**4) == close(3 * 300**2 / 298 / 296)


@pytest.mark.parametrize(
    ("posterior", "loss", "answer"),
    [
        (Beta(11, 29), lambda p, d: 1e6 + (p - d) ** 2, 0.275),
        (Normal(3, sd=1), lambda t, d: (t - d) ** 2 + 10 * (d != 0), 0),
        (Poisson(3.5), window_loss(0.5), 3.5),
        (Discrete([1, 2, 7], [3, 3, 4]), window_loss(0.5), 1.5),
        (Gamma(11, rate=1), linear_loss(under=1e15, over=1), stats.gamma.isf(1e-15, 11)),
    ],
)
def test_a_minimum_that_is_shallow_isolated_or_remote(posterior, loss, answer):
    assert bayes_estimate(posterior, loss) == close(answer)


def test_bayes_risk_of_a_count_under_a_loss_with_corners():
    # Each of the two posteriors has density 4/3 at its mean.
    narrow = bayes_risk(lambda x: (x + 1) / 3, BinomialModel(1), Beta(1, 1), window_loss(1e-3))
    assert narrow == close(1 - 2e-3 * 4 / 3)
    shapes = np.arange(3, 100)
    deviations = 2 * shapes * stats.poisson.pmf(shapes, shapes) / 3
    found = bayes_risk(lambda x: (x + 3) / 3, PoissonModel(1), Gamma(3, rate=2), absolute_loss)
    assert found == close(stats.nbinom.pmf(shapes - 3, 3, 2 / 3) @ deviations)


@pytest.mark.parametrize("scale", [2, 40])
def test_bayes_risk_under_a_heavy_tail_calls_the_rule_sparingly(scale):
    calls = []

    def faddeeva(x):
        return special.wofz((x + scale * 1j) / math.sqrt(2))

    def score(x):
        if abs(x) > 1e3:
            return -2 * x / (x**2 + scale**2)
        return -((x + scale * 1j) * faddeeva(x)).real / faddeeva(x).real

    def posterior_mean(x):  # By Tweedie's formula.
        calls.append(x)
        return x + score(x - 100)

    # Brown's identity: the Bayes risk is one less the Fisher information of the marginal.
    half, _ = integrate.quad(
        lambda x: score(x) ** 2 * special.voigt_profile(x, 1, scale), 0, math.inf
    )
    assert bayes_risk(posterior_mean, UNIT, Cauchy(100, scale=scale)) == close(1 - 2 * half)
    assert len(calls) < 3000


def test_bayes_risk_under_a_wide_heavy_tail_sees_notches_in_the_rule():
    """The rule is off by 3 in each window. The marginal density is a Voigt profile."""
    windows = [(3.31, 3.42), (47.3, 48.3), (900.5, 1125)]

    def rule(x):
        return x + 3 * any(a < x < b for a, b in windows)

    def m(x):
        return special.voigt_profile(x, 1, 40)

    # The loss rises by 9 + 6 E[x - theta | x], and Tweedie's formula makes that mean -m' / m.
    rise = sum(9 * integrate.quad(m, a, b)[0] - 6 * (m(b) - m(a)) for a, b in windows)
    assert bayes_risk(rule, UNIT, Cauchy(0, scale=40)) == close(1 + rise)


def test_a_bayes_risk_that_diverges_slowly_is_refused():
    with pytest.raises(AccuracyError):
        bayes_risk(lambda x: x / 2, UNIT, Cauchy(0, scale=1), absolute_loss)
    with pytest.raises(AccuracyError):
        risk(lambda x: x, model(lambda t: Cauchy(t, scale=1)), 0, absolute_loss)


def test_a_distribution_narrower_than_a_float_is_refused():
    with pytest.raises(AccuracyError, match="cannot resolve"):
        Normal(1e30, sd=1).expect(abs)


@pytest.mark.parametrize("power", [-200, -92, -88, -78, -34, 23, 78, 91])
def test_absurd_units_are_right_or_refused(power):
    unit = 10.0**power
    for find, answer in [
        (lambda: Density.from_log(lambda x: -x / unit, 0, math.inf).mean(), unit),
        (lambda: Gamma(3, rate=1).transform(lambda x: x * unit).mode(), 2 * unit),
        (lambda: Uniform(0, unit).expect(lambda x: x / unit), 0.5),
    ]:
        try:
            assert find() == close(answer)
        except AccuracyError:
            assert abs(power) > 80


@pytest.mark.parametrize("shape", [0.015, 0.045, 0.05, 0.055, 0.06, 0.065, 0.1])
def test_a_tail_that_is_not_quite_a_power_is_right_or_refused(shape):
    for belief, sign in (Gamma(shape, rate=1), 1), (InverseGamma(shape, scale=1), -1):
        try:
            assert belief.expect(math.log) == close(sign * special.digamma(shape))
        except AccuracyError:
            assert shape < 0.1


def test_bayes_risk_of_a_huge_count_is_refused():
    with pytest.raises(ValueError, match="limited to counts"):
        bayes_risk(lambda x: x / 1e9, BinomialModel(10**9), Beta(2, 8))
