"""Bad input names its cause, and printed numbers hide nothing."""

import math
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from lib import (
    Beta,
    BetaBinomial,
    BinomialModel,
    Density,
    Discrete,
    Gamma,
    Grid,
    Improper,
    Interval,
    LinearModel,
    Mixture,
    Normal,
    NormalModel,
    Poisson,
    PoissonModel,
    Uniform,
    coverage,
    data_weight,
    risk,
    show,
    table,
    update,
)

PRIOR, MODEL = Beta(2, 8), BinomialModel(30)
BELL = Density(lambda x: math.exp(-x * x / 2), -math.inf, math.inf)

REFUSALS = [
    (lambda: update(PRIOR, MODEL, 31), "pass 0 to 30"),
    (lambda: update(PRIOR, MODEL, 0.3), "whole number"),
    (lambda: update(PRIOR, MODEL, math.nan), "NaN"),
    (lambda: update(PRIOR, MODEL, [0, 1, 1]), "model.statistic"),
    (lambda: update(PRIOR, MODEL, "9"), "one number"),
    (lambda: update(MODEL, PRIOR, 9), "pass a model"),
    (lambda: update(0.2, MODEL, 9), "prior must be a distribution"),
    (lambda: update(PRIOR, BinomialModel, 9), "pass a model"),
    (lambda: update(Normal(0.3, sd=0.1), MODEL, 9), "Density.from_log"),
    (lambda: update(Improper(), MODEL, 9), r"Improper\(lambda theta: 1, 0, 1\)"),
    (lambda: update(Improper(), LinearModel([[1], [1]]), [1, 2]), "reference_prior"),
    (lambda: LinearModel(np.arange(5)), "column_stack"),
    (lambda: update(Discrete([0, 1]), MODEL, 9), "impossible"),
    (lambda: update(Gamma(3, rate=2), PoissonModel(10), -1), "0 or more"),
    (lambda: update(PRIOR, SimpleNamespace(given=abs), 1), "must be a distribution"),
    (lambda: update(Normal(0, sd=1), SimpleNamespace(given=Poisson), 1), "rate must be greater"),
    (lambda: update(BELL, NormalModel(1, 0.01), 100), "underflows"),
    (lambda: Gamma(3, rate=-2), "rate must be greater than 0"),
    (lambda: Gamma(11, 12), r"write Gamma\(11, rate=12\)"),
    (lambda: Normal(102.4, 0.8), "positional"),
    (lambda: Beta(1e-4, 1), "limits"),
    (lambda: BinomialModel(10**11), "limit"),
    (lambda: NormalModel(0, 4), "greater than 0"),
    (lambda: PRIOR.interval(95), "0.95 for 95%"),
    (lambda: PRIOR.quantile(97.5), "between 0 and 1"),
    (lambda: PRIOR.cdf([0.1, math.nan]), "NaN"),
    (lambda: MODEL.statistic([0, 1]), "2 observations"),
    (lambda: BinomialModel(2).statistic([0, 2]), "must be 1"),
    (lambda: PoissonModel(2).statistic([1, 0.5]), "whole number"),
    (lambda: NormalModel(2, 1).statistic([1, math.nan]), "entry 2"),
    (lambda: Mixture([PRIOR, PRIOR], [1]), "one weight for each"),
    (lambda: Discrete([1, 2], [1, -1]), "0 or more"),
    (lambda: Density(lambda x: 1, -math.inf, math.inf), "infinite"),
    (lambda: Density(lambda x: 0.5 - x, 0, 1), "cannot be -"),
    (lambda: Density(lambda x: math.nan if 0.4 < x < 0.6 else 1, 0, 1), "undefined at 0"),
    (lambda: Density(lambda x: 0, 0, 1), "zero wherever"),
    (lambda: Density(lambda x: 1, 1, 0), "less than upper"),
    (lambda: Grid.of(PRIOR, 0, 1, points=10**8), "limits"),
    (lambda: Beta.from_quantiles({0.5: 0.5, 0.9: 0.3}), "must grow"),
    (lambda: Beta.from_quantiles({0.1: 0.3, 0.9: 0.3 + 1e-12}), "too close"),
    (lambda: Gamma.from_quantiles({0.5: 1}), "two quantiles"),
    (lambda: data_weight(Uniform(0, 1), MODEL), "conjugate pair"),
    (lambda: risk(lambda x: (x, x), MODEL, 0.5), "one number"),
    (lambda: risk(lambda x: x, MODEL, 30), "between 0 and 1"),
    (lambda: coverage(lambda x: x, MODEL, 0.5), r"\(lower, upper\)"),
    (lambda: coverage(lambda x: (1, 0), MODEL, 0.5), "lower <= upper"),
    (lambda: BetaBinomial(10**9, 2, 8).expect(abs), "limit"),
    (lambda: table({"a": [1], "b": [1, 2]}), "equal length"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS, ids=[text for _, text in REFUSALS])
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_statistics_from_raw_observations():
    assert BinomialModel(3).statistic(np.array([True, False, True])) == 2
    assert PoissonModel(2.5).statistic((3, 0, 1)) == 4
    assert NormalModel(2, 1).statistic([1, 2]) == 1.5


@pytest.mark.parametrize(
    ("interval", "text"),
    [
        (Interval(1.09e-6, 8.77e-6), "(1.09e-06, 8.77e-06)"),
        (Interval(0.29997160, 0.30002840), "(0.299972, 0.300028)"),
        (Interval(1.6e-5, 0.07968), "(1.60e-05, 0.0797)"),
        (Interval(0.0, 6.0), "(0, 6)"),
    ],
)
def test_intervals_print_their_ends(interval, text, capsys):
    show({"i": interval})
    assert capsys.readouterr().out == f"i  {text}\n"
    assert str(interval) == text


def test_numpy_values_print_plainly(capsys):
    show({"a": np.float64(-0.0), "b": np.int64(3), "c": np.array([0.5, 1])}, decimals=2)
    assert capsys.readouterr().out == "a  0.00\nb  3\nc  0.50, 1.00\n"


def test_import_is_light_and_changes_no_setting():
    script = """
import sys, numpy
before = numpy.geterr(), numpy.get_printoptions()
import lib
assert (numpy.geterr(), numpy.get_printoptions()) == before
print(*{"matplotlib", "ipywidgets", "anywidget", "scipy.stats", "bayesbook"} & set(sys.modules))
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert result.stdout.strip() == ""
