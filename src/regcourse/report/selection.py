"""The short list: what the lasso keeps again and again, at a penalty that shuts out noise."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import chdtri

from regcourse.arrays import Array
from regcourse.report.collinearity import likeness, near_copies
from regcourse.report.features import Features
from regcourse.report.folds import halves
from regcourse.report.inputs import Positions
from regcourse.report.models import Linear, Model, Penalties, without_intercept

HALVES, STABLE_SHARE = 50, 0.8
FLIPS, LOTS, NOISE_QUANTILE = 200, 500, 0.75
WEAKEST = 1e-3
CHANCE = 0.05  # that any useless column seems to help the others
BESIDE_A_COPY = 0.05  # a factor on that, as a group offers many pairs to pick a lucky one from
NEGLIGIBLE = 1e-4  # of what the whole list gains
REFIT_C = 1


@dataclass(frozen=True)
class Selection:
    likeness: Array
    group: Positions  # of near-copies, for each column
    frequency: Array  # of each column's group
    short_list: list[int]  # the most needed first


def select(
    model: Model[Features],
    tuned: Array,
    held_out_loss: float,
    unit: Positions,
    rng: np.random.Generator,
) -> Selection:
    """`tuned` is the cross-validated lasso, which tells how large the noise is."""
    features = model.features
    alike = likeness(features, without_intercept(model.gram))
    group = near_copies(alike)
    strength = _noise_level(model, tuned, held_out_loss, unit, rng)
    guess = features.on_inputs(model.fit(Penalties(1, np.array([strength])))[:, 0])
    kept = np.array([_kept(model, rows, strength, guess) for rows in halves(unit, HALVES, rng)])
    frequency = (kept @ np.equal.outer(group, group)).mean(axis=0)
    stable = np.flatnonzero((frequency >= STABLE_SHARE) & kept.any(axis=0))
    needed = _needed(model, stable.tolist(), group, held_out_loss)
    return Selection(alike, group, frequency, needed)


def refit(model: Model[Features], columns: list[int]) -> tuple[Model[Features], Array]:
    """On these columns alone. The light ridge penalty makes the fit unique and finite."""
    short = type(model)(Features(model.features.inputs, columns), model.y)
    return short, short.fit(refit_penalty(short))[:, 0]


def refit_penalty(model: Model[Features]) -> Penalties:
    return Penalties(0, np.array([2 * REFIT_C / model.c_per_weight / (model.curvature or 1)]))


def _noise_level(
    model: Model[Features],
    tuned: Array,
    held_out_loss: float,
    unit: Positions,
    rng: np.random.Generator,
) -> float:
    """The lasso strength that usually keeps nothing when the residuals get random signs.

    A unit's rows flip together, so the level rises when rows are not independent.
    """
    features, score = model.features, model.features.times(tuned)
    fitted_loss = model.loss(model.y, score).mean()
    if model.spread == 0 or fitted_loss == 0:
        return 1
    residual = (model.y - model.prediction(score)) * np.sqrt(max(held_out_loss / fitted_loss, 1))
    lot = np.unique(unit, return_inverse=True)[1] % LOTS
    by_lot = features.averages(sparse.csr_array((residual, (np.arange(len(lot)), lot))))
    centred = by_lot - np.outer(features.mean, by_lot[0])
    flipped = centred @ rng.choice([-1.0, 1.0], (centred.shape[1], FLIPS))
    level = np.quantile(np.abs(flipped).max(axis=0), NOISE_QUANTILE) / model.spread
    return float(np.clip(level, WEAKEST, 1))


def _kept(
    model: Model[Features], rows: Positions, strength: float, guess: Array
) -> np.typing.NDArray[np.bool_]:
    half = type(model)(Features(model.features.inputs.take(rows)), model.y[rows])
    slopes = half.lasso_near(strength, guess)[1:]
    kept = np.zeros(len(half.features.inputs.layout.names), dtype=bool)
    kept[half.features.owner[slopes != 0]] = True
    return kept


def _needed(
    model: Model[Features], columns: list[int], group: Positions, held_out_loss: float
) -> list[int]:
    """Drop, one at a time, the column that adds least to the others, while that could be chance."""
    if not columns:
        return []
    short, coefficients = refit(model, columns)
    owner, rows = short.features.owner, len(model.y)
    hessian = without_intercept(short.hessian(coefficients))
    target = hessian @ coefficients[1:] + short.weights(refit_penalty(short))[1] * coefficients[1:]
    noise = held_out_loss if isinstance(model, Linear) else 1
    # The ridge settles exact copies. Its slight tilt gives a tie to the earlier column.
    hessian += np.diag(np.linspace(1e-6, 2e-6, len(owner)) * model.curvature)
    inverse = np.linalg.inv(hessian)
    slopes, columns = inverse @ target, list(columns)
    negligible = NEGLIGIBLE * slopes @ target
    own = {column: np.flatnonzero(owner == column) for column in columns}

    def worth(column: int) -> float:
        """Wald's statistic, less the value that a useless column seldom reaches."""
        inputs = own[column]
        gain = slopes[inputs] @ np.linalg.solve(inverse[np.ix_(inputs, inputs)], slopes[inputs])
        freedom = len(inputs) - (len(inputs) > 2)
        chance = CHANCE / max(len(group), 5)
        chance *= BESIDE_A_COPY if (group[columns] == group[column]).sum() > 1 else 1
        by_luck = chdtri(freedom, chance) if freedom else np.inf
        return float(rows * gain / noise - max(by_luck, rows * negligible / noise))

    while columns:
        worths = {column: worth(column) for column in columns}
        columns.sort(key=lambda column: (-worths[column], column))
        if worths[columns[-1]] >= 0:
            break
        inputs = own[columns.pop()]
        spill = np.linalg.solve(inverse[np.ix_(inputs, inputs)], inverse[inputs]).T
        slopes, inverse = slopes - spill @ slopes[inputs], inverse - spill @ inverse[inputs]
    return columns
