"""Gives each section data on which the assignment's lessons show."""

from typing import NamedTuple

from coursekit.assignments.assignment import Assignment, AssignmentError
from coursekit.assignments.source import Variables, run_solution

# Enough for bad luck, and too few to rescue a lesson that is not usually true.
MOST_DRAWS = 3


class Draw(NamedTuple):
    name: str  # the notebook's SECTION, which seeds its data
    found: Variables  # the solved notebook's
    lost: list[str]  # the lesson that each earlier draw lost


def section_draw(assignment: Assignment, section: str) -> Draw:
    lost: list[str] = []
    for name in [section, *(f"{section}, draw {n}" for n in range(2, MOST_DRAWS + 1))]:
        found = run_solution(assignment, name)
        failed = [lesson for lesson, holds in assignment.lessons(found).items() if not holds]
        if not failed:
            return Draw(name, found, lost)
        lost.append(failed[0])
    raise AssignmentError(
        f"{assignment.name} lost a lesson on all {MOST_DRAWS} of section {section}'s draws: "
        f"{'; '.join(dict.fromkeys(lost))}. Mend the assignment, or the lesson in findings.py"
    )
