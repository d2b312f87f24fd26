"""Turns an assignment's references into the numbers and advice that the checks read."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from coursekit.assignments.checks import CORRECT, Key, Trial

HALF = 0.5  # for the right work in the wrong form
# A random result fails by chance only if it is this many standard errors from the reference.
STANDARD_ERRORS = 5.5


class Outcome(NamedTuple):
    """A result that is recognized. Exercises that share its advice charge for it once."""

    credit: float
    advice: str
    result: Any


class Expected(NamedTuple):
    result: Any
    tolerance: Any  # one number, or one for each number of the trial's summary
    advice: str  # for a result that is not recognized
    others: Sequence[Outcome] = ()
    shape: tuple[int, ...] | None = None  # if not that of `result`


# Called with the solved notebook's variables, then a trial's arguments.
Reference = Callable[..., Expected]


def answer_key(reference: Reference, solution: Mapping[str, Any], trials: list[Trial]) -> Key:
    return [_trial_key(reference(solution, *trial.arguments), trial) for trial in trials]


def _trial_key(expected: Expected, trial: Trial) -> dict[str, Any]:
    def digits(numbers: Any) -> list[float]:
        return [float(f"{number + 0.0:.7g}") for number in np.ravel(numbers)]

    outcomes = [Outcome(1, CORRECT, expected.result), *expected.others]
    with warnings.catch_warnings(action="ignore"):  # a mistake may well be warned about
        results = [np.asarray(trial.use(outcome.result), dtype=float) for outcome in outcomes]
    return {
        "shape": list(expected.shape or results[0].shape),
        "tolerance": digits(expected.tolerance),
        "advice": expected.advice,
        "outcomes": [
            [credit, advice, digits(trial.summary(result))]
            for (credit, advice, _), result in zip(outcomes, results, strict=True)
        ],
    }
