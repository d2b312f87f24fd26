"""A table as one matrix, which every fold shares and which has learned nothing.

It holds a constant, the numbers with zeros for gaps, and a 0/1 mark for each gap and each level.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from regcourse.arrays import Array
from regcourse.data.sheets import DataError
from regcourse.report.limits import MAX_INPUTS

Positions: TypeAlias = NDArray[np.intp]
CELLS_AT_ONCE = 500_000
MISSING, RARE = "(missing)", "(rare levels)"


def rows_for_a_level(rows: int) -> int:
    """A level with fewer training rows than this is pooled with the other rare ones."""
    return max(2, min(10, rows // 25), rows // 500)


def common_levels(values: "pd.Series[Any]") -> tuple[Positions, list[str]]:
    """Each row's level, and their names. A gap is a level, and the last is all the rare ones."""
    codes, levels = pd.factorize(values, use_na_sentinel=False)
    common = np.bincount(codes) >= rows_for_a_level(len(values))
    names = [MISSING if pd.isna(level) else str(level) for level in levels[common]]
    return np.where(common, np.cumsum(common) - 1, len(names))[codes], [*names, RARE]


@dataclass(frozen=True)
class Layout:
    """What each input is. The constant comes first, then the numbers, then the marks."""

    names: list[str]  # of the table's columns
    owner: Positions  # each input's column, as a position in `names`
    labels: list[str]
    units: Array  # what each number was divided by
    gaps: Positions  # the marks of gaps,
    filled: Positions  # and the number that each belongs to
    levels: Positions  # the marks of common levels,
    pools: Positions  # and the mark that takes each in when it is rare
    least_rows: int

    @cached_property
    def of_categories(self) -> Positions:
        return np.union1d(self.levels, self.pools)


@dataclass(frozen=True)
class Inputs:
    numbers: Array
    marks: Any
    layout: Layout

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Positions) -> "Inputs":
        marks = None if self.marks is None else self.marks[rows]
        return replace(self, numbers=self.numbers.take(rows, axis=0), marks=marks)

    def columns(self, positions: Positions) -> Array:
        """These inputs, in ascending order, written out."""
        split = self.numbers.shape[1]
        numbers: Array = self.numbers.take(positions[positions < split], axis=1)
        if positions[-1] < split:
            return numbers
        return _side_by_side(numbers, self.marks[:, positions[positions >= split] - split])

    def times(self, coefficients: Array) -> Array:
        split = self.numbers.shape[1]
        product = self.numbers @ coefficients[:split]
        if self.marks is not None:
            product += self.marks @ coefficients[split:]
        return np.asarray(product)

    def totals(self, weights: Any) -> Array:
        """Each input summed over the rows, for one set of weights or for a column a set."""
        parts = [self.numbers.T @ weights]
        if self.marks is not None:
            marks = self._marks_by_input @ weights
            parts.append(marks.toarray() if sparse.issparse(marks) else marks)
        return np.concatenate(parts)

    def gram(self, weights: Array | None = None) -> Array:
        total = np.zeros((len(self.layout.owner),) * 2)
        for rows, block in self._dense_blocks():
            if weights is not None:
                block = block * np.sqrt(weights[rows, None])
            total += block.T @ block
        return total

    @cached_property
    def _marks_by_input(self) -> Any:
        return self.marks.T

    def _dense_blocks(self) -> Iterator[tuple[slice, Array]]:
        step = max(1000, CELLS_AT_ONCE // len(self.layout.owner))
        for start in range(0, len(self), step):
            rows = slice(start, start + step)
            block = self.numbers[rows]
            if self.marks is not None:
                marks = self.marks if step >= len(self) else self.marks[rows]
                block = _side_by_side(block, marks)
            yield rows, block


def as_inputs(table: pd.DataFrame, names: Sequence[str], categories: Container[str]) -> Inputs:
    numeric = [i for i, name in enumerate(names) if name not in categories]
    numbers = np.ones((len(table), 1 + len(numeric)))
    owner, labels = [-1, *numeric], ["", *(names[i] for i in numeric)]
    units = np.ones(numbers.shape[1])
    gaps, filled, levels, pools, marked = [], [], [], [], []
    for position, column in enumerate(numeric, start=1):
        values = table[names[column]].to_numpy()
        is_gap = np.isnan(values)
        # Each fold rescales for itself. This only keeps the sums of squares accurate.
        values = np.where(is_gap, 0, values - np.median(values[~is_gap]))
        units[position] = np.abs(values).max() or 1
        numbers[:, position] = values / units[position]
        if is_gap.any():
            marked.append(np.where(is_gap, len(owner), -1).astype(np.int32))
            gaps.append(len(owner))
            filled.append(position)
            owner.append(column)
            labels.append(MISSING)
    for column in sorted(set(range(len(names))) - set(numeric)):
        codes, level_names = common_levels(table[names[column]])
        marked.append((len(owner) + codes).astype(np.int32))
        *common, pool = range(len(owner), len(owner) + len(level_names))
        levels += common
        pools += [pool] * len(common)
        owner += [column] * len(level_names)
        labels += level_names
    if len(owner) > MAX_INPUTS:
        widest = names[int(np.bincount(owner[1:]).argmax())]
        raise DataError(
            f"the numbers, gaps and levels make {len(owner):,} inputs, past the limit of "
            f"{MAX_INPUTS:,}; IGNORE some columns, such as {widest}"
        )
    layout = Layout(
        list(names),
        np.array(owner),
        labels,
        units,
        np.array(gaps, dtype=np.intp),
        np.array(filled, dtype=np.intp),
        np.array(levels, dtype=np.intp),
        np.array(pools, dtype=np.intp),
        rows_for_a_level(len(table)),
    )
    marks = _marks(np.column_stack(marked), numbers.shape[1], len(owner)) if marked else None
    return Inputs(numbers, marks, layout)


def _side_by_side(numbers: Array, marks: Any) -> Array:
    """The marks are moved along before they are written out, which saves copying them all."""
    rows, split = numbers.shape
    moved = (marks.data, marks.indices + split, marks.indptr)
    both = sparse.csr_array(moved, (rows, split + marks.shape[1])).toarray()
    both[:, :split] = numbers
    return np.asarray(both)


def _marks(marked: NDArray[np.int32], first: int, end: int) -> Any:
    is_set = marked >= 0
    starts = np.append(0, is_set.sum(axis=1).cumsum()).astype(np.int32)
    positions = marked[is_set] - np.int32(first)
    return sparse.csr_array(
        (np.ones(len(positions)), positions, starts), (len(marked), end - first)
    )
