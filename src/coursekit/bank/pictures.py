"""The problems' figures. Each has one small layout, which suits a phone and an exam paper."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from regcourse.figures.panels import NARROW_INCHES
from regcourse.figures.style import GOLD, GREY, INDIGO, INK, LIGHT_GREY, WINE, label_point

Values = Sequence[Fraction]


def plot_path(bends: Sequence[float], paths: Mapping[str, Sequence[float]]) -> Figure:
    """Each coefficient at each bend. Its line is named at c = 0, and ends in a dot."""
    figure, axes = _panel("Penalty c", "Coefficient", height=3.1)
    axes.axhline(0, color=LIGHT_GREY, linewidth=0.8)
    for (name, path), colour in zip(paths.items(), [INK, WINE, GOLD, INDIGO, GREY], strict=True):
        end = path.index(0) + 1
        axes.plot(bends[:end], path[:end], color=colour, marker="o", markevery=[-1], markersize=5)
        label_point(axes, name, (0, path[0]), (-4, 0), colour, ha="right", va="center")
    axes.set(xlim=(-110, 1000), xticks=range(0, 1000, 200))
    axes.set_xticks(range(100, 1000, 200), minor=True)
    axes.grid(axis="x", which="both", color=LIGHT_GREY, alpha=0.3, linewidth=0.6)
    return figure


def plot_curves(grid: Values, training: Values, validation: Values, score: str) -> Figure:
    figure, axes = _grid_panel(grid, "Penalty c", score)
    fitted, held_out = np.array([training, validation], dtype=float)
    axes.plot(held_out, color=WINE, marker="o", markersize=4, label="Cross-validated")
    axes.plot(fitted, color=GREY, marker="s", markersize=4, linestyle="--", label="Training")
    figure.subplots_adjust(top=0.88)
    figure.legend(loc="upper right", ncols=2, borderaxespad=0, columnspacing=1.2)
    return figure


def plot_error_bars(grid: Values, means: Values, errors: Values, x: str, y: str) -> Figure:
    figure, axes = _grid_panel(grid, x, y)
    axes.errorbar(
        range(len(grid)),
        np.array(means, dtype=float),
        np.array(errors, dtype=float),
        color=WINE,
        marker="o",
        markersize=4,
        linewidth=1.2,
        capsize=3,
    )
    axes.yaxis.set_major_locator(MaxNLocator(9, steps=[1, 2, 5, 10], integer=True))
    return figure


def _grid_panel(grid: Values, x: str, y: str) -> tuple[Figure, Axes]:
    figure, axes = _panel(f"{x} (log scale)", y, height=2.9)
    axes.set_xticks(range(len(grid)), [f"{float(value):g}" for value in grid])
    axes.grid(color=LIGHT_GREY, alpha=0.3, linewidth=0.6)
    return figure, axes


def _panel(x: str, y: str, height: float) -> tuple[Figure, Axes]:
    # Fixed margins, because measuring them would double the cost of each of many drawings.
    figure = Figure(figsize=(NARROW_INCHES, height))
    figure.subplots_adjust(left=0.19, right=0.98, bottom=0.5 / height, top=0.97)
    axes = figure.subplots()
    axes.set(xlabel=x, ylabel=y)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    return figure, axes
