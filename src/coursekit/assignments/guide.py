"""Fills an assignment's guide with each section's results, the mistakes and the model answers."""

from collections.abc import Sequence
from itertools import pairwise

import pandas as pd

from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.assignments.source import MEMBERS, Cell, fill
from regcourse.page import table


def text_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return table(pd.DataFrame(rows, columns=list(header)).set_index(header[0]))


def guide(builder: NotebookBuilder) -> str:
    assignment, course = builder.assignment, builder.course
    first = course.sections[0]
    mistakes = [
        (assignment.exercises[name].label, advice, "half" if credit else "none")
        for name, key in builder.example_keys.items()
        for credit, advice, _ in key[0]["outcomes"]
        if credit < 1
    ]
    return fill(
        (assignment.folder / "guide.md").read_text(encoding="utf-8"),
        course=f"{course.name}, {course.session}",
        truth=assignment.truth(),
        results="\n\n".join(_results(builder, section) for section in course.sections),
        mistakes=text_table(("exercise", "what the check says", "credit"), mistakes),
        first_section=first,
        answers=fill(_model_answers(builder.cells), **assignment.quoted(builder.draw(first).found)),
        rubric=text_table(("criterion", "meets it", "does not"), assignment.rubric),
    )


def _results(builder: NotebookBuilder, section: str) -> str:
    draw = builder.draw(section)
    redrawn = [
        f"Draw {number} was set aside, because by chance it lost a lesson: {lesson}."
        for number, lesson in enumerate(draw.lost, start=1)
    ]
    return "\n\n".join([f"### Section {section}", *redrawn, builder.assignment.results(draw.found)])


def _model_answers(cells: list[Cell]) -> str:
    return "\n\n".join(
        question.text.rpartition("\n\n")[2] + "\n\n> " + answer.solved.replace("\n", "\n> ")
        for question, answer in pairwise(cells)
        if "answer" in answer.tags and answer.id != MEMBERS
    )
