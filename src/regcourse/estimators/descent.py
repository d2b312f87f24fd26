"""The lasso and the elastic net by coordinate descent. The functions take centred X and y."""

import numpy as np

from regcourse.arrays import Array
from regcourse.estimators.linear import LinearModel
from regcourse.paths import soft_threshold
from regcourse.penalties import check_penalty

TOLERANCE = 1e-12
MAX_SWEEPS = 100_000


class ConvergenceError(RuntimeError):
    """Coordinate descent ran out of sweeps before the optimality conditions held."""

    def __str__(self) -> str:
        sweeps, miss = self.args
        return (
            f"Coordinate descent did not converge in {sweeps:,} sweeps.\n"
            f"The optimality conditions are still off by {miss:.0e}.\n"
            "Collinearity slows it down: standardize, or raise c or max_sweeps."
        )


def tolerance(X: Array, c: float, mix: float) -> float:
    """TOLERANCE, or less where the objective is so flat that it would not pin β to six digits.

    A faint ridge term decides how duplicates split their weight, and a wrong split barely shows
    in the optimality conditions. With no ridge term, every split that meets them is a minimum.
    """
    ridge = c * round(1 - mix, 12)  # ten steps of 0.1 fall just short of 1
    if ridge == 0:
        return TOLERANCE
    curvature = X.T @ X + ridge * np.eye(X.shape[1])
    lengths = np.sqrt(np.diag(curvature))
    flattest = np.linalg.eigvalsh(curvature / np.outer(lengths, lengths))[0]
    return float(np.clip(1e-6 * flattest, 0, TOLERANCE))


def sweep(X: Array, y: Array, beta: Array, c: float, mix: float) -> None:
    """Give each coefficient in turn its best value, in place."""
    residual = y - X @ beta
    for j, x in enumerate(X.T):
        s = x @ x
        z = x @ residual + s * beta[j]
        shrunk = soft_threshold(z, c * mix / 2)
        best = shrunk / (s + c * (1 - mix)) if shrunk else 0.0
        residual -= (best - beta[j]) * x
        beta[j] = best


def misses(downhill: Array, beta: Array, c: float, mix: float) -> Array:
    """How far each coefficient is from the optimality conditions.

    `downhill` is minus the gradient of the loss, without the penalty.
    """
    pull = downhill - 2 * c * (1 - mix) * beta
    if_kept = pull - c * mix * np.sign(beta)
    if_dropped = soft_threshold(pull, c * mix)
    return np.abs(np.where(beta != 0, if_kept, if_dropped))


def violation(
    X: Array,
    y: Array,
    beta: Array,
    c: float,
    mix: float,
) -> float:
    """The worst miss of the optimality conditions, free of units."""
    miss = misses(2 * X.T @ (y - X @ beta), beta, c, mix)
    scale = 2 * np.linalg.norm(X, axis=0) * np.linalg.norm(y)
    return float(np.max(miss / np.where(scale > 0, scale, 1)))


def descend(
    X: Array,
    y: Array,
    c: float,
    mix: float,
    start: Array | None = None,
    tol: float = TOLERANCE,
    max_sweeps: int = MAX_SWEEPS,
) -> tuple[Array, int]:
    """The coefficients, and the number of sweeps that they took."""
    check_penalty(c, mix)
    beta = np.zeros(X.shape[1]) if start is None else start.astype(float)
    sweeps = 0
    while not (miss := violation(X, y, beta, c, mix)) <= tol:
        if sweeps >= max_sweeps:
            raise ConvergenceError(sweeps, miss)
        sweep(X, y, beta, c, mix)
        sweeps += 1
    return beta, sweeps


class ElasticNetRegression(LinearModel):
    """Minimizes ‖b + Xβ − y‖² + c·(mix·‖β‖₁ + (1 − mix)·‖β‖₂²)."""

    def __init__(
        self,
        c: float = 1.0,
        mix: float = 0.5,
        max_sweeps: int = MAX_SWEEPS,
    ) -> None:
        self.c, self.mix, self.max_sweeps = c, mix, max_sweeps

    def _solve(self, X: Array, y: Array) -> Array:
        c, mix, limit = self.c, self.mix, self.max_sweeps
        check_penalty(c, mix)
        tol = tolerance(X, c, mix)
        beta, self.sweeps_ = descend(X, y, c, mix, None, tol, limit)
        return beta
