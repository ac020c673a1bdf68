"""Centred hierarchies, whose density rises without limit as the groups' spread tau goes to 0."""

import math

import numpy as np
import pytest
from scipy import special

from lib import AccuracyError, Improper, LikelihoodModel, Uniform, metropolis, update
from lib._engine.sampling.problems import from_start, function_and_start
from tests.lib.hard_posteriors import MAX_ERRORS, normal, on_grid, total, worst_error

ALIKE = np.array([4.0, -6, 9, 1, 12])
UNLIKE = np.array([-40.0, 25, 61, -8, 33])
COUNTS = np.array([2, 9, 4, 15, 1, 7, 22, 5])


def half_cauchy(log_tau):
    return log_tau - np.logaddexp(0, 2 * log_tau - math.log(25))


def vague_inverse_gamma(log_tau):
    return -0.002 * log_tau - 0.001 * np.exp(-2 * log_tau)


def centred(y, log_prior):
    """The density of mu, log tau and the effects, which are measured with errors of 10."""

    def log_density(t):
        effects = total(normal(t[2:], t[0], np.exp(t[1])) + normal(y, t[2:], 10))
        return normal(t[0], 0, 10) + log_prior(t[1]) + effects

    return log_density


@pytest.mark.parametrize("y", [ALIKE, UNLIKE], ids=["alike", "unlike"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_flat_prior_on_log_tau_is_refused(y, seed):
    with pytest.raises(AccuracyError, match=r"theta\[1\].*funnel"):
        metropolis(centred(y, lambda _: 0), np.ones(7), seed=seed)


def test_a_flat_prior_on_tau_is_refused_for_two_groups():
    # Here it is the wide end that levels off: the marginal density falls as 1 / tau.
    def log_density(t):
        return t[1] + total(normal(t[2:], t[0], np.exp(t[1])) + normal(ALIKE[:2], t[2:], 10))

    for seed in (1, 2):
        with pytest.raises(AccuracyError):
            metropolis(log_density, np.ones(4), seed=seed)


def test_a_curved_neck_that_cannot_be_weighed_is_refused():
    # Errors in variables, flat in log sigma: the likelihood stays positive as sigma goes to 0.
    true, x_errors, y_errors = np.random.default_rng(5).normal(size=(3, 8))
    x, y = 1.5 * true + x_errors, 1 + 3 * true + y_errors

    def log_density(t):
        line = normal(y, t[0] + t[1] * t[3:], np.exp(t[2]))
        return total(normal(t[3:], 0, 3) + normal(x, t[3:], 1) + line)

    with pytest.raises(AccuracyError):
        metropolis(log_density, np.ones(11), seed=1)


def gamma_poisson(hyperprior, seed):
    """Counts whose rates are drawn from a gamma of shape a and rate b."""

    def log_likelihood(t, y):
        a, b, rates = t["a"], t["b"], t["rates"]
        constant = a * np.log(b) - special.gammaln(a)
        return np.sum(constant + (a + y - 1) * np.log(rates) - (b + 1) * rates)

    prior = {"a": hyperprior, "b": hyperprior, "rates": [Improper(None, 0)] * len(COUNTS)}
    return update(prior, LikelihoodModel(log_likelihood), COUNTS, seed=seed)


def test_a_neck_that_two_parameters_share_is_refused_if_it_never_ends():
    with pytest.raises(AccuracyError, match=r"improper.* [ab] goes to infinity"):
        gamma_poisson(Improper(lambda x: 1 / x, 0), seed=1)


def test_a_second_hump_far_down_the_neck_gets_its_weight():
    def marginal(t):
        a, b = t["a"], t["b"]
        gammas = special.gammaln(a + COUNTS) - special.gammaln(a)
        return total(gammas + a * np.log(b) - (a + COUNTS) * np.log1p(b))

    axis = np.geomspace(1e-3, 1000, 600)
    truth = on_grid(marginal, {"a": axis, "b": axis})
    assert worst_error(gamma_poisson(Uniform(0, 1000), seed=2), truth)[0] < MAX_ERRORS


@pytest.mark.parametrize("log_prior", [half_cauchy, vague_inverse_gamma])
def test_a_neck_whose_mass_dies_away_is_sampled(log_prior):
    def marginal(t):
        effects = total(normal(UNLIKE, t[0], np.hypot(np.exp(t[1]), 10)))
        return normal(t[0], 0, 10) + log_prior(t[1]) + effects

    truth = on_grid(marginal, {0: np.linspace(-60, 60, 201), 1: np.linspace(-8, 10, 601)})
    draws = metropolis(centred(UNLIKE, log_prior), np.ones(7), seed=1)
    assert worst_error(draws, truth)[0] < MAX_ERRORS


def test_a_plateau_in_another_parameter_is_found_beside_a_funnel():
    hierarchy = centred(ALIKE, half_cauchy)
    with pytest.raises(AccuracyError, match=r"improper.*theta\[7\]"):
        metropolis(
            lambda t: hierarchy(t[:7]) + np.logaddexp(-(t[7] ** 2) / 2, -15), np.ones(8), seed=1
        )


@np.errstate(all="ignore")
def test_a_start_that_climbs_into_the_neck_is_not_called_improper():
    for y in np.random.default_rng(1).normal(3, 15, (30, 15)):
        function, start = function_and_start(centred(y, half_cauchy), np.ones(17), None)
        assert from_start(function, start, check=True).peaks[0].point[1] < 0
