"""Least squares on a subset of the columns, for every size of subset.

Row k of a path is the fit with k columns, from k = 0. Neither fits an intercept: centre first.
"""

import numpy as np

from regcourse.arrays import Array

MAX_COLUMNS = 20
# A column adds nothing once the chosen ones leave less than this share of its squared length.
DEPENDENT = 1e-13


def best_subset_path(X: Array, y: Array) -> Array:
    """For each size, the subset with the smallest squared error, found by trying them all."""
    p = X.shape[1]
    if p > MAX_COLUMNS:
        raise ValueError(f"best subset takes at most {MAX_COLUMNS} columns; got {p}")
    table = np.column_stack([X, y])
    # For each subset of the columns so far (the last axis): the dot products among what its fit
    # leaves of the later columns and of y. Bit j of a subset's position says if it has column j.
    products = (table.T @ table)[:, :, None]
    for floor in DEPENDENT * (X**2).sum(axis=0):
        pivot, edge, without = products[0, 0], products[0, 1:], products[1:, 1:]
        explained = edge * (edge / np.where(pivot > floor, pivot, np.inf))[:, None]
        products = np.concatenate([without, without - explained], axis=-1)
    errors, sizes = products[0, 0], np.bitwise_count(np.arange(2**p))

    path = np.zeros((p + 1, p))
    for size in range(1, p + 1):
        candidates = np.flatnonzero(sizes == size)
        chosen = (candidates[errors[candidates].argmin()] >> np.arange(p)) % 2 == 1
        path[size, chosen] = np.linalg.lstsq(X[:, chosen], y)[0]
    return path


def forward_path(X: Array, y: Array, steps: int) -> Array:
    """Add the column that most reduces the squared error, `steps` times or until none is left."""
    # `rest` is what the chosen columns leave of each column. It equals X @ recipes.
    rest, recipes = X.astype(float), np.eye(X.shape[1])
    floor = DEPENDENT * (rest**2).sum(axis=0)
    path = [np.zeros(X.shape[1])]
    for _ in range(steps):
        lengths, overlaps = np.einsum("ij,ij->j", rest, rest), y @ rest
        usable = np.flatnonzero(lengths > floor)
        if not len(usable):
            break
        j = usable[(overlaps[usable] ** 2 / lengths[usable]).argmax()]
        path.append(path[-1] + overlaps[j] / lengths[j] * recipes[:, j])
        shares = rest[:, j] @ rest / lengths[j]
        rest -= rest[:, [j]] * shares
        recipes -= recipes[:, [j]] * shares
    return np.array(path)
