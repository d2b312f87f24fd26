"""What a set of training rows learns about the inputs.

Filling gaps, pooling rare levels and scaling are all linear in the inputs, so a fold applies them
to its Gram matrix and its coefficients, and never builds a matrix of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcourse.arrays import Array
from regcourse.report.inputs import Inputs, Layout, Positions


class Features:
    """The inputs filled, pooled and scaled as these rows dictate, after a constant.

    They are not centred, which comes to the same thing while the constant goes unpenalized.
    """

    def __init__(self, inputs: Inputs, columns: Sequence[int] | None = None) -> None:
        self.inputs, layout, rows = inputs, inputs.layout, len(inputs)
        sums = inputs.totals(np.ones(rows))
        means = sums[layout.filled] / np.maximum(rows - sums[layout.gaps], 1)
        is_rare = sums[layout.levels] < layout.least_rows
        rare = layout.levels[is_rare]

        # Filling adds the mean times the gap's mark to a number. Pooling adds one mark to another.
        self._sources = np.append(layout.gaps, rare)
        self._targets, target = np.unique(
            np.append(layout.filled, layout.pools[is_rare]), return_inverse=True
        )
        self._shares = np.zeros((len(self._targets), len(self._sources)))
        self._shares[target, np.arange(len(target))] = np.append(means, np.ones(len(rare)))

        squares = self._merged(sums.copy())
        squares[: inputs.numbers.shape[1]] = np.einsum("ij,ij->j", inputs.numbers, inputs.numbers)
        squares[layout.filled] += means**2 * sums[layout.gaps]
        mean = self._merged(sums) / rows
        variance = squares / rows - mean**2

        used = variance > 1e-10 * squares / rows
        used[rare] = False
        used[_first_of_two_levels(layout, used)] = False
        if columns is not None:
            used &= np.isin(layout.owner, columns)
        used[0], variance[0] = True, 1
        self.kept = np.flatnonzero(used)
        self.scale = np.sqrt(variance[used])
        self.mean = mean[used] / self.scale
        self.owner = layout.owner[self.kept[1:]]

    def gram(self, weights: Array | None = None) -> Array:
        gram = self._merged(self._merged(self.inputs.gram(weights)).T).T
        scale = 1 / (self.scale * np.sqrt(len(self.inputs)))
        return np.asarray(gram.take(self.kept, 0).take(self.kept, 1) * scale * scale[:, None])

    def averages(self, weights: Any) -> Array:
        """Xᵀw / n."""
        totals = self._merged(self.inputs.totals(weights))[self.kept]
        return np.asarray((totals.T / (self.scale * len(self.inputs))).T)

    def on_inputs(self, coefficients: Array) -> Array:
        """The coefficients that give the same predictions from the inputs, for any rows."""
        raw = np.zeros((len(self.inputs.layout.owner), *coefficients.shape[1:]))
        raw[self.kept] = (coefficients.T / self.scale).T
        raw[self._sources] += self._shares.T @ raw[self._targets]
        return raw

    def times(self, coefficients: Array) -> Array:
        return self.inputs.times(self.on_inputs(coefficients))

    def only(self, chosen: Positions) -> "DenseFeatures":
        """These features, in ascending order, written out."""
        wanted = self.kept[chosen]
        matrix, is_target = self.inputs.columns(wanted), np.isin(self._targets, wanted)
        shares = self._shares[is_target]
        if (is_source := shares.any(axis=0)).any():
            added = self.inputs.columns(self._sources[is_source]) @ shares[:, is_source].T
            matrix[:, wanted.searchsorted(self._targets[is_target])] += added
        matrix *= 1 / self.scale[chosen]
        return DenseFeatures(matrix, self.mean[chosen])

    def _merged(self, by_input: Array) -> Array:
        by_input[self._targets] += self._shares @ by_input[self._sources]
        return by_input


@dataclass(frozen=True)
class DenseFeatures:
    """A few features written out, the constant first."""

    matrix: Array
    mean: Array

    def gram(self, weights: Array | None = None) -> Array:
        matrix = self.matrix if weights is None else self.matrix * np.sqrt(weights[:, None])
        return np.asarray(matrix.T @ matrix / len(matrix))

    def averages(self, weights: Array) -> Array:
        return np.asarray(weights @ self.matrix / len(weights))

    def times(self, coefficients: Array) -> Array:
        return np.asarray(self.matrix @ coefficients)


def _first_of_two_levels(layout: Layout, used: NDArray[np.bool_]) -> Positions:
    """One mark says all there is to say about a category of two levels."""
    marks = layout.of_categories[used[layout.of_categories]]
    owner = layout.owner[marks]
    return marks[np.bincount(owner)[owner] == 2][::2]
