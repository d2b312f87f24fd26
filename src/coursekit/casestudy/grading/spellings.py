"""Makes `LogisticRegression` take every version's spelling of its penalty.

A notebook that is right on Colab is then right on the grader's scikit-learn, and the reverse.
"""

import functools
import math
from typing import Any

from sklearn.linear_model import LogisticRegression


def accept_every_spelling() -> None:
    defaults = LogisticRegression().get_params()
    initialize = LogisticRegression.__init__

    @functools.wraps(initialize)
    def translating(self: Any, *positional: Any, **given: Any) -> None:
        if positional:
            given["penalty"], *_ = positional
        initialize(self, **_translate(given, defaults))

    LogisticRegression.__init__ = translating


def _translate(given: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    if "alpha" in defaults:  # 1.10 and later
        penalty = given.pop("penalty", "deprecated")
        if penalty in ("l1", "l2"):
            given["l1_ratio"] = float(penalty == "l1")
        elif penalty is None:
            given["C"] = math.inf
        given.pop("n_jobs", None)
        return given

    if "alpha" in given:
        alpha = given.pop("alpha")
        given["C"] = 1 / alpha if alpha else math.inf
    if given.get("solver", "auto") in ("auto", "newton-cd", "newton-cd-gram"):
        given["solver"] = "saga" if given.get("l1_ratio") else "lbfgs"
    if defaults["penalty"] == "l2" and "penalty" not in given and given.get("l1_ratio"):
        given["penalty"] = "l1" if given["l1_ratio"] == 1 else "elasticnet"
    return given
