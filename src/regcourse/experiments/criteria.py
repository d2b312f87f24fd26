"""Cp, AIC, BIC and cross-validation, each choosing where forward stepwise should stop."""

import numpy as np
import pandas as pd

from regcourse.arrays import Array
from regcourse.experiments.known_truth import World
from regcourse.subsets import forward_path

ROWS = 100
REAL = 3
COLUMN_COUNTS = (10, 50)
LARGEST_SIZE = 30
FOLDS = 5
SAMPLES = 60


def fit_forward(X: Array, y: Array) -> tuple[Array, Array]:
    """Slopes and intercept at each step."""
    slopes = forward_path(X - X.mean(axis=0), y - y.mean(), LARGEST_SIZE)
    return slopes, y.mean() - slopes @ X.mean(axis=0)


def _sums_of_squares(slopes: Array, intercepts: Array, X: Array, y: Array) -> Array:
    return np.asarray(((slopes @ X.T + intercepts[:, None] - y) ** 2).sum(axis=1))


def scores(X: Array, y: Array) -> dict[str, Array]:
    """Each rule's score at each step. The lowest wins."""
    n, p = X.shape
    rss = _sums_of_squares(*fit_forward(X, y), X, y)
    size = np.arange(len(rss))
    noise_variance = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[1][0] / (n - p - 1)
    folds = [np.arange(n) % FOLDS == fold for fold in range(FOLDS)]
    held_out = [_sums_of_squares(*fit_forward(X[~f], y[~f]), X[f], y[f]) for f in folds]
    return {
        "Cp": rss + 2 * size * noise_variance,
        "AIC": n * np.log(rss) + 2 * size,
        "BIC": n * np.log(rss) + size * np.log(n),
        "Cross-validation": np.sum(held_out, axis=0),
    }


def compare_rules(seed: int = 0) -> pd.DataFrame:
    """By number of columns and rule: the mean noise columns kept, and error on new rows."""
    rng = np.random.default_rng(seed)
    records = []
    for p in COLUMN_COUNTS:
        truth = World(np.eye(p), (np.arange(p) < REAL).astype(float), noise=1)
        for _ in range(SAMPLES):
            X, y = truth.draw(ROWS, rng)
            slopes, intercepts = fit_forward(X, y)
            noise, errors = (slopes[:, REAL:] != 0).sum(axis=1), truth.error(slopes, intercepts)
            for rule, score in scores(X, y).items():
                records.append((p, rule, noise[score.argmin()], errors[score.argmin()]))
    results = pd.DataFrame(records, columns=["columns", "rule", "noise", "error"])
    return results.groupby(["columns", "rule"], sort=False).mean()
