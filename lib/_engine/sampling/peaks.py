"""A search for peaks that tempering lost, by climbing from points that it passed on the way."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from lib._engine.sampling import Mask
from lib._engine.sampling.climbing import Place, climb_far, peak_above, with_widths
from lib._engine.sampling.clusters import cloud_root, fit_components
from lib._engine.sampling.mixture import Component, TMixture, shared
from lib._engine.sampling.plateaus import check_proper
from lib._engine.sampling.proposals import Tuner
from lib._engine.sampling.starts import Stage, exchange_between, likeliest_symmetries, reach, starts
from lib._engine.sampling.target import Target
from lib._types import Array
from lib.errors import AccuracyError

# The search ends after this many climbs in a row that find nothing new, or after the fewest if
# they are costly. It is more patient once it has seen a second peak, however slight.
PATIENCE = 24
FEWEST_CLIMBS = 8
CALLS_FOR_PATIENCE = 2500
MORE_PATIENT = 3
# With more parameters than this, a search of the whole space is hopeless.
MAX_SEARCHED = 25
MAX_PEAKS = 30
# A search that is cut short is refused if tempering lost this many peaks, each this heavy in logs.
MOST_LOST = 3
LOG_HEAVY = -3.0
MAX_CALLS = 15_000
# A peak counts if the log of its mass is within this of the greatest.
LOG_MASS_RANGE = 9.0
# Widths along a climb's own directions can understate a log mass by about this, a dimension.
LOG_MASS_SLACK = 1.5


def search(
    target: Target,
    stages: Sequence[Stage],
    known: Sequence[Place],
    may_be_improper: Mask,
    check: bool,
    generator: Generator,
) -> Tuner:
    """A tuner whose mixture covers both the last points and every peak that holds mass."""
    peaks = [peak for peak in known if not peak.is_in_funnel()]
    last = stages[-1].points
    if target.size <= MAX_SEARCHED:
        # The number of climbs can turn on a processor's rounding. The later draws must not.
        own_generator = np.random.default_rng(generator.integers(2**63))
        peaks = _with_mirror_images(target, _find_peaks(target, stages, peaks, own_generator))
        peaks.sort(key=Place.log_mass, reverse=True)
    if check and len(peaks) > MAX_PEAKS:
        _check_few_were_lost(peaks, last.theta)
    if not peaks:
        middle = Place(last.theta.mean(axis=0), float(last.log_u.max()), cloud_root(last.theta))
        peaks = [middle._replace(leads_into_funnel=True)]
        if target.size <= MAX_SEARCHED:  # A larger funnel is refused in any case.
            check_proper(target, peaks[0], may_be_improper)
    elif not any(peaks[0] is peak for peak in known[:1]):
        check_proper(target, peaks[0], may_be_improper)
    around_peaks = as_components(peaks)
    around_points = fit_components(last.theta, peaks[0].root)
    tuner = Tuner(around_peaks, shape=peaks[0].root)
    tuner.mixture = TMixture(shared(around_peaks, 0.5) + shared(around_points, 0.5))
    return tuner


def _find_peaks(
    target: Target, stages: Sequence[Stage], known: Sequence[Place], generator: Generator
) -> list[Place]:
    """The known peaks and any others that hold mass."""
    peaks = list(known)
    last_call = target.function.calls + MAX_CALLS
    patience = 1
    fruitless = 0
    calls_at_last_find = target.function.calls
    for start in starts(target, stages, generator):
        is_costly = target.function.calls - calls_at_last_find > patience * CALLS_FOR_PATIENCE
        enough = patience * (FEWEST_CLIMBS if is_costly else PATIENCE)
        if fruitless >= enough or target.function.calls > last_call:
            break
        fruitless += 1
        top = _new_peak(target, start, peaks) if start.log_density > -math.inf else None
        if top is None:
            continue
        if peaks:
            patience = MORE_PATIENT
        if _holds_mass(top, peaks):
            fruitless = 0
            calls_at_last_find = target.function.calls
            peaks = [peak for peak in [*peaks, top] if _holds_mass(peak, [*peaks, top])]
        if len(peaks) > MAX_PEAKS:
            break
    return peaks


def _with_mirror_images(target: Target, found: Sequence[Place]) -> list[Place]:
    """Also the peaks that come of relabelling, as a mixture's components can be.

    Whatever exchange of coordinates takes the first peak to another is tried on every peak.
    """
    peaks = sorted(found, key=Place.log_mass, reverse=True)
    if not peaks:
        return peaks

    def climb_from(exchange: Array, peak: Place) -> None:
        point = exchange @ peak.point
        start = Place(point, float(target(point[None])[0]), exchange @ peak.root)
        if len(peaks) <= MAX_PEAKS and start.log_density > -math.inf:
            top = _new_peak(target, start, peaks)
            if top is not None and _holds_mass(top, peaks):
                peaks.append(top)

    for symmetry in likeliest_symmetries(target, peaks[0]):
        climb_from(symmetry, peaks[0])
    exchanges = [exchange_between(peaks[0], other) for other in peaks[1:]]
    for peak in peaks:  # The list grows, so that the images of images are tried too.
        for exchange in exchanges:
            if exchange is not None:
                climb_from(exchange, peak)
    return peaks


def _check_few_were_lost(peaks: Sequence[Place], points: Array) -> None:
    """The list of peaks is incomplete. That is safe only if tempering did not need it."""
    heavy = [peak for peak in peaks if peak.log_mass() > peaks[0].log_mass() + LOG_HEAVY]
    nearest = TMixture(as_components(heavy)).squared_distances(points).min(axis=0)
    if np.sum(nearest > reach(points.shape[1]) ** 2) >= MOST_LOST:
        raise AccuracyError(
            f"the posterior has more than {MAX_PEAKS} separate modes, too many to weigh. If they "
            "differ only in labels, put the components in order, as a first mean and positive "
            "gaps; otherwise narrow the priors"
        )


def as_components(peaks: Sequence[Place]) -> list[Component]:
    """Half of the weight goes by Laplace's estimate of mass, and half equally, for safety."""
    log_masses = np.array([peak.log_mass() for peak in peaks])
    masses = np.exp(log_masses - log_masses.max())
    weights = (masses / masses.sum() + 1 / len(peaks)) / 2
    return [Component(w, peak.point, peak.root) for w, peak in zip(weights, peaks, strict=True)]


def _new_peak(target: Target, start: Place, peaks: Sequence[Place]) -> Place | None:
    """The peak above a start, unless it is known. A slight one is measured only roughly."""
    known = TMixture(as_components(peaks)) if peaks else None
    heights = np.array([peak.log_density for peak in peaks])
    bulk = target.size + 1

    def is_known(place: Place) -> bool:
        if known is None:
            return False
        distances = known.squared_distances(place.point[None])[0]
        falls = heights - place.log_density
        return bool(((distances < 2 * bulk) & (falls > -1) & (falls < bulk)).any())

    top = climb_far(target, start, is_known)
    if is_known(top):
        return None
    top = with_widths(target, top)
    if _holds_mass(top, peaks, LOG_MASS_SLACK * target.size):
        top = peak_above(target, top)
    return None if top.is_in_funnel() or is_known(top) else top


def _holds_mass(place: Place, peaks: Sequence[Place], slack: float = 0) -> bool:
    greatest = max((peak.log_mass() for peak in peaks), default=-math.inf)
    return place.log_mass() + slack > greatest - LOG_MASS_RANGE
