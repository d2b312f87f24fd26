"""A prior meets the data, and what the resulting interval covers."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from regcourse.arrays import Array
from regcourse.experiments.priors import GRID, WIDTHS, Beliefs
from regcourse.figures.explorable import Explorable, State, moving_line
from regcourse.figures.style import GREY, INK, LASSO, LIGHT_GREY, RIDGE, label_point, new_figure
from regcourse.page import num, sig

LIMITS = (-3, 6)
# Every tenth point of the grid makes a smooth curve, and a tenth of the page weight.
SHOWN = np.flatnonzero(GRID.clip(*LIMITS) == GRID)[::10]


def explore_width(normal: Beliefs, laplace: Beliefs) -> Explorable:
    figure, panels = new_figure(3.0, columns=2, share_y=True, phone_height=2.2)
    panels[0].set(yticks=[0, 1], ylabel="Relative density")
    artists = []
    for axes, title, colour, beliefs in (
        (panels[0], "Normal prior: ridge", RIDGE, normal),
        (panels[1], "Laplace prior: the lasso", LASSO, laplace),
    ):
        axes.set(xlim=LIMITS, ylim=(0, 1.3), xticks=[-2, 0, 2, 4], xlabel="Coefficient β")
        axes.set_title(title, color=colour)
        axes.fill_between(GRID[SHOWN], beliefs.likelihood[SHOWN], color=LIGHT_GREY, alpha=0.4, lw=0)
        label_point(axes, "likelihood", (3, 0.6), (6, 0), GREY)
        label_point(axes, "prior", (0, 1), (-6, 10), INK, ha="right")
        prior, curve = moving_line(axes, INK, 1.2, linestyle="--"), moving_line(axes, colour, 2.5)
        artists.append(
            (beliefs, prior, curve, moving_line(axes, colour, 9), moving_line(axes, colour, 1.2))
        )

    states = []
    for step, width in enumerate(WIDTHS):
        positions: dict[Line2D, ArrayLike] = {}
        for beliefs, prior, curve, mode_dot, mean_line in artists:
            posterior, mean = beliefs.posteriors[step], beliefs.means[step]
            positions |= {
                prior: np.column_stack([GRID, beliefs.priors[step]])[SHOWN],
                curve: np.column_stack([GRID, posterior])[SHOWN],
                mode_dot: (beliefs.modes[step], 1),
                mean_line: [(mean, 0), (mean, np.interp(mean, GRID, posterior))],
            }
        readout = (
            f"Ridge, c = {sig(normal.penalties[step], 2)}: "
            f"mode and mean {num(normal.modes[step], 2)}. "
            f"Lasso, c = {sig(laplace.penalties[step], 2)}: "
            f"mode {num(laplace.modes[step], 2)}, mean {num(laplace.means[step], 2)}."
        )
        states.append(State(f"γ = {width:g}", readout, positions))
    return Explorable(
        "width",
        figure,
        states,
        start=int(np.searchsorted(WIDTHS, 0.4)),
        control="Width of the prior",
        prompt="Widen the prior until the lasso’s mode leaves zero. Was its mean ever there? "
        "Then go on, and see what both fits turn into.",
        alt="Two charts of a prior, a likelihood and a posterior against one coefficient. The "
        "posterior lies between the other two, and moves towards zero as the prior narrows. "
        "A narrow Laplace prior puts the posterior's peak exactly at zero, with most of its area "
        "still to the right.",
    )


def plot_coverage(truth: Array, coverage: Array) -> Figure:
    figure, (axes,) = new_figure(2.9)
    axes.set(xlim=(truth[0], truth[-1]), ylim=(0, 1.12), yticks=[0, 0.25, 0.5, 0.75, 0.95])
    axes.set(xlabel="True coefficient β", ylabel="Intervals that hold it")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.axhline(0.95, color=GREY, linewidth=1.2, linestyle="--")
    axes.plot(truth, coverage, color=RIDGE)
    label_point(axes, "confidence", (truth[-1], 0.95), (0, 9), GREY, ha="right")
    half = np.flatnonzero(coverage > 0.5)[-1]
    label_point(axes, "credible", (truth[half], coverage[half]), (-8, 0), RIDGE, ha="right")
    return figure
