"""Where the marks of each picture go, in percent. The page draws them with HTML and CSS.

Unlike a drawing of fixed size, that lets long column names wrap, in any script, at any width.
"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from regcourse.arrays import Array
from regcourse.figures import palette
from regcourse.page.inline import SUPERSCRIPTS, num, pct, sig
from regcourse.report.collinearity import Conditioning
from regcourse.report.columns import CATEGORY, LEFT_OUT, NUMBER
from regcourse.report.fitting import MEAN, MODELS, PENALTIES, SHORT_LIST
from regcourse.report.memo import share
from regcourse.report.models import without_intercept
from regcourse.report.selection import STABLE_SHARE
from regcourse.report.study import Study

COLOURS = {"ridge": palette.RIDGE, "lasso": palette.LASSO, "elastic net": palette.ELASTIC_NET}
LINE_COLOURS = (palette.INK, palette.WINE, palette.GOLD, palette.INDIGO)
HIGH_VIF, VIFS_SHOWN, ALSO_RANS_SHOWN = 10, 10, 8
PATHS_NAMED, PATHS_DRAWN = 8, 60


@dataclass(frozen=True)
class Bar:
    label: str
    text: str
    end: float
    colour: str = palette.LIGHT_GREY
    start: float = 0
    dot: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Bars:
    bars: list[Bar]
    rule: float | None = None
    rule_name: str = ""


@dataclass(frozen=True)
class Line:
    name: str
    points: list[tuple[float, float]]
    colour: str = palette.LIGHT_GREY
    dashed: bool = False


@dataclass(frozen=True)
class Paths:
    model: str
    named: list[Line]  # from the top down, at the left edge
    others: list[Line]
    zero: float
    heights: list[tuple[float, str]]
    chosen: float
    ticks: list[tuple[float, str]]


def trade(study: Study) -> dict[str, Bars]:
    """The memo's picture: what is kept, and what it achieves."""
    total, full = len(study.problem.used), study.scores.gain(study.best_penalty)
    models = [("every column", total, study.best_penalty, COLOURS[study.best_penalty])]
    if study.short_list:
        models.append((SHORT_LIST, len(study.short_list), SHORT_LIST, palette.WINE))
    counts, gains = [], []
    for label, count, model, colour in models:
        gain = study.scores.gain(model).value
        counts.append(Bar(label, num(count), 100 * count / total, colour))
        gains.append(Bar(label, share(gain, full), 100 * max(gain, 0), colour))
    return {"counts": Bars(counts), "gains": Bars(gains)}


def kinds(study: Study) -> Bars:
    counts = Counter(column.kind for column in study.problem.columns)
    labels = {NUMBER: "numbers", CATEGORY: "categories", LEFT_OUT: "left out"}
    colours = {NUMBER: palette.INDIGO, CATEGORY: palette.INDIGO, LEFT_OUT: palette.LIGHT_GREY}
    most = max(counts.values())
    return Bars(
        [Bar(labels[k], num(counts[k]), 100 * counts[k] / most, colours[k]) for k in labels]
    )


def vifs(conditioning: Conditioning) -> Bars:
    """On a log scale from 1 to 1,000."""

    def place(vif: float) -> float:
        return float(np.clip(100 * math.log10(vif) / 3, 0, 100))

    largest = sorted(conditioning.vif.items(), key=lambda item: -round(item[1], 6))[:VIFS_SHOWN]
    bars = [
        Bar(name, large(vif), place(vif), palette.WINE if vif > HIGH_VIF else palette.LIGHT_GREY)
        for name, vif in largest
    ]
    return Bars(bars, place(HIGH_VIF), str(HIGH_VIF))


def large(value: float) -> str:
    return "∞" if math.isinf(value) else num(value, 1) if value < 100 else sig(value, 3)


def scores(study: Study) -> Bars:
    shown = [model for model in MODELS if model != MEAN]
    gains = [study.scores.gain(model) for model in shown]
    high = min(max(*(gain.high for gain in gains), 0.02), 1)
    # A hopeless model goes off the scale, rather than squeezing the others into a corner.
    low = max(min(*(gain.low for gain in gains), 0), -max(high, 0.1))

    def place(value: float) -> float:
        return 2 + 96 * float(np.clip((value - low) / (high - low), 0, 1))

    full, colours = study.scores.gain(study.best_penalty), COLOURS | {SHORT_LIST: palette.WINE}
    bars = [
        Bar(
            model,
            share(gain.value, full),
            place(gain.high),
            colours.get(model, palette.GREY),
            place(gain.low),
            place(gain.value) if gain.value >= low else None,
            "off the scale" * (gain.value < low),
        )
        for model, gain in zip(shown, gains, strict=True)
    ]
    return Bars(bars, place(0), "the mean")


def frequencies(study: Study) -> Bars:
    kept, bars = study.short_list, []

    def rank(name: str) -> int:
        return kept.index(name) if name in kept else len(kept)

    groups = [sorted(group, key=rank) for group in study.groups]
    groups.sort(key=lambda group: (-study.frequency[group[0]], rank(group[0])))
    left = ALSO_RANS_SHOWN
    for first, *copies in groups:
        frequency = study.frequency[first]
        left -= frequency < STABLE_SHARE
        if left < 0:
            break
        notes = [f"or {', '.join(copies[:2])}"] * bool(copies)
        notes += [f"or {len(copies) - 2} more"] * (len(copies) > 2)
        if frequency >= STABLE_SHARE and first not in kept and study.beats_the_mean:
            notes.append("(adds too little to the others)")
        colour = palette.WINE if first in kept else palette.LIGHT_GREY
        bars.append(Bar(first, pct(frequency), 100 * frequency, colour, note=" ".join(notes)))
    return Bars(bars, 100 * STABLE_SHARE, pct(STABLE_SHARE))


def paths(study: Study, model: str) -> Paths:
    names, sizes = study.problem.inputs.layout.names, _sizes(study, model)
    c = study.final.model.course_penalties(PENALTIES[model])[0]
    best, logs = study.final.best[model], np.log10(c)
    order = np.argsort(-np.abs(sizes[:, best:]).sum(axis=1), kind="stable").tolist()
    listed = [names.index(name) for name in study.short_list]
    named = (listed or order)[:PATHS_NAMED] if study.beats_the_mean else []
    others = [column for column in order[:PATHS_DRAWN] if column not in named]
    low, high = min(sizes[named + others].min(), 0), max(sizes[named + others].max(), 0)

    def across(log: float) -> float:
        return round(float(100 * (log - logs[-1]) / (logs[0] - logs[-1])), 1)

    def down(size: float) -> float:
        return round(float(3 + 94 * (high - size) / (high - low or 1)), 1)

    def points(column: int) -> list[tuple[float, float]]:
        return list(zip(map(across, logs), map(down, sizes[column]), strict=True))[::-1]

    lines = [
        Line(names[column], points(column), LINE_COLOURS[i % 4], dashed=i >= 4)
        for i, column in enumerate(named)
    ]
    powers = range(math.ceil(logs[-1]), math.floor(logs[0]) + 1)
    return Paths(
        model,
        sorted(lines, key=lambda line: line.points[0][1]),
        [Line(names[column], points(column)) for column in others],
        down(0),
        [(down(size), sig(size, 2)) for size in _heights(low, high)],
        across(logs[best]),
        [(across(power), _power_of_ten(power)) for power in powers[:: 1 + len(powers) // 4]],
    )


def _heights(low: float, high: float) -> list[float]:
    """Zero, and each end of the scale that is clear of it."""
    return [0, *(end for end in (low, high) if abs(end) > 0.12 * (high - low))]


def _power_of_ten(power: int) -> str:
    return sig(10.0**power, 1) if -2 <= power <= 3 else f"10{str(power).translate(SUPERSCRIPTS)}"


def _sizes(study: Study, model: str) -> Array:
    """A number's standardized coefficient. A category's is the spread of its levels' effects."""
    fit, slopes = study.final.model, study.final.paths[model][1:]
    features, correlations = fit.features, without_intercept(fit.gram)
    sizes = np.zeros((len(study.problem.used), slopes.shape[1]))
    for column in np.unique(features.owner):
        own = np.flatnonzero(features.owner == column)
        if study.problem.used[column].kind == NUMBER:
            sizes[column] = slopes[own[0]]
        else:
            variance = (slopes[own] * (correlations[np.ix_(own, own)] @ slopes[own])).sum(axis=0)
            sizes[column] = np.sqrt(np.maximum(variance, 0))
    return sizes
