"""The elastic net beside ridge and the lasso: its shape, and how many features it keeps."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from regcourse.experiments.elastic_net import budget_edge, one_column
from regcourse.figures.style import (
    ELASTIC_NET,
    GREY,
    LASSO,
    LIGHT_GREY,
    RIDGE,
    label_ends,
    log_axis,
    new_figure,
)

COLOURS = {"ridge": RIDGE, "elastic net": ELASTIC_NET, "lasso": LASSO}


def plot_shapes(c: float, mix: float) -> Figure:
    figure, (budget, rule) = new_figure(3.3, columns=2, phone_height=2.6)
    budget.set(title="The budget", xlim=(-1.2, 1.3), ylim=(-1.2, 1.3), aspect="equal")
    budget.set(xticks=[], yticks=[])
    budget.spines[["left", "bottom"]].set(position="zero", color=LIGHT_GREY)
    budget.text(1.1, -0.2, "β₁")
    budget.text(0.06, 1.13, "β₂")
    rule.set(title="One column", xlim=(0, 4), ylim=(-0.1, 4), xticks=range(5), yticks=range(5))
    rule.set(xlabel="Least-squares estimate", ylabel="Penalized estimate")
    estimates = np.linspace(0, 4, 81)
    rule.plot(estimates, estimates, color=GREY, linewidth=1, linestyle="--")
    labels = [("no penalty", 4.0, GREY)]
    for (name, colour), share in zip(COLOURS.items(), (0, mix, 1), strict=True):
        width, shrunk = 2.8 if share == mix else 1.4, one_column(estimates, c, share)
        budget.plot(*budget_edge(share).T, color=colour, linewidth=width)
        rule.plot(estimates, shrunk, color=colour, linewidth=width)
        labels.append((name, shrunk[-1], colour))
    label_ends(rule, labels)
    return figure


def plot_features_kept(kept: pd.DataFrame, rows: int) -> Figure:
    figure, (axes,) = new_figure(3.2)
    log_axis(axes)
    axes.set(xlim=(kept.index.min(), kept.index.max()), ylim=(-2, 1.1 * kept["ridge"].max()))
    axes.set(xlabel="Penalty c", ylabel="Features kept")
    axes.axhline(rows, color=GREY, linewidth=1, linestyle="--")
    label_ends(axes, [(f"n = {rows}", rows, GREY)])
    for name, colour in COLOURS.items():
        axes.plot(kept[name], color=colour)
        place = kept[name].iloc[-1] + (-11 if name == "lasso" else 3)
        axes.text(1.15 * kept.index.min(), place, name, color=colour)
    return figure
