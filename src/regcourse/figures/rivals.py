"""The meat spectra, the contest on a known truth, and double descent."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from regcourse.figures.explorable import Explorable, State, moving_line
from regcourse.figures.style import (
    ELASTIC_NET,
    GOLD,
    GREY,
    INK,
    LASSO,
    RIDGE,
    WINE,
    label_ends,
    label_point,
    log_axis,
    new_figure,
)
from regcourse.page import num

COLOURS = {
    "Best subset": WINE,
    "Forward stepwise": WINE,
    "Lasso": LASSO,
    "Elastic net": ELASTIC_NET,
    "Ridge": RIDGE,
    "PCR": GOLD,
    "PLS": GOLD,
}


def plot_spectra(lean: pd.DataFrame, fatty: pd.DataFrame) -> Figure:
    figure, (axes,) = new_figure(3.0)
    channels = np.arange(1, lean.shape[1] + 1)
    axes.set(xlim=(1, channels[-1]), xlabel="Channel", ylabel="Absorbance")
    axes.plot(channels, lean.T, color=GREY, linewidth=1.3, linestyle="--")
    axes.plot(channels, fatty.T, color=WINE, linewidth=1.3)
    ends = [("lean", lean.iloc[:, -1].median(), GREY), ("fatty", fatty.iloc[:, -1].median(), WINE)]
    label_ends(axes, ends)
    return figure


def explore_noise(contests: Mapping[str, pd.DataFrame]) -> Explorable:
    """Each contest has a row for each signal-to-noise ratio and a column for each method."""
    figure, panels = new_figure(3.1, columns=len(contests), share_y=True, phone_height=2.3)
    bars = {}
    for axes, world in zip(panels, contests, strict=True):
        axes.set(title=world, xlim=(0, 1.25), ylim=(len(COLOURS) - 0.4, -0.6))
        axes.set(xticks=[0, 0.5, 1], xlabel="Error ÷ least squares’ error")
        axes.set_yticks(range(len(COLOURS)), list(COLOURS))
        axes.axvline(1, color=GREY, linewidth=1, linestyle="--")
        for row, (method, colour) in enumerate(COLOURS.items()):
            bars[moving_line(axes, colour, 11, solid_capstyle="butt")] = (world, method, row)

    ratios = next(iter(contests.values())).index
    states = []
    for ratio in ratios:
        errors = {world: contest.loc[ratio] for world, contest in contests.items()}
        readout = " ".join(
            f"Best where {world.lower()}: {error.idxmin()}, {num(error.min(), 2)}."
            for world, error in errors.items()
        )
        positions = {
            bar: [(0, row), (errors[world][method], row)]
            for bar, (world, method, row) in bars.items()
        }
        states.append(State(f"{ratio:g}", readout, positions))
    return Explorable(
        "noise",
        figure,
        states,
        start=len(states) - 2,
        control="Signal ÷ noise",
        prompt="Where few columns matter, best subset looks like the right tool. "
        "Lower the ratio until it loses its lead. Which methods take over?",
        alt="Two bar charts of seven methods' errors, relative to least squares. With a strong "
        "signal, the subset methods are best where few columns matter and gain nothing where "
        "all do. With a weak signal, ridge beats them in both worlds.",
    )


def plot_double_descent(errors: pd.DataFrame) -> Figure:
    figure, (axes,) = new_figure(3.2)
    log_axis(axes, "y")
    axes.yaxis.set_major_formatter(ScalarFormatter())
    axes.set(xlim=(0, errors.index.max()), ylim=(2, 1.5 * errors.to_numpy().max()))
    axes.set(yticks=[2, 5, 10, 20, 40], xlabel="Number of channels, p", ylabel="Test error (% fat)")
    axes.plot(errors["Least squares"], color=INK, marker="o", markersize=3.5)
    axes.plot(errors["Ridge"], color=RIDGE)
    highest = int(errors["Least squares"].argmax())
    peak, (plain, ridge) = errors.index[highest], errors[["Least squares", "Ridge"]].iloc[highest]
    label_point(axes, "least squares", (peak, plain), (8, 0), INK)
    label_point(axes, "ridge", (peak, ridge), (0, 10), RIDGE, ha="center")
    return figure
