"""The arguments that each function is tried on. They vary whatever the exercise says may vary."""

import numpy as np

from coursekit.assignments.checks import Array, Exercise, Trial

from .simulator import ATTRIBUTES, simulate

_NO_VARIETY = (
    "Every resample gave the same fit. Draw the rows afresh each time, with replacement (without, "
    "they are the same rows in a new order), and fit the rows that you drew."
)
_COUNT_RESAMPLES = "Make exactly `n_resamples` resamples: take the number from the arguments."


def _applicants(
    seed: int, rows: int, copy_correlation: float = 0.6
) -> tuple[Array, Array, Array, Array]:
    """X, Z, y and approved, with the columns in a new order."""
    # By default the copies are looser than the desk's, so that all correct solvers agree.
    trial = simulate(seed + rows, rows, copy_correlation)
    X = trial[np.random.RandomState(seed + rows).permutation(list(ATTRIBUTES))].to_numpy()
    y, approved = (trial[name].to_numpy(copy=True) for name in ("review_score", "approved"))
    return X, (X - X.mean(axis=0)) / X.std(axis=0), y, approved


def _condition_trials(seed: int) -> list[Trial]:
    tables = (_applicants(seed, rows)[0] for rows in (240, 180))
    return [Trial([X / X.max(axis=0)]) for X in tables]


def _centres_and_spreads(weights: Array) -> Array:
    spreads = weights.std(axis=0)
    return np.concatenate([weights.mean(axis=0), spreads, [np.log(spreads + 1e-9).mean()]])


def _bootstrap_trials(seed: int) -> list[Trial]:
    def trial(Z: Array, y: Array, resamples: int) -> Trial:
        def symptom(weights: Array) -> str | None:
            if weights.ndim == 2 and len(weights) != resamples:
                return _COUNT_RESAMPLES
            return _NO_VARIETY if weights.ndim == 2 and np.allclose(weights, weights[0]) else None

        return Trial([Z, y, resamples, np.random.default_rng(seed)], _centres_and_spreads, symptom)

    # A penalty shows between near-copies, and a missing intercept when the columns are not centred.
    _, with_copies, first_y, _ = _applicants(seed, 240, copy_correlation=0.9985)
    _, Z, y, _ = _applicants(seed, 180)
    return [trial(with_copies, first_y, 200), trial(Z + 3 * (Z.T @ (y - y.mean()) > 0), y, 130)]


def _not_sparse(weights: Array) -> str | None:
    advice = "No weight is exactly zero. That is the mark of an L2 penalty, and this asks for L1."
    return advice if weights.ndim and weights.all() else None


def _path_trials(seed: int) -> list[Trial]:
    _, first_Z, first_y, _ = _applicants(seed, 240)
    _, Z, y, _ = _applicants(seed, 180)
    unequal_scales = Z * np.geomspace(0.5, 2, Z.shape[1])
    return [
        Trial([first_Z, first_y, np.array([720.0, 24, 1440, 240])], symptom=_not_sparse),
        Trial([unequal_scales, y, np.array([18.0, 180, 1080])], symptom=_not_sparse),
    ]


def _held_out_trials(seed: int) -> list[Trial]:
    def trial(rows: int, c: float) -> Trial:
        X, _, y, _ = _applicants(seed, rows)
        cut = rows * 2 // 3
        # Test rows unlike the training rows show whether anything was learned from them.
        return Trial([X[:cut].copy(), y[:cut], 1.5 * X[cut:], y[cut:], c])

    return [trial(240, 480.0), trial(180, 360.0), trial(210, 2.0)]


def _approval_trials(seed: int) -> list[Trial]:
    _, first_Z, _, first_approved = _applicants(seed, 240)
    _, Z, y, _ = _applicants(seed, 300)
    few_approved = (y > np.quantile(y, 0.8)).astype(int)
    return [
        Trial([first_Z, first_approved, 12.0], symptom=_not_sparse),
        Trial([Z, few_approved, 7.0], symptom=_not_sparse),
    ]


def _frequency_trials(seed: int) -> list[Trial]:
    def trial(rows: int, resamples: int) -> Trial:
        def leftover(frequency: Array) -> float:
            """Zero if each frequency is a whole number of resamples. Two decimals may hide it."""
            counts = frequency * resamples
            return float(np.abs(counts - counts.round()).max()) if resamples < 10 else 0.0

        def summary(frequency: Array) -> Array:
            return np.concatenate([frequency, [frequency.sum(), leftover(frequency)]])

        def symptom(frequency: Array) -> str | None:
            if frequency.max() > 1:
                return "These look like counts or percentages. Return fractions between 0 and 1."
            if frequency.min() == 1:
                return "Nothing is ever dropped: the penalty is too weak, or not L1."
            if resamples >= 10 and frequency.any() and np.isin(frequency, (0, 1)).all():
                return _NO_VARIETY
            return _COUNT_RESAMPLES if leftover(frequency) > 0.01 else None

        _, Z, _, approved = _applicants(seed, rows)
        arguments = [Z, approved, rows / 20, resamples, np.random.default_rng(seed)]
        return Trial(arguments, summary, symptom)

    return [trial(240, 80), trial(180, 4)]


EXERCISES = {
    "condition_number": Exercise("1a", _condition_trials),
    "bootstrap_ols": Exercise("1b", _bootstrap_trials),
    "lasso_weights": Exercise("2a", _path_trials),
    "held_out_error": Exercise("2b", _held_out_trials, builds_on=("lasso_weights",)),
    "approval_weights": Exercise("3a", _approval_trials),
    "selection_frequency": Exercise("3b", _frequency_trials, builds_on=("approval_weights",)),
}
