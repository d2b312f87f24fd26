"""Which rows train and which test. No split parts a group, and none trains on the future."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regcourse.arrays import Array
from regcourse.data.sheets import DataError
from regcourse.report.inputs import Positions

FOLDS = 5
MIN_PERIODS, STRETCHES = 3, 40
MIN_TRAINING_ROWS, MIN_TUNING_ROWS = 5, 10


@dataclass(frozen=True)
class Split:
    train: Positions
    test: Positions

    def within(self, rows: Positions) -> "Split":
        return Split(self.train[np.isin(self.train, rows)], self.test[np.isin(self.test, rows)])


@dataclass(frozen=True)
class Fold(Split):
    """Its test rows only score. The `inner` splits of its training rows make every choice."""

    inner: list[Split]


@dataclass(frozen=True)
class Folds:
    scored: list[Fold]
    final: Fold  # trains on every row, and tests on none
    unit: Positions  # rows with the same number are not independent, and are resampled together


def plan_folds(
    strata: Array,
    groups: "pd.Series[Any] | None",
    times: "pd.Series[Any] | None",
    rng: np.random.Generator,
) -> Folds:
    """Folds of independent rows get equal shares of each stratum."""
    rows = np.arange(len(strata))
    shuffled = rng.permutation(rows)
    unit = rows if groups is None else _group_numbers(groups)
    if groups is None:
        fold = _ranks(np.lexsort((shuffled, strata))) % FOLDS
    else:
        fold = _balanced_folds(unit, rng)
    if times is None:
        splits = [Split(rows[fold != k], rows[fold == k]) for k in range(FOLDS)]
        # The inner splits reuse the other folds, so two outer folds share each inner fit.
        scored = [_fold(split, splits[:k] + splits[k + 1 :]) for k, split in enumerate(splits)]
    else:
        splits = _forward_splits(_periods(times), unit, fold)
        scored = [_fold(split, splits[:k]) for k, split in enumerate(splits)]
        if groups is None:
            unit = _ranks(np.lexsort((shuffled, times))) * STRETCHES // len(rows)
    if not (scored := [fold for fold in scored if _can_be_scored(fold)]):
        raise DataError(
            "too few rows are left to train and tune on, once the folds respect GROUP and TIME"
        )
    return Folds(scored, _fold(Split(rows, rows[:0]), splits), unit)


def halves(unit: Positions, count: int, rng: np.random.Generator) -> list[Positions]:
    """Random halves of the units, each followed by its other half."""
    units, of_row = np.unique(unit, return_inverse=True)
    sides = [(rng.permutation(len(units)) % 2)[of_row] for _ in range(count // 2)]
    return [np.flatnonzero(side == which) for side in sides for which in (0, 1)]


def _fold(split: Split, others: list[Split]) -> Fold:
    inner = [other.within(split.train) for other in others]
    usable = [s for s in inner if len(s.train) >= MIN_TRAINING_ROWS and len(s.test)]
    return Fold(split.train, split.test, usable)


def _can_be_scored(fold: Fold) -> bool:
    return len(fold.test) > 0 and sum(len(split.test) for split in fold.inner) >= MIN_TUNING_ROWS


def _ranks(order: Positions) -> Positions:
    return np.argsort(order)


def _group_numbers(groups: "pd.Series[Any]") -> Positions:
    numbers, names = pd.factorize(groups)
    if len(names) < FOLDS:
        raise DataError(f"GROUP needs at least {FOLDS} groups, and {groups.name} has {len(names)}")
    return numbers


def _balanced_folds(group: Positions, rng: np.random.Generator) -> Positions:
    """The largest group first, each to the fold with the fewest rows so far."""
    sizes, filled = np.bincount(group), [0] * FOLDS
    fold = np.empty(len(sizes), dtype=np.intp)
    for number in np.lexsort((rng.permutation(len(sizes)), -sizes)):
        fold[number] = emptiest = filled.index(min(filled))
        filled[emptiest] += int(sizes[number])
    return fold[group]


def _periods(times: "pd.Series[Any]") -> Positions:
    """Runs of about equal size. Rows of the same moment share a period."""
    _, moment, counts = np.unique(times, return_inverse=True, return_counts=True)
    if len(counts) < MIN_PERIODS:
        raise DataError(
            f"TIME needs at least {MIN_PERIODS} different times, and {times.name} has {len(counts)}"
        )
    if len(counts) <= FOLDS + 2:
        return moment
    period = (counts.cumsum() - counts / 2) * (FOLDS + 2) // len(times)
    return np.unique(period, return_inverse=True)[1][moment]


def _forward_splits(period: Positions, group: Positions, fold: Positions) -> list[Split]:
    """Each period tests on its new groups and a fifth of the old ones, whose past is left out."""
    splits = []
    for k in range(1, period.max() + 1):
        past, present = period < k, period == k
        test = present & ((fold == k % FOLDS) | ~np.isin(group, group[past]))
        train = past & ~np.isin(group, group[test])
        splits.append(Split(np.flatnonzero(train), np.flatnonzero(test)))
    return splits
