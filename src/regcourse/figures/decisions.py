"""The cost of a threshold, and calibration curves."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from regcourse.arrays import Array
from regcourse.experiments.decisions import break_even
from regcourse.figures.explorable import Explorable, State, moving_line
from regcourse.figures.style import (
    GOLD,
    GREY,
    INDIGO,
    INK,
    LIGHT_GREY,
    WINE,
    label_point,
    log_axis,
    new_figure,
)
from regcourse.page import num, pct

HIGHEST_COST = 1.5
HIGHEST_SHARE = 0.2
# By name, what `calibration_curve` returns: the observed shares, then the mean predictions.
Curves = Mapping[str, tuple[Array, Array]]


def explore_costs(costs: pd.DataFrame, probability: Array, start_ratio: int) -> Explorable:
    figure, (axes,) = new_figure(3.4)
    log_axis(axes)
    ticks = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set(
        xlim=(costs.index[0], costs.index[-1]), ylim=(0, HIGHEST_COST), yticks=[0, 0.5, 1, 1.5]
    )
    axes.set(xlabel="Threshold", ylabel="Cost, against accepting all")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.axhline(1, color=GREY, linestyle="--", linewidth=1)
    curve, dot = moving_line(axes, INK), moving_line(axes, WINE, width=10)
    states = []
    for ratio in costs.columns.to_numpy():
        cost, threshold = costs[ratio], float(break_even(ratio))
        states.append(
            State(
                f"{ratio} × a false alarm",
                f"Threshold {num(threshold, 3)}: refuse {pct(np.mean(probability > threshold), 1)}"
                f" of the loans, at {pct(cost[threshold])} of the cost of accepting all.",
                {curve: _below_the_top(cost), dot: (threshold, cost[threshold])},
            )
        )
    return Explorable(
        "costs",
        figure,
        states,
        start=list(costs).index(start_ratio),
        control="A miss costs",
        prompt="Make a miss dearer, and watch the dot follow the valley. "
        "Then find the costs at which the model saves almost nothing.",
        alt="Line chart of total cost against the threshold, on a log scale. The curve has a "
        "broad valley far below 0.5, and the break-even threshold lies near its floor. As a miss "
        "gets dearer, the valley deepens and moves to lower thresholds.",
    )


def _below_the_top(cost: "pd.Series[float]") -> Array:
    """The curve's points, from where it comes down through the top of the chart."""
    points = np.column_stack([cost.index, cost])
    (above,) = np.nonzero(points[:, 1] > HIGHEST_COST)
    if not len(above):
        return points
    outside, inside = points[above[-1] : above[-1] + 2]
    entry = np.interp(HIGHEST_COST, [inside[1], outside[1]], [inside[0], outside[0]])
    return np.vstack([(entry, HIGHEST_COST), points[above[-1] + 1 :]])


def plot_calibration(by_penalty: Curves, by_weights: Curves) -> Figure:
    """Three penalties from weak to strong, and the middle one without and with class weights."""
    figure, (penalty, weights) = new_figure(3.2, columns=2, share_y=True)
    penalty.set(title="The penalty", ylabel="Share that went bad")
    _calibration(penalty, by_penalty, 0.2, [(GOLD, (12, -20)), (INK, (-9, 11)), (INDIGO, (-8, 11))])
    weights.set(title="Class weights")
    _calibration(weights, by_weights, 0.8, [(INK, (20, 0)), (WINE, (-8, 11))])
    return figure


def _calibration(
    axes: Axes, curves: Curves, widest: float, looks: Sequence[tuple[str, tuple[int, int]]]
) -> None:
    """`looks` gives each curve its colour, and its label's offset from the last point."""
    axes.plot([0, HIGHEST_SHARE], [0, HIGHEST_SHARE], color=LIGHT_GREY, linestyle="--", linewidth=1)
    for (name, (observed, predicted)), (colour, offset) in zip(curves.items(), looks, strict=True):
        axes.plot(predicted, observed, "o-", color=colour, markersize=4)
        label_point(axes, name, (predicted[-1], observed[-1]), offset, colour, ha="center")
    axes.set(xlim=(0, widest), xticks=np.linspace(0, widest, 5), xlabel="Predicted probability")
    axes.set(ylim=(0, HIGHEST_SHARE), yticks=np.linspace(0, HIGHEST_SHARE, 5))
