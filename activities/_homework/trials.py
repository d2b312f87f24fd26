"""The arguments that each function is tried on. They vary whatever the exercise says may vary."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from coursekit.assignments.checks import Array, Exercise, Trial

from .simulator import CATEGORICAL, NUMERIC, simulate


def _preprocessor_trials(seed: int) -> list[Trial]:
    def trial(businesses: int, numeric: list[str], categorical: list[str]) -> Trial:
        records = simulate(seed + businesses, businesses)
        # Skewed, so that the mean and the median are far apart.
        records["annual_revenue"] = (records["annual_revenue"] / 480) ** 5
        new = records.head(8).copy()
        new.loc[[0, 1], ["annual_revenue", "collateral"]] = np.nan
        new.loc[[2, 3], "industry"] = "never seen"
        new.loc[[4, 5, 6], "collateral"] = ["equipment", "property", "vehicle"]

        def distances(preprocessor: Any) -> Any:
            """Between the new rows. They do not depend on the order of the columns."""
            rows = preprocessor.fit(records).transform(new)
            rows = np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows, dtype=float)
            return ((rows[:, None] - rows) ** 2).sum(axis=2)[np.triu_indices(len(new), 1)]

        return Trial([numeric, categorical], use=distances)

    few = ["credit_score", "annual_revenue"], ["industry", "collateral"]
    return [trial(120, list(NUMERIC), list(CATEGORICAL)), trial(90, *few)]


class _Witness(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts a row's own mark, raised if it met the business or if the folds' size is wrong."""

    def __init__(self, rows: float = 0) -> None:
        self.rows = rows

    def fit(self, X: pd.DataFrame, y: Array) -> "_Witness":
        self.classes_, self.met_ = np.array([0, 1]), set(np.asarray(X)[:, 0])
        self.is_off_ = abs(len(X) / self.rows - 1) > 0.09
        return self

    def predict_proba(self, X: pd.DataFrame) -> Array:
        business, mark = np.asarray(X).T
        q = mark + 0.4 * np.isin(business, list(self.met_)) + 0.2 * self.is_off_
        return np.column_stack([1 - q, q])

    def predict(self, X: pd.DataFrame) -> Any:
        return (self.predict_proba(X)[:, 1] > 0.5).astype(int)


def _held_out_trials(seed: int) -> list[Trial]:
    def trial(n_folds: int) -> Trial:
        random = np.random.RandomState(seed + n_folds)
        groups = random.permutation(np.repeat(100 + 7 * np.arange(36), 3))
        marks = random.uniform(0.01, 0.09, len(groups))
        X = pd.DataFrame({"business": groups, "mark": marks})
        y = random.permutation(np.arange(len(groups)) % 2)

        def symptom(q: Array) -> str | None:
            if q.shape == (len(X), 2):
                return "Keep only the second column: the probability of a default."
            if np.isin(q, (0, 1)).all():
                return "These are decisions. Ask the model for `predict_proba`, not `predict`."
            if q.shape != marks.shape or q.min() > 0.75:
                return None
            if q.max() > 0.4:
                return "The model had met some of the businesses that it scored. Fold by `groups`."
            if q.max() > 0.2:
                return "The folds are the wrong size. Make `n_folds` of them, about equal."
            return "The probabilities are out of order. Row i of X must get probability i."

        model = _Witness(len(X) * (n_folds - 1) / n_folds)
        return Trial([model, X, y, groups, n_folds], symptom=symptom)

    return [trial(3), trial(9)]


def _penalty_trials(seed: int) -> list[Trial]:
    def trial(number: int) -> Trial:
        random = np.random.RandomState(seed + number)
        true = random.beta(0.6, 3, 3000)
        y = (random.random_sample(len(true)) < true).astype(int)
        blurred = true * random.uniform(0.4, 1.2, len(true))
        calibrated, best_ranked = np.clip(blurred * 1.2, 0.001, 0.49), true / 20
        most_accurate = np.where(true > 0.5, 0.99, 0.45)
        candidates = [calibrated, best_ranked, most_accurate, 0.9 - true / 2]
        penalties = [3.0 * 10**power for power in np.roll(np.arange(4), seed + number).tolist()]
        return Trial([y, dict(sorted(zip(penalties, candidates, strict=True), key=lambda p: p[0]))])

    return [trial(number) for number in range(4)]


def _terms(seed: int) -> tuple[Array, float, float, float]:
    """Amounts, profit rate, loss rate and cost."""
    random = np.random.RandomState(seed)
    profit_rate, loss_rate, cost = random.uniform([0.1, 0.3, 200], [0.2, 0.45, 500]).tolist()
    return np.round(random.uniform(6000, 30_000, 40), -2), profit_rate, loss_rate, cost


def _threshold_trials(seed: int) -> list[Trial]:
    return [Trial(_terms(seed + number)) for number in (1, 2)]


def _profit_trials(seed: int) -> list[Trial]:
    def trial(number: int) -> Trial:
        row = np.arange(40)
        return Trial([row % (2 + number) > 0, (row % 10 == 1).astype(int), *_terms(seed + number)])

    return [trial(1), trial(2)]


def _resample_trials(seed: int) -> list[Trial]:
    def trial(businesses: int) -> Trial:
        random = np.random.RandomState(seed + businesses)
        numbers = 9000 + 3 * np.arange(businesses)
        groups = random.permutation(np.repeat(numbers, random.randint(1, 5, businesses)))

        def facts(resamples: list[Any]) -> list[float]:
            first, second = (np.asarray(rows, dtype=int) for rows in resamples)
            if np.abs(first).max(initial=0) >= len(groups):
                return [0.0] * 6
            times = pd.Series(np.bincount(first % len(groups), minlength=len(groups)))
            fewest, most = times.groupby(groups).min(), times.groupby(groups).max()
            is_whole, is_fresh = (fewest == most).all(), not np.array_equal(first, second)
            shares = [most.mean(), (most == 0).mean(), times.mean()]
            return [1.0, float(is_whole), float(is_fresh), *shares]

        def symptom(found: Array) -> str | None:
            are_rows, is_whole, is_fresh, drawn, never_drawn, size = found
            if not are_rows:
                return "These are not row numbers. Return the positions of the businesses' rows."
            if not is_whole:
                return "Some businesses are split. Draw businesses, then take all the rows of each."
            if not never_drawn:
                return "Every business is drawn. Draw with replacement."
            if not is_fresh:
                return "Every call gives the same resample. Use `rng`, and set no seed of your own."
            if drawn == 1 and size > 1.1:
                return (
                    "Businesses with more loans are drawn more often. Draw from the distinct ones."
                )
            return None

        return Trial([groups, np.random.default_rng(seed)], symptom=symptom, use=facts, calls=2)

    return [trial(1700), trial(900)]


EXERCISES = {
    "make_preprocessor": Exercise("1a", _preprocessor_trials),
    "held_out_probabilities": Exercise("2a", _held_out_trials),
    "best_penalty": Exercise("2b", _penalty_trials),
    "lending_thresholds": Exercise("3a", _threshold_trials),
    "average_profit": Exercise("3b", _profit_trials),
    "resample_businesses": Exercise("4a", _resample_trials),
}
