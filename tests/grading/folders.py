"""Runs the command on small folders. Unless a test is about grading itself, none is done."""

import csv

from coursekit.cli import main


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(out):
    return {row["file"]: row["score"] for row in table(out / "grades.csv")}


def grade(*words):
    assert main(["grade", *map(str, words)]) == 0


def edit_marks(out, entries):
    rows = [row | entries.get(row["file"], {}) for row in table(out / "marks.csv")]
    with (out / "marks.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
