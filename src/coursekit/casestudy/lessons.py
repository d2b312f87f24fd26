"""What the solved notebook finds on a section's draw, and whether its lessons hold there."""

from dataclasses import dataclass

import pandas as pd

from coursekit.casestudy.simulator import COPY_OF, EFFECTS, IRRELEVANT, TINY_UNIT_DRIVER
from coursekit.casestudy.source import run_solution


@dataclass(frozen=True)
class Findings:
    kappa_raw: float
    kappa_standardized: float
    swings: "pd.Series[float]"  # each weight's standard deviation over the resamples
    sum_swings: "pd.Series[float]"  # the same for each copy's weight plus its driver's
    best_c: float
    standardized: "pd.Series[float]"
    forgetful: "pd.Series[float]"
    frequency: "pd.Series[float]"
    short_list: list[str]

    def lessons(self) -> dict[str, bool]:
        twins = [*COPY_OF, *COPY_OF.values()]
        steady = self.swings.drop(twins).max()
        listed_groups = {COPY_OF.get(name, name) for name in self.short_list}
        return {
            "standardizing removes most of κ and leaves it above 30": (
                30 < self.kappa_standardized < self.kappa_raw / 1000
            ),
            "copies swing far more than other weights while their sum holds": (
                self.swings[twins].min() > 5 * steady and self.sum_swings.max() < 2 * steady
            ),
            "only the unstandardized lasso loses the tiny-unit driver": (
                self.forgetful[TINY_UNIT_DRIVER] == 0 != self.standardized[TINY_UNIT_DRIVER]
            ),
            "the short list has a member of every driver group and no irrelevant attribute": (
                listed_groups.issuperset(EFFECTS) and listed_groups.isdisjoint(IRRELEVANT)
            ),
        }


def work_through(section: str) -> Findings:
    found = run_solution(section)
    names = found["names"]
    weights = pd.DataFrame(found["resampled_weights"], columns=names)
    sums = {
        f"{driver} + {copy}": weights[driver] + weights[copy] for copy, driver in COPY_OF.items()
    }
    return Findings(
        kappa_raw=found["kappa_raw"],
        kappa_standardized=found["kappa_standardized"],
        swings=weights.std(),
        sum_swings=pd.DataFrame(sums).std(),
        best_c=found["best_c"],
        standardized=pd.Series(found["standardized"], index=names),
        forgetful=pd.Series(found["forgetful"], index=names),
        frequency=pd.Series(found["frequency"], index=names),
        short_list=found["short_list"],
    )


def checked_findings(section: str) -> Findings:
    findings = work_through(section)
    for lesson, holds in findings.lessons().items():
        if not holds:
            raise ValueError(
                f"on section {section}'s draw this lesson fails: {lesson}. The name sets the draw, "
                f"so spell it another way in _variables.yml, such as {section}-2"
            )
    return findings
