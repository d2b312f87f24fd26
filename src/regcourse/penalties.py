"""The course's penalty weight c, translated into each library's parameters.

The course minimizes ‖Xβ − y‖² + c·R(β), or −ℓ(β) + c·R(β) for the logistic model, with
R(β) = mix·‖β‖₁ + (1 − mix)·‖β‖₂². So mix = 0 is ridge and mix = 1 is the lasso.
"""

import math

from regcourse.sklearn_versions import logistic_spelling


def check_penalty(c: float, mix: float = 0.0) -> None:
    if not (math.isfinite(c) and c >= 0):
        raise ValueError(f"the penalty c must be a finite number, zero or more; got {c}")
    if not 0 <= mix <= 1:
        raise ValueError(f"mix must lie between 0 (ridge) and 1 (lasso); got {mix}")


def lasso_alpha(c: float, n: int) -> float:
    """`alpha` for `Lasso` and `lasso_path`, which divide the squared error by 2n."""
    check_penalty(c)
    return c / (2 * n)


def elastic_net_arguments(c: float, mix: float, n: int) -> dict[str, float]:
    """`alpha` and `l1_ratio` for `ElasticNet`, which also halves the squared norm."""
    check_penalty(c, mix)
    return {"alpha": c * (2 - mix) / (2 * n), "l1_ratio": mix / (2 - mix)}


def statsmodels_arguments(c: float, mix: float, n: int) -> dict[str, float]:
    """`alpha` and `L1_wt` for `OLS.fit_regularized`, which has `ElasticNet`'s objective."""
    arguments = elastic_net_arguments(c, mix, n)
    return {"alpha": arguments["alpha"], "L1_wt": arguments["l1_ratio"]}


def logistic_alpha(c: float, mix: float = 0.0) -> float:
    """`alpha` for `LogisticRegression` from scikit-learn 1.10. Before that, C = 1/alpha."""
    check_penalty(c, mix)
    return c * (2 - mix)


def logistic_arguments(c: float, mix: float = 0.0) -> dict[str, float | str | None]:
    """Strength and mix for `LogisticRegression`, as the installed scikit-learn spells them.

    Before version 1.10, any mix above zero also needs `solver="saga"`.
    """
    return logistic_spelling(logistic_alpha(c, mix), mix / (2 - mix))
