"""Linear and logistic models along a path of penalties, from Gram matrices and warm starts.

The objective is the mean loss (half the squared error, or the log loss) + l1·‖β‖₁ + l2·‖β‖²/2.
Coefficients have the intercept first, and a column a penalty.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from scipy.linalg import block_diag, lapack
from sklearn.linear_model import enet_path

from regcourse.arrays import Array
from regcourse.report.features import DenseFeatures, Features

DESCENT_TOLERANCE, MAX_PASSES = 1e-4, 2000  # the tolerance is scikit-learn's own
NEWTON_TOLERANCE, MAX_STEPS, STEPS_A_HESSIAN = 1e-6, 100, 4
LIKELY = 0.7  # of the penalty: a feature with a smaller gradient seldom enters

Design = TypeVar("Design", Features, DenseFeatures)


@dataclass(frozen=True)
class Penalties:
    """Strengths, strongest first, for an outcome of variance 1. The lasso keeps nothing at 1."""

    l1_ratio: float
    strengths: Array


class Model(ABC, Generic[Design]):
    LOSS_FACTOR: int  # the course's loss for one row, over the loss here

    def __init__(self, features: Design, y: Array) -> None:
        self.features: Design = features
        self.y = y
        self.c_per_weight = self.LOSS_FACTOR * len(y)
        self.spread = float(y.std())

    def weights(self, penalties: Penalties) -> tuple[Array, Array]:
        """l1 and l2, in the units of this outcome."""
        l1 = penalties.strengths * penalties.l1_ratio
        return l1 * self.spread, (penalties.strengths - l1) * self.curvature

    def course_penalties(self, penalties: Penalties) -> tuple[Array, float]:
        """Each c, and the mix, of the course's objective."""
        l1, l2 = self.weights(penalties)
        return self.c_per_weight * (l1 + l2 / 2), float(l1[0] / (l1[0] + l2[0] / 2))

    def fit(self, penalties: Penalties, start: Array | None = None) -> Array:
        return self._solve(*self.weights(penalties), start)

    def _solve(self, l1: Array, l2: Array, start: Array | None) -> Array:
        if self.spread == 0 or len(self.features.mean) == 1:
            return np.tile(self.constant()[:, None], len(l1))
        if l1[0] == 0 and self._is_wide:
            few, there, back = self._in_row_space
            return np.asarray(back @ few._solve(l1, l2, None if start is None else there @ start))
        return self._path(l1, l2, start)

    def lasso_near(self: "Model[Features]", strength: float, guess: Array) -> Array:
        """One lasso fit, given coefficients on the inputs that are close to it."""
        start, score = (
            guess[self.features.kept] * self.features.scale,
            self.features.inputs.times(guess),
        )
        return self._near(strength * self.spread, 0, start, score)

    def _near(self: "Model[Features]", l1: float, l2: float, start: Array, score: Array) -> Array:
        """Solves for the likely features alone, until no other feature would enter."""
        coefficients = start.copy()
        chosen = (self._pull(score) > LIKELY * l1) | (coefficients != 0)
        chosen[0] = True
        while True:
            few = self._with(self.features.only(np.flatnonzero(chosen)))
            fitted = few._solve(np.array([l1]), np.array([l2]), coefficients[chosen])[:, 0]
            coefficients[chosen] = fitted
            entering = ~chosen & (self._pull(few.features.times(fitted)) > l1)
            if not entering.any():
                return coefficients
            chosen |= entering

    @property
    def _is_wide(self) -> bool:
        """With more features than rows, every fit lies in far fewer dimensions than there are."""
        return isinstance(self.features, Features) and len(self.features.mean) > len(self.y)

    @cached_property
    def _in_row_space(self: "Model[Any]") -> tuple["Model[DenseFeatures]", Array, Array]:
        """The same ridge on the principal components, and the maps of coefficients to and fro."""
        every = self.features.only(np.arange(len(self.features.mean)))
        _, sizes, directions = np.linalg.svd(
            (every.matrix - every.mean)[:, 1:], full_matrices=False
        )
        there = block_diag(1.0, directions[sizes > 1e-9 * sizes[0]])
        back = there.T.copy()
        there[0], back[0, 1:] = every.mean, -every.mean @ back[:, 1:]
        return self._with(DenseFeatures(every.matrix @ back, every.mean @ back)), there, back

    def _with(self, features: DenseFeatures) -> "Model[DenseFeatures]":
        return type(self)(features, self.y)  # type: ignore[arg-type, return-value]

    def _pull(self, score: Array) -> Array:
        residual = self.y - self.prediction(score)
        return np.abs(self.features.averages(residual - residual.mean()))

    @cached_property
    def gram(self) -> Array:
        return self.features.gram()

    @property
    @abstractmethod
    def curvature(self) -> float:
        """The second derivative of the loss when predicting the mean."""

    @abstractmethod
    def constant(self) -> Array:
        """The coefficients that predict the mean."""

    @abstractmethod
    def hessian(self, coefficients: Array) -> Array: ...

    @abstractmethod
    def _path(self, l1: Array, l2: Array, start: Array | None) -> Array: ...

    @staticmethod
    @abstractmethod
    def loss(y: Array, score: Array) -> Array: ...

    @staticmethod
    @abstractmethod
    def prediction(score: Array) -> Array: ...


class Linear(Model[Design]):
    LOSS_FACTOR = 2
    curvature = 1.0

    def constant(self) -> Array:
        return np.append(self.y.mean(), np.zeros(len(self.features.mean) - 1))

    def hessian(self, coefficients: Array) -> Array:
        return self.gram

    @staticmethod
    def loss(y: Array, score: Array) -> Array:
        return (y - score) ** 2

    @staticmethod
    def prediction(score: Array) -> Array:
        return score

    @cached_property
    def _eigen(self) -> tuple[Array, Array]:
        return np.linalg.eigh(without_intercept(self.gram))

    def _path(self, l1: Array, l2: Array, start: Array | None) -> Array:
        target = self.features.averages(self.y - self.y.mean())[1:]
        if l1[0] > 0:
            gram = without_intercept(self.gram)
            slopes = self.spread * _descend(gram, target / self.spread, 1, l1 / self.spread, l2)
        else:
            values, vectors = self._eigen
            slopes = vectors @ ((target @ vectors)[:, None] / (values[:, None] + l2))
        return np.vstack([self.y.mean() - self.features.mean[1:] @ slopes, slopes])


class Logistic(Model[Design]):
    LOSS_FACTOR = 1

    @property
    def curvature(self) -> float:
        return self.spread**2

    def constant(self) -> Array:
        share = np.clip(self.y.mean(), 0.5 / len(self.y), 1 - 0.5 / len(self.y))
        return np.append(np.log(share / (1 - share)), np.zeros(len(self.features.mean) - 1))

    def hessian(self, coefficients: Array) -> Array:
        chance = self.prediction(self.features.times(coefficients))
        return self.features.gram(np.maximum(chance * (1 - chance), 1e-9))

    @staticmethod
    def loss(y: Array, score: Array) -> Array:
        return np.asarray(np.log1p(np.exp(-np.abs(score))) + np.maximum(score, 0) - y * score)

    @staticmethod
    def prediction(score: Array) -> Array:
        return np.asarray(1 / (1 + np.exp(np.minimum(-score, 700))))

    def _path(self: "Logistic[Any]", l1: Array, l2: Array, start: Array | None) -> Array:
        if self._is_wide:
            path = [self.constant() if start is None else start]
            for a, b in zip(l1, l2, strict=True):
                path.append(self._near(a, b, path[-1], self.features.times(path[-1])))
            return np.column_stack(path[1:])
        newton = _Newton(self, start)
        return np.column_stack([newton.solve(a, b) for a, b in zip(l1, l2, strict=True)])


class _Newton:
    """Proximal Newton steps, carried on from one penalty to the next.

    A Hessian costs as much as dozens of gradients, so between fresh ones it is updated by BFGS.
    """

    def __init__(self, model: Logistic[Any], start: Array | None) -> None:
        self.model = model
        self.point = model.constant() if start is None else start
        self.loss, self.gradient = self._evaluate(self.point)
        self.hessian = model.curvature * model.gram if start is None else model.hessian(start)

    def solve(self, l1: float, l2: float) -> Array:
        for count in range(1, MAX_STEPS + 1):
            step = self._step(l1, l2)
            if step @ self.hessian @ step + l2 * step[1:] @ step[1:] < self._tolerance:
                break
            self._move(step, l1, l2)
            if count % STEPS_A_HESSIAN == 0:
                self.hessian = self.model.hessian(self.point)
        return self.point + step

    @property
    def _tolerance(self) -> float:
        return NEWTON_TOLERANCE * self.loss

    def _step(self, l1: float, l2: float) -> Array:
        """To the minimum of the penalty plus the quadratic that matches the loss here."""
        slopes, lean = self.point[1:], self.hessian[0, 1:] / self.hessian[0, 0]
        gradient = self.gradient[1:] - lean * self.gradient[0]
        if l1 > 0 and not slopes.any() and np.abs(gradient).max() <= l1:
            return np.zeros_like(self.point)
        hessian = without_intercept(self.hessian)
        if l1 > 0:
            target = hessian @ slopes - gradient
            total = 1 + slopes @ (target - gradient)
            change = _descend(hessian, target, total, np.array([l1]), np.array([l2]), slopes)
            change = change[:, 0] - slopes
        else:
            hessian.flat[:: len(hessian) + 1] += l2
            change = -lapack.dposv(hessian, gradient + l2 * slopes, lower=True)[1]
        return np.append(-self.gradient[0] / self.hessian[0, 0] - lean @ change, change)

    def _move(self, step: Array, l1: float, l2: float) -> None:
        def penalty(point: Array) -> float:
            return float(l1 * np.abs(point[1:]).sum() + l2 / 2 * point[1:] @ point[1:])

        for _ in range(30):
            loss, gradient = self._evaluate(self.point + step)
            if loss + penalty(self.point + step) <= self.loss + penalty(self.point) + 1e-6:
                break
            step = step / 2
        seen, expected = gradient - self.gradient, self.hessian @ step
        if min(seen @ step, expected @ step) > 1e-14:
            both = np.array([seen, expected])
            self.hessian += (both.T / [seen @ step, -expected @ step]) @ both
        self.point, self.loss, self.gradient = self.point + step, loss, gradient

    def _evaluate(self, point: Array) -> tuple[float, Array]:
        model = self.model
        score = model.features.times(point)
        gradient = model.features.averages(model.prediction(score) - model.y)
        return float(model.loss(model.y, score).mean()), gradient


def without_intercept(hessian: Array) -> Array:
    """The Hessian of the slopes when the intercept follows them: that of centred columns."""
    return np.asarray(hessian[1:, 1:] - np.outer(hessian[0, 1:], hessian[0, 1:] / hessian[0, 0]))


def _descend(
    gram: Array, target: Array, total: float, l1: Array, l2: Array, start: Array | None = None
) -> Array:
    """scikit-learn's coordinate descent, given XᵀX, Xᵀy and yᵀy in place of any rows.

    From a `start` it is a Newton step, which a loose tolerance would not even begin.
    """
    return np.asarray(
        enet_path(
            np.empty((1, len(target))),
            np.sqrt([total]),
            alphas=l1 + l2,
            l1_ratio=l1[0] / (l1[0] + l2[0]),
            precompute=gram,
            Xy=target,
            coef_init=None if start is None else start.copy(),
            check_input=False,
            tol=DESCENT_TOLERANCE if start is None else NEWTON_TOLERANCE,
            max_iter=MAX_PASSES,
        )[1]
    )
