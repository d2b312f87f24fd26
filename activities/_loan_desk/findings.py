"""What the solved notebook finds on a section's draw, and whether its lessons hold there."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from coursekit.assignments.guide import text_table

from .simulator import COPY_OF, EFFECTS, HUGE_UNIT_IRRELEVANT, IRRELEVANT, TINY_UNIT_DRIVER


def _by_attribute(found: Mapping[str, Any]) -> pd.DataFrame:
    columns = {name: found[name] for name in ("standardized", "forgetful", "frequency")}
    swing = found["resampled_weights"].std(axis=0)
    return pd.DataFrame({"swing": swing, **columns}, index=found["names"])


def _swings_of_sums(found: Mapping[str, Any]) -> dict[str, float]:
    weights = pd.DataFrame(found["resampled_weights"], columns=found["names"])
    return {
        f"{driver} + {copy}": (weights[driver] + weights[copy]).std()
        for copy, driver in COPY_OF.items()
    }


def lessons(found: Mapping[str, Any]) -> dict[str, bool]:
    attributes = _by_attribute(found)
    twins = [*COPY_OF, *COPY_OF.values()]
    steady = attributes["swing"].drop(twins).max()
    listed_groups = {COPY_OF.get(name, name) for name in found["short_list"]}
    tiny = attributes.loc[TINY_UNIT_DRIVER].to_dict()
    return {
        "standardizing removes most of κ and leaves it above 30": (
            30 < found["kappa_standardized"] < found["kappa_raw"] / 1000
        ),
        "copies swing far more than other weights while their sum holds": (
            attributes["swing"][twins].min() > 5 * steady
            and max(_swings_of_sums(found).values()) < 2 * steady
        ),
        "predictions swing far less, unless an applicant's copies disagree": (
            found["usual_swing"] < found["odd_swing"] / 2.5
        ),
        "only the unstandardized lasso loses the tiny-unit driver, and its error rises": (
            tiny["forgetful"] == 0 != tiny["standardized"]
            and found["forgetful_error"] > 1.1 * found["cv_errors"].min()
        ),
        "the short list has a member of every driver group and no irrelevant attribute": (
            listed_groups.issuperset(EFFECTS) and listed_groups.isdisjoint(IRRELEVANT)
        ),
        "the short list predicts within a point or two of all twelve attributes": (
            abs(found["short_accuracy"] - found["full_accuracy"]) < 0.025
        ),
    }


def results(found: Mapping[str, Any]) -> str:
    def weight(value: float) -> str:
        return f"{value:.2f}" if value else "dropped"

    attributes = _by_attribute(found)
    sums = "; ".join(f"{pair}, {swing:.2f}" for pair, swing in _swings_of_sums(found).items())
    extras = (attributes["standardized"][IRRELEVANT] != 0).sum()
    table = text_table(
        ("attribute", "SD over resamples (1b)", "lasso (2b)", "unstandardized (2b)", "kept (3b)"),
        [
            (name, f"{swing:.2f}", weight(standardized), weight(forgetful), f"{frequency:.0%}")
            for name, swing, standardized, forgetful, frequency in attributes.itertuples()
        ],
    )
    return (
        f"- κ is {found['kappa_raw']:,.0f} raw and "
        f"{found['kappa_standardized']:.0f} standardized.\n"
        f"- SD of each pair's sum over the resamples: {sums}.\n"
        f"- A typical prediction swings by {found['usual_swing']:.1f} points, and by "
        f"{found['odd_swing']:.1f} when the copies disagree.\n"
        f"- Cross-validation picks c = {found['best_c']:.0f}, which keeps {extras} of the "
        f"{len(IRRELEVANT)} irrelevant attributes. Its error is {found['cv_errors'].min():.1f}, "
        f"and {found['forgetful_error']:.1f} without standardizing.\n"
        f"- The short list: {', '.join(found['short_list'])}. It predicts "
        f"{found['short_accuracy']:.1%} of new decisions, and all twelve attributes predict "
        f"{found['full_accuracy']:.1%}.\n\n{table}"
    )


def truth() -> str:
    roles = {name: f"driver: {effect:+g} points per SD" for name, effect in EFFECTS.items()}
    roles |= {copy: f"near-copy of {driver}; no effect" for copy, driver in COPY_OF.items()}
    roles |= dict.fromkeys(IRRELEVANT, "irrelevant")
    roles[TINY_UNIT_DRIVER] += "; tiny numbers"
    roles[HUGE_UNIT_IRRELEVANT] += "; huge numbers"
    return text_table(("attribute", "role"), list(roles.items()))
