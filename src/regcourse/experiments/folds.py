"""Which rows each kind of cross-validation trains on, and which it holds out."""

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

TRAINING, HELD_OUT, UNUSED = "training", "held out", "unused"
GROUPS = list("AABACBCDBDCEDFEEFF")


def one_split_each() -> pd.DataFrame:
    """The role of each row in the second of three splits. Rows are indexed by their group."""
    shuffled = KFold(3, shuffle=True, random_state=0).split(GROUPS)
    grouped = GroupKFold(3, shuffle=True, random_state=0).split(GROUPS, groups=GROUPS)
    in_order = TimeSeriesSplit(3).split(GROUPS)
    roles = {}
    for name, splits in {
        "KFold": shuffled,
        "GroupKFold": grouped,
        "TimeSeriesSplit": in_order,
    }.items():
        training, held_out = list(splits)[1]
        role = np.full(len(GROUPS), UNUSED, dtype=object)
        role[training], role[held_out] = TRAINING, HELD_OUT
        roles[name] = role
    return pd.DataFrame(roles, index=GROUPS)
