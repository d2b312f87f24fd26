"""A penalized `LogisticRegression`, which scikit-learn has spelt in three ways."""

import math
from typing import Any


def logistic_spelling(alpha: float, l1_ratio: float) -> dict[str, float | str | None]:
    """The two settings of scikit-learn 1.10, as the installed version spells them."""
    from sklearn.linear_model import LogisticRegression

    defaults = LogisticRegression().get_params()
    if "alpha" in defaults:  # from 1.10
        return {"alpha": alpha, "l1_ratio": l1_ratio}
    if defaults["penalty"] != "l2":  # 1.8 and 1.9
        return {"C": 1 / alpha if alpha else math.inf, "l1_ratio": l1_ratio}
    if not alpha:
        return {"penalty": None}
    if not l1_ratio:
        return {"C": 1 / alpha}
    if l1_ratio == 1:
        return {"C": 1 / alpha, "penalty": "l1"}
    return {"C": 1 / alpha, "l1_ratio": l1_ratio, "penalty": "elasticnet"}


def penalized_logistic(alpha: float, l1: bool, **settings: Any) -> Any:
    """An unfitted model with an L1 or an L2 penalty, and a solver that is quick for it."""
    from sklearn.linear_model import LogisticRegression

    spelt = logistic_spelling(alpha, int(l1))
    if l1 and "C" in spelt:
        # liblinear penalizes the intercept too; a large intercept_scaling all but cancels that.
        spelt.update(solver="liblinear", intercept_scaling=100)
    return LogisticRegression(**spelt, max_iter=10_000, random_state=0, **settings)
