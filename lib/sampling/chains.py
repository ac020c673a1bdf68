"""The whole sampler: find where the posterior lies, run chains over it, and check them.

Throughout, a positive parameter is held as its logarithm and a bounded one as its log odds, so that
theta ranges over the whole line. The target u includes the Jacobian.
"""

import itertools
import math
from typing import NamedTuple

from numpy.random import Generator

from lib._engine.sampling import diagnostics
from lib._engine.sampling.funnels import check_ends, check_no_funnel
from lib._engine.sampling.mixture import TMixture
from lib._engine.sampling.peaks import search
from lib._engine.sampling.problems import Problem
from lib._engine.sampling.proposals import Tuner
from lib._engine.sampling.ridges import along_ridges, ridge_coordinates
from lib._engine.sampling.schedule import Settings as Settings
from lib._engine.sampling.target import Points, Target
from lib._types import Array
from lib.errors import AccuracyError
from lib.sampling.step import step
from lib.sampling.tempering import temper

CHAINS = 4
# Each chain is joined from this many stretches, which start apart and are run side by side.
STRETCHES = 10
WARM_UPS = 3
WARM_UP_MOVES = 4
# The warm-up ends early once this share of independent proposals is accepted.
WARM_ENOUGH = 0.75
# A second map starts from draws that reach further than those of the first run.
MAPPINGS = 2


class Run(NamedTuple):
    """The chains' points, end to end, and the mixture from which they were proposed."""

    points: Points
    mixture: TMixture

    def by_chain(self) -> Array:
        return self.points.theta.reshape(CHAINS, -1, self.points.theta.shape[1])


def sample(problem: Problem, settings: Settings, generator: Generator) -> Run:
    """A run that has passed its checks, unless the settings turn them off."""
    u = problem.target

    # Temper from the reference. That can lose a narrow peak, so climb from points along the way.
    stages = temper(problem.reference, u, Tuner(), generator)
    tuner = search(u, stages, problem.peaks, problem.may_be_improper, settings.check, generator)

    # Temper again, from a mixture that covers all that was found, to give each peak its weight.
    length = int(settings.draws)
    run = _run(_starts(u, tuner, generator), u, tuner, length, generator)
    verdict = diagnostics.judge(problem, run.by_chain(), settings.ess)

    # Chains that move with difficulty can agree and still miss a tail. Map it, and begin again.
    mapped: list[int] = []
    for _ in range(MAPPINGS):
        if not diagnostics.is_strained(run.by_chain(), verdict):
            break
        ridges = ridge_coordinates(u, run.points.theta)
        mapped += ridges
        tuner.keep(along_ridges(u, run.points.theta, ridges))
        run = _run(_starts(u, tuner, generator), u, tuner, length, generator)
        verdict = diagnostics.judge(problem, run.by_chain(), settings.ess)

    while True:
        if settings.check:
            check_no_funnel(u, run.points)
            diagnostics.check_no_failure_nearby(u, run.points, run.mixture)
        longer = settings.next_length(length, verdict.ess) if verdict.fault else None
        if longer is None:
            break
        length = longer
        tuner.fit_with_tails(run.points)
        run = _run(run.points, u, tuner, length, generator)
        verdict = diagnostics.judge(problem, run.by_chain(), settings.ess)
    if settings.check and verdict.fault:
        raise AccuracyError(
            f"after {CHAINS} chains of {length:,} draws, {verdict.fault}. The posterior may have "
            "a funnel, a curved ridge or many modes. Pass check=False and look at plot_trace(); "
            "then reparametrise, raise draws, or see the chapter on PyMC"
        )
    if settings.check:
        check_ends(u, run.points, mapped, problem.may_be_improper)
    return run


def _starts(u: Target, tuner: Tuner, generator: Generator) -> Points:
    """Points of the posterior, after a warm-up that fits the proposals to them."""
    b, points = temper(tuner.mixture, u, tuner, generator)[-1]
    if b < 1:
        points = u.at(points.theta)
    for _ in range(WARM_UPS):
        visited = []
        for q in itertools.islice(itertools.cycle(tuner.cycle()), WARM_UP_MOVES):
            points, acceptance = step(points, u, q, generator)
            tuner.learn(q, acceptance)
            visited.append(points)
        tuner.fit_with_tails(Points.joined(visited, 1, len(visited) * len(points.theta)))
        if tuner.acceptance > WARM_ENOUGH:
            break
    return points


def _run(starts: Points, u: Target, tuner: Tuner, length: int, generator: Generator) -> Run:
    """The proposals are fixed during a run, so each stretch is a chain with the right limit."""
    rows = generator.choice(len(starts.theta), CHAINS * STRETCHES, replace=False)
    points = starts.take(rows)
    history = []
    for q in itertools.islice(itertools.cycle(tuner.cycle()), math.ceil(length / STRETCHES)):
        points, acceptance = step(points, u, q, generator)
        tuner.learn(q, acceptance)
        history.append(points)
    return Run(Points.joined(history, CHAINS, length), tuner.mixture)
