"""Held-out scores against predicting the mean, and how uncertain they are."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from regcourse.arrays import Array
from regcourse.report.columns import auc
from regcourse.report.fitting import MEAN, MODELS, Fitted
from regcourse.report.inputs import Positions


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float
    margin: float  # of a 95% interval

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin


class Scores:
    def __init__(self, fitted: Fitted, y: Array, unit: Positions) -> None:
        self._fitted, self._y = fitted, y[fitted.rows]
        self._losses = losses = fitted.final.model.loss(self._y[:, None], fitted.scores)
        self.loss = dict(zip(MODELS, losses.mean(axis=0).tolist(), strict=True))
        of_row = np.unique(unit[fitted.rows], return_inverse=True)[1]
        self._by_unit = {
            name: np.bincount(of_row, loss) for name, loss in zip(MODELS, losses.T, strict=True)
        }

    def gain(self, model: str, over: str = MEAN) -> Estimate:
        """How much less is lost, as a share of what predicting the mean loses.

        Both models meet the same rows, so the error comes from their differences, unit by unit.
        """
        baseline = self._by_unit[MEAN]
        saved, total = self._by_unit[over] - self._by_unit[model], baseline.sum() or 1
        share, freedom = saved.sum() / total, max(len(saved) - 1, 1)
        error = np.sqrt(((saved - share * baseline) ** 2).sum() * len(saved) / freedom) / total
        return Estimate(float(share), float(error), float(stdtrit(freedom, 0.975) * error))

    def worst_row(self, model: str) -> tuple[int, float]:
        """Its position in the table, and its share of the held-out loss."""
        loss = self._losses[:, MODELS.index(model)]
        return int(self._fitted.rows[loss.argmax()]), float(loss.max() / (loss.sum() or 1))

    def auc(self, model: str) -> float:
        """Averaged over the folds that hold both values. Their intercepts differ, so not pooled."""
        score, fold = self._fitted.scores[:, MODELS.index(model)], self._fitted.fold
        tests = [fold == k for k in np.unique(fold)]
        values = [auc(self._y[rows], score[rows]) for rows in tests if np.ptp(self._y[rows])]
        return float(np.mean(values)) if values else np.nan
