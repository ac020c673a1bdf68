"""Draws from a log density, held to posteriors found by quadrature."""

import math

import numpy as np
import pytest
from scipy import special

from lib import (
    AccuracyError,
    Distribution,
    laplace_approximation,
    metropolis,
)
from tests.lib import posteriors


def schools_reported(t):
    return t[0], math.exp(t[1]), t[0] + math.exp(t[1]) * t[2]


@pytest.mark.parametrize(
    ("name", "start", "reported", "means", "sds"),
    [
        ("bioassay", [0, 0], list, [1.314707, 11.63556], [1.102076, 5.773096]),
        (
            "challenger",
            [0, 0],
            lambda t: [*t, special.expit(t[0] + 31 * t[1])],
            [5.218097, -0.1191833, 0.7392688],
            [3.166899, 0.04882557, 0.2422031],
        ),
        ("challenger_binary", [0, 0], list, [18.98237, -0.2908689], [8.796109, 0.1291888]),
        (
            "eight_schools",
            [0] * 10,
            schools_reported,
            [4.396821, 3.597705, 6.211884],
            [3.317704, 3.219958, 5.593126],
        ),
        ("eight_schools_flat", [0, 1], list, [7.932375, 6.575483], [5.178395, 5.650379]),
        ("rat_tumours", [0, 0], list, [-1.784252, 2.755596], [0.1088319, 0.3442009]),
        ("pumps", [1, 1], list, [0.6971686, 0.9268071], [0.2707754, 0.5428214]),
        (
            "stack_loss",
            [0] * 5,
            lambda t: [t[0], t[1], math.exp(t[4])],
            [-39.91996, 0.7156328, 3.395591],
            [12.66341, 0.1435563, 0.6248705],
        ),
    ],
)
def test_metropolis_agrees_with_quadrature(name, start, reported, means, sds):
    draws = metropolis(getattr(posteriors, name), start, seed=1)
    assert draws.values.shape[::2] == (4, len(start))
    assert draws.rhat().max() < 1.01
    assert min(*draws.ess(), *draws.ess("tail")) > 400
    derived = draws.map(reported)
    assert (abs(derived.mean() - means) < 4 * derived.mcse()).all()
    assert derived.std() == pytest.approx(sds, rel=0.08)


def test_a_ratio_with_no_mean_has_the_right_quantiles():
    draws = metropolis(posteriors.bioassay, [0, 0], seed=2, draws=5000)
    ld50 = draws.map(lambda t: -t[0] / t[1]).marginal(0)
    assert isinstance(ld50, Distribution)
    assert ld50.quantile([0.025, 0.5, 0.975]) == pytest.approx([-0.276, -0.112, 0.103], abs=0.015)
    assert draws.corr()[0, 1] == pytest.approx(0.6509843, abs=0.03)


def test_the_monte_carlo_error_describes_the_scatter_between_seeds():
    """Under a heavy tail, where a run that misses it has a low mean and a small error."""

    def inverse_gamma(t):
        return -3.5 * math.log(t[0]) - 2.5 / t[0] if t[0] > 0 else -math.inf

    runs = [metropolis(inverse_gamma, [1], seed=seed, draws=500, ess=100) for seed in range(25)]
    z = np.array([(run.mean()[0] - 5 / 3) / run.mcse()[0] for run in runs])
    assert np.sum(abs(z) < 1.96) >= 21
    assert z.std() > 0.6


def test_a_seed_fixes_the_draws_and_a_short_run_is_silent(capsys):
    first, again, other = (metropolis(posteriors.bioassay, [0, 0], seed=s) for s in (1, 1, 2))
    assert np.array_equal(first.values, again.values)
    assert not np.array_equal(first.values, other.values)
    assert capsys.readouterr() == ("", "")


def test_rounding_in_the_log_density_does_not_change_a_seeds_draws():
    first, again = (metropolis(lambda t, c=c: c - t @ t / 2, [1, 2, 3], seed=1) for c in (0, 0.1))
    assert first.values == pytest.approx(again.values, abs=1e-6)


def test_a_longer_search_that_finds_nothing_does_not_change_a_seeds_draws(monkeypatch):
    # Climbs from far away amplify rounding, so another processor may make more of them.
    first = metropolis(posteriors.bioassay, [0, 0], seed=1)
    monkeypatch.setattr("lib._engine.sampling.peaks.PATIENCE", 30)
    assert np.array_equal(metropolis(posteriors.bioassay, [0, 0], seed=1).values, first.values)


def test_a_long_run_reports_progress(capsys, monkeypatch):
    monkeypatch.setattr("lib._engine.sampling.log_function.QUIET_SECONDS", 0)
    metropolis(posteriors.bioassay, [0, 0], seed=1)
    assert "steps in" in capsys.readouterr().err


def test_units_and_a_poor_start_do_not_matter():
    centre, sd = np.array([1e6, 3e-9]), np.array([1e3, 1e-9])

    def log_density(t):
        return -(((t - centre) / sd) ** 2).sum() / 2

    for method in (laplace_approximation, lambda *a: metropolis(*a, seed=1)):
        fit = method(log_density, [0, 0])
        assert (fit.mean() - centre) / sd == pytest.approx([0, 0], abs=0.06)
        assert fit.std() / sd == pytest.approx([1, 1], abs=0.05)


@pytest.mark.parametrize(("gap", "size"), [(15, 1), (30, 2), (80, 1), (80, 4)])
def test_a_distant_mode_gets_its_share(gap, size):
    far = gap / size**0.5

    def log_density(t):
        return np.logaddexp(-t @ t / 2, math.log(0.5) - (t - far) @ (t - far) / 2)

    draws = metropolis(log_density, np.zeros(size), seed=1)
    assert draws.marginal(0).sf(far / 2) == pytest.approx(1 / 3, abs=0.03)


def test_a_funnel_is_entered_or_else_refused(monkeypatch):
    schools = posteriors.SCHOOLS

    def centred(t):
        misfit = np.sum(((schools.effect - t[2:]) / schools.standard_error) ** 2)
        return -(misfit + np.sum((t[2:] - t[0]) ** 2) * np.exp(-2 * t[1])) / 2 - 7 * t[1]

    tau = metropolis(centred, [0, 1] + [0] * 8, seed=6).map(lambda t: math.exp(t[1]))
    assert abs(tau.mean() - 6.575483) < 4 * tau.mcse()
    monkeypatch.setattr("lib.sampling.chains.along_ridges", lambda *_: [])
    with pytest.raises(AccuracyError, match=r"soars towards theta\[1\].*funnel"):
        metropolis(centred, [0, 1] + [0] * 8, seed=6, draws=625)


def test_a_mild_pole_is_sampled():
    draws = metropolis(lambda t: -math.log(t[0]) / 2 - t[0] if t[0] > 0 else -math.inf, [1], seed=1)
    assert draws.mean() == pytest.approx([0.5], abs=0.05)


def test_a_log_density_may_overwrite_its_argument():
    def log_density(t):
        t -= 3
        return -t @ t / 2

    assert metropolis(log_density, [0], seed=1).mean() == pytest.approx([3], abs=0.06)


def test_an_improper_posterior_is_refused_by_name_or_returned_for_diagnosis():
    settings = {"seed": 1, "names": ["used", "unused"], "draws": 125}
    with pytest.raises(AccuracyError, match=r"improper.* as unused goes to infinity"):
        metropolis(lambda t: -(t[0] ** 2), [0, 0], **settings)
    assert metropolis(lambda t: -(t[0] ** 2), [0, 0], check=False, **settings).std()[1] > 1e6
    with pytest.raises(AccuracyError, match="improper"):
        metropolis(lambda t: -((t[0] + t[1]) ** 2), [0, 0], **settings)


@pytest.mark.parametrize(
    ("log_density", "message"),
    [
        (lambda t: np.log(t[0]) - t[0], r"nan at theta\[0\] = -.*Return -math.inf"),
        (lambda t: math.log(t[0]) - t[0], r"failed at theta\[0\] = -"),
        (lambda t: -sum(t[0]), r"a vector.*theta\[0\]"),
        (lambda t: -math.inf, "0 at the start"),
        (lambda t: -(t[0] ** 2) / 2 if t[0] < 2.5 else math.nan, r"nan at theta\[0\] = 2.5"),
        (lambda t: t - np.arange(3), "one number"),
    ],
)
def test_a_faulty_log_density_is_explained(log_density, message):
    with pytest.raises((ValueError, TypeError), match=message):
        metropolis(log_density, [1], seed=1)


@pytest.mark.parametrize("method", [metropolis, laplace_approximation])
@pytest.mark.parametrize(
    "density",
    [
        lambda t: t[0] ** 9 * (1 - t[0]) ** 21,
        lambda t: t[0] ** 2 * (1 - t[0]) if 0 < t[0] < 1 else -math.inf,
        lambda t: math.exp(-(t[0] ** 2)),
    ],
)
def test_a_density_given_for_its_logarithm_is_refused_by_name(method, density):
    with pytest.raises(ValueError, match="seems not to be a logarithm"):
        method(density, [0.5])


def test_a_whole_number_is_sent_to_update():
    with pytest.raises(ValueError, match=r"as soon as k leaves 2.*discrete prior"):
        metropolis(lambda t: -t[0] if t[0] % 1 == 0 else -math.inf, [2], names=["k"])


def test_a_start_in_a_corner_and_a_labelled_start_serve():
    def log_density(t):
        return -t[0] - t[1] / 10 if min(t) >= 0 else -math.inf

    draws = metropolis(log_density, {"slow": 0, "fast": 0}, names=["fast", "slow"], seed=1)
    assert draws.mean() == pytest.approx([1, 10], rel=0.06)


def test_many_parameters_are_sampled_from_their_peak():
    sds = np.geomspace(0.01, 100, 40)
    draws = metropolis(lambda t: -np.sum(((t - 1) / sds) ** 2) / 2, np.zeros(40), seed=1)
    assert (abs(draws.mean() - 1) < 4.5 * draws.mcse()).all()
    assert draws.std() == pytest.approx(sds, rel=0.06)
