"""Coefficients for a whole grid of penalties at the cost of about one fit.

Each path has one row a penalty and one column a feature. None fits an intercept: centre first.
"""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import lars_path_gram

from regcourse.arrays import Array
from regcourse.penalties import check_penalty


def ridge_path(X: Array, y: Array, penalties: ArrayLike) -> Array:
    """Ridge from one SVD. At c = 0 it is the least-squares solution of smallest norm."""
    c = _checked(penalties)[:, None]
    U, singular, Vt = np.linalg.svd(X, full_matrices=False)
    real = singular > singular[0] * max(X.shape) * np.finfo(float).eps
    U, singular, Vt = U[:, real], singular[real], Vt[real]
    return np.asarray((singular / (singular**2 + c) * (U.T @ y)) @ Vt)


def soft_threshold(value: Array | float, threshold: Array | float) -> Array:
    """Move `value` towards zero by `threshold`, and stop at zero."""
    return np.asarray(np.sign(value) * np.maximum(np.abs(value) - threshold, 0.0))


def lasso_knots(X: Array, y: Array, weakest: float = 0.0) -> tuple[Array, Array]:
    """The penalties, from `weakest` up, at which the path bends, and the coefficients there."""
    # With n_samples=1, the solver's alpha is the largest |xᵀ(y − Xβ)|, which is c / 2.
    half_c, _, coefficients = lars_path_gram(
        X.T @ y, X.T @ X, n_samples=1, method="lasso", alpha_min=weakest / 2
    )
    # A feature that leaves the model is left at rounding error rather than at zero.
    coefficients[np.abs(coefficients) < 1e-14 * np.abs(coefficients).max(axis=1)[:, None]] = 0
    return 2 * half_c[::-1], coefficients.T[::-1]


def lasso_path(X: Array, y: Array, penalties: ArrayLike) -> Array:
    """The lasso is linear in c between its knots, so interpolating them is exact."""
    c = _checked(penalties)
    # Near c = 0, rounding derails the solver on near-copies. Its stop is inexact, so leave room.
    knots, coefficients = lasso_knots(X, y, c.min() / 2)
    return np.column_stack([np.interp(c, knots, column) for column in coefficients.T])


def lasso_drop_penalties(X: Array, y: Array) -> Array:
    """For each feature, the c from which its lasso coefficient stays at zero."""
    knots, coefficients = lasso_knots(X, y)
    next_knot = np.append(knots[1:], knots[-1])
    return np.asarray(np.where(coefficients != 0, next_knot[:, None], 0.0).max(axis=0))


def _checked(penalties: ArrayLike) -> Array:
    c = np.atleast_1d(np.asarray(penalties, dtype=float))
    check_penalty(c.min())
    check_penalty(c.max())
    return c
