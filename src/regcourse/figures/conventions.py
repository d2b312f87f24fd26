"""What penalizing the intercept does to a logistic model's probabilities."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from regcourse.figures.style import INK, WINE, label_ends, log_axis, new_figure


def plot_mean_probabilities(means: pd.DataFrame) -> Figure:
    figure, (axes,) = new_figure(2.9)
    log_axis(axes)
    colours = {"liblinear": WINE, "lbfgs": INK}
    for solver, colour in colours.items():
        axes.plot(means[solver], color=colour)
    axes.set(xlabel="Penalty c", ylabel="Mean probability", ylim=(0.28, 0.52))
    axes.set(xlim=(means.index[0], means.index[-1]), yticks=[0.3, 0.4, 0.5])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    label_ends(axes, [(name, means[name].iloc[-1], colour) for name, colour in colours.items()])
    return figure
