"""Grades Gradescope's `submission/` and writes `results/results.json`."""

import json
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from coursekit.casestudy.checks import EXERCISES
from coursekit.casestudy.grading.grader import MAX_SCORE, POINTS, Grade, Grader
from coursekit.casestudy.grading.submission import (
    NO_NOTEBOOK,
    find_files,
    is_notebook,
    prompts,
    without_strays,
)

# A further notebook is tried only while its own worst case still ends before Gradescope's limit.
SECONDS_TO_TRY_ANOTHER = 60


def grade_best_notebook(folder: Path, grader: Grader) -> Grade:
    started = time.monotonic()
    grades: dict[Path, Grade] = {}
    for path in without_strays(list(filter(is_notebook, find_files(folder)))):
        grades[path] = grader.grade(path)
        if grades[path].score == MAX_SCORE or time.monotonic() - started > SECONDS_TO_TRY_ANOTHER:
            break
    if not grades:
        return Grade(notes=[NO_NOTEBOOK])
    path, best = max(grades.items(), key=lambda item: item[1].score)
    if best.feedback:
        best.notes.insert(0, f"Graded {path.relative_to(folder)}.")
        if blank := [prompt for prompt in prompts() if not best.answers.get(prompt)]:
            best.notes.append(f"Left blank, and counted for participation: {', '.join(blank)}.")
    return best


def results(grade: Grade) -> dict[str, Any]:
    tests = [
        {
            "number": number,
            "name": exercise,
            "score": grade.points[exercise],
            "max_score": POINTS,
            "status": "passed" if grade.points[exercise] == POINTS else "failed",
            "output": grade.feedback.get(exercise, "Not run: see the message above."),
            "output_format": "text",
            "visibility": "visible",
        }
        for exercise, number in EXERCISES.items()
    ]
    return {
        "score": grade.score,
        "output": "\n".join(grade.notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def main(root: Path) -> None:
    with closing(Grader()) as grader:
        grade = grade_best_notebook(root / "submission", grader)
    # Replaces the notice that run_autograder left in case this process never got here.
    unfinished = root / "results" / "results.tmp"
    unfinished.write_text(json.dumps(results(grade)), encoding="utf-8")
    unfinished.replace(unfinished.with_suffix(".json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
