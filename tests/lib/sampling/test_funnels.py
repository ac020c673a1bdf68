"""Centred hierarchies, whose density rises without limit as the groups' spread tau goes to 0."""

import math

import numpy as np
import pytest

from lib import AccuracyError, metropolis
from lib._engine.sampling.problems import from_start, function_and_start
from tests.lib.hard_posteriors import MAX_ERRORS, normal, on_grid, total, worst_error

ALIKE = np.array([4.0, -6, 9, 1, 12])
UNLIKE = np.array([-40.0, 25, 61, -8, 33])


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
