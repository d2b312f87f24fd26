"""From a table to everything that the report says about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regcourse.data.sheets import DataError
from regcourse.report.cells import as_times
from regcourse.report.columns import CATEGORY, LEFT_OUT, Column, Outcome, as_outcome, describe
from regcourse.report.fitting import MEAN, PENALTIES, SEED, SHORT_LIST, Choices, Fitted, fit_all
from regcourse.report.folds import Folds, plan_folds
from regcourse.report.inputs import Inputs, as_inputs
from regcourse.report.limits import check_magnitude
from regcourse.report.models import Linear, Logistic, Model
from regcourse.report.scoring import Scores
from regcourse.report.selection import REFIT_C
from regcourse.report.table import Source, column_named, read_rows

TOO_COSTLY = 0.25  # of what the full model gains


@dataclass(frozen=True)
class Problem:
    outcome: Outcome
    columns: list[Column]  # all but the outcome, in the table's order
    group: str | None
    time: str | None
    ignored: list[str]
    rows_without_outcome: int
    places: "pd.Index[int]"  # each row's line in the file, or its position in the DataFrame
    inputs: Inputs
    folds: Folds

    @property
    def kind(self) -> type[Model[Any]]:
        return Linear if self.outcome.event is None else Logistic

    @property
    def used(self) -> list[Column]:
        return [column for column in self.columns if column.is_used]


@dataclass(frozen=True)
class Study:
    problem: Problem
    fitted: Fitted

    @property
    def final(self) -> Choices:
        return self.fitted.final

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.fitted, self.problem.outcome.y, self.problem.folds.unit)

    @cached_property
    def best_penalty(self) -> str:
        return min(PENALTIES, key=self.scores.loss.__getitem__)

    @cached_property
    def beats_the_mean(self) -> bool:
        models = [*PENALTIES, SHORT_LIST] if self.final.selection.short_list else list(PENALTIES)
        return any(self.scores.gain(model).low > 0 for model in models)

    @property
    def short_list(self) -> list[str]:
        chosen = self.final.selection.short_list if self.beats_the_mean else []
        return [self.problem.used[column].name for column in chosen]

    @property
    def chosen(self) -> str:
        """The short list, unless it is empty or clearly gives up too much."""
        if not self.beats_the_mean:
            return MEAN
        cost = self.scores.gain(self.best_penalty, over=SHORT_LIST)
        allowed = TOO_COSTLY * self.scores.gain(self.best_penalty).value
        is_costly = cost.low > 0 and cost.value > allowed
        is_useful = self.short_list and self.scores.gain(SHORT_LIST).value > 0
        return SHORT_LIST if is_useful and not is_costly else self.best_penalty

    def penalty(self, model: str) -> tuple[float, float]:
        """The course's c and mix, for the fit on all the rows."""
        if model in PENALTIES:
            c, mix = self.final.model.course_penalties(PENALTIES[model])
            return float(c[self.final.best[model]]), mix
        return REFIT_C * (model == SHORT_LIST), 0

    @cached_property
    def groups(self) -> list[list[str]]:
        """Every used column, with its near-copies."""
        group, names = self.final.selection.group, self.problem.inputs.layout.names
        return [[names[i] for i in np.flatnonzero(group == g)] for g in range(group.max() + 1)]

    @cached_property
    def frequency(self) -> dict[str, float]:
        names = self.problem.inputs.layout.names
        return dict(zip(names, self.final.selection.frequency.tolist(), strict=True))


def solve(problem: Problem, progress: bool = False) -> Study:
    fitted = fit_all(problem.kind, problem.inputs, problem.outcome.y, problem.folds, progress)
    return Study(problem, fitted)


def pose(
    source: Source,
    outcome: str,
    group: str | None = None,
    time: str | None = None,
    ignore: Sequence[str] = (),
    progress: bool = False,
) -> Problem:
    table = read_rows(source, [outcome], [*ignore, *([group] if group else [])], progress)
    outcome = column_named(table, outcome)
    group, time = (column_named(table, name) if name else None for name in (group, time))
    ignored = [column_named(table, name) for name in ignore]
    set_aside = dict.fromkeys(ignored, "as you asked")
    set_aside |= {time: "TIME: it orders the folds"} if time else {}
    set_aside |= {group: "GROUP: its rows stay together"} if group else {}
    if outcome in set_aside:
        raise DataError(f"{outcome} is the outcome, so it cannot also be GROUP, TIME or in IGNORE")

    for name in table.columns[table.dtypes == np.float64]:
        check_magnitude(name, table[name].abs().max())
    without_outcome = int(table[outcome].isna().sum())
    if without_outcome:
        table = table.dropna(subset=[outcome])
    target = as_outcome(table.pop(outcome))
    columns = [
        Column(str(name), LEFT_OUT, set_aside[name], int(values.isna().sum()))
        if name in set_aside
        else describe(values, target)
        for name, values in table.items()
    ]
    used = [column for column in columns if column.is_used]
    if not used:
        reasons = "; ".join(f"{column.name} ({column.note})" for column in columns[:5])
        raise DataError(f"no column is left to predict {outcome} from: {reasons or 'it is alone'}")
    folds = plan_folds(
        target.y * (target.event is not None),
        _complete(table, group) if group else None,
        as_times(_complete(table, time)) if time else None,
        np.random.default_rng(SEED),
    )
    names = [column.name for column in used]
    inputs = as_inputs(table, names, {column.name for column in used if column.kind == CATEGORY})
    return Problem(
        target, columns, group, time, ignored, without_outcome, table.index, inputs, folds
    )


def _complete(table: pd.DataFrame, name: str) -> "pd.Series[Any]":
    if table[name].isna().any():
        place = f"{table.index.name} {table[name].isna().idxmax()}"
        raise DataError(f"{name} is empty at {place}, but the folds need it in every row")
    return table[name]
