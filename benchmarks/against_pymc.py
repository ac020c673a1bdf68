"""lib against PyMC with nutpie, by the clock, from a new process to a checked answer.

Run from the repository's root, with nutpie installed: python -m benchmarks.against_pymc [MODEL ...]
PyMC runs twice: with empty caches, and then with what the first run compiled. lib runs with the
likelihood written in NumPy, and with it written in scipy.stats. Each time is a median of three.
"""

import importlib.util
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time

# A name, and the number of parameters. The large one is at lib's limit.
SMALL = ("logistic-2", "robust-3", "robust-6", "schools-10", "logistic-12")
LARGE = ("logistic-100",)
ROUNDS = 3
AIM_FIRST = 1 / 5
AIM_CACHED = 1 / 2


def fit(program: str, model: str, cache: str) -> tuple[float, float, float, float]:
    """Seconds, a posterior mean, its error, and the least effective size."""
    caches = {"PYTENSOR_FLAGS": f"base_compiledir={cache}", "NUMBA_CACHE_DIR": cache}
    command = [sys.executable, "-m", "benchmarks._one_fit", program, model]
    began = time.perf_counter()
    output = subprocess.check_output(command, env=os.environ | caches, text=True)
    mean, error, ess = map(float, output.split()[-3:])
    return time.perf_counter() - began, mean, error, ess


def in_turn(model: str) -> list[tuple[float, float, float, float]]:
    with tempfile.TemporaryDirectory() as cache:
        return [fit(program, model, cache) for program in ("numpy", "scipy", "pymc", "pymc")]


def main() -> int:
    if importlib.util.find_spec("nutpie") is None:
        print("Not run: it needs `pip install nutpie`.")
        return 0
    is_met = True
    print("model          NumPy  SciPy   PyMC  cached   ratios, NumPy   effective sizes")
    for model in sys.argv[1:] or SMALL + LARGE:
        rounds = [in_turn(model) for _ in range(ROUNDS)]
        _, means, errors, sizes = zip(*rounds[0], strict=True)
        ours, slow, first, cached = (
            statistics.median(run[0] for run in runs) for runs in zip(*rounds, strict=True)
        )
        assert abs(means[0] - means[2]) < 4 * math.hypot(errors[0], errors[2]), means
        print(
            f"{model:13} {ours:6.1f} {slow:6.1f} {first:6.1f} {cached:7.1f} "
            f"{ours / first:8.2f} {ours / cached:6.2f} {sizes[0]:9,.0f} {sizes[2]:7,.0f}",
            flush=True,
        )
        if model in SMALL:
            is_met &= ours <= AIM_FIRST * first and ours <= AIM_CACHED * cached
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
