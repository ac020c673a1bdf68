"""Several peaks, point masses and losses with a limited domain, against brute force."""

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
    IIDModel,
    Improper,
    LikelihoodModel,
    Mixture,
    Normal,
    NormalModel,
    Poisson,
    Uniform,
    bayes_estimate,
    bayes_risk,
    coverage,
    expected_loss,
    log_marginal_likelihood,
    predict,
    update,
    window_loss,
)
from tests.lib.accuracy import close


def model(given):
    return SimpleNamespace(given=given)


def between(rng, low, high):
    return math.exp(rng.uniform(math.log(low), math.log(high)))


@pytest.mark.parametrize(
    ("prior", "given", "x", "mean"),
    [
        (Normal(0, sd=5), lambda t: Normal((t - 3) ** 2, sd=0.5), 9, 1.96638),
        (Normal(0, sd=1000), lambda t: Normal((t - 200) ** 2, sd=0.1), 4, 199.9992),
        (Normal(0, sd=100), lambda t: Uniform(t + 10, t + 11), 37.2, 26.6998),
    ],
)
def test_known_posterior_means(prior, given, x, mean):
    assert update(prior, model(given), x).mean() == pytest.approx(
        mean, rel=3e-6 if mean < 100 else 3e-7
    )


@pytest.mark.parametrize("seed", range(20))
def test_several_peaks_equal_a_dense_sum(seed):
    rng = np.random.default_rng(seed)
    sd = between(rng, 1, 1000)
    reach = between(rng, 0.003, 1) * sd
    roots = rng.normal(0, sd) + reach * np.cumsum(rng.uniform(0.3, 1, rng.integers(2, 5)))
    noise = between(rng, 1e-3, 0.1)

    def curve(t):
        return math.prod((t - root) / reach for root in roots)

    t = np.linspace(roots[0] - 3 * reach, roots[-1] + 3 * reach, 400_001)
    logs = stats.norm.logpdf(t, 0, sd) + stats.norm.logpdf(0, curve(t), noise)
    weights = special.softmax(logs)
    problem = Normal(0, sd=sd), model(lambda t: Normal(curve(t), sd=noise)), 0
    posterior = update(*problem)
    assert [posterior.mean(), posterior.var()] == close(
        [weights @ t, weights @ (t - weights @ t) ** 2]
    )
    if seed < 5:
        assert log_marginal_likelihood(*problem) == close(
            special.logsumexp(logs) + math.log(t[1] - t[0])
        )


def test_a_bump_on_a_level_likelihood_in_the_priors_tail():
    bump = model(lambda t: Normal(3 * math.exp(-(((t + 4.5) / 0.003) ** 2) / 2), sd=0.05))
    assert update(Normal(0, sd=1), bump, 2).mean() == pytest.approx(-4.5, abs=1e-4)


def test_a_hundred_peaks():
    posterior = update(
        Uniform(0, 100 * math.pi), model(lambda t: Normal(math.sin(t), sd=0.01)), 0.5
    )
    assert posterior.mean() == close(49.5 * math.pi)


def test_a_narrow_peak_at_each_observation():
    posterior = update(Uniform(-50, 50), IIDModel(lambda t: Cauchy(t, scale=1e-4)), [-7.3, 21.1])
    assert [posterior.mean(), posterior.cdf(6.9)] == pytest.approx([6.9, 0.5], rel=1e-5)


def test_two_windows_of_a_likelihood():
    posterior = update(
        Uniform(-100, 100), model(lambda t: Uniform((t - 3) ** 2, (t - 3) ** 2 + 1)), 50
    )
    assert posterior.mean() == close(3)


@pytest.mark.parametrize(
    ("centre", "wide", "offset"), [(1995, 100, 0), (1995, 100, 37.3), (-3e5, 50, -80)]
)
def test_a_narrow_component_of_a_density(centre, wide, offset):
    def bell(x, mean, sd):
        return math.exp(-(((x - mean) / sd) ** 2) / 2) / sd

    blend = Density(
        lambda x: bell(x, centre + offset, 0.1) + bell(x, centre, wide), -math.inf, math.inf
    )
    assert blend.var() == close((0.1**2 + wide**2) / 2 + offset**2 / 4)


def test_an_overflow_is_named():
    with pytest.raises(AccuracyError, match=r"overflows.*from_log"):
        Density(lambda t: t**140 * math.exp(-t), 0, math.inf)
    assert Density.from_log(lambda t: 140 * math.log(t) - t, 0, math.inf).mean() == close(141)


def test_a_likelihood_that_overflows_after_levelling_off():
    logistic = model(lambda b: Binomial(20, 1 / (1 + math.exp(-b))))
    assert update(Cauchy(0, scale=2.5), logistic, 0).median() == close(-7.38738)


@pytest.mark.parametrize("exp", [math.exp, np.exp])
def test_an_overflow_does_not_cut_off_a_tail(exp):
    separated = LikelihoodModel(lambda b, zs: sum(b * z - math.log(1 + exp(b * z)) for z in zs))
    posterior = update(Cauchy(0, scale=2.5), separated, [0.3, 1, 2.5])

    def above(b):
        def height(b):
            return special.expit(b * np.array([0.3, 1, 2.5])).prod() / (1 + (b / 2.5) ** 2)

        return integrate.quad(height, b, math.inf, epsabs=0, epsrel=1e-10)[0]

    assert posterior.sf(500) == close(above(500) / above(-50))
    with pytest.raises(AccuracyError):
        posterior.mean()


def test_a_link_that_overflows_far_from_the_mass():
    counts = model(lambda b: Poisson(np.exp(b)))
    b = np.linspace(-3, 6, 2001)
    weights = stats.cauchy.pdf(b, scale=2.5) * stats.poisson.pmf(12, np.exp(b))
    assert update(Cauchy(0, scale=2.5), counts, 12).mean() == close(np.average(b, weights=weights))
    trial = model(lambda b: Binomial(1, 1 / (1 + math.exp(-b))))
    assert predict(Cauchy(0, scale=2.5), trial).pdf(1) == close(0.5)


@pytest.mark.parametrize("module", [math, np])
def test_what_is_undefined_is_not_taken_for_zero(module):
    with pytest.raises(ValueError, match=r"undefined|domain|positive"):
        update(Normal(1, sd=1), LikelihoodModel(lambda r, y: module.log(r) - r * y), 2)
    for function in module.sqrt, lambda x: 1 + 0 * module.sqrt(x), lambda x: module.sqrt(1 - x * x):
        with pytest.raises(ValueError, match=r"undefined|domain|nonnegative"):
            Density(function, -2, 2)


def test_only_a_level_likelihood_is_carried_past_a_failure():
    shifted = model(lambda t: Poisson(t - 20))
    assert update(Improper(None, 0, math.inf), shifted, 3).mean() == close(24)
    with pytest.raises(ValueError, match="greater than 0"):
        update(Normal(50, sd=5), shifted, 0)
    steep = model(lambda b: Binomial(1, 1 / (1 + math.exp(-100 * b))))
    assert log_marginal_likelihood(Normal(0, sd=10), steep, 0) == close(math.log(0.5))


@pytest.mark.parametrize("x", [13, 20, 100])
def test_a_small_tail_of_a_function_that_overflows_further_out(x):
    logistic = Density(lambda x: math.exp(x) / (1 + math.exp(x)) ** 2, -math.inf, math.inf)
    assert [logistic.sf(x), logistic.quantile(special.expit(-x))] == close([special.expit(-x), -x])


def test_a_small_tail_of_a_posterior_whose_model_refuses_negative_rates():
    def below(t):
        def height(t):
            return stats.norm.pdf(t, 100, 10) * stats.poisson.pmf(100, t)

        return integrate.quad(height, 0, t, epsabs=0, epsrel=1e-10)[0]

    posterior = update(Normal(100, sd=10), model(Poisson), 100)
    assert posterior.cdf(65) == close(below(65) / below(200))


@pytest.mark.parametrize("centre", [0, 10, 25, 34, 100])
def test_a_pole_at_zero_diverges_however_far_off_the_mass_is(centre):
    with pytest.raises(AccuracyError):
        Normal(centre, sd=1).expect(lambda x: 1 / x)
    with pytest.raises(AccuracyError, match="improper"):
        update(Improper(lambda x: 1 / abs(x)), NormalModel(1, 1), centre)


def test_a_density_takes_its_limit_at_zero():
    sinc = Density(lambda x: math.sin(x) / x, -math.pi, math.pi)
    assert sinc.pdf(0) == close(1 / (2 * special.sici(math.pi)[0]))


def test_a_strong_pole_that_converges():
    exact = 2**-0.475 * math.gamma(0.025) / math.sqrt(math.pi)
    assert Normal(0, sd=1).expect(lambda x: abs(x) ** -0.95, breaks={0}) == close(exact)
    assert Density(lambda x: x**-0.99, 0, 1).mean() == close(1 / 101)
    assert Density(lambda x: x**-0.97, 0, 1).quantile(0.01) == close(0.01 ** (1 / 0.03))


@pytest.mark.parametrize("peak", [Normal(0.5, sd=0.01), Beta(50, 50)], ids=repr)
@pytest.mark.parametrize("level", [0.9, 0.95])
def test_a_highest_density_set_that_takes_part_of_a_plateau(peak, level):
    region = Mixture([Uniform(0, 1), peak]).highest_density_set(level)
    assert sum(interval.width for interval in region) == close(2 * level - 1)


@pytest.mark.parametrize("start", np.random.default_rng(0).uniform(-3, 3, 10))
def test_a_notch_in_an_interval_rule(start):
    def rule(x):
        return (-9, 9) if start < x < start + 0.05 else (8, 9)

    exact = stats.norm.cdf(start + 0.05) - stats.norm.cdf(start)
    assert coverage(rule, NormalModel(1, 1), 0) == close(exact)


def test_a_pole_inside_the_range():
    pole = Density(lambda x: abs(x) ** -0.5, -1, 1)
    [region] = pole.highest_density_set(0.5)
    assert [*region, pole.mode()] == close([-0.25, 0.25, 0])
    [region] = Mixture([stats.dgamma(0.5)]).highest_density_set(0.8)
    assert region == close(stats.dgamma(0.5).interval(0.8))
    assert Density(lambda x: abs(x) ** -0.5, -1, 4).cdf([0, 1]) == close([1 / 3, 2 / 3])


@pytest.mark.parametrize("rate", [4, 1e4])
def test_the_quantiles_of_a_transformed_count(rate):
    levels = [0.05, 0.5, 0.95]
    found = Poisson(rate).transform(math.sqrt).quantile(levels)
    assert found == close(np.sqrt(stats.poisson.ppf(levels, rate)))


def test_the_coverage_of_a_very_narrow_interval():
    found = coverage(lambda x: (x - 1e-7, x + 1e-7), NormalModel(1, 1), 0.3)
    assert found == close(math.erf(1e-7 / math.sqrt(2)))


def test_overflow_at_a_few_points_does_not_send_a_density_through_all_one_by_one():
    calls = []

    def gamma_kernel(x):
        calls.append(x)
        return x**4 * np.exp(-x)

    assert Density(gamma_kernel, 0, math.inf).mean() == close(5)
    assert len(calls) < 3000


def test_a_model_that_builds_a_density():
    largest = model(lambda t: Density(lambda m: m**4, 0, t))
    assert update(Density(lambda t: t**-4, 2, math.inf), largest, 4.2).mean() == close(4.8)


def test_updating_in_turn_does_not_go_back_over_old_data():
    calls = []

    def given(p):
        calls.append(p)
        return Binomial(1, p)

    belief, totals = Uniform(0, 1), []
    for i in range(10):
        belief = update(belief, model(given), int(i % 3 == 0))
        totals.append(len(calls))
    assert totals[-1] < 2.5 * totals[4]
    assert belief.mean() == close(5 / 12)


def test_a_point_mass_is_the_best_guess():
    posterior = update(Mixture([Discrete([0.5]), Beta(1, 1)]), BinomialModel(30), 16)
    assert bayes_estimate(posterior, lambda t, a: float(t != a)) == 0.5
    assert expected_loss(posterior, lambda t, a: t != a, 0.5) == close(posterior.weights[1])
    for centre in 0, 1, 2.5:
        spiked = Mixture([Discrete([centre]), Normal(centre, sd=1)])
        assert bayes_estimate(spiked, lambda t, a: float(t != a)) == centre
    light = Mixture([Discrete([0.5]), Beta(6, 3)], [0.02, 0.98])
    assert abs(bayes_estimate(light, window_loss(0.001)) - 0.5) <= 0.001


@pytest.mark.parametrize("seed", range(2))
def test_no_window_holds_more_than_the_chosen_one(seed):
    rng = np.random.default_rng(seed)
    atoms, half = rng.uniform(size=3), between(rng, 1e-4, 0.05)
    shapes, weights = rng.uniform(2, 9, 2), [between(rng, 1e-3, 0.05) for _ in atoms]
    width = seed % 2 * half / 5  # Point masses, or peaks nearly as narrow.
    parts = [Normal(atom, sd=width) if width else Discrete([atom]) for atom in atoms]
    found = bayes_estimate(Mixture([Beta(*shapes), *parts], [1, *weights]), window_loss(half))

    def held(a):
        ends = np.array([a - half, a + half])
        heaps = [
            np.diff(stats.norm.cdf(ends, atom, width), axis=0)[0]
            if width
            else abs(a - atom) <= half
            for atom in atoms
        ]
        return np.diff(stats.beta.cdf(ends, *shapes), axis=0)[0] + np.dot(weights, heaps)

    assert held(np.array([found]))[0] >= held(np.linspace(0, 1, 100_001)).max() * (1 - 1e-6)


@pytest.mark.parametrize("seed", range(2))
def test_losses_with_a_limited_domain(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.uniform(1.5, 6, 2)
    for posterior, loss, answer in [
        (Beta(a / 8, b), lambda p, d: -p * math.log(d) - (1 - p) * np.log(1 - d), a / (a + 8 * b)),
        (
            Gamma(a, rate=b),
            lambda t, d: (math.log(t) - math.log(d)) ** 2,
            math.exp(special.digamma(a)) / b,
        ),
        # These two can be computed below zero, where they mean nothing.
        (Gamma(a / 8, rate=b), lambda t, d: (t - d) ** 2 / d, math.sqrt(a / 8 * (a / 8 + 1)) / b),
        (Poisson(a), lambda t, d: (t - d) ** 2 / d, math.sqrt(a + a * a)),
        (Uniform(a, a + b), lambda t, d: d - t if d >= t else math.inf, a + b),
    ]:
        assert bayes_estimate(posterior, loss) == close(answer)


def test_only_an_end_has_a_finite_expected_loss():
    for prior in Beta(0.5, 0.5), Beta(1, 1), Uniform(0, 1):
        for x in 0, 10:
            posterior = update(prior, BinomialModel(10), x)
            assert bayes_estimate(posterior, lambda p, d: (p - d) ** 2 / (p * (1 - p))) == close(
                x / 10
            )


@pytest.mark.parametrize("exp", [math.exp, np.exp])
@pytest.mark.parametrize("c", [-1.99, -1.95, -1.92, -1.9, -1, 3])
def test_a_refusal_inside_the_search_is_not_a_value(c, exp):
    try:
        found = bayes_estimate(Gamma(5, rate=2), lambda t, a: exp(c * (a - t)) - c * (a - t) - 1)
    except AccuracyError:
        assert c < -1.9
    else:
        assert found == close(5 * math.log1p(c / 2) / c)


def test_a_loss_that_overflows_at_zero():
    assert bayes_estimate(Normal(1000, sd=1), lambda t, a: math.exp(t - a) - (t - a) - 1) == close(
        1000.5
    )


def test_a_narrow_window_in_the_bayes_risk_of_an_own_count_model():
    # Each of the two posteriors has density 4/3 at its mean.
    trial = model(lambda p: Binomial(1, p))
    found = bayes_risk(lambda x: (x + 1) / 3, trial, Beta(1, 1), window_loss(1e-3))
    assert found == close(1 - 2e-3 * 4 / 3)
