"""The notebook's figures. Each draws what it is given and fits nothing."""

from collections.abc import Collection

import matplotlib.pyplot as plt
import pandas as pd

_INDIGO, _GOLD, _GREY = "#4A35A8", "#A67C00", "#8C8C8C"

plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})


def plot_losses(losses: pd.DataFrame, base_rate_loss: float) -> None:
    _, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    for (label, curve), color in zip(losses.items(), (_GOLD, _INDIGO), strict=True):
        axes.semilogx(curve.index, curve, "o-", color=color, label=label)
    axes.axhline(base_rate_loss, color=_GREY, linestyle=":", label="no model: the base rate")
    axes.set(xlabel="Penalty c", ylabel="Held-out log loss (lower is better)")
    axes.legend(frameon=False)
    plt.show()


def plot_calibration(bins: pd.DataFrame) -> None:
    _, axes = plt.subplots(figsize=(5, 4.5), layout="constrained")
    axes.axline((0, 0), slope=1, color=_GREY, linestyle=":", label="perfectly calibrated")
    axes.plot(
        bins["predicted"], bins["observed"], "o-", color=_INDIGO, label="a tenth of the loans"
    )
    axes.set(xlabel="Predicted probability of default", ylabel="Share that defaulted")
    axes.legend(frameon=False)
    plt.show()


def plot_frequencies(frequency: "pd.Series[float]", drivers: Collection[str] | None) -> None:
    kept = frequency.sort_values(kind="stable")
    is_driver = [name in (drivers or ()) for name in kept.index]
    _, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    bars = axes.barh(list(kept.index), kept, color=[_INDIGO if d else _GREY for d in is_driver])
    labels = [f"{share:.0%}" + "  driver" * d for share, d in zip(kept, is_driver, strict=True)]
    axes.bar_label(bars, labels, padding=5)
    axes.set(xlim=(0, 1.25), xticks=[0, 0.25, 0.5, 0.75, 1], xlabel="Fraction of resamples kept")
    axes.spines["bottom"].set_bounds(0, 1)
    plt.show()
