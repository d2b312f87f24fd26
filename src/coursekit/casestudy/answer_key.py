"""What each exercise should return on a draw, and what its common mistakes return instead."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from coursekit.casestudy.checks import EXERCISES, fingerprint, trial_arguments
from regcourse.penalties import lasso_alpha

Array = NDArray[np.float64]
Solution = Callable[..., Any]
Key = dict[str, Any]

# A random result fails by chance only if it is this many standard errors from the reference.
STANDARD_ERRORS = 5.5
REFERENCE_RESAMPLES = 300
HALF = 0.5  # for the right work in the wrong form

TOO_STRONG = "The penalty is far too strong. `alpha` is not our c: compare the two objectives."
TWICE = "The penalty is twice what it should be. Compare the two objectives again."


def answer_keys(solution: dict[str, Any], seed: int, rows: int = 200) -> dict[str, Key]:
    """For each exercise, the key that `checks.diagnose` reads. It holds numbers and advice only."""
    return {
        name: _KEY_MAKERS[name](solution[name], *trial_arguments(name, seed, rows))
        for name in EXERCISES
    }


def _key(expected: Any, tolerance: Any, advice: str, *mistakes: tuple[float, str, Any]) -> Key:
    def digits(numbers: Any) -> list[float]:
        return [float(f"{number + 0.0:.4g}") for number in np.ravel(numbers)]

    return {
        "shape": list(np.shape(expected)),
        "expected": digits(expected),
        "tolerance": digits(tolerance),
        "advice": advice,
        "mistakes": [[credit, text, digits(numbers)] for credit, text, numbers in mistakes],
    }


def _condition_number(solve: Solution, X: Array) -> Key:
    kappa = solve(X)
    return _key(
        kappa,
        0.002 * kappa,
        "That is not κ. Use the singular values of X, as it is given.",
        (0, "That is κ of XᵀX, which is the square of what was asked.", kappa**2),
        (HALF, "The ratio is upside down: κ is never below 1.", 1 / kappa),
        (0, "Do not standardize inside the function.", solve(StandardScaler().fit_transform(X))),
        (0, "Do not add a constant column.", solve(np.column_stack([np.ones(len(X)), X]))),
    )


def _bootstrap_ols(solve: Solution, Z: Array, y: Array, resamples: int, rng: Any) -> Key:
    reference = solve(Z, y, REFERENCE_RESAMPLES, rng)
    spreads = reference.std(axis=0)
    margin = STANDARD_ERRORS * np.sqrt(1 / resamples + 1 / REFERENCE_RESAMPLES)
    # A spread is known √2 times better than a centre, and the mean of the spreads better again.
    tolerance = margin * np.concatenate([spreads, spreads / np.sqrt(2), [spreads.mean() / 3.5]])
    advice = (
        "The weights do not vary as a bootstrap's do. Draw as many rows as there are, with "
        "replacement; use the same rows of Z and of y; and fit with an intercept and no penalty."
    )
    key = _key(fingerprint("bootstrap_ols", reference), tolerance, advice)
    return key | {"shape": [resamples, Z.shape[1]]}


def _lasso_weights(solve: Solution, Z: Array, y: Array, penalties: Array) -> Key:
    path = solve(Z, y, penalties)
    return _key(
        path,
        0.05,
        "These are not the lasso's weights. Check `alpha`, and take n from the arguments.",
        (HALF, "The rows are in reverse order. Keep the order of `penalties`.", path[::-1]),
        (0, TOO_STRONG, solve(Z, y, 2 * len(y) * penalties)),
        (0, TWICE, solve(Z, y, 2 * penalties)),
    )


def _held_out_error(
    solve: Solution, X_train: Array, y_train: Array, X_test: Array, y_test: Array, c: float
) -> Key:
    def error_with(train: Array, test: Array) -> float:
        lasso = Lasso(alpha=lasso_alpha(c, len(train)), max_iter=100_000).fit(train, y_train)
        return float(np.mean((lasso.predict(test) - y_test) ** 2))

    split = X_train, y_train, X_test, y_test
    error = solve(*split, c)
    on_all_rows = StandardScaler().fit(np.vstack([X_train, X_test])).transform
    on_its_own = StandardScaler().fit_transform
    return _key(
        error,
        0.01 * error,
        "That is not the held-out error. Check which rows each step learns from, which rows "
        "count towards n, and that you average the squared errors.",
        (
            0,
            "The scaler was fitted on all rows, so the test rows leaked into training.",
            error_with(on_all_rows(X_train), on_all_rows(X_test)),
        ),
        (
            0,
            "The test rows were scaled by their own mean and spread. Reuse the fitted scaler.",
            error_with(on_its_own(X_train), on_its_own(X_test)),
        ),
        (0, "The attributes were not standardized.", error_with(X_train, X_test)),
        (0, TOO_STRONG, solve(*split, 2 * len(y_train) * c)),
        (0, TWICE, solve(*split, 2 * c)),
        (HALF, "That is the root of the mean squared error. Leave it squared.", np.sqrt(error)),
        (HALF, "That is the sum of the squared errors. Return their mean.", error * len(y_test)),
    )


def _approval_weights(solve: Solution, Z: Array, approved: Array, c: float) -> Key:
    return _key(
        solve(Z, approved, c),
        0.04,  # admits liblinear's penalized intercept
        "These are not the weights at penalty c. Use `l1_logistic`, and check `C`.",
        (
            0,
            "There is almost no penalty. Is C turned the wrong way? A larger C penalizes less.",
            solve(Z, approved, 1 / c),
        ),
        (0, TWICE, solve(Z, approved, 2 * c)),
    )


def _selection_frequency(
    solve: Solution, Z: Array, approved: Array, c: float, resamples: int, rng: Any
) -> Key:
    frequency = solve(Z, approved, c, REFERENCE_RESAMPLES, rng)
    # Near 0 and 1 the normal approximation understates the error.
    variance = np.maximum(frequency * (1 - frequency), 0.08)
    return _key(
        frequency,
        STANDARD_ERRORS * np.sqrt(variance * (1 / resamples + 1 / REFERENCE_RESAMPLES)),
        "The frequencies are off. Get 3a to pass first. Then use the same rows of Z and of "
        "approved, and count negative weights as kept too.",
        (HALF, "These are the fractions dropped. Return the fractions kept.", 1 - frequency),
    )


_KEY_MAKERS: dict[str, Callable[..., Key]] = {
    "condition_number": _condition_number,
    "bootstrap_ols": _bootstrap_ols,
    "lasso_weights": _lasso_weights,
    "held_out_error": _held_out_error,
    "approval_weights": _approval_weights,
    "selection_frequency": _selection_frequency,
}
