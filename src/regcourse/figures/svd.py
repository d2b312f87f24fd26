"""Singular directions, and the share of each that ridge keeps."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from regcourse.experiments.svd import Filter
from regcourse.figures.ames import FEATURE_STYLES
from regcourse.figures.explorable import GAP, Explorable, State, moving_line
from regcourse.figures.style import GREY, INK, RIDGE, new_figure
from regcourse.page import num, pct, sig


def plot_directions(directions: pd.DataFrame) -> Figure:
    """The strongest direction of the Ames columns, and the weakest three."""
    figure, panels = new_figure(3.2, columns=4, share_y=True, phone_columns=2, phone_height=2.4)
    names, count = directions.columns, len(directions)
    colours = [FEATURE_STYLES[name][0] for name in names]
    for axes, j in zip(panels, (0, count - 3, count - 2, count - 1), strict=True):
        axes.barh(range(len(names)), directions.iloc[j], color=colours, height=0.65)
        axes.axvline(0, color=GREY, linewidth=1)
        axes.set_title(f"Direction {j + 1}\nσ = {num(directions.index[j], 1)}", loc="center")
        axes.set(xlim=(-0.8, 0.8), ylim=(len(names) - 0.4, -0.6), xlabel="Weight")
        axes.tick_params("y", labelcolor=INK, length=0)
        axes.set_xticks([-0.5, 0, 0.5], ["−0.5", "0", "0.5"])
        axes.spines["left"].set_visible(False)
    panels[0].set_yticks(range(len(names)), names)
    return figure


def explore_factors(ridge: Filter) -> Explorable:
    figure, (axes,) = new_figure(3.2)
    places = np.arange(len(ridge.singular))
    axes.set(xlim=(-0.6, len(places) - 0.4), ylim=(0, 1.02), ylabel="Share that ridge keeps")
    axes.set_xlabel("Singular value σ, strongest direction first")
    axes.set_xticks(places, [num(sigma, 1) for sigma in ridge.singular])
    axes.axhline(1, color=GREY, linewidth=1, linestyle="--")
    axes.text(len(places) - 0.4, 1.03, "least squares", color=GREY, ha="right")
    bars = moving_line(axes, RIDGE, 21, solid_capstyle="butt")
    states = [
        State(
            f"c = {sig(c)}",
            f"Ridge keeps {pct(kept[0])} of the strongest direction and {pct(kept[-1])} of the "
            f"weakest. The bars add up to {num(kept.sum(), 1)}.",
            {bars: np.array([[(x, 0), (x, share), GAP] for x, share in enumerate(kept)])},
        )
        for c, kept in zip(ridge.penalties, ridge.factors, strict=True)
    ]
    return Explorable(
        "factors",
        figure,
        states,
        start=27,
        control="Penalty",
        prompt="Find the c that halves the weakest direction, and compare it with that "
        "direction’s σ². How much of the strongest is left?",
        alt="Bar chart of the share that ridge keeps of each of eight directions, strongest "
        "first. The bars fall from left to right: the weakest directions lose the most.",
    )
