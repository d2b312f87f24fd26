"""The notebook's figures. Each draws what it is given and fits nothing."""

from collections.abc import Collection, Mapping
from itertools import combinations, cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

# Not blue or orange, which mean ridge and the lasso in the notes.
_INDIGO, _GOLD, _GREY = "#4A35A8", "#A67C00", "#8C8C8C"

plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})


def _close_pairs(correlations: pd.DataFrame) -> dict[tuple[str, str], float]:
    pairs = combinations(correlations.columns, 2)
    return {(a, b): r for a, b in pairs if (r := correlations[a][b]) > 0.95}


def plot_swings(weights: ArrayLike, correlations: pd.DataFrame) -> None:
    swings = pd.DataFrame(np.asarray(weights), columns=correlations.columns)
    colors = [_INDIGO] * len(correlations)
    for (first, second), r in _close_pairs(correlations).items():
        swings[f"{first} + {second}\n(correlation {r:.3f})"] = swings[first] + swings[second]
        colors.append(_GOLD)
    _, axes = plt.subplots(figsize=(9, 6), layout="constrained")
    axes.axvline(0, color=_GREY, linewidth=0.8)
    for row, (name, color) in enumerate(zip(swings.columns, colors, strict=True)):
        heights = row + np.linspace(-0.2, 0.2, len(swings))
        axes.plot(swings[name], heights, ".", color=color, alpha=0.4, markersize=5)
    axes.set_yticks(range(len(colors)), list(swings.columns))
    axes.invert_yaxis()
    axes.set(xlabel="Weight (score points per standard deviation)", title="One dot per resample")
    plt.show()


def plot_paths(
    penalties: ArrayLike, ridge: ArrayLike, lasso: ArrayLike, correlations: pd.DataFrame
) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(11, 4.6), sharey=True, layout="constrained")
    for axes, title, path in zip(panels, ("Ridge", "Lasso"), (ridge, lasso), strict=True):
        weights = pd.DataFrame(np.asarray(path), columns=correlations.columns)
        for pair, color in zip(_close_pairs(correlations), cycle((_INDIGO, _GOLD))):
            for name, style in zip(pair, ("-", "--"), strict=True):
                axes.plot(penalties, weights.pop(name), style, color=color, lw=2.2, label=name)
        others = axes.plot(penalties, weights, color=_GREY, lw=0.8, zorder=1)
        others[0].set_label("the other attributes")
        axes.set(title=title, xlabel="Penalty c", xscale="log")
    panels[0].set_ylabel("Weight (score points per standard deviation)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    plt.show()


def plot_scaling(
    penalties: ArrayLike,
    errors: ArrayLike,
    standardized: ArrayLike,
    forgetful: ArrayLike,
    names: list[str],
) -> None:
    _, (curve, bars) = plt.subplots(
        1, 2, figsize=(11, 5), width_ratios=(2, 3), layout="constrained"
    )
    curve.semilogx(penalties, errors, "o-", color=_INDIGO)
    curve.axvline(np.asarray(penalties)[np.argmin(errors)], color=_GREY, linestyle=":")
    curve.set(title="Cross-validation", xlabel="Penalty c", ylabel="Held-out mean squared error")
    rows = np.arange(len(names))
    for shift, weights, color, label in (
        (-0.2, standardized, _INDIGO, "standardized"),
        (0.2, forgetful, _GOLD, "not standardized"),
    ):
        drawn = bars.barh(rows + shift, weights, height=0.4, color=color, label=label)
        zeros = ["dropped" if weight == 0 else "" for weight in np.asarray(weights)]
        bars.bar_label(drawn, zeros, color=color, fontsize=8, padding=3)
    bars.axvline(0, color=_GREY, linewidth=0.8)
    bars.set_yticks(rows, names)
    bars.invert_yaxis()
    bars.set(title="The lasso at the chosen c", xlabel="Score points per standard deviation")
    bars.legend(frameon=False, loc="lower right")
    plt.show()


def plot_frequencies(
    frequency: ArrayLike,
    names: list[str],
    truth: tuple[Collection[str], Mapping[str, str]] | None,
) -> None:
    kept = pd.Series(np.asarray(frequency), index=names).sort_values(kind="stable")
    colors, labels = [_GREY] * len(kept), [f"{share:.0%}" for share in kept]
    if truth:
        drivers, copy_of = truth
        for row, name in enumerate(kept.index):
            if name in drivers:
                colors[row], role = _INDIGO, "driver"
            elif name in copy_of:
                colors[row], role = _GOLD, f"copy of {copy_of[name]}"
            else:
                role = "irrelevant"
            labels[row] += f"  {role}"
    _, axes = plt.subplots(figsize=(9, 4.6), layout="constrained")
    axes.axvline(0.5, color="black", linestyle=":", linewidth=1, zorder=0)
    bars = axes.barh(list(kept.index), kept, color=colors)
    axes.bar_label(bars, labels, padding=5, bbox={"color": "white", "pad": 1})
    axes.set(xlim=(0, 1.4), xticks=[0, 0.25, 0.5, 0.75, 1], xlabel="Fraction of resamples kept")
    axes.spines["bottom"].set_bounds(0, 1)
    plt.show()
