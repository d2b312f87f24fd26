"""Builds a section's notebook, blank or solved, from the one solved source."""

import json
import re
from itertools import pairwise
from typing import Any

import nbformat

from coursekit.assignments.assignment import Assignment, AssignmentError
from coursekit.assignments.checks import EXAMPLE_SEED
from coursekit.assignments.draws import Draw, section_draw
from coursekit.assignments.embedding import embedded, our_imports
from coursekit.assignments.source import (
    Cell,
    digest,
    fill,
    parse,
    read_cells,
    run_solution,
    source_name,
)
from regcourse.course import Course, long_date

FORMAT = 2
BYLINE = re.compile(r"(?P<course>.+), section [\w-]+\. (?P<date>[\w ]+)\.")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# Colab folds a form cell; Jupyter and VS Code fold a hidden source.
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


def byline(assignment: Assignment, course: Course, section: str) -> str:
    day = course.release_dates.get(assignment.date_key)
    when = long_date(day) if day else "Not yet released"
    return f"{course.name}, {course.session}, section {section}. {when}."


def questions(cells: list[Cell]) -> list[str]:
    """For each cell, the id of the question that it asks or answers, if any."""
    answers = [cell.id if "answer" in cell.tags else "" for cell in cells]
    return [own or below for own, below in pairwise([*answers, ""])]


class NotebookBuilder:
    def __init__(self, assignment: Assignment, course: Course) -> None:
        self.assignment, self.course = assignment, course
        self.cells = read_cells(assignment)
        self.example_keys = assignment.keys(run_solution(assignment, analyses=False), EXAMPLE_SEED)
        self._draws: dict[str, Draw] = {}

    def draw(self, section: str) -> Draw:
        if section not in self._draws:
            self._draws[section] = section_draw(self.assignment, section)
        return self._draws[section]

    def build(self, section: str, *, solved: bool = False) -> Any:
        draw = self.draw(section)
        quoted = self.assignment.quoted(draw.found)
        fields = {
            "byline": byline(self.assignment, self.course, section),
            "section": draw.name,
            "keys": json.dumps(self.example_keys, ensure_ascii=False),
        }
        modules: set[str] = set()
        cells: list[dict[str, Any]] = []
        for cell, question in zip(self.cells, questions(self.cells), strict=True):
            blank = fill(cell.blank, **fields)
            revealed = cell.solved.replace("REVEAL = False", "REVEAL = True")
            text = fill(revealed, **fields, **quoted) if solved else blank
            if cell.is_code:
                text = self._standalone(cell, text, modules)
            cell_id = cell.id or digest(blank)
            while any(earlier["id"] == cell_id for earlier in cells):
                cell_id += "_"
            # Colab reads a cell's id from its metadata.
            metadata: dict[str, Any] = {"id": cell_id, "tags": sorted(cell.tags)}
            metadata |= {"question": question} if question else {}
            given = blank.splitlines()
            if "embed" in cell.tags:
                metadata |= FOLDED
                given = [line for line in text.splitlines() if line.lstrip().startswith("#")]
            # Tells the grader what this copy said, whatever is reworded later.
            metadata["given"] = " ".join(map(digest, filter(str.strip, given)))
            v4: Any = nbformat.v4
            new_cell = v4.new_code_cell if cell.is_code else v4.new_markdown_cell
            cells.append(new_cell(text, id=cell_id, metadata=metadata))
        stamp = {"format": FORMAT, "assignment": self.assignment.name}
        metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "regcourse": stamp}
        return nbformat.v4.new_notebook(cells=cells, metadata=metadata)

    def _standalone(self, cell: Cell, code: str, modules: set[str]) -> str:
        package, name = self.assignment.folder.name, source_name(self.assignment)
        if "embed" in cell.tags:
            code = f"# @title {cell.title}\n{embedded(code, package, name, modules)}"
        if ours := our_imports(parse(code, name), package):
            raise AssignmentError(
                f"{name}: students could not run {code.splitlines()[ours[0].lineno - 1]!r}. "
                "Move it to a cell with the tag embed"
            )
        return code
