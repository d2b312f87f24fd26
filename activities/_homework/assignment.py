from pathlib import Path

from coursekit.assignments.assignment import Assignment, Criterion

from . import findings
from .mistakes import REFERENCES
from .trials import EXERCISES

ASSIGNMENT = Assignment(
    folder=Path(__file__).parent,
    title="The desk's records",
    date_key="homework_date",
    kit_folder="homework",
    in_groups=False,
    exercises=EXERCISES,
    references=REFERENCES,
    hidden_seed=69_621,
    lessons=findings.lessons,
    results=findings.results,
    quoted=findings.quoted,
    truth=findings.truth,
    rubric=(
        Criterion(
            "The rule",
            "Gives a threshold that comes from the desk's terms, and its worth in dollars.",
            "Uses 0.5, or recommends the model by its accuracy.",
        ),
        Criterion(
            "The score",
            "Says that the figures are for businesses that the model had not met.",
            "Quotes the shuffled score, or none.",
        ),
        Criterion(
            "The revision",
            "Names what to verify from the student's own results, and what changed since class.",
            "Repeats the first list.",
        ),
        Criterion(
            "The caveat",
            "Gives one, with its consequence: refused applicants are not in the records; the "
            "terms or the economy may change; a predictive column may be unfair to use.",
            "“More data is needed.”",
        ),
    ),
)
