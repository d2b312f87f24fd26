"""Nested cross-validation: each fold tunes and selects for itself, and is then scored."""

import hashlib
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from regcourse.arrays import Array
from regcourse.report.features import Features
from regcourse.report.folds import Fold, Folds
from regcourse.report.inputs import Inputs, Positions
from regcourse.report.models import Model, Penalties
from regcourse.report.selection import WEAKEST, Selection, refit, select

MEAN, NO_PENALTY, SHORT_LIST = "mean", "no penalty", "short list"
# The grids are fixed, so no held-out row has a say in them.
PENALTIES = {
    "ridge": Penalties(0, np.geomspace(100, 1e-5, 29)),
    "lasso": Penalties(1, np.geomspace(1, WEAKEST, 25)),
    "elastic net": Penalties(0.5, np.geomspace(2, WEAKEST, 25)),
}
MODELS = (MEAN, NO_PENALTY, *PENALTIES, SHORT_LIST)
# As ridge vanishes it picks, of all the best unpenalized fits, the one of smallest norm.
VANISHING = Penalties(0, np.array([1e-9]))
SEED = 0


@dataclass(frozen=True)
class Choices:
    """All that one set of training rows decides."""

    model: Model[Features]
    paths: dict[str, Array]
    best: dict[str, int]  # positions in PENALTIES
    selection: Selection
    coefficients: Array  # on the inputs, a column for each of MODELS


@dataclass(frozen=True)
class Fitted:
    final: Choices
    rows: Positions  # those that were held out,
    fold: Positions  # by which fold,
    scores: Array  # and their linear scores, a column for each of MODELS


def fit_all(
    kind: type[Model[Features]], inputs: Inputs, y: Array, folds: Folds, progress: bool = False
) -> Fitted:
    fitter = _Fitter(kind, inputs, y, folds.unit)
    steps = sum(len(fold.inner) + 1 for fold in [*folds.scored, folds.final])
    with (
        # One thread gives the same sums on any machine, and is quicker on matrices this small.
        threadpool_limits(1),
        config_context(skip_parameter_validation=True),
        warnings.catch_warnings(),
        tqdm(total=steps, desc="Fitting", unit="fit", leave=False, disable=not progress) as bar,
    ):
        # Near-copies can keep descent from settling their shares, long after the fit has settled.
        warnings.simplefilter("ignore", ConvergenceWarning)
        scores = [
            inputs.take(fold.test).times(fitter.choose(fold, bar.update).coefficients)
            for fold in folds.scored
        ]
        final = fitter.choose(folds.final, bar.update)
    tests = [fold.test for fold in folds.scored]
    fold = np.repeat(np.arange(len(tests)), list(map(len, tests)))
    return Fitted(final, np.concatenate(tests), fold, np.vstack(scores))


class _Fitter:
    def __init__(
        self, kind: type[Model[Features]], inputs: Inputs, y: Array, unit: Positions
    ) -> None:
        self.kind, self.inputs, self.y, self.unit = kind, inputs, y, unit
        self._fitted: dict[bytes, tuple[dict[str, Array], dict[str, Array]]] = {}

    def choose(self, fold: Fold, advance: Callable[[], object]) -> Choices:
        losses = dict.fromkeys(PENALTIES, np.zeros(1))
        for split in fold.inner:
            _, on_inputs = self._paths(split.train)
            held_out, y = self.inputs.take(split.test), self.y[split.test, None]
            for name in PENALTIES:
                loss = self.kind.loss(y, held_out.times(on_inputs[name]))
                losses[name] = losses[name] + loss.sum(axis=0)
            advance()
        best = {name: int(loss.argmin()) for name, loss in losses.items()}

        model = self._model(fold.train)
        paths, on_inputs = self._paths(fold.train, model)
        selection = select(
            model,
            paths["lasso"][:, best["lasso"]],
            losses["lasso"].min() / sum(len(split.test) for split in fold.inner),
            self.unit[fold.train],
            np.random.default_rng(SEED),
        )
        short, refitted = refit(model, selection.short_list)
        coefficients = [
            model.features.on_inputs(model.constant()),
            model.features.on_inputs(model.fit(VANISHING, paths["ridge"][:, -1])[:, 0]),
            *(on_inputs[name][:, best[name]] for name in PENALTIES),
            short.features.on_inputs(refitted),
        ]
        advance()
        return Choices(model, paths, best, selection, np.column_stack(coefficients))

    def _model(self, rows: Positions) -> Model[Features]:
        inputs = self.inputs if len(rows) == len(self.inputs) else self.inputs.take(rows)
        return self.kind(Features(inputs), self.y[rows])

    def _paths(
        self, rows: Positions, model: Model[Features] | None = None
    ) -> tuple[dict[str, Array], dict[str, Array]]:
        """On the features and on the inputs. Several splits train on the same rows."""
        key = hashlib.sha256(rows.tobytes()).digest()
        if key not in self._fitted:
            model = model or self._model(rows)
            paths = {name: model.fit(penalties) for name, penalties in PENALTIES.items()}
            on_inputs = {name: model.features.on_inputs(path) for name, path in paths.items()}
            self._fitted[key] = paths, on_inputs
        return self._fitted[key]
