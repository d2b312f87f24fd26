"""How often a correct answer to an exercise that resamples fails by chance."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.checks import EXAMPLE_SEED, Array, diagnose
from coursekit.assignments.source import run_solution

LOAN_DESK = all_assignments()["loan-desk"]


def failures(name: str, seed: int, fits: int, runs: int) -> int:
    """Each run takes its resamples from a large pool of real fits, which is far quicker."""
    solution, rng = run_solution(LOAN_DESK, analyses=False), np.random.default_rng(1)
    trials = LOAN_DESK.exercises[name].trials(seed)
    key = LOAN_DESK.keys(solution, seed)[name]
    samplers = [_sampler(solution, name, trial.arguments, fits, rng) for trial in trials]
    verdicts = (diagnose([draw() for draw in samplers], trials, key) for _ in range(runs))
    return sum(verdict.credit < 1 for verdict in verdicts)


def _sampler(
    solution: dict[str, Any], name: str, arguments: Any, fits: int, rng: np.random.Generator
) -> Callable[[], Array]:
    *data, resamples, _ = arguments
    pool = np.vstack([solution[name](*data, 1, rng) for _ in range(fits)])
    if name == "bootstrap_ols":
        return lambda: pool[rng.integers(fits, size=resamples)]
    return lambda: pool[rng.integers(fits, size=resamples)].mean(axis=0)


def measure(fits: int = 5000, runs: int = 100_000) -> Iterator[tuple[str, float, str]]:
    for name in ("bootstrap_ols", "selection_frequency"):
        for where, seed in (("instant check", EXAMPLE_SEED), ("grader", LOAN_DESK.hidden_seed)):
            failed = failures(name, seed, fits, runs)
            yield f"{name}, {where}: chance failures in 10,000", failed * 10_000 / runs, "< 1"
