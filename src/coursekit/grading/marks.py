"""`marks.csv`, the TA's own sheet. The grader only ever adds rows at its end."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.assignments.assignment import Assignment
from coursekit.grading.records import Record
from regcourse.data.sheets import DataError, read_sheet
from regcourse.files import BYTE_ORDER_MARK, spreadsheet_csv, write_atomically

NOBODY = "nobody"
TICKS = dict.fromkeys(("x", "y", "yes", "true", "✓"), 1.0) | dict.fromkeys(
    ("n", "no", "false"), 0.0
)


@dataclass(frozen=True)
class Marks:
    rubric: dict[str, float] = field(default_factory=dict)  # the criteria that are filled in
    comment: str = ""
    new_score: float | None = None
    belongs_to: str = ""

    @property
    def participation(self) -> float | None:
        return sum(self.rubric.values()) if self.rubric else None

    def score(self, record: Record) -> float:
        return record.grade.score if self.new_score is None else self.new_score


def add_rows(
    path: Path,
    assignment: Assignment,
    records: Iterable[Record],
    filled_in: Mapping[str, dict[str, str]],
) -> None:
    if not path.exists():
        criteria = [criterion.name for criterion in assignment.rubric]
        header = ["file", "members", *criteria, "comment", "new_score", "belongs_to"]
        write_atomically(path, spreadsheet_csv([header]))
    sheet = read_sheet(path, ["file"])
    listed = {_unquoted(cells[sheet.position("file")]) for _, cells in sheet.rows}
    entries = [
        {"file": r.file, "members": r.members[:500]} | filled_in.get(r.file, {})
        for r in records
        if _unquoted(r.file) not in listed
    ]
    rows = [[entry.get(name.lower(), "") for name in sheet.header] for entry in entries]
    if rows:
        before = path.read_bytes()
        added = spreadsheet_csv(rows, sheet.separator).removeprefix(BYTE_ORDER_MARK)
        write_atomically(path, before + b"\r\n" * (before[-1:] not in b"\r\n") + added.encode())


def read_marks(path: Path, assignment: Assignment, files: Iterable[str]) -> dict[str, Marks]:
    if not path.exists():
        return dict.fromkeys(files, Marks())
    criteria = [criterion.name for criterion in assignment.rubric]
    sheet = read_sheet(path, ["file", *criteria])
    found: dict[str, Marks] = {}
    for line, cells in sheet.rows:
        row = {
            " ".join(n.lower().split()): cell for n, cell in zip(sheet.header, cells, strict=True)
        }
        where = f"{path}, line {line}"
        entered = {name: _number(row[name.lower()], 1, f"{where}, {name}") for name in criteria}
        marks = Marks(
            {name: value for name, value in entered.items() if value is not None},
            row.get("comment", ""),
            _number(row.get("new_score", ""), assignment.max_score, f"{where}, new_score"),
            row.get("belongs_to", ""),
        )
        if marks != Marks() and found.setdefault(_unquoted(row["file"]), marks) != marks:
            raise DataError(f"{where}: {row['file']} has different marks higher up; keep one row")
    marked = {file: found.pop(_unquoted(file), Marks()) for file in files}
    if found:
        raise DataError(f"{path}: there are marks for {next(iter(found))!r}, which names no upload")
    return marked


def _unquoted(file: str) -> str:
    """The name as any spreadsheet saves it: some drop the apostrophe, and zeros before a number."""
    return re.sub(r"^0+(?=\d+$)", "", file.strip().removeprefix("'"))


def _number(text: str, most: float, where: str) -> float | None:
    if not text:
        return None
    if most == 1 and text.lower() in TICKS:
        return TICKS[text.lower()]
    if re.fullmatch(r"\d*[.,]?\d+", text) and (value := float(text.replace(",", "."))) <= most:
        return value
    raise DataError(f"{where}: {text!r} is not a number from 0 to {most:g}")
