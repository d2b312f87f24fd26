"""The logistic curve, separated classes, and penalized logistic paths."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.special import expit

from regcourse.arrays import Array
from regcourse.experiments.logistic import TunedPath
from regcourse.figures.style import (
    GOLD,
    INDIGO,
    INK,
    LASSO,
    LIGHT_GREY,
    RIDGE,
    WINE,
    label_point,
    log_axis,
    new_figure,
)
from regcourse.page import num

FEATURE_COLOURS = {"gre": GOLD, "gpa": WINE, "rank": INDIGO}
COMPACT_LEGEND = {"labelcolor": "linecolor", "handlelength": 1, "labelspacing": 0.1, "borderpad": 0}


def plot_logistic_curve() -> Figure:
    """The curve, and what one step in log-odds does at two places on it."""
    figure, (axes,) = new_figure(3.0)
    z = np.linspace(-5, 5, 101)
    axes.plot(z, expit(z), color=INK)
    for start in (-4, 0):
        before, after = expit([start, start + 1])
        axes.plot([start, start + 1, start + 1], [before, before, after], color=WINE)
        axes.plot([start, start + 1], [before, after], "o", color=WINE, markersize=5)
        step, offset = f"{num(before, 2)} to {num(after, 2)}", (42, 5) if start == 0 else (-10, 22)
        label_point(axes, step, (start + 1, before), offset, WINE, ha="center")
    axes.set(xlabel="Log-odds z", ylabel="Probability", xticks=range(-5, 6), yticks=[0, 0.5, 1])
    return figure


def plot_separation(x: Array, y: Array, losses: pd.DataFrame) -> Figure:
    figure, (curves, loss) = new_figure(3.2, columns=2, phone_height=2.5)
    grid = np.linspace(x.min() - 0.3, x.max() + 0.3, 161)
    for slope, colour, height in ((1, GOLD, 0.42), (3, WINE, 0.29), (20, INDIGO, 0.16)):
        curves.plot(grid, expit(slope * grid), color=colour)
        curves.text(0.7, height, f"β = {slope}", color=colour)
    curves.plot(x, y, "o", color=INK, markersize=5)
    curves.set(title="Steeper always fits better", xlabel="x", ylabel="Probability of passing")
    curves.set_yticks([0, 0.5, 1])
    loss.plot(losses["plain"], color=INK)
    loss.plot(losses["penalized"], color=RIDGE)
    loss.plot(losses["penalized"].nsmallest(1), "o", color=RIDGE)
    loss.set(title="A penalty makes a minimum", xlabel="Slope β", ylabel="Loss")
    loss.set(xlim=(0, 10), ylim=(0, 6))
    loss.text(9.8, 0.35, "no penalty", color=INK, ha="right")
    beside = losses["penalized"].loc[:5.5]
    label_point(loss, "L2 penalty", (beside.index[-1], beside.iloc[-1]), (6, -8), RIDGE)
    return figure


def plot_tuned_paths(l1: TunedPath, l2: TunedPath) -> Figure:
    """Each path above its cross-validation curve."""
    figure, panels = new_figure(5.4, rows=2, columns=2, share_y=True, phone_height=2.4)
    limit = 1.1 * l1.coefficients.abs().to_numpy().max()
    losses = np.array([l1.log_loss, l2.log_loss])
    margin = 0.12 * np.ptp(losses)
    for path, title, colour, top, bottom in (
        (l1, "L1 (lasso)", LASSO, panels[0], panels[2]),
        (l2, "L2 (ridge)", RIDGE, panels[1], panels[3]),
    ):
        for axes in (top, bottom):
            log_axis(axes)
            axes.axvline(path.c, color=colour, linestyle="--", linewidth=1)
            axes.set(xlim=(path.log_loss.index[0], path.log_loss.index[-1]), xlabel="Penalty c")
        top.plot(path.coefficients.drop(columns=list(FEATURE_COLOURS)), color=LIGHT_GREY, lw=0.6)
        for name, feature_colour in FEATURE_COLOURS.items():
            top.plot(path.coefficients[name], color=feature_colour)
        top.legend(top.lines[-3:], FEATURE_COLOURS, loc="lower right", **COMPACT_LEGEND)
        top.set(ylim=(-limit, 0.8 * limit), yticks=[-0.4, 0, 0.4])
        top.set_title(title, color=colour)
        bottom.plot(path.log_loss, color=colour)
        bottom.plot(path.c, path.log_loss.min(), "o", color=colour)
        bottom.set_ylim(losses.min() - margin, losses.max() + margin)
    panels[0].set_ylabel("Standardized coefficient")
    panels[2].set_ylabel("Cross-validated log loss")
    return figure
