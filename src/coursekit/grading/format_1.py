"""Reads a grades folder of format 1, which has the rows in `grades.csv` and the answers apart."""

import json
from collections import defaultdict
from pathlib import Path

from coursekit.assignments.source import MEMBERS
from coursekit.grading.grader import Grade
from coursekit.grading.handout import Handout
from coursekit.grading.names import words
from coursekit.grading.records import Record
from coursekit.grading.writing import Piece
from regcourse.data.sheets import read_sheet

ASSIGNMENT = "loan-desk"  # the only one that format 1 could hold
COLUMNS = ("file", "score", "members", "section", "part_1", "part_2", "part_3", "feedback")


def format_1_records(
    table: Path, finished: Path, handout: Handout
) -> tuple[list[Record], dict[str, dict[str, str]]]:
    """The rows, and by file what a TA typed over the grader's, as entries for `marks.csv`."""
    questions = {title: question for question, title in handout.titles.items()}
    saved: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for path in sorted(finished.glob("*.json"), key=lambda path: -path.stat().st_mtime):
        old = json.loads(path.read_bytes())
        record = Record("", "", ASSIGNMENT, section=old["section"])
        record.grade = Grade(old["points"], old["feedback"], old["notes"])
        for title, text in old["answers"].items():
            if text:
                record.writing.setdefault(questions.get(title, ""), []).append(Piece("text", text))
        names = old["answers"].get("Group members", "")
        saved[record.section, *words(names)].append(record)

    sheet, records = read_sheet(table, COLUMNS), dict[str, Record]()
    edited: dict[str, dict[str, str]] = defaultdict(dict)
    for line, cells in sheet.rows:
        row = {name: cells[sheet.position(name)].removeprefix("'") for name in COLUMNS}
        alike = saved[row["section"], *words(row["members"])]
        same = [r for r in alike if f"{r.grade.score:g}" == row["score"].replace(",", ".")]
        # A row that a TA added may name no file, or that of the row that it was copied from.
        is_named = row["file"] and row["file"] not in records
        file = row["file"] if is_named else f"{row['file']} (line {line})".strip()
        record = Record(file, file, ASSIGNMENT, section=row["section"])
        if found := next(iter(same or alike), None):
            alike.remove(found)
            record.writing = found.writing
        elif row["members"]:
            record.writing = {MEMBERS: [Piece("text", row["members"])]}
            edited[record.file]["belongs_to"] = row["members"]
        record.grade = same[0].grade if same else _as_in_the_row(row, handout)
        records[file] = record
        if not same and (found or record.grade.score):
            edited[record.file]["new_score"] = row["score"]
    return list(records.values()), edited


def _as_in_the_row(row: dict[str, str], handout: Handout) -> Grade:
    """For a row with no notebook, or one whose score a TA changed: each part keeps its share."""

    def number(column: str) -> float:
        try:
            return float(row[column].replace(",", ".") or 0)
        except ValueError:
            raise ValueError(f"grades.csv: the {column} of {row['file']} is not a number") from None

    labels = {name: exercise.label for name, exercise in handout.assignment.exercises.items()}
    shares = {name: number(f"part_{label[0]}") for name, label in labels.items()}
    shares = shares if any(shares.values()) else dict.fromkeys(shares, 1.0)
    scale = number("score") / sum(shares.values())
    return Grade({name: scale * share for name, share in shares.items()}, {}, [row["feedback"]])
