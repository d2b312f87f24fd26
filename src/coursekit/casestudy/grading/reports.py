"""Writes `grades.csv` and the page of written answers. Students' text stays text in both."""

import csv
import io
from html import escape
from pathlib import Path

from coursekit.casestudy.checks import EXERCISES
from coursekit.casestudy.grading.grader import MAX_SCORE, POINTS, Grade
from coursekit.casestudy.grading.submission import MEMBERS, prompts

GRADES_FILE = "grades.csv"
ANSWERS_FILE = "answers.html"
PARTS = sorted({number[0] for number in EXERCISES.values()})
CELL_CHARACTERS = 5000  # well within a spreadsheet's cell
PAGE_START = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The loan desk: written answers</title>
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #bbb; margin-top: 2rem; overflow-wrap: anywhere }
h2 { font-size: 1.2rem; margin-bottom: 0 }
h2 + p { color: #555; margin-top: 0 }
dt { font-weight: 600 }
dd { margin: 0 0 0.8rem; white-space: pre-wrap }
em { color: #a40000 }
</style>
<h1>The loan desk: written answers</h1>
"""


def write_reports(grades: dict[str, Grade], out: Path) -> None:
    ordered = sorted(grades.items())
    table = io.StringIO()
    writer = csv.writer(table)
    parts = [f"part_{part}" for part in PARTS]
    writer.writerow(["file", "score", "max_score", "members", "section", *parts, "feedback"])
    writer.writerows(_row(file, grade) for file, grade in ordered)
    write_atomically(out / GRADES_FILE, table.getvalue())
    write_atomically(out / ANSWERS_FILE, PAGE_START + "".join(_entry(*item) for item in ordered))


def write_atomically(path: Path, text: str) -> None:
    unfinished = path.with_name(f".{path.name}.tmp")
    unfinished.write_bytes(text.encode(errors="replace"))
    unfinished.replace(path)


def _row(file: str, grade: Grade) -> list[str]:
    points = dict.fromkeys(PARTS, 0.0)
    feedback = []
    for exercise, number in EXERCISES.items():
        points[number[0]] += grade.points[exercise]
        if exercise in grade.feedback and grade.points[exercise] < POINTS:
            feedback.append(f"{number}: {grade.feedback[exercise]}")
    return [
        _as_text(file),
        f"{grade.score:g}",
        str(MAX_SCORE),
        _as_text(_members(grade)),
        _as_text(grade.section),
        *(f"{earned:g}" for earned in points.values()),
        _as_text(" ".join(feedback + grade.notes)),
    ]


def _members(grade: Grade) -> str:
    lines = grade.answers.get(MEMBERS, "").splitlines()
    names = (line.strip().removeprefix("- ").removeprefix("* ").rstrip(",") for line in lines)
    return ", ".join(filter(None, names))


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = text[:CELL_CHARACTERS].replace("\0", "")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _entry(file: str, grade: Grade) -> str:
    answers = "".join(
        f"<dt>{prompt}</dt><dd>{escape(grade.answers.get(prompt, '')) or '<em>No answer</em>'}</dd>"
        for prompt in prompts()
        if prompt != MEMBERS
    )
    facts = f"{file} · section {grade.section or 'unknown'} · {grade.score:g} of {MAX_SCORE}"
    heading = f"<h2>{escape(_members(grade) or 'No names given')}</h2><p>{escape(facts)}</p>"
    return f"<section>{heading}<dl>{answers}</dl></section>\n"
