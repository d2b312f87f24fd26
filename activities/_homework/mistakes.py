"""What each exercise should return on a trial, and what its common mistakes return instead."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

from coursekit.assignments.checks import Array
from coursekit.assignments.keys import HALF, STANDARD_ERRORS, Expected, Outcome, Reference

Solution = Mapping[str, Any]
NO_COST = "The cost of making the loan is left out. The desk pays it on every loan that it makes."
COST_ONLY_IF_REPAID = "The cost of making the loan is missing when the loan goes bad."


def _make_preprocessor(solution: Solution, numeric: list[str], categorical: list[str]) -> Expected:
    def changed(**settings: Any) -> Any:
        return solution["make_preprocessor"](numeric, categorical).set_params(**settings)

    imputer, scaler = "numeric__simpleimputer__", "numeric__standardscaler"
    slips: dict[str, dict[str, Any]] = {
        "The gaps are filled with the mean. Use the median.": {f"{imputer}strategy": "mean"},
        "The gaps are filled with zero. Use the median.": {f"{imputer}strategy": "constant"},
        "Nothing records which numbers were missing.": {f"{imputer}add_indicator": False},
        "The numbers are not standardized.": {scaler: "passthrough"},
        "A blank category became the commonest level. Give it a level of its own.": {
            "categorical__simpleimputer__strategy": "most_frequent"
        },
        "Rare levels are pooled. Here, give every level its own column.": {
            "categorical__onehotencoder__min_frequency": 10,
            "categorical__onehotencoder__handle_unknown": "infrequent_if_exist",
        },
        "A level of each category is dropped. With a penalty, keep them all.": {
            "categorical__onehotencoder__drop": "first"
        },
    }
    return Expected(
        changed(),
        0.01,
        "New rows do not come out as described. Use the two lists that you are given. Check that "
        "the indicators are standardized, the one-hot columns are not, and the rest are dropped.",
        [Outcome(0, advice, changed(**settings)) for advice, settings in slips.items()],
    )


def _held_out_probabilities(solution: Solution, *arguments: Any) -> Expected:
    q = solution["held_out_probabilities"](*arguments)
    return Expected(
        q,
        0.0005,
        "These are not the held-out probabilities. Use the model that you are given.",
        [Outcome(HALF, "These are the chances of repayment. Take the other column.", 1 - q)],
    )


def _best_penalty(solution: Solution, y: Array, held_out: dict[float, Array]) -> Expected:
    best = solution["best_penalty"](y, held_out)
    ranks_best = max(held_out, key=lambda c: roc_auc_score(y, held_out[c]))
    most_accurate = max(held_out, key=lambda c: accuracy_score(y, held_out[c] > 0.5))
    worst = max(held_out, key=lambda c: log_loss(y, held_out[c]))
    return Expected(
        best,
        0.01,
        "That is not the penalty with the lowest log loss.",
        [
            Outcome(
                0, "That is the best AUC, which sees only the order. Use log loss.", ranks_best
            ),
            Outcome(0, "That is the best accuracy at 0.5. Use log loss.", most_accurate),
            Outcome(0, "That is the highest log loss. Lower is better.", worst),
            Outcome(
                HALF, "That is the best loss. Return its penalty.", log_loss(y, held_out[best])
            ),
        ],
    )


def _lending_thresholds(
    solution: Solution, amounts: Array, profit_rate: float, loss_rate: float, cost: float
) -> Expected:
    solve = solution["lending_thresholds"]
    t = solve(amounts, profit_rate, loss_rate, cost)
    gain = profit_rate * amounts - cost
    return Expected(
        t,
        0.0005,
        "These are not the break-even probabilities. Write the expected profit of a loan that "
        "defaults with probability q, set it to zero, and solve for q. Take the terms from the "
        "arguments.",
        [
            Outcome(0, "The fraction has the loss on top. A dearer default lowers the bar.", 1 - t),
            Outcome(0, "These are odds. Turn them into probabilities.", t / (1 - t)),
            Outcome(0, NO_COST, solve(amounts, profit_rate, loss_rate, 0)),
            Outcome(0, COST_ONLY_IF_REPAID, gain / (gain + loss_rate * amounts)),
        ],
    )


def _average_profit(solution: Solution, lend: Any, defaulted: Array, *terms: Any) -> Expected:
    solve, (*free_terms, cost) = solution["average_profit"], terms
    profit = solve(lend, defaulted, *terms)
    return Expected(
        profit,
        0.5,
        "That is not the average profit. Work out a repaid loan, a defaulted one and a refusal, "
        "with the terms in the arguments.",
        [
            Outcome(0, "Average over all applications, refusals included.", profit / lend.mean()),
            Outcome(0, "`lend` is True where the desk lends.", solve(~lend, defaulted, *terms)),
            Outcome(0, NO_COST, solve(lend, defaulted, *free_terms, 0)),
            Outcome(0, COST_ONLY_IF_REPAID, profit + cost * np.mean(lend * defaulted)),
            Outcome(0, "A refusal costs nothing.", profit - cost * np.mean(~lend)),
            Outcome(HALF, "That is the total profit. Return the mean.", profit * len(lend)),
        ],
    )


def _resample_businesses(solution: Solution, groups: Array, rng: Any) -> Expected:
    # Over the number of businesses, the variance is about 0.1 for the share never drawn, and 0.2
    # for the resample's size. The reference, being one resample, is as uncertain again.
    margins = STANDARD_ERRORS * np.sqrt(2 * np.array([0.1, 0.2]) / len(np.unique(groups)))
    return Expected(
        [solution["resample_businesses"](groups, rng) for _ in range(2)],
        [0.1, 0.1, 0.1, 0.0001, *margins],
        "Draw as many businesses as there are, with replacement. A business that is drawn twice "
        "gives its rows twice, which `np.isin` does not.",
    )


REFERENCES: dict[str, Reference] = {
    "make_preprocessor": _make_preprocessor,
    "held_out_probabilities": _held_out_probabilities,
    "best_penalty": _best_penalty,
    "lending_thresholds": _lending_thresholds,
    "average_profit": _average_profit,
    "resample_businesses": _resample_businesses,
}
