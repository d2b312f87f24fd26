"""Least squares and ridge, seen one singular direction at a time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regcourse.arrays import Array, standardize

# From NIST's Statistical Reference Datasets: the constant, then Longley's six columns.
LONGLEY_CERTIFIED = np.array(
    [
        -3482258.63459582,
        15.0618722713733,
        -0.0358191792925910,
        -2.02022980381683,
        -1.03322686717359,
        -0.0511041056535807,
        1829.15146461355,
    ]
)
CERTIFIED_DIGITS = 15


def correct_digits(estimate: Array) -> Array:
    """How many leading digits of each Longley coefficient agree with the certified value."""
    relative_error = np.abs(estimate / LONGLEY_CERTIFIED - 1)
    return np.asarray(-np.log10(np.maximum(relative_error, 10.0**-CERTIFIED_DIGITS)))


def directions(X: pd.DataFrame) -> pd.DataFrame:
    """The right singular vectors of standardized X, indexed by σ, largest entry positive."""
    _, singular, Vt = np.linalg.svd(standardize(X), full_matrices=False)
    signs = np.sign(Vt[np.arange(len(Vt)), np.abs(Vt).argmax(axis=1)])
    return pd.DataFrame(signs[:, None] * Vt, index=singular, columns=X.columns)


@dataclass(frozen=True)
class Filter:
    """`factors` is the share of each direction (columns) that ridge keeps at each c (rows)."""

    singular: Array
    penalties: Array
    factors: Array


def ridge_filter(singular: Array) -> Filter:
    # Ten round values a decade, so that a c which the text names is one of them.
    decade = [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8]
    penalties = np.append(np.outer(10.0 ** np.arange(5), decade), 1e5)
    return Filter(singular, penalties, singular**2 / (singular**2 + penalties[:, None]))


def truncated_path(X: Array, y: Array, ranks: Array) -> Array:
    """Least squares on the strongest directions only, one row for each number of them."""
    U, singular, Vt = np.linalg.svd(X, full_matrices=False)
    kept = np.arange(len(singular)) < ranks[:, None]
    return np.asarray((kept * (U.T @ y) / singular) @ Vt)
