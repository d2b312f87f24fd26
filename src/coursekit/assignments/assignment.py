"""What an assignment folder declares, and where the folders are found."""

import importlib
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.assignments.checks import Exercise, Key
from coursekit.assignments.keys import Reference, answer_key

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel and an autograder carry the folders inside the package.
ACTIVITIES = PACKAGE / "activities"
if not ACTIVITIES.is_dir():
    ACTIVITIES = PACKAGE.parents[1] / "activities"


class AssignmentError(ValueError):
    """An assignment's folder is inconsistent. The message names the file and the cause."""


class Criterion(NamedTuple):
    name: str
    met: str
    not_met: str


@dataclass(frozen=True, eq=False)
class Assignment:
    folder: Path
    title: str
    date_key: str  # the setting that releases it
    kit_folder: str  # within _instructor/
    in_groups: bool
    exercises: Mapping[str, Exercise]  # by the name of the function
    references: Mapping[str, Reference]  # likewise
    hidden_seed: int
    rubric: tuple[Criterion, ...]
    truth: Callable[[], str]
    # From the solved notebook's variables on one section's draw:
    lessons: Callable[[Mapping[str, Any]], dict[str, bool]]
    results: Callable[[Mapping[str, Any]], str]
    quoted: Callable[[Mapping[str, Any]], dict[str, str]] = lambda found: {}  # in model answers
    points: int = 5  # for each exercise

    @property
    def name(self) -> str:
        """The folder `_loan_desk` has the handout `loan-desk.qmd`."""
        return self.folder.name.strip("_").replace("_", "-")

    @property
    def max_score(self) -> int:
        return self.points * len(self.exercises)

    def keys(self, solution: Mapping[str, Any], seed: int) -> dict[str, Key]:
        return {
            name: answer_key(self.references[name], solution, exercise.trials(seed))
            for name, exercise in self.exercises.items()
        }


def all_assignments() -> dict[str, Assignment]:
    if str(ACTIVITIES) not in sys.path:
        sys.path.append(str(ACTIVITIES))
    found = [
        importlib.import_module(f"{path.parent.name}.assignment").ASSIGNMENT
        for path in sorted(ACTIVITIES.glob("_*/assignment.py"))
    ]
    return {assignment.name: assignment for assignment in found}
