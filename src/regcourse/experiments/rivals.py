"""Subsets and components against the three penalties, on the meat spectra and on a known truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.cross_decomposition import PLSRegression

from regcourse.arrays import Array, standardize
from regcourse.experiments.known_truth import World
from regcourse.experiments.svd import truncated_path
from regcourse.paths import lasso_path, ridge_path
from regcourse.subsets import best_subset_path, forward_path

Split = tuple[Array, Array]


@dataclass(frozen=True)
class Grid:
    """The settings on offer. Best subset searches every `spacing`th column."""

    ridge: Array
    lasso: Array
    net_ridge_parts: tuple[float, ...]
    spacing: int = 1


# Every fit has this many training rows, and is tuned on as many again.
ROWS = 50
LARGEST_SIZE = 25

SPECTRA_SPLITS = 30
SPECTRA_GRID = Grid(np.logspace(1, -8, 28), np.logspace(1, -5, 19), (1e-6, 1e-4), spacing=8)
CHANNEL_COUNTS = (2, 3, 5, 8, 12, 20, 30, 40, 45, 49, 53, 60, 70, 85, 100)

SAMPLES = 40
SPARSE = np.tile([1.0, 0, 0, 0], 3)
DENSE = np.ones(len(SPARSE))
NEIGHBOUR_CORRELATION = 0.35
RATIOS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
WORLD_GRID = Grid(np.logspace(3.5, -1, 28), np.logspace(2.5, -2, 28), (1, 20))


def partial_least_squares_path(X: Array, y: Array, components: int) -> Array:
    """One row for each number of components, from 1. A component never alters the earlier ones."""
    fit = PLSRegression(components, scale=False).fit(X, y)
    return np.asarray(np.cumsum(fit.x_rotations_ * fit.y_loadings_, axis=1).T)


def net_path(X: Array, y: Array, l1_weights: Array, l2_weight: float) -> Array:
    """The elastic net with a fixed L2 part, which is a lasso on enlarged data.

    Coordinate descent crawls on columns as alike as the spectra. The lasso's knots do not.
    """
    p = X.shape[1]
    tall_X, tall_y = np.vstack([X, np.sqrt(l2_weight) * np.eye(p)]), np.append(y, np.zeros(p))
    return lasso_path(tall_X, tall_y, l1_weights)


def candidates(X: Array, y: Array, grid: Grid) -> dict[str, Array]:
    """For each method, a row of coefficients for each setting that it may choose."""
    largest = min(LARGEST_SIZE, X.shape[1])
    thinned = best_subset_path(X[:, :: grid.spacing], y)
    subsets = np.zeros((len(thinned), X.shape[1]))
    subsets[:, :: grid.spacing] = thinned
    none = np.zeros(X.shape[1])
    return {
        "Least squares": ridge_path(X, y, [0]),
        "Best subset": subsets,
        "Forward stepwise": forward_path(X, y, largest),
        "PCR": truncated_path(X, y, np.arange(largest + 1)),
        "PLS": np.vstack([none, partial_least_squares_path(X, y, largest)]),
        "Ridge": ridge_path(X, y, grid.ridge),
        "Lasso": lasso_path(X, y, grid.lasso),
        "Elastic net": np.vstack([net_path(X, y, grid.lasso, l2) for l2 in grid.net_ridge_parts]),
    }


def squared_errors(path: Array, X: Array, y: Array) -> Array:
    return np.asarray(((path @ X.T - y) ** 2).mean(axis=-1))


def tuned(path: Array, X: Array, y: Array) -> Array:
    """The row of the path that predicts these rows best."""
    return np.asarray(path[squared_errors(path, X, y).argmin()])


def split_three_ways(X: Array, y: Array) -> tuple[Split, Split, Split]:
    """Rows to train, to tune and to test, all standardized by the training rows."""
    X, y = standardize(X, X[:ROWS]), standardize(y, y[:ROWS])
    cuts = [ROWS, 2 * ROWS]
    train, tune, test = zip(np.split(X, cuts), np.split(y, cuts), strict=True)
    return train, tune, test


def _shuffles(X: ArrayLike, y: ArrayLike, seed: int) -> Iterator[Split]:
    rng = np.random.default_rng(seed)
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    for _ in range(SPECTRA_SPLITS):
        order = rng.permutation(len(y))
        yield X[order], y[order]


def spectra_contest(spectra: ArrayLike, fat: ArrayLike, seed: int = 0) -> pd.DataFrame:
    """By method and split: the root-mean-square test error, and the number of channels used."""
    records = []
    for split, (X, y) in enumerate(_shuffles(spectra, fat, seed)):
        train, tune, test = split_three_ways(X, y)
        paths = candidates(*train, SPECTRA_GRID)
        for method, path in paths.items():
            beta = tuned(path, *tune)
            error = np.sqrt(squared_errors(beta, *test)) * y[:ROWS].std()
            records.append((method, split, error, np.count_nonzero(beta)))
    columns = ["method", "split", "error", "channels"]
    return pd.DataFrame(records, columns=columns).set_index(columns[:2])


def double_descent(spectra: ArrayLike, fat: ArrayLike, seed: int = 0) -> pd.DataFrame:
    """Median root-mean-square test error, as channels are added in a random order."""
    rng = np.random.default_rng(seed)
    records = []
    for X, y in _shuffles(spectra, fat, seed):
        parts = split_three_ways(rng.permutation(X, axis=1), y)
        for count in CHANNEL_COUNTS:
            train, tune, test = ((columns[:, :count], outcome) for columns, outcome in parts)
            path = ridge_path(*train, [0, *SPECTRA_GRID.ridge])
            fits = np.array([path[0], tuned(path[1:], *tune)])
            records.append((count, *np.sqrt(squared_errors(fits, *test)) * y[:ROWS].std()))
    errors = pd.DataFrame(records, columns=["channels", "Least squares", "Ridge"])
    return errors.groupby("channels").median()


def world(beta: Array, ratio: float) -> World:
    """Columns that resemble their neighbours, and this ratio of signal to noise variance."""
    places = np.arange(len(beta))
    correlations = NEIGHBOUR_CORRELATION ** np.abs(places[:, None] - places)
    return World(correlations, beta, np.sqrt(beta @ correlations @ beta / ratio))


def avoidable_error(truth: World, X: Array, y: Array, beta: Array) -> float:
    """The error on new rows, less the noise, of coefficients fitted to X and y standardized."""
    slopes = beta * y.std() / X.std(axis=0)
    return float(truth.error(slopes, y.mean() - slopes @ X.mean(axis=0)) - truth.noise**2)


def noise_contest(beta: Array, ratios: Sequence[float] = RATIOS, seed: int = 0) -> pd.DataFrame:
    """By signal-to-noise ratio: each method's mean avoidable error, with least squares at 1."""
    records = []
    for ratio in ratios:
        # Every ratio sees the same rows and the same noise, rescaled.
        truth, rng = world(beta, ratio), np.random.default_rng(seed)
        for _ in range(SAMPLES):
            X, y = truth.draw(2 * ROWS, rng)
            train, tune, _ = split_three_ways(X, y)
            errors = {
                method: avoidable_error(truth, X[:ROWS], y[:ROWS], tuned(path, *tune))
                for method, path in candidates(*train, WORLD_GRID).items()
            }
            records.append({"ratio": ratio, **errors})
    means = pd.DataFrame(records).groupby("ratio").mean()
    return means.div(means.pop("Least squares"), axis=0)
