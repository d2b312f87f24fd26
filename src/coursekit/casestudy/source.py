"""Reads the one solved source, `activities/_loan_desk.py`, and runs it."""

import contextlib
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
SOURCE_NAME = "_loan_desk.py"
CELL_START = re.compile(r"^# %% ?\[?(\w*)\]? ?(.*)\n", re.MULTILINE)
SOLUTION = re.compile(r"^(?: *# )?BEGIN SOLUTION\n(.*?)\n(?: *# )?END SOLUTION$", re.M | re.S)
BLANK_ANSWER = "*Type here.*"
BLANK_CODE = "    ...  # Replace this line with your code."


@dataclass(frozen=True)
class Cell:
    kind: str  # markdown, code, exercise or embed
    text: str
    title: str = ""

    @property
    def solved(self) -> str:
        return SOLUTION.sub(r"\1", self.text)

    @property
    def blank(self) -> str:
        return SOLUTION.sub(BLANK_ANSWER if self.kind == "markdown" else BLANK_CODE, self.text)

    @property
    def module(self) -> str:
        """The module that an embed cell imports from."""
        return self.text.split()[1]


def activity_file(name: str) -> Path:
    """The live file in a checkout; otherwise the copy that the wheel or autograder carries."""
    in_checkout = PACKAGE.parents[2] / "activities" / name
    return in_checkout if in_checkout.is_file() else PACKAGE / name


def grader_files() -> dict[str, Path]:
    """Everything that decides a grade, by its path in the autograder."""
    shared = [PACKAGE.parents[1] / "regcourse" / f"{name}.py" for name in ("__init__", "penalties")]
    paths = [*shared, PACKAGE.parent / "__init__.py", *sorted(PACKAGE.rglob("*.py"))]
    files = {path.relative_to(PACKAGE.parents[1]).as_posix(): path for path in paths}
    return files | {f"coursekit/casestudy/{SOURCE_NAME}": activity_file(SOURCE_NAME)}


def fill(template: str, **values: str) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda field: values[field[1]], template)


def read_cells() -> list[Cell]:
    _, *pieces = CELL_START.split(activity_file(SOURCE_NAME).read_text(encoding="utf-8"))
    cells = []
    for kind, title, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if kind not in ("", "markdown", "exercise", "embed"):
            raise ValueError(f"{SOURCE_NAME}: unknown kind of cell {kind!r}")
        if kind == "markdown":
            text = re.sub(r"^# ?", "", text, flags=re.MULTILINE)
        cell = Cell(kind or "code", text.strip(), title)
        if " SOLUTION" in cell.blank.upper() or (kind == "exercise" and cell.blank == cell.text):
            raise ValueError(
                f"{SOURCE_NAME}: the cell that starts {cell.text.splitlines()[0]!r} needs "
                "a line '# BEGIN SOLUTION' and a line '# END SOLUTION' around its answer"
            )
        cells.append(cell)
    return cells


def run_solution(section: str = "", *, analyses: bool = True) -> dict[str, Any]:
    """The solved notebook's variables. Without `analyses`, only its functions and data."""
    variables: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in read_cells():
            if cell.kind == "embed" and not cell.module.endswith("simulator"):
                # Plots are left out, and `check` decides whether the analysis under it runs.
                for name in re.findall(r"\w+", cell.text.partition(" import ")[2]):
                    variables[name] = lambda *_, **__: analyses
            elif cell.kind != "markdown":
                exec(compile(fill(cell.solved, section=section), SOURCE_NAME, "exec"), variables)
    return variables
