"""Polynomial fits, their error split into bias and variance, and learning curves."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regcourse.arrays import Array
from regcourse.experiments.generalization import FLEXIBLE, NEW_X, NOISE_SD, truth
from regcourse.figures.style import GOLD, GREY, INK, RIDGE, WINE, label_ends, log_axis, new_figure

ERROR_COLOURS = {"new rows": INK, "bias²": GOLD, "variance": WINE}
LARGEST_ERROR = 0.5


def plot_fits(x: Array, y: Array, fits: Mapping[str, Array]) -> Figure:
    """One sample, and a panel for each curve fitted to it."""
    figure, panels = _curve_panels(list(fits))
    for axes, curve in zip(panels, fits.values(), strict=True):
        axes.plot(NEW_X, curve, color=WINE)
        axes.plot(x, y, "o", color=INK, markersize=3.5)
    return figure


def plot_refits(fits: Mapping[str, Array]) -> Figure:
    """A panel for each model, with a curve for each sample. The last model is ridge."""
    figure, panels = _curve_panels(list(fits))
    for axes, curves in zip(panels, fits.values(), strict=True):
        colour = RIDGE if axes is panels[-1] else WINE
        axes.plot(NEW_X[::2], curves[::2], color=colour, linewidth=0.8, alpha=0.45)
    return figure


def _curve_panels(titles: list[str]) -> tuple[Figure, list[Axes]]:
    figure, panels = new_figure(2.8, columns=len(titles), share_y=True, phone_height=2.2)
    for axes, title in zip(panels, titles, strict=True):
        axes.plot(NEW_X, truth(NEW_X), color=INK, linestyle="--", linewidth=1.3, zorder=3)
        axes.set(title=title, xlabel="x", xticks=[-1, 0, 1], ylim=(-2.2, 2.2))
    panels[0].set(ylabel="y", yticks=[-2, -1, 0, 1, 2])
    panels[0].text(0.35, 1.5, "truth", color=INK, ha="center")
    return figure, panels


def plot_decomposition(by_degree: pd.DataFrame, by_penalty: pd.DataFrame) -> Figure:
    """The same split of the error, as the degree grows and as the penalty grows."""
    figure, (left, right) = new_figure(3.6, columns=2, share_y=True, phone_height=2.6)
    log_axis(right)
    for axes, errors in ((left, by_degree), (right, by_penalty)):
        axes.axhline(NOISE_SD**2, color=GREY, linestyle="--", linewidth=1)
        for name, colour in ERROR_COLOURS.items():
            axes.plot(errors[name], color=colour)
        axes.plot(errors["new rows"].nsmallest(1), "o", color=INK)
        axes.set(xlim=(errors.index[0], errors.index[-1]), ylim=(-0.01, LARGEST_ERROR))
    left.set(title="No penalty", xlabel="Degree", ylabel="Mean squared error")
    left.set_xticks(by_degree.index[::3])
    right.set(title=f"Degree {FLEXIBLE}, ridge", xlabel="Penalty c")
    right.set_xticks([1e-7, 1e-4, 0.1, 100])
    label_ends(right, _ends(by_penalty))
    figure.when_stacked.append(label_ends(left, _ends(by_degree)))
    return figure


def _ends(errors: pd.DataFrame) -> list[tuple[str, float, str]]:
    last = errors.iloc[-1].clip(upper=LARGEST_ERROR)
    labels = [
        (name.replace("new rows", "total"), last[name], c) for name, c in ERROR_COLOURS.items()
    ]
    return [*labels, ("noise", NOISE_SD**2, GREY)]


def plot_learning_curves(errors: pd.DataFrame) -> Figure:
    figure, (axes,) = new_figure(3.3)
    log_axis(axes)
    axes.axhline(NOISE_SD**2, color=GREY, linestyle="--", linewidth=1)
    for name, colour in (("line", GOLD), ("flexible", WINE), ("ridge", RIDGE)):
        axes.plot(errors[name], "o-", color=colour, markersize=4)
    axes.set(xlabel="Training rows", ylabel="Mean squared error on new rows", ylim=(0, 0.4))
    ticks = [20, 40, 100, 200, 400]
    axes.set_xticks(ticks, map(str, ticks))
    axes.set_yticks([0, 0.1, 0.2, 0.3, 0.4])
    axes.text(100, errors["line"].iloc[-1] + 0.015, "degree 1", color=GOLD)
    axes.text(24, 0.22, f"degree {FLEXIBLE}, no penalty", color=WINE)
    ridge_label = f"degree {FLEXIBLE}, ridge"
    arrow = {"arrowstyle": "-", "color": RIDGE}
    point = (errors.index[1], errors["ridge"].iloc[1])
    axes.annotate(ridge_label, point, (21, 0.04), color=RIDGE, arrowprops=arrow)
    axes.text(errors.index[-1], NOISE_SD**2 - 0.012, "noise", color=GREY, ha="right", va="top")
    return figure
