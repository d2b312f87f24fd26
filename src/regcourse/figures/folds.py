"""Three ways to hold rows out, and what the choice does to a score."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from regcourse.arrays import Array
from regcourse.experiments.folds import HELD_OUT, TRAINING
from regcourse.figures.style import GOLD, GREY, INDIGO, INK, WINE, label_ends, new_figure


def plot_splits(roles: pd.DataFrame) -> Figure:
    """A strip of rows for each splitter, with every row drawn as the letter of its group."""
    figure, (axes,) = new_figure(2.5, phone_height=2.5)
    looks = {
        HELD_OUT: (WINE, {"facecolor": "none", "edgecolor": WINE, "pad": 1.5}),
        TRAINING: (INK, None),
    }
    for strip, (splitter, role_of) in enumerate(roles.items()):
        axes.text(-0.35, strip - 0.38, str(splitter), weight="bold", va="center")
        for row, (group, role) in enumerate(role_of.items()):
            colour, box = looks.get(role, (GREY, None))
            letter = str(group) if role in looks else "·"
            axes.text(row, strip, letter, color=colour, bbox=box, ha="center", va="center")
    axes.set(xlim=(-0.6, len(roles) - 0.4), ylim=(roles.shape[1] - 0.6, -0.6), xticks=[], yticks=[])
    axes.set_xlabel("Rows, from earliest to latest")
    axes.spines["left"].set_visible(False)
    return figure


def plot_fold_scores(shuffled: Mapping[str, Array], grouped: Mapping[str, Array]) -> Figure:
    """A line for each model, from its mean score on shuffled folds to that on grouped ones."""
    figure, (axes,) = new_figure(3.2, phone_height=3.0)
    labels = []
    for name, colour in zip(shuffled, (GREY, INDIGO, WINE, GOLD), strict=True):
        means = [float(np.mean(scores[name])) for scores in (shuffled, grouped)]
        axes.plot([0, 1], means, "o-", color=colour, clip_on=False)
        labels.append((name, means[1], colour))
    axes.set_xticks([0, 1], ["Shuffled rows", "Whole mixtures"])
    axes.set(xlim=(-0.2, 1.03), ylim=(0.45, 1), xlabel="What is held out", ylabel="Mean R²")
    label_ends(axes, labels)
    return figure
