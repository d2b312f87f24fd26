"""What the solved notebook finds on a section's draw, and whether its lessons hold there."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from coursekit.assignments.guide import text_table

from .simulator import CATEGORICAL, IF_BLANK, INDUSTRIES, NUMERIC, OWN_RISK_SD, PER_SD


def lessons(found: Mapping[str, Any]) -> dict[str, bool]:
    rates, (to_all, at_half, by_terms) = found["default_rates"], found["profits"]
    return {
        "a blank revenue or collateral goes with more defaults": all(
            rates[name][0] > 1.25 * rates[name][1] for name in IF_BLANK
        ),
        "shuffled folds promise too much, and pick a weaker penalty": (
            found["promised"] < 0.95 * found["delivered"] and found["shuffled_c"] < found["best_c"]
        ),
        "the thresholds from the terms earn most, and are least often right": (
            by_terms > max(to_all + 200, at_half)
            and min(found["accuracies"]) == found["accuracies"][-1]
        ),
        "the short list has the three numeric drivers": set(PER_SD) <= set(found["short_list"]),
    }


def results(found: Mapping[str, Any]) -> str:
    rules = zip(found["rules"].items(), found["accuracies"], found["profits"], strict=True)
    table = text_table(
        ("rule", "accepts", "is right", "dollars an application"),
        [
            (rule, f"{lend.mean():.1%}", f"{accuracy:.0%}", f"{profit:,.0f}")
            for (rule, lend), accuracy, profit in rules
        ],
    )
    kept = found["frequency"].sort_values(ascending=False, kind="stable")
    return (
        f"- {found['y'].mean():.0%} of {len(found['y']):,} loans defaulted.\n"
        f"- Shuffled folds pick c = {found['shuffled_c']} and promise a log loss of "
        f"{found['promised']:.3f}; it is really {found['delivered']:.3f}. "
        f"Grouped folds pick c = {found['best_c']}.\n"
        f"- Kept: {', '.join(f'{name} {share:.0%}' for name, share in kept.items())}.\n\n{table}"
    )


def quoted(found: Mapping[str, Any]) -> dict[str, str]:
    terms, (to_all, _, by_terms) = found["TERMS"], found["profits"]
    typical = np.median(found["amounts"])
    threshold = found["lending_thresholds"](typical, **terms)
    return {
        "threshold": f"{threshold:.0%}",
        "loss_to_profit": f"{(1 - threshold) / threshold:.0f}",
        "gain": f"{by_terms - to_all:,.0f}",
    }


def truth() -> str:
    roles = dict.fromkeys([*NUMERIC, *CATEGORICAL], "none")
    roles |= {name: f"{effect:+g} per SD" for name, effect in PER_SD.items()}
    roles |= {name: f"{effect:+g} if blank; otherwise none" for name, effect in IF_BLANK.items()}
    roles["industry"] = ", ".join(f"{name} {by:+g}" for name, by in INDUSTRIES.items() if by)
    roles["(not recorded)"] = f"each business's own risk, with SD {OWN_RISK_SD:g}"
    return text_table(("column", "effect on the log-odds of default"), list(roles.items()))
