"""The Ames figures: held-out R², coefficient paths, and a feature's units."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from regcourse.arrays import Array
from regcourse.data import AMES_PAIRS
from regcourse.experiments.ames import UnitsExperiment
from regcourse.experiments.sweeps import Sweep
from regcourse.figures.explorable import GAP, Explorable, State, moving_line
from regcourse.figures.style import (
    GOLD,
    GREY,
    INDIGO,
    INK,
    LASSO,
    LIGHT_GREY,
    RIDGE,
    WINE,
    label_ends,
    log_axis,
    new_figure,
)
from regcourse.page import num, sig

# The two members of a collinear pair share a colour, and the second is dashed.
FEATURE_STYLES = {"OverallQual": (INK, "-"), "YearBuilt": (GREY, "-")} | {
    name: (colour, linestyle)
    for pair, colour in zip(AMES_PAIRS, (WINE, GOLD, INDIGO), strict=True)
    for name, linestyle in zip(pair, ("-", "--"), strict=True)
}


def plot_sweeps(ridge: Sweep, lasso: Sweep | None = None) -> Figure:
    """Mean held-out R² against c: the whole range, and a close-up of the top."""
    figure, (whole, close) = new_figure(3.2, columns=2, phone_height=2.4)
    unpenalized = ridge.mean_r2[0]
    curves = [(ridge, "ridge", RIDGE, 1.25)] + ([(lasso, "lasso", LASSO, 0.6)] if lasso else [])
    for axes in (whole, close):
        log_axis(axes)
        axes.axhline(unpenalized, color=GREY, linewidth=1, linestyle="--")
        axes.set(xlabel="Penalty c", ylabel="Mean held-out R²")
        for sweep, _, colour, _ in curves:
            axes.plot(sweep.penalties[1:], sweep.mean_r2[1:], color=colour)
    for sweep, name, colour, nudge in curves:
        close.plot(sweep.penalties[sweep.best], sweep.mean_r2[sweep.best], "o", color=colour)
        halfway = np.abs(sweep.mean_r2 - 0.6 * unpenalized).argmin()
        place = (sweep.penalties[halfway] * nudge, sweep.mean_r2[halfway])
        whole.text(*place, name, color=colour, ha="left" if nudge > 1 else "right")
    whole.set(title="The whole range", xlim=(0.1, 2e4), ylim=(-0.04, 0.8))
    whole.set(xticks=[1, 100, 1e4], yticks=[0, 0.2, 0.4, 0.6, 0.8])
    close.set(title="The top, enlarged", xlim=(0.1, 400), xticks=[0.1, 1, 10, 100])
    close.set_ylim(unpenalized - 0.8 * ridge.gain, unpenalized + 1.4 * ridge.gain)
    close.text(0.12, unpenalized - 0.08 * ridge.gain, "no penalty", color=GREY, va="top")
    return figure


def plot_ridge_path(path: pd.DataFrame) -> Figure:
    figure, axes = _path_figure(path)
    log_axis(axes)
    return figure


def plot_lasso_path(path: pd.DataFrame) -> Figure:
    figure, axes = _path_figure(path)
    for name in path.columns:
        zero_from = _until_zero(path[name]).index[-1]
        axes.plot(zero_from, 0, "o", color=FEATURE_STYLES[name][0], markersize=5, clip_on=False)
    axes.set_xlim(0, 1.04 * path.index[-1])
    return figure


def _path_figure(path: pd.DataFrame) -> tuple[Figure, Axes]:
    """Each coefficient against c, named on the left, where the lines lie farthest apart."""
    figure, (axes,) = new_figure(3.7, phone_height=3.4)
    _draw_path(axes, path)
    _name_lines(axes, path.columns, path.to_numpy()[0])
    return figure, axes


def _until_zero(line: "pd.Series[float]") -> "pd.Series[float]":
    """The line up to the point from which it stays at zero."""
    return line.iloc[: int(np.flatnonzero(line).max(initial=-1)) + 2]


def _name_lines(axes: Axes, names: "pd.Index[str]", starts: Array) -> Artist:
    labels = [(name, y, FEATURE_STYLES[name][0]) for name, y in zip(names, starts, strict=True)]
    return label_ends(axes, labels, side="left")


def _draw_path(axes: Axes, path: pd.DataFrame) -> None:
    axes.axhline(0, color=LIGHT_GREY, linewidth=1)
    for name in path.columns:
        colour, linestyle = FEATURE_STYLES[name]
        axes.plot(_until_zero(path[name]), color=colour, linestyle=linestyle, linewidth=1.7)
    axes.set(xlim=(path.index[0], path.index[-1]), xlabel="Penalty c")
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    axes.spines["left"].set_visible(False)
    axes.spines["right"].set_visible(True)
    axes.set_ylabel("Standardized coefficient")
    axes.locator_params(axis="y", nbins=5)


def explore_paths(ridge: Sweep, lasso: Sweep, names: "pd.Index[str]") -> Explorable:
    figure, panels = new_figure(3.5, columns=2, phone_height=2.5)
    both = np.array([ridge.coefficients[0], lasso.coefficients[0]])
    limits = (both.min() - 0.03, both.max() + 0.03)
    artists = []
    for axes, path, title, colour in zip(
        panels, both, ("Ridge", "Lasso"), (RIDGE, LASSO), strict=True
    ):
        _draw_path(axes, pd.DataFrame(path, index=ridge.penalties, columns=names))
        log_axis(axes)
        axes.set(ylim=limits, xticks=[1, 100, 1e4])
        axes.set_title(title, color=colour)
        artists.append((moving_line(axes, colour, 1.2), moving_line(axes, colour, 6)))
    figure.when_stacked += [panels[0].yaxis, _name_lines(panels[1], names, both[1, 0])]
    _name_lines(panels[0], names, both[0, 0])

    states = []
    for i, c in enumerate(ridge.penalties):
        positions: dict[Line2D, ArrayLike] = {}
        for (cursor, dots), beta in zip(artists, both[:, i], strict=True):
            positions[cursor] = [(c, y) for y in limits]
            positions[dots] = [point for y in beta if y for point in ((c, y), GAP)] or [GAP]
        kept = names[both[1, i] != 0]
        gone = names.difference(kept, sort=False)
        which = f"only {', '.join(kept)}" if len(kept) < len(gone) else f"without {', '.join(gone)}"
        readout = (
            f"Held-out R²: ridge {num(ridge.r2[0, i], 3)}, lasso {num(lasso.r2[0, i], 3)}. "
            f"Ridge keeps {np.count_nonzero(both[0, i])} features and the lasso {len(kept)}"
            + (f" ({which})." if len(kept) and len(gone) else ".")
        )
        states.append(State(f"c = {sig(c)}", readout, positions))
    return Explorable(
        "paths",
        figure,
        states,
        start=20,
        control="Penalty",
        prompt="How few features can the lasso keep and still lose less than 0.05 of its R²?",
        alt="Two line charts of the eight Ames coefficients against the penalty, on a log scale. "
        "The ridge lines curve towards zero together. The lasso lines hit zero one after another.",
    )


def explore_units(experiment: UnitsExperiment) -> Explorable:
    figure, panels = new_figure(3.2, columns=2, share_y=True, phone_height=2.3)
    fits = (experiment.unstandardized, experiment.standardized)
    names = experiment.standardized.columns
    moved = names == "GrLivArea"
    artists = []
    for axes, title in zip(panels, ("Lasso, raw columns", "Lasso, standardized"), strict=True):
        axes.set(xlim=(0, 1.08 * np.max(fits)), ylim=(len(names) - 0.4, -0.6))
        axes.tick_params("y", labelcolor=INK, length=0)
        axes.set_xlabel("Effect of one s.d.")
        axes.set_title(title, color=LASSO)
        artists.append(
            [moving_line(axes, c, 11, solid_capstyle="butt") for c in (LIGHT_GREY, LASSO)]
        )
    panels[0].set_yticks(range(len(names)), names)

    states = []
    for unit in experiment.standardized.index:
        positions: dict[Line2D, ArrayLike] = {}
        for bars, fit in zip(artists, fits, strict=True):
            strokes = np.array([[(0, y), (x, y), GAP] for y, x in enumerate(fit.loc[unit])])
            positions |= {bars[0]: strokes[~moved], bars[1]: strokes[moved]}
        raw, scaled = (fit.loc[unit, "GrLivArea"] for fit in fits)
        readout = (
            f"GrLivArea’s effect: {num(raw, 2) if raw else 'dropped'} on raw columns, "
            f"{num(scaled, 2)} when standardized."
        )
        acre = " (an acre)" if unit == experiment.standardized.index[-1] else ""
        states.append(State(f"{num(unit, 1 if unit < 10 else 0)} sq ft{acre}", readout, positions))
    return Explorable(
        "units",
        figure,
        states,
        start=len(states) - 1,
        control="Unit of living area",
        prompt="Go back from acres to square feet. The houses are the same all the way. "
        "Which features stand in for living area while it is gone?",
        alt="Two bar charts of the eight Ames features' effects under the lasso. On raw columns, "
        "the bar for living area vanishes once its unit is large, and other bars grow. "
        "On standardized columns, no bar moves.",
    )
