"""The loss surface under ridge, the steps of coordinate descent, and the optimality conditions."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from regcourse.arrays import Array
from regcourse.experiments.solvers import PLANE, TRUTH, Bowl, Descent
from regcourse.figures.style import GREY, INK, LASSO, LIGHT_GREY, RIDGE, label_point, new_figure


def plot_bowls(bowls: Sequence[Bowl]) -> Figure:
    figure, panels = new_figure(2.85, columns=len(bowls), share_y=True, phone_height=2.7)
    for axes, bowl in zip(panels, bowls, strict=True):
        axes.contour(*PLANE.T, bowl.height.T, [20, 80, 180], colors=LIGHT_GREY, linewidths=0.9)
        axes.plot(*bowl.refits.T, "o", color=RIDGE, markersize=3, alpha=0.6, markeredgewidth=0)
        axes.plot(*TRUTH, "+", color=INK, markersize=11, markeredgewidth=2)
        axes.set(title=f"c = {bowl.c:g}", xlabel="β₁", xticks=[-2, 0, 2, 4], yticks=[-2, 0, 2, 4])
        axes.set(xlim=PLANE[0, [0, -1], 0], ylim=PLANE[[0, -1], 0, 1], aspect="equal")
    panels[0].set_ylabel("β₂")
    line = {"arrowstyle": "-", "color": INK, "shrinkB": 7}
    panels[-1].annotate("truth", (TRUTH[0], TRUTH[1]), (3, 2), arrowprops=line)
    return figure


def plot_descents(descents: Sequence[Descent]) -> Figure:
    figure, panels = new_figure(3.35, columns=len(descents), share_y=True)
    for axes, descent in zip(panels, descents, strict=True):
        levels = 1.5 * np.arange(1, 7) ** 2
        axes.contour(*descent.plane.T, descent.height.T, levels, colors=LIGHT_GREY, linewidths=0.9)
        axes.plot(*descent.steps.T, color=LASSO, linewidth=1.4)
        axes.plot(*descent.steps[-1], "o", color=LASSO)
        axes.set(title=f"Correlation {descent.correlation:g}", xlabel="β₁")
        axes.set(xticks=[0, 1, 2], yticks=[0, 1, 2])
    panels[0].set_ylabel("β₂")
    return figure


def plot_pulls(names: Sequence[str], pulls: Array, beta: Array, c: float) -> Figure:
    """Each feature's pull against the lasso's limit, for pulls that are all positive."""
    figure, (axes,) = new_figure(3.1)
    order = np.argsort(-beta, kind="stable")
    kept = beta[order] != 0
    rows = np.arange(len(order))
    axes.barh(rows, pulls[order], height=0.6, color=np.where(kept, LASSO, LIGHT_GREY))
    axes.axvline(c, color=INK, linewidth=1, linestyle="--")
    axes.text(c, -0.8, f"c = {c:,g}", ha="center")
    for row, is_kept in enumerate(kept):
        label, colour = ("kept", LASSO) if is_kept else ("dropped", GREY)
        label_point(axes, label, (c, row), (8, 0), colour, va="center")
    axes.set_yticks(rows, np.asarray(names)[order], color=INK)
    axes.set(xlim=(0, 1.02 * c), ylim=(len(rows) - 0.4, -0.6), xlabel="Pull at the solution")
    return figure
