"""Every wording in which an assignment's notebook has been handed out."""

import re

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.embedding import embedded
from coursekit.assignments.notebooks import questions
from coursekit.assignments.source import BLANK_ANSWER, read_cells
from coursekit.grading.notebook_file import HandedCell, Notebook, lines_of, read_notebook


class Handout:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        source = read_cells(assignment)
        self.titles = {cell.id: cell.title for cell in source if "answer" in cell.tags}
        package, done = assignment.folder.name, set[str]()
        cells = [
            HandedCell(
                cell.is_code,
                embedded(cell.text, package, package, done) if "embed" in cell.tags else cell.blank,
                cell.id,
                question,
                tags=sorted(cell.tags),
            )
            for cell, question in zip(source, questions(source), strict=True)
        ]
        for path in sorted(assignment.folder.glob("earlier/*.ipynb")):
            with path.open("rb") as file:
                cells += read_notebook(file).cells
        self.folded = {f"# @title {cell.title}" for cell in source if "embed" in cell.tags}
        self.by_id = {cell.id: cell for cell in cells if cell.id}
        self.code_lines = {line for cell in cells if cell.is_code for line in lines_of(cell.text)}
        self.code_lines |= self.folded
        # Each line of text, and the question that it belongs to, if any.
        self.text_lines = {
            line: cell.question
            for cell in cells
            if not cell.is_code and cell.text != BLANK_ANSWER
            for line in lines_of(cell.text)
        }

    def resemblance(self, notebook: Notebook) -> tuple[bool, int, int]:
        is_named = notebook.assignment == self.assignment.name
        known = sum(line in self.text_lines for line in notebook.lines)
        return is_named, self.functions_in("\n".join(notebook.lines)), known

    def functions_in(self, code: str) -> int:
        # A pattern that starts with plain text is found many times faster.
        return sum(
            bool(re.search(rf"def {name}\b", code) or re.search(rf"{name}(?<!\w{name}) *=", code))
            for name in self.assignment.exercises
        )
