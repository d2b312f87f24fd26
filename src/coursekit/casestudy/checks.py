"""Compares a function's result with stored numbers, and names the likely mistake."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursekit.casestudy.simulator import ATTRIBUTES, simulate

EXERCISES = {
    "condition_number": "1a",
    "bootstrap_ols": "1b",
    "lasso_weights": "2a",
    "held_out_error": "2b",
    "approval_weights": "3a",
    "selection_frequency": "3b",
}
EXAMPLE_SEED = 0
EXAMPLE_KEYS: dict[str, dict[str, Any]] = {}
_passed: dict[str, bool] = {}


def trial_arguments(exercise: str, seed: int, rows: int = 200) -> list[Any]:
    """Fresh applicants with the columns in a new order, as arguments for one exercise."""
    # Looser copies than the desk's, so that every correct solver finds the same weights.
    trial = simulate(seed, rows, copy_correlation=0.6)
    X = trial[np.random.RandomState(seed).permutation(list(ATTRIBUTES))].to_numpy()
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    y, approved = trial["review_score"].to_numpy(copy=True), trial["approved"].to_numpy(copy=True)
    rng, cut = np.random.default_rng(seed), rows * 2 // 3
    arguments: dict[str, list[Any]] = {
        "condition_number": [X / X.max(axis=0)],
        "bootstrap_ols": [Z, y, 200, rng],
        "lasso_weights": [Z, y, rows * np.array([0.1, 1.0, 3.0, 6.0])],
        # Test rows unlike the training rows show whether anything was learned from them.
        "held_out_error": [X[:cut].copy(), y[:cut], 1.5 * X[cut:], y[cut:], 2.0 * rows],
        "approval_weights": [Z, approved, rows / 20],
        "selection_frequency": [Z, approved, rows / 20, 80, rng],
    }
    return arguments[exercise]


def fingerprint(exercise: str, result: NDArray[np.float64]) -> NDArray[np.float64]:
    """The numbers to compare. Resamples are random, so for them: centres and spreads."""
    if exercise != "bootstrap_ols":
        return np.ravel(result)
    spreads = result.std(axis=0)
    return np.concatenate([result.mean(axis=0), spreads, [spreads.mean()]])


def diagnose(exercise: str, returned: Any, key: dict[str, Any]) -> tuple[float, str]:
    """The share of the credit that a result earns, and what to tell its authors."""
    if returned is None:
        return 0, "It returns nothing yet. Write its body, and end it with `return`."
    try:
        result = np.squeeze(np.asarray(returned, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return 0, "It should return only numbers: one number, or one array of them."
    shape = tuple(key["shape"])
    if result.shape != shape:
        if result.T.shape == shape:
            credit, _ = diagnose(exercise, result.T, key)
            return min(credit, 0.5), "The array is transposed: attributes belong in the columns."
        if shape and result.shape == (*shape[:-1], shape[-1] + 1):
            credit, _ = diagnose(exercise, result[..., 1:], key)
            return min(credit, 0.5), "There is one weight too many. Leave out the intercept."
        wanted = f"shape {shape}" if shape else "one number"
        return 0, f"On trial data it returned shape {result.shape}, but {wanted} is needed."
    if not (np.abs(result) < 1e100).all():
        return 0, "The result holds NaN or infinity. Look for a division by zero."

    def resembles(numbers: list[float]) -> bool:
        return bool((np.abs(fingerprint(exercise, result) - numbers) <= key["tolerance"]).all())

    if resembles(key["expected"]):
        return 1, "Correct."
    for credit, advice, numbers in key["mistakes"]:
        if resembles(numbers):
            return credit, advice
    return 0, _symptom(exercise, result) or key["advice"]


def _symptom(exercise: str, result: NDArray[np.float64]) -> str | None:
    no_variety = (
        "Every resample gave the same fit. Rows drawn without replacement are the same rows in a "
        "new order. Draw them with replacement, and afresh for each resample."
    )
    if exercise == "bootstrap_ols" and np.allclose(result, result[0]):
        return no_variety
    if exercise in ("lasso_weights", "approval_weights") and result.all():
        return "No weight is exactly zero. That is the mark of an L2 penalty, and this asks for L1."
    if exercise == "selection_frequency":
        if result.max() > 1:
            return "These look like counts or percentages. Return fractions between 0 and 1."
        if result.min() == 1:
            return "Nothing is ever dropped: the penalty is too weak, or not L1. Does 3a pass?"
        if result.any() and np.isin(result, (0, 1)).all():
            return no_variety
    return None


def check(function: Callable[..., Any], quiet: bool = False) -> bool:
    """Try a function on a small example, and say how it went."""
    exercise = function.__name__
    if exercise not in EXERCISES:
        print(f"The grader looks for these names, so keep them: {', '.join(EXERCISES)}.")
        return False
    _passed[exercise] = False
    returned = function(*trial_arguments(exercise, EXAMPLE_SEED))
    credit, advice = diagnose(exercise, returned, EXAMPLE_KEYS[exercise])
    _passed[exercise] = credit == 1
    if credit < 1 or not quiet:
        verdict = "✓" if credit == 1 else "To do:" if returned is None else "✗"
        print(f"{verdict} {EXERCISES[exercise]}, {exercise}. {advice}")
    return credit == 1


def show_what_is_left() -> None:
    left = [f"{label} ({name})" for name, label in EXERCISES.items() if not _passed.get(name)]
    if left:
        print(f"Left to do: {', '.join(left)}.")
    else:
        print("All six functions pass here. The grader makes the same checks on other applicants.")
    print("Not checked here: your names, the three questions and the memo.")
