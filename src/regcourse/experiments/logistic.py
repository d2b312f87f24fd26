"""The logistic model: separated classes, and L1 and L2 paths."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from regcourse.arrays import Array, standardize
from regcourse.experiments.admissions import FEATURES
from regcourse.penalties import logistic_arguments

NOISE_COLUMNS = 20
PENALTIES = np.logspace(-1, 3, 17)
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def row_losses(log_odds: Array, y: Array) -> Array:
    """Each row's term of −ℓ, in a form that cannot overflow."""
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * log_odds))


def loss_by_slope(x: Array, y: Array, c: float) -> pd.DataFrame:
    """−ℓ of a model with one column and no intercept, without and with an L2 penalty."""
    slopes = np.linspace(0, 10, 201)
    loss = row_losses(slopes[:, None] * x, y).sum(axis=1)
    return pd.DataFrame({"plain": loss, "penalized": loss + c * slopes**2}, index=slopes)


def with_noise_columns(applicants: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    noise = np.random.default_rng(seed).normal(size=(NOISE_COLUMNS, len(applicants)))
    return applicants[FEATURES].assign(**{f"noise{i}": row for i, row in enumerate(noise, 1)})


def logistic_path(X: Array, y: Array, mix: float) -> tuple[Array, Array]:
    """Intercepts and coefficients for each of PENALTIES. Each fit starts from the one before."""
    solver = "saga" if mix else "lbfgs"
    model = LogisticRegression(solver=solver, warm_start=True, max_iter=1000, random_state=0)
    intercepts, coefficients = [], []
    for c in PENALTIES:
        model.set_params(**logistic_arguments(c, mix)).fit(X, y)
        # With every coefficient at zero, saga stops before its intercept has converged.
        intercepts.append(model.intercept_[0] if model.coef_.any() else logit(y.mean()))
        coefficients.append(model.coef_[0].copy())
    return np.array(intercepts), np.array(coefficients)


@dataclass(frozen=True)
class TunedPath:
    """Standardized coefficients on all rows, and cross-validated log loss, both indexed by c."""

    coefficients: pd.DataFrame
    log_loss: "pd.Series[float]"

    @property
    def c(self) -> float:
        return float(self.log_loss.index[int(self.log_loss.argmin())])

    @property
    def chosen(self) -> "pd.Series[float]":
        return self.coefficients.iloc[int(self.log_loss.argmin())]


def tune(X: pd.DataFrame, y: "pd.Series[int]", mix: float) -> TunedPath:
    """One path a fold, with the columns standardized on that fold's training rows."""
    columns, outcome = X.to_numpy(float), np.asarray(y, dtype=float)
    losses = []
    for train, held in FOLDS.split(columns, outcome):
        intercepts, path = logistic_path(standardize(columns[train]), outcome[train], mix)
        log_odds = intercepts[:, None] + path @ standardize(columns[held], like=columns[train]).T
        losses.append(row_losses(log_odds, outcome[held]).mean(axis=1))
    _, path = logistic_path(standardize(columns), outcome, mix)
    return TunedPath(
        pd.DataFrame(path, index=PENALTIES, columns=X.columns),
        pd.Series(np.mean(losses, axis=0), index=PENALTIES),
    )
