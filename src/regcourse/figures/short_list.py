"""The cross-validation curve, selection frequencies, and p-values after selection."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from regcourse.arrays import Array
from regcourse.figures.style import GREY, INK, LASSO, LIGHT_GREY, WINE, log_axis, new_figure


def plot_cv_curve(alphas: Array, mean: Array, error: Array, best: int, simple: int) -> Figure:
    figure, (axes,) = new_figure(3.4)
    log_axis(axes)
    ticks = [0.02, 0.05, 0.1, 0.2, 0.5]
    axes.set_xticks(ticks, map(str, ticks))
    axes.set(xlabel="alpha (a larger one keeps fewer features)", ylabel="Mean squared error")
    axes.vlines(alphas, mean - error, mean + error, color=LIGHT_GREY)
    axes.plot(alphas, mean, ".-", color=LASSO)
    axes.axhline(mean[best] + error[best], color=GREY, linewidth=1, linestyle="--")
    for position, name, rise in ((best, "minimum", 55), (simple, "one-s.e. choice", 75)):
        point = (alphas[position], mean[position])
        axes.plot(*point, "o", color=LASSO, markersize=9)
        axes.annotate(
            name,
            point,
            (-25, rise),
            textcoords="offset points",
            ha="center",
            arrowprops={"arrowstyle": "-", "color": INK, "linewidth": 0.8, "shrinkB": 6},
        )
    return figure


def plot_frequencies(shares: "pd.Series[float]", real: list[str], threshold: float) -> Figure:
    """The real features, and as many again of the most often kept among the others."""
    shown = pd.concat([shares[real], shares.drop(real).nlargest(len(real))])
    figure, (axes,) = new_figure(3.4)
    colours = [LASSO if name in real else LIGHT_GREY for name in shown.index]
    axes.barh(shown.index, shown, color=colours, height=0.65)
    axes.axvline(threshold, color=GREY, linewidth=1, linestyle="--")
    axes.text(threshold, -0.8, "threshold", color=GREY, ha="center")
    axes.set(xlim=(0, 1), ylim=(len(shown) - 0.4, -0.6))
    axes.set_xlabel("Share of half-samples that keep it")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params("y", labelcolor=INK, length=0)
    return figure


def plot_p_values(same_rows: Array, fresh_rows: Array) -> Figure:
    figure, panels = new_figure(3.0, columns=2, share_y=True, phone_height=2.3)
    edges = np.linspace(0, 1, 21)
    shares = [np.histogram(p, edges)[0] / len(p) for p in (same_rows, fresh_rows)]
    titles = ("Tested on the same rows", "Tested on fresh rows")
    for axes, share, title in zip(panels, shares, titles, strict=True):
        axes.stairs(share, edges, fill=True, color=LIGHT_GREY)
        axes.bar(0, share[0], edges[1], align="edge", color=WINE)
        axes.axhline(edges[1], color=INK, linewidth=1, linestyle="--")
        axes.annotate(
            f"{share[0]:.0%} below 0.05",
            (edges[1], share[0]),
            (4, 10 if share[0] < 0.15 else -10),
            textcoords="offset points",
            color=WINE,
        )
        axes.set(title=title, xlabel="p-value", xlim=(0, 1), ylim=(0, 1.05 * np.max(shares)))
        axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_ylabel("Share of kept features")
    panels[0].text(1, 0.065, "a valid test", ha="right")
    return figure
