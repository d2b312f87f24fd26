from pathlib import Path

from coursekit.assignments.assignment import Assignment, Criterion

from . import findings
from .mistakes import REFERENCES
from .trials import EXERCISES

ASSIGNMENT = Assignment(
    folder=Path(__file__).parent,
    title="The loan desk",
    date_key="date",
    kit_folder=".",
    in_groups=True,
    exercises=EXERCISES,
    references=REFERENCES,
    hidden_seed=48_271,
    lessons=findings.lessons,
    results=findings.results,
    truth=findings.truth,
    rubric=(
        Criterion(
            "The list",
            "Names about five attributes, drawn from the group's own results.",
            "Lists all twelve, or gives no list.",
        ),
        Criterion(
            "The swings",
            "Says that the near-copies are interchangeable, so one of each pair will do.",
            "Calls the dropped copy irrelevant.",
        ),
        Criterion(
            "The caveat",
            "Gives one, with its consequence: a predictive attribute may be a proxy for a "
            "protected one; kept is not causal; past approvals are not repayment; the copies may "
            "drift apart.",
            "“More data is needed.”",
        ),
        Criterion(
            "The reader",
            "A manager could act on it.",
            "Explains κ, c or L1 instead of the decision.",
        ),
    ),
)
