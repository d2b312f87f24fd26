"""Penalties as priors: one coefficient's posterior, the choice of c, and what intervals cover."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import norm
from sklearn.linear_model import BayesianRidge, RidgeCV
from sklearn.model_selection import ShuffleSplit

from regcourse.arrays import Array, standardize
from regcourse.experiments.known_truth import World
from regcourse.paths import soft_threshold

# With one column, least squares gives this estimate, with a standard error of 1.
ESTIMATE = 2.0
WIDTHS = np.array([0.25, 0.32, 0.4, 0.5, 0.63, 0.8, 1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8])
GRID = np.arange(-600, 1001) / 100

HOUSES = 40
SPLITS = 100
PENALTIES = np.logspace(-2, 3, 51)

Z = norm.ppf(0.975)
ROWS = 50
COLUMNS = 30
LARGE = 3
SAMPLES = 200


@dataclass(frozen=True)
class Beliefs:
    """One row for each of WIDTHS. The curves are over GRID, and scaled to a height of 1."""

    penalties: Array
    priors: Array
    likelihood: Array
    posteriors: Array
    modes: Array
    means: Array


def normal_beliefs(estimate: float = ESTIMATE) -> Beliefs:
    c = 1 / WIDTHS**2
    return _update(estimate, c, GRID**2, estimate / (1 + c))


def laplace_beliefs(estimate: float = ESTIMATE) -> Beliefs:
    c = 2 / WIDTHS
    return _update(estimate, c, np.abs(GRID), soft_threshold(estimate, c / 2))


def _update(estimate: float, penalties: Array, size: Array, modes: Array) -> Beliefs:
    priors = np.exp(-penalties[:, None] * size / 2)
    likelihood = np.exp(-((GRID - estimate) ** 2) / 2)
    product = priors * likelihood
    posteriors = product / product.max(axis=1, keepdims=True)
    means = product @ GRID / product.sum(axis=1)
    return Beliefs(penalties, priors, likelihood, posteriors, modes, means)


def choose_penalties(features: ArrayLike, outcome: ArrayLike, seed: int = 0) -> pd.DataFrame:
    """By rule and split: the c chosen on a few rows, and R² on all the others."""
    X, y = np.asarray(features, dtype=float), np.asarray(outcome, dtype=float)
    splits = ShuffleSplit(SPLITS, train_size=HOUSES, test_size=len(y) - HOUSES, random_state=seed)
    records = []
    for split, (train, test) in enumerate(splits.split(X)):
        columns, target = standardize(X, X[train]), standardize(y, y[train])
        bayes = BayesianRidge().fit(columns[train], target[train])
        ridge = RidgeCV(PENALTIES).fit(columns[train], target[train])
        for rule, c, beta in (
            ("Marginal likelihood", bayes.lambda_ / bayes.alpha_, bayes.coef_),
            ("Leave-one-out", ridge.alpha_, ridge.coef_),
        ):
            error = np.mean((columns[test] @ beta - target[test]) ** 2)
            records.append((rule, split, c, 1 - error / target[test].var()))
    return pd.DataFrame(records, columns=["rule", "split", "c", "r2"]).set_index(["rule", "split"])


def coverage(truth: Array, width: float) -> Array:
    """How often the 95% credible interval holds each true value, at a standard error of 1."""
    factor = width**2 / (width**2 + 1)
    bias, reach = (1 - factor) * truth, Z * np.sqrt(factor)
    return np.asarray(norm.cdf((bias + reach) / factor) - norm.cdf((bias - reach) / factor))


def sparse_coverage(seed: int = 0) -> Array:
    """How often BayesianRidge's intervals hold each coefficient: LARGE ones, then the zeros."""
    truth = World(np.eye(COLUMNS), (np.arange(COLUMNS) < LARGE).astype(float), noise=2)
    rng = np.random.default_rng(seed)
    fits = (BayesianRidge().fit(*truth.draw(ROWS, rng)) for _ in range(SAMPLES))
    held = [np.abs(fit.coef_ - truth.beta) <= Z * np.sqrt(fit.sigma_.diagonal()) for fit in fits]
    return np.asarray(np.mean(held, axis=0))
