"""Puts each assignment's student notebooks on the built site, from its date on."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

import nbformat

from coursekit.assignments.assignment import Assignment, all_assignments
from coursekit.assignments.links import NOTEBOOK_FOLDER, notebook_name
from coursekit.assignments.notebooks import NotebookBuilder
from regcourse.course import Course


def publish_all(course: Course, site: Path, today: date) -> None:
    assignments = all_assignments().values()
    course.check_release_keys({assignment.date_key for assignment in assignments})
    for assignment in assignments:
        publish_notebooks(assignment, course, site, today)


def publish_notebooks(assignment: Assignment, course: Course, site: Path, today: date) -> None:
    notebooks = {}
    if assignment.date_key in course.release_dates:
        # Built before the date too, so that a fault does not wait for the day to show.
        builder = NotebookBuilder(assignment, course)
        notebooks = {section: builder.build(section) for section in course.sections}
    is_due = course.is_released(assignment.date_key, today)
    write_notebooks(assignment, notebooks if is_due else {}, site / "activities" / NOTEBOOK_FOLDER)


def write_notebooks(assignment: Assignment, notebooks: Mapping[str, object], folder: Path) -> None:
    """These sections' notebooks, in place of any that the assignment had in `folder`."""
    for path in folder.glob(notebook_name(assignment.name, "*")):
        stamp = nbformat.read(path, 4).metadata.get("regcourse", {})
        # `homework-*` also matches the notebooks of an assignment called `homework-2`.
        if stamp.get("assignment", assignment.name) == assignment.name:
            path.unlink()
    for section, notebook in notebooks.items():
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / notebook_name(assignment.name, section))
