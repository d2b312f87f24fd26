"""What to do with the outcome and with each of the other columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regcourse.arrays import Array
from regcourse.data.sheets import DataError
from regcourse.data.spellings import read_formatted
from regcourse.report.cells import ANSWERS, DATE, ID_NAME
from regcourse.report.inputs import MISSING, common_levels, rows_for_a_level
from regcourse.report.limits import MIN_OF_EACH_CLASS, MIN_ROWS

NUMBER, CATEGORY, LEFT_OUT = "number", "category", "left out"
MAX_LEVELS_OF_AN_ID = 20
# One column gives the outcome away if it explains this share of a number, or of a yes or no,
GIVEAWAY_OF_A_NUMBER, GIVEAWAY_OF_AN_EVENT = 0.95, 0.85
GIVEAWAY_AUC = 0.99  # or sorts the events from the rest as well as this
GIVEAWAY_ROWS = 10_000


@dataclass(frozen=True)
class Outcome:
    name: str
    y: Array
    event: str | float | None  # of a two-valued outcome: the value that counts as 1

    @property
    def giveaway(self) -> float:
        return GIVEAWAY_OF_A_NUMBER if self.event is None else GIVEAWAY_OF_AN_EVENT


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    note: str = ""
    missing: int = 0
    gives_away: bool = False
    repeats: bool = False  # an id that several rows share

    @property
    def is_used(self) -> bool:
        return self.kind != LEFT_OUT


def as_outcome(values: "pd.Series[Any]") -> Outcome:
    name, counts = str(values.name), values.value_counts(sort=False)
    counts = counts[counts > 0]
    if len(values) < MIN_ROWS:
        raise DataError(f"{name} has a value in {len(values)} rows; at least {MIN_ROWS} must")
    if len(counts) == 1:
        raise DataError(f"{name} has the same value in every row")
    if len(counts) == 2:
        if counts.min() < MIN_OF_EACH_CLASS:
            raise DataError(
                f"{name} is {counts.idxmin()!s:.40} in {counts.min()} rows; "
                f"each of its two values needs at least {MIN_OF_EACH_CLASS}"
            )
        rarer = min(counts.index, key=lambda value: (counts[value], str(value)))
        yes = (value for value in counts.index if ANSWERS.get(str(value).casefold()) == "yes")
        event = float(values.max()) if values.dtype == float else next(yes, rarer)
        return Outcome(name, np.asarray(values == event, dtype=float), event)
    if values.dtype != float:
        ranked = counts.sort_values(ascending=False, kind="stable").index
        odd = next((value for value in ranked[::-1] if not str(value)[-1].isdigit()), ranked[-1])
        place = f"{values.index.name} {(values == odd).idxmax()}"
        raise DataError(
            f"the outcome must be a number or have two values, but {name} has {len(counts):,}, "
            f"such as {ranked[0][:40]!r} and, at {place}, {odd[:40]!r}"
        )
    return Outcome(name, values.to_numpy(), None)


def describe(values: "pd.Series[Any]", outcome: Outcome) -> Column:
    name, known = str(values.name), values.dropna()
    missing, distinct = len(values) - len(known), known.nunique()
    named_as_id = bool(ID_NAME.search(name))
    if len(known) < rows_for_a_level(len(values)):
        return Column(name, LEFT_OUT, "almost empty" if len(known) else "empty", missing)
    if distinct == 1 and not missing:
        return Column(name, LEFT_OUT, "a constant")
    if values.dtype == float and not (named_as_id and (known % 1 == 0).all()):
        if _numbers_the_rows(values):
            return Column(name, LEFT_OUT, "an id: it numbers the rows")
        note = "gaps filled with the mean, and marked" if missing else ""
        return Column(name, NUMBER, note, missing, _number_gives_away(values, outcome))

    codes, levels = common_levels(values)
    pooled = int((codes[values.notna()] == len(levels) - 1).sum())
    sample = list(map(str, known.iloc[:200]))
    if distinct > 2 and np.mean([bool(DATE.fullmatch(text)) for text in sample]) > 0.9:
        return Column(name, LEFT_OUT, "a date: give it as TIME, or make a number of it", missing)
    if pooled > 0.8 * len(known) or (named_as_id and distinct > MAX_LEVELS_OF_AN_ID):
        if not named_as_id and np.mean([text.count(" ") for text in sample]) >= 2:
            return Column(name, LEFT_OUT, "free text", missing)
        words = [text for text in sample if np.isnan(read_formatted(text, ".")[0])]
        if not named_as_id and 0 < len(words) < len(sample) / 2:
            return Column(
                name, LEFT_OUT, f"numbers mixed with text, such as “{words[0][:40]}”", missing
            )
        repeats = distinct < 0.8 * len(known)
        note = f"an id, with {distinct:,} different values" if repeats else "an id or a name"
        return Column(name, LEFT_OUT, note, missing, repeats=repeats)
    rare = distinct - len(set(levels[:-1]) - {MISSING})
    notes = [f"{distinct:,} level{'s' * (distinct > 1)}"]
    notes += [f"{rare:,} rare ones pooled"] * (rare > 1) + ["gaps are one more"] * (missing > 0)
    return Column(name, CATEGORY, "; ".join(notes), missing, _levels_give_away(codes, outcome))


def auc(y: Array, score: Any) -> float:
    """The chance that a row with y = 1 outscores one with y = 0."""
    events = y.sum()
    ranks = pd.Series(score).rank().to_numpy()
    return float((ranks @ y - events * (events + 1) / 2) / (events * (len(y) - events)))


def _numbers_the_rows(values: "pd.Series[float]") -> bool:
    # Judged by the middle nine tenths, since a few numbers may be out of the run.
    is_dense = values.quantile(0.95) - values.quantile(0.05) < 1.5 * 0.9 * len(values)
    return bool(is_dense and (values % 1 == 0).all() and values.is_unique)


def _number_gives_away(values: "pd.Series[float]", outcome: Outcome) -> bool:
    """By its order, which also catches a logarithm of the outcome, or by where its gaps are."""
    is_gap = values.isna().to_numpy()
    if is_gap.any() and _levels_give_away(is_gap.astype(int), outcome):
        return True
    step = 1 + len(values) // GIVEAWAY_ROWS
    x, y = values.to_numpy()[~is_gap][::step], outcome.y[~is_gap][::step]
    if is_gap.mean() > 0.5 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return False
    if np.corrcoef(x, y)[0, 1] ** 2 >= outcome.giveaway:
        return True
    if outcome.event is not None:
        return max(auc(y, x), auc(y, -x)) >= GIVEAWAY_AUC
    return bool(pd.DataFrame(np.c_[x, y]).rank().corr().to_numpy()[0, 1] ** 2 >= outcome.giveaway)


def _levels_give_away(codes: Any, outcome: Outcome) -> bool:
    y, counts = outcome.y, np.bincount(codes)
    means = np.bincount(codes, y) / np.maximum(counts, 1)
    unexplained = ((y - means[codes]) ** 2).sum() / (len(y) - np.count_nonzero(counts))
    return bool(1 - unexplained / y.var(ddof=1) >= outcome.giveaway)
