"""How far the columns repeat each other: κ, variance inflation factors and near-copies."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from regcourse.arrays import Array
from regcourse.report.features import Features
from regcourse.report.inputs import Inputs, Positions

NEAR_COPY = 0.8
EXACT = 1e-11  # a smaller eigenvalue of the correlations is rounding error
SAMPLED_ROWS, MIN_SHARED_ROWS = 5000, 10


@dataclass(frozen=True)
class Conditioning:
    """Of the standardized number columns. Infinity means an exact dependence."""

    kappa: float
    vif: dict[str, float]


def conditioning(features: Features, correlations: Array) -> Conditioning | None:
    is_number = _is_number(features)
    if is_number.sum() < 2:
        return None
    values, vectors = np.linalg.eigh(correlations[np.ix_(is_number, is_number)])
    exact = values < EXACT
    vif = (vectors[:, ~exact] ** 2 / values[~exact]).sum(axis=1)
    vif[(vectors[:, exact] ** 2).sum(axis=1) > 1e-8] = np.inf
    names = [features.inputs.layout.names[column] for column in features.owner[is_number]]
    kappa = np.inf if exact.any() else np.sqrt(values[-1] / values[0])
    return Conditioning(float(kappa), dict(zip(names, vif.tolist(), strict=True)))


def near_copies(likeness: Array) -> Positions:
    """A group number for each column, from 0. Within a group, every pair are near-copies."""
    if len(likeness) < 2:
        return np.zeros(len(likeness), dtype=np.intp)
    tree = linkage(squareform(1 - likeness, checks=False), "complete")
    cluster = fcluster(tree, 1 - NEAR_COPY, "distance")
    _, first, group = np.unique(cluster, return_index=True, return_inverse=True)
    return np.asarray(np.argsort(np.argsort(first))[group])


def likeness(features: Features, correlations: Array) -> Array:
    """From 0 to 1, for each pair of columns.

    For two numbers it is |r|. For two categories it is Cramér's V, on the larger count of levels.
    For a number and a category of several levels, it is the share of variance that they explain.
    """
    layout, rows = features.inputs.layout, len(features.inputs)
    is_value = ~np.isin(features.kept[1:], layout.gaps)
    bases, owners = [np.zeros((len(is_value), 0))], []
    for column in np.unique(features.owner[is_value]):
        own = is_value & (features.owner == column)
        values, vectors = np.linalg.eigh(correlations[np.ix_(own, own)])
        real = values > 1e-8
        bases.append(np.zeros((len(own), real.sum())))
        bases[-1][own] = vectors[:, real] / np.sqrt(values[real])
        owners += [column] * real.sum()
    basis, member = np.hstack(bases), np.equal.outer(np.arange(len(layout.names)), owners)
    shared = member @ (basis.T @ correlations @ basis) ** 2 @ member.T

    size = np.maximum(member.sum(axis=1), 1)
    larger, smaller = np.maximum.outer(size, size), np.minimum.outer(size, size)
    by_chance = np.minimum(larger / rows, 0.9) * smaller
    explained = np.clip((shared - by_chance) / (1 - by_chance / smaller), 0, None)
    result = np.sqrt(explained / larger)

    split = features.inputs.numbers.shape[1]
    numbers = layout.owner[1:split]
    is_number = np.isin(np.arange(len(size)), numbers)
    result = np.where((is_number | is_number[:, None]) & (larger > 1), explained, result)
    result[np.ix_(numbers, numbers)] = _where_both_are_known(features.inputs)
    return np.asarray(np.minimum((result + result.T) / 2, 1))


def _is_number(features: Features) -> np.typing.NDArray[np.bool_]:
    return np.asarray(features.kept[1:] < features.inputs.numbers.shape[1])


def _where_both_are_known(inputs: Inputs) -> Array:
    """|r| between numbers. Filled gaps would make two copies look less alike than they are."""
    layout = inputs.layout
    sample = inputs.take(np.linspace(0, len(inputs) - 1, min(len(inputs), SAMPLED_ROWS), dtype=int))
    values, known = sample.numbers, np.ones_like(sample.numbers)
    if len(layout.gaps):
        known[:, layout.filled] -= sample.marks[:, layout.gaps - values.shape[1]].toarray()
    count, sums = np.maximum(known.T @ known, 1), values.T @ known
    squares = (values**2).T @ known
    spread = squares - sums**2 / count
    varies = (spread > 1e-10 * squares) & (count >= min(MIN_SHARED_ROWS, len(inputs)))
    spread = np.where(varies, spread, np.inf)
    r = (values.T @ values - sums * sums.T / count) / np.sqrt(spread * spread.T)
    return np.asarray(np.abs(r[1:, 1:]))
