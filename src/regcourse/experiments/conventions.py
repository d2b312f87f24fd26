"""Checks, by fitting, that each library call minimizes the course's objective."""

import warnings

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge, lasso_path

from regcourse.arrays import Array
from regcourse.estimators import ElasticNetRegression, RidgeRegression
from regcourse.estimators.descent import misses
from regcourse.penalties import (
    elastic_net_arguments,
    lasso_alpha,
    logistic_arguments,
    statsmodels_arguments,
)

MIXES = {"Ridge": 0.0, "Lasso": 1.0, "Elastic net": 0.5}
TIGHT = 1e-10


def _gap(theirs: Array, X: Array, y: Array, c: float, mix: float) -> float:
    ours = ElasticNetRegression(c, mix) if mix else RidgeRegression(c)
    return float(np.abs(theirs - ours.fit(X, y).coef_).max())


def scikit_learn_gaps(X: Array, y: Array, c: float) -> dict[str, float]:
    """For each call, the largest difference from our coefficients. X and y are centred."""
    alpha, mix = lasso_alpha(c, len(y)), MIXES["Elastic net"]
    net = ElasticNet(**elastic_net_arguments(c, mix, len(y)), tol=TIGHT)
    return {
        "Ridge": _gap(Ridge(alpha=c).fit(X, y).coef_, X, y, c, 0),
        "Lasso": _gap(Lasso(alpha=alpha, tol=TIGHT).fit(X, y).coef_, X, y, c, 1),
        "lasso_path": _gap(lasso_path(X, y, alphas=[alpha], tol=TIGHT)[1][:, 0], X, y, c, 1),
        "ElasticNet": _gap(net.fit(X, y).coef_, X, y, c, mix),
    }


def statsmodels_gaps(X: Array, y: Array, c: float, **options: float) -> dict[str, float]:
    """The same for `OLS.fit_regularized`, which is given the options."""
    import statsmodels.api as sm

    gaps = {}
    for name, mix in MIXES.items():
        fit = sm.OLS(y, X).fit_regularized(**statsmodels_arguments(c, mix, len(y)), **options)
        gaps[name] = _gap(fit.params, X, y, c, mix)
    return gaps


def logistic_misses(X: Array, y: Array, c: float) -> dict[str, float]:
    """For each penalty, the worst miss of the optimality conditions, as a share of c."""
    worst = {}
    for name, mix in MIXES.items():
        model = LogisticRegression(
            **logistic_arguments(c, mix), solver="saga", tol=TIGHT, random_state=0
        ).fit(X, y)
        downhill = X.T @ (y - model.predict_proba(X)[:, 1])
        worst[name] = float(misses(downhill, model.coef_[0], c, mix).max() / c)
    return worst


def mean_probabilities(X: Array, y: Array, penalties: Array) -> tuple[pd.DataFrame, list[str]]:
    """The mean predicted probability under L2, by c and solver, and the library's warnings.

    scikit-learn is retiring liblinear and says so. The page reports that.
    """
    means: dict[str, list[float]] = {"lbfgs": [], "liblinear": []}
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", FutureWarning)
        for solver, column in means.items():
            for c in penalties:
                model = LogisticRegression(**logistic_arguments(c), solver=solver, tol=1e-6)
                column.append(model.fit(X, y).predict_proba(X)[:, 1].mean())
    return pd.DataFrame(means, index=penalties), sorted({str(n.message) for n in notices})
