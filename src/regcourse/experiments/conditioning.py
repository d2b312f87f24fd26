"""Condition numbers, on Longley's data and on two columns in the plane."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regcourse.arrays import Array, standardize
from regcourse.data import load_longley

TARGET = np.array([-3.4, 1.95])
FIXED_COLUMN = np.array([4.0, 1.0])
WIDE_COLUMN = np.array([1.0, 2.0])
NARROW_COLUMN = np.array([2.0, 1.0])


def longley_condition_numbers() -> pd.DataFrame:
    """κ with and without YEAR (rows), raw with a constant and standardized (columns)."""
    rows = {}
    for name, with_year in (("without YEAR", False), ("with YEAR", True)):
        X, _ = load_longley(with_year)
        rows[name] = {
            "raw": np.linalg.cond(X.assign(const=1.0)),
            "standardized": np.linalg.cond(standardize(X)),
        }
    return pd.DataFrame(rows).T


@dataclass(frozen=True)
class TwoColumns:
    """The exact solution of β₁u + β₂v = y."""

    u: Array
    v: Array
    y: Array
    beta: Array
    kappa: float
    degrees: float


def two_columns(u: Array) -> TwoColumns:
    X = np.column_stack([u, FIXED_COLUMN])
    degrees = np.degrees(_direction(u) - _direction(FIXED_COLUMN))
    beta = np.linalg.solve(X, TARGET).astype(float)
    return TwoColumns(u, FIXED_COLUMN, TARGET, beta, float(np.linalg.cond(X)), float(degrees))


def closing_angle() -> list[TwoColumns]:
    """u keeps its length and turns towards v, a degree at a time.

    The two worked examples stand in for the whole degrees that they round to.
    """
    directions = _direction(FIXED_COLUMN) + np.radians(np.arange(8, 91))
    turned = np.linalg.norm(NARROW_COLUMN) * np.column_stack(
        [np.cos(directions), np.sin(directions)]
    )
    solutions = map(two_columns, [*turned, NARROW_COLUMN, WIDE_COLUMN])
    return list({round(solution.degrees): solution for solution in solutions}.values())


def _direction(vector: Array) -> float:
    return float(np.arctan2(vector[1], vector[0]))
