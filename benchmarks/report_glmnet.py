"""The report's fitting beside R's glmnet, on the same folds, penalties and halves.

The peer is the report itself with glmnet as its solver. Both run on one core, and both are timed
in processor seconds. Our time is all of the fitting. glmnet's is its own calls alone, on matrices
that are already filled, encoded and scaled, and in whichever of dense and sparse is quicker.
"""

import math
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.project import ROOT, Figures
from benchmarks.report_tables import plain_table
from regcourse.arrays import Array
from regcourse.data import load_ames_full, load_lending_club
from regcourse.report.fitting import PENALTIES, fit_all
from regcourse.report.models import Logistic, Model, Penalties
from regcourse.report.study import Problem, Study, pose, solve

COMMAND = [ROOT / ".tools/glmnet/bin/Rscript", Path(__file__).with_suffix(".R")]
AGREEMENT = 0.002
SHORT_RUN_ROWS = 5_000  # below this, each side's time is its best of three


def measure() -> Figures:
    for name, table, outcome in _tables():
        problem = pose(table, outcome)
        seconds = their_seconds = math.inf
        for _ in range(3 if len(table) < SHORT_RUN_ROWS else 1):
            start = time.process_time()
            ours = solve(problem)
            seconds = min(seconds, time.process_time() - start)
            theirs, taken = _with_glmnet(problem)
            their_seconds = min(their_seconds, taken)
        gap = max(abs(ours.scores.gain(m).value - theirs.scores.gain(m).value) for m in PENALTIES)
        assert ours.short_list == theirs.short_list
        times = f"{seconds:.2f} s, {their_seconds:.2f} s"
        target = "≥ 2" if problem.outcome.event is None else "≥ 1"
        yield f"report, speed-up over glmnet, {name} ({times})", their_seconds / seconds, target
        yield "    largest difference between their scores", gap, f"≤ {AGREEMENT}"


def _tables() -> Iterator[tuple[str, pd.DataFrame, str]]:
    yield "Ames", load_ames_full(), "SalePrice"
    yield "Lending Club, yes or no", load_lending_club(), "Class"
    for rows, columns in ((500, 20), (5_000, 50), (20_000, 100)):
        yield f"{rows:,} × {columns}", plain_table(rows, columns, False), "y"
        yield f"{rows:,} × {columns}, yes or no", plain_table(rows, columns, True), "y"


def _with_glmnet(problem: Problem) -> tuple[Study, float]:
    seconds: dict[tuple[float, int], Array] = defaultdict(lambda: np.zeros(2))
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:

        def ask(model: Model[Any], penalties: Penalties) -> Array:
            coefficients, taken = _ask(peer, model, penalties)
            seconds[penalties.l1_ratio, len(penalties.strengths)] += taken
            return coefficients

        class Glmnet(problem.kind):  # type: ignore[name-defined,misc]
            def fit(self, penalties: Penalties, start: Array | None = None) -> Array:
                # The unpenalized fit and the refit are not asked of glmnet, which saves it time.
                is_path = len(penalties.strengths) > 1
                return ask(self, penalties) if is_path else super().fit(penalties, start)

            def lasso_near(self, strength: float, guess: Array) -> Array:
                return ask(self, Penalties(1, np.array([strength])))[:, 0]

        fitted = fit_all(Glmnet, problem.inputs, problem.outcome.y, problem.folds)
    return Study(problem, fitted), float(sum(both.min() for both in seconds.values()))


def _ask(peer: Any, model: Model[Any], penalties: Penalties) -> tuple[Array, Array]:
    """glmnet's lambda and alpha are l1 + l2 and l1's share, once a numeric y has variance 1."""
    is_event = isinstance(model, Logistic)
    unit = 1 if is_event else model.spread
    l1, l2 = model.weights(penalties)
    l1 = l1 / unit
    X = model.features.times(np.eye(len(model.features.mean)))[:, 1:]
    header = [*X.shape, len(l1), l1[0] / (l1[0] + l2[0]), is_event]
    peer.stdin.write(np.concatenate([header, X.ravel("F"), model.y / unit, l1 + l2]).tobytes())
    peer.stdin.flush()
    answer = np.frombuffer(peer.stdout.read(8 * (2 + len(l1) * (1 + X.shape[1]))))
    return unit * answer[2:].reshape(len(l1), -1).T, answer[:2]
