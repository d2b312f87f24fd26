"""What a threshold does with predicted probabilities, and whether they can be believed."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regcourse.arrays import Array

COST_RATIOS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50)


def break_even(ratio: ArrayLike) -> Array:
    """The threshold when a miss costs `ratio` times as much as a false alarm."""
    return np.asarray(1 / (1 + np.asarray(ratio, dtype=float)))


def mistakes(y: ArrayLike, probability: ArrayLike, thresholds: ArrayLike) -> pd.DataFrame:
    """False alarms and misses at each threshold. A row above the threshold is flagged."""
    is_event, cuts = np.asarray(y, dtype=bool), np.asarray(thresholds, dtype=float)
    flagged = np.asarray(probability) > cuts[:, None]
    counts = {
        "false alarms": (flagged & ~is_event).sum(axis=1),
        "misses": (~flagged & is_event).sum(axis=1),
    }
    return pd.DataFrame(counts, index=cuts)


def relative_costs(y: ArrayLike, probability: ArrayLike) -> pd.DataFrame:
    """The cost at each threshold (rows) and cost ratio (columns), where flagging nothing costs 1.

    The rows include every ratio's break-even threshold.
    """
    thresholds = np.union1d(np.geomspace(0.01, 0.6, 50), break_even(COST_RATIOS))
    counts, events = mistakes(y, probability, thresholds), np.count_nonzero(y)
    return pd.DataFrame(
        {r: (counts["false alarms"] + r * counts["misses"]) / (r * events) for r in COST_RATIOS}
    )
