"""What each exercise should return on a trial, and what its common mistakes return instead."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from coursekit.assignments.checks import CORRECT, Array
from coursekit.assignments.keys import HALF, STANDARD_ERRORS, Expected, Outcome, Reference
from regcourse.penalties import lasso_alpha

Solution = Mapping[str, Any]
NOTEBOOK_ROWS = 600
REFERENCE_RESAMPLES = 300


def _condition_number(solution: Solution, X: Array) -> Expected:
    solve = solution["condition_number"]
    kappa = solve(X)
    standardized, with_constant = StandardScaler().fit_transform(X), np.c_[np.ones(len(X)), X]
    return Expected(
        kappa,
        0.002 * kappa,
        "That is not κ. Use the singular values of X, as it is given.",
        [
            Outcome(0, "That is κ of XᵀX, which is the square of what was asked.", kappa**2),
            Outcome(HALF, "The ratio is upside down: κ is never below 1.", 1 / kappa),
            Outcome(0, "Do not standardize inside the function.", solve(standardized)),
            Outcome(0, "Do not add a constant column.", solve(with_constant)),
        ],
    )


def _bootstrap_ols(_: Solution, Z: Array, y: Array, resamples: int, rng: Any) -> Expected:
    # All resamples at once, so that the reference can have many and add little error of its own.
    rows = rng.integers(len(y), size=(2000, len(y)))
    design, outcome = Z[rows], (y - y.mean())[rows][..., None]
    centred = design - design.mean(axis=1, keepdims=True)

    def fit(columns: Array, c: float = 0) -> Array:
        transposed = columns.swapaxes(1, 2)
        gram = transposed @ columns + c * np.eye(Z.shape[1])
        return np.asarray(np.linalg.solve(gram, transposed @ outcome)[..., 0], dtype=float)

    weights = fit(centred)
    spreads = weights.std(axis=0)
    margin = STANDARD_ERRORS * np.sqrt(1 / resamples + 1 / len(rows))
    return Expected(
        weights,
        # A spread is known better than a centre, and the spreads' geometric mean better again.
        margin * np.concatenate([spreads, 0.8 * spreads, [0.3]]),
        "The weights do not vary as a bootstrap's do. Draw as many rows as there are, with "
        "replacement; use the same rows of Z and of y; and fit with an intercept and no penalty.",
        [
            Outcome(0, "The fits are penalized. Use least squares, not ridge.", fit(centred, 1)),
            Outcome(0, "The fits have no intercept. Centring y alone is not enough.", fit(design)),
        ],
        shape=(resamples, Z.shape[1]),
    )


def _conversion_slips(rows: int) -> dict[str, float]:
    """What each slip in converting c to `alpha` does to the penalty."""
    return {
        "The penalty is far too strong. `alpha` is not our c: compare the objectives.": 2 * rows,
        "The penalty is twice what it should be. Compare the two objectives again.": 2,
        "The penalty is half what it should be. Compare the two objectives again.": 0.5,
        "`alpha` uses the notebook's rows: take n from the arguments.": rows / NOTEBOOK_ROWS,
    }


def _lasso_weights(solution: Solution, Z: Array, y: Array, penalties: Array) -> Expected:
    solve = solution["lasso_weights"]
    path = solve(Z, y, penalties)
    rising = path[np.argsort(penalties)]
    rescaled = solve(StandardScaler().fit_transform(Z), y, penalties)
    return Expected(
        path,
        0.05,
        "These are not the lasso's weights. Check `alpha`, and take n from the arguments.",
        [
            Outcome(HALF, "The rows are sorted. Keep the order of `penalties`.", rising),
            Outcome(HALF, "The strongest penalty comes first. Keep their order.", rising[::-1]),
            Outcome(HALF, "The rows are in reverse order. Keep the order given.", path[::-1]),
            Outcome(0, "The columns were rescaled. Use them as they are given.", rescaled),
            *(
                Outcome(0, advice, solve(Z, y, factor * penalties))
                for advice, factor in _conversion_slips(len(y)).items()
            ),
        ],
    )


def _held_out_error(
    solution: Solution, X_train: Array, y_train: Array, X_test: Array, y_test: Array, c: float
) -> Expected:
    def error_at(penalty: float) -> float:
        return float(solution["held_out_error"](X_train, y_train, X_test, y_test, penalty))

    def error_with(train: Array, test: Array) -> float:
        lasso = Lasso(alpha=lasso_alpha(c, len(train)), max_iter=100_000).fit(train, y_train)
        return float(np.mean((lasso.predict(test) - y_test) ** 2))

    error = error_at(c)
    on_all_rows = StandardScaler().fit(np.vstack([X_train, X_test])).transform
    on_its_own = StandardScaler().fit_transform
    return Expected(
        error,
        0.01 * error,
        "That is not the held-out error. Check which rows each step learns from, which rows "
        "count towards n, and that you average the squared errors.",
        [
            Outcome(
                0,
                "The scaler was fitted on all rows, so the test rows leaked into training.",
                error_with(on_all_rows(X_train), on_all_rows(X_test)),
            ),
            Outcome(
                0,
                "The test rows were scaled by their own mean and spread. Reuse the fitted scaler.",
                error_with(on_its_own(X_train), on_its_own(X_test)),
            ),
            Outcome(0, "The attributes were not standardized.", error_with(X_train, X_test)),
            *(
                Outcome(0, advice, error_at(factor * c))
                for advice, factor in _conversion_slips(len(y_train)).items()
            ),
            Outcome(HALF, "That is the root mean squared error. Leave it squared.", error**0.5),
            Outcome(HALF, "That is the errors' sum. Return their mean.", error * len(y_test)),
        ],
    )


def _strength_slips(c: float) -> dict[str, float]:
    """The penalty that each slip in converting c to `C` gives."""
    return {
        "There is almost no penalty. Is C turned the wrong way? A larger C penalizes less.": 1 / c,
        "The fit is penalized at 2c. For this model, no 2 comes into it.": 2 * c,
        "The fit is penalized at c/2. For this model, no 2 comes into it.": c / 2,
    }


def _approval_weights(solution: Solution, Z: Array, approved: Array, c: float) -> Expected:
    def without_intercept(columns: Array) -> Any:
        model = solution["l1_logistic"](1 / c).set_params(fit_intercept=False)
        return model.fit(columns, approved).coef_[0]

    solve = solution["approval_weights"]
    # liblinear, as scikit-learn's own examples call it, penalizes the intercept like a weight.
    as_liblinear = without_intercept(np.c_[Z, np.ones(len(Z))])[:-1]
    return Expected(
        solve(Z, approved, c),
        0.02,
        "These are not the weights at penalty c. Use `l1_logistic`, and check `C`.",
        [
            Outcome(1, CORRECT, as_liblinear),
            Outcome(0, "The model has no intercept. Leave it in the fit.", without_intercept(Z)),
            *(
                Outcome(0, advice, solve(Z, approved, penalty))
                for advice, penalty in _strength_slips(c).items()
            ),
        ],
    )


def _selection_frequency(
    solution: Solution, Z: Array, approved: Array, c: float, resamples: int, rng: Any
) -> Expected:
    def signs(penalty: float, count: int) -> Any:
        draws = rng.integers(len(Z), size=(count, len(Z)))
        return np.sign([solution["approval_weights"](Z[i], approved[i], penalty) for i in draws])

    def whole(frequency: Array) -> Array:
        return np.round(frequency * resamples) / resamples

    count = min(REFERENCE_RESAMPLES, 4 * resamples)
    reference = signs(c, count)
    kept = reference != 0
    frequency = whole(kept.mean(axis=0))
    # Near 0 and 1 the normal approximation understates the error.
    spreads = np.sqrt(np.maximum(frequency * (1 - frequency), 0.08))
    # Their sum, the number of attributes kept, shows a wrong penalty far more clearly.
    spreads = np.append(spreads, max(kept.sum(axis=1).std(), 1))
    margin = STANDARD_ERRORS * np.sqrt(1 / resamples + 1 / count)
    return Expected(
        frequency,
        # A few resamples say little about the frequencies. They show only that they were counted.
        np.append(margin * spreads if resamples >= 10 else np.full(len(spreads), 12), 0.01),
        "The frequencies are off. Draw as many rows as there are, with replacement, use the same "
        "rows of Z and of approved, and pass c on as it is.",
        [
            Outcome(HALF, "These are the fractions dropped. Return those kept.", 1 - frequency),
            Outcome(
                0,
                "Only positive weights are counted. Negative weights are kept too, whatever the "
                "sign: ask whether a weight is not zero.",
                whole((reference > 0).mean(axis=0)),
            ),
            *(
                Outcome(0, advice, whole((signs(penalty, count // 3) != 0).mean(axis=0)))
                for advice, penalty in _strength_slips(c).items()
            ),
        ],
    )


REFERENCES: dict[str, Reference] = {
    "condition_number": _condition_number,
    "bootstrap_ols": _bootstrap_ols,
    "lasso_weights": _lasso_weights,
    "held_out_error": _held_out_error,
    "approval_weights": _approval_weights,
    "selection_frequency": _selection_frequency,
}
