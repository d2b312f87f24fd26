"""Packs an assignment's autograder, which grades `submission/` and writes `results.json`."""

import json
import sys
import time
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coursekit.assignments.assignment import Assignment, all_assignments
from coursekit.assignments.notebooks import byline
from coursekit.grading.confinement import can_become_nobody, why_no_sandbox
from coursekit.grading.files import walk
from coursekit.grading.grader import Grade, Grader, grader_files
from coursekit.grading.handout import Handout
from coursekit.grading.limits import Seconds
from coursekit.grading.uploads import NO_NOTEBOOK, Upload, collect, issue
from regcourse.course import Course
from regcourse.files import write_atomically

SCRIPTS = Path(__file__).with_name("autograder")
# The zip pins the versions that grade locally. The first line is what students import.
LIBRARIES = """ipywidgets matplotlib numpy pandas scikit-learn scipy seaborn statsmodels tqdm
    ijson ipykernel ipython jupytext nbformat pillow psutil py-rattler pyyaml uv"""
SANDBOX_LIBRARIES = ["landlock>=1.0.0.dev5", "pyseccomp"]
DEADLINE_SECONDS = 530  # `run_autograder` gives up at 570


def write_autograder(assignment: Assignment, course: Course, path: Path) -> None:
    scripts = {script.name: script for script in sorted(SCRIPTS.iterdir())}
    # Read as text: a checkout with Windows line ends would break the scripts.
    texts = {
        name: file.read_text(encoding="utf-8")
        for name, file in (scripts | grader_files(assignment)).items()
    }
    pins = [f"{name}=={version(name)}" for name in LIBRARIES.split()]
    texts["requirements.txt"] = "\n".join([*pins, *SANDBOX_LIBRARIES, ""])
    texts["issue.txt"] = issue(byline(assignment, course, "any"))
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in texts.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)


def grade_best_notebook(
    folder: Path, handout: Handout, grader: Grader, expected_issue: str
) -> Grade:
    assignment, uploads = handout.assignment, collect(walk(folder), [handout])
    grades: list[tuple[Grade, Upload]] = []
    for upload in sorted(uploads, key=lambda each: -len(each.writing)):
        if upload.code:
            grades.append((grader.grade(assignment, upload.code), upload))
            if grades[-1][0].score == assignment.max_score:
                break
    if not grades:
        return Grade(
            notes=[*dict.fromkeys(u.problem for u in uploads if u.problem)] or [NO_NOTEBOOK]
        )
    grade, upload = max(grades, key=lambda pair: pair[0].score)
    grade.notes[:0] = [f"Graded {upload.path}.", *upload.notes(expected_issue)]
    if blank := [title for key, title in handout.titles.items() if key not in upload.writing]:
        grade.notes.append(f"Nothing was found under: {', '.join(blank)}.")
    return grade


def results(assignment: Assignment, grade: Grade) -> dict[str, Any]:
    tests = [
        {
            "number": exercise.label,
            "name": name,
            "score": grade.points.get(name, 0),
            "max_score": assignment.points,
            "status": "passed" if grade.points.get(name) == assignment.points else "failed",
            "output": grade.feedback.get(name, "Not run: see the message above."),
            "output_format": "text",
            "visibility": "visible",
        }
        for name, exercise in assignment.exercises.items()
    ]
    return {
        "score": grade.score,
        "output": "\n".join(grade.notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def main(root: Path) -> None:
    seconds = Seconds(deadline=time.monotonic() + DEADLINE_SECONDS)
    # Gradescope's container, with a user who cannot read our files, is confinement enough.
    sandboxed = not (why_no_sandbox() and can_become_nobody())
    with closing(Grader([root / "submission"], sandboxed, seconds, for_many=False)) as grader:
        (assignment,) = all_assignments().values()
        expected_issue = (root / "source" / "issue.txt").read_text(encoding="utf-8")
        grade = grade_best_notebook(
            root / "submission", Handout(assignment), grader, expected_issue
        )
    # Replaces the notice that run_autograder left in case this process never got here.
    write_atomically(root / "results" / "results.json", json.dumps(results(assignment, grade)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
