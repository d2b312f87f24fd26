"""Reads an assignment's one solved source, `notebook.py`, and runs it."""

import ast
import contextlib
import hashlib
import io
import re
from dataclasses import dataclass
from typing import Any, NoReturn

import jupytext

from coursekit.assignments.assignment import Assignment, AssignmentError

SOLUTION = re.compile(
    r"^( *)(?:# )?BEGIN SOLUTION:? ?(.*)\n((?s:.*?))\n *(?:# )?END SOLUTION$", re.M
)
BLANK_ANSWER = "*Type here.*"
MEMBERS = "members"  # the id of the answer cell that takes the names
TAGS = {"answer", "exercise", "embed", "display"}


@dataclass(frozen=True)
class Cell:
    is_code: bool
    text: str
    tags: frozenset[str]
    id: str
    title: str

    @property
    def solved(self) -> str:
        return SOLUTION.sub(r"\3", self.text)

    @property
    def blank(self) -> str:
        def gap(solution: re.Match[str]) -> str:
            return f"{solution[1]}...  # {solution[2] or 'Replace this line with your code.'}"

        return SOLUTION.sub(gap if self.is_code else BLANK_ANSWER, self.text)


def source_name(assignment: Assignment) -> str:
    return f"activities/{assignment.folder.name}/notebook.py"


def digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def fill(template: str, **values: str) -> str:
    def value(field: re.Match[str]) -> str:
        if field[1] not in values:
            raise AssignmentError(f"{field[0]} is not one of the fields {', '.join(values)}")
        return values[field[1]]

    return re.sub(r"\{\{(\w+)\}\}", value, template)


def read_cells(assignment: Assignment) -> list[Cell]:
    text = (assignment.folder / "notebook.py").read_text(encoding="utf-8")
    cells = [
        Cell(
            cell.cell_type == "code",
            cell.source.strip(),
            frozenset(cell.metadata.get("tags", ())),
            cell.metadata.get("id", ""),
            cell.metadata.get("title", ""),
        )
        # What stands above the first cell is for the author.
        for cell in jupytext.reads(text[text.find("# %%") :], "py:percent").cells
    ]
    for cell in cells:
        if fault := _fault(cell, cells):
            start = cell.text.partition("\n")[0]
            raise AssignmentError(f"{source_name(assignment)}: the cell {start!r} {fault}")
    required = {MEMBERS: "answer"} | dict.fromkeys(assignment.exercises, "exercise")
    for name, tag in required.items():
        if not any(cell.id == name and tag in cell.tags for cell in cells):
            raise AssignmentError(f'{source_name(assignment)}: no {tag} cell has id="{name}"')
    return cells


def _fault(cell: Cell, cells: list[Cell]) -> str | None:
    is_for_students = bool(cell.tags & {"answer", "exercise"})
    if cell.tags - TAGS:
        return f"has a tag other than {', '.join(sorted(TAGS))}"
    if re.search(r"(BEGIN|END)\W*SOLUTION", cell.blank, re.I) or (
        is_for_students and cell.blank == cell.text
    ):
        return "needs a line '# BEGIN SOLUTION' and a line '# END SOLUTION' around its answer"
    if cell.blank != cell.text and not is_for_students:
        return "holds a solution, so it needs the tag answer or exercise"
    if is_for_students and (not cell.id or sum(other.id == cell.id for other in cells) > 1):
        return "needs an id of its own"
    if "answer" in cell.tags and not cell.title:
        return "needs a title, for the grader's reports"
    return None


def parse(code: str, name: str) -> ast.Module:
    try:
        compile(code, name, "exec")
    except SyntaxError as error:
        start = code.partition("\n")[0]
        where = f"line {error.lineno} of the cell {start!r}"
        raise AssignmentError(f"{name}: {error.msg}, in {where}") from None
    return ast.parse(code)


class Variables(dict[str, Any]):
    source = ""

    def __missing__(self, name: str) -> NoReturn:
        raise AssignmentError(
            f"{self.source} no longer sets {name!r}, which another file in its folder reads. "
            "Rename it in both"
        )


def run_solution(assignment: Assignment, section: str = "", *, analyses: bool = True) -> Variables:
    """The solved notebook's variables. Without `analyses`, only its functions and data."""
    name = source_name(assignment)
    variables: dict[str, Any] = {"__package__": assignment.folder.name, "__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in (cell for cell in read_cells(assignment) if cell.is_code):
            code = parse(cell.solved.replace("{{section}}", section), name)
            if "display" in cell.tags:
                # Plots are left out, and `check` decides whether the analysis under it runs.
                variables |= dict.fromkeys(_names_set(code), lambda *_, **__: analyses)
                continue
            try:
                exec(compile(code, name, "exec"), variables)
            except Exception as error:
                start = cell.text.partition("\n")[0]
                raise AssignmentError(f"{name}: the cell {start!r} raised {error!r}") from error
    found = Variables(variables)
    found.source = name
    return found


def _names_set(code: ast.Module) -> list[str]:
    nodes = list(ast.walk(code))
    imported = [node.name for node in nodes if isinstance(node, ast.alias)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return imported + [name.id for name in names if isinstance(name.ctx, ast.Store)]
