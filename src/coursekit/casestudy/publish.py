"""Puts the student notebooks on the built site, from the lecture date on."""

from datetime import date
from pathlib import Path

import nbformat

from coursekit.casestudy.lessons import checked_findings
from coursekit.casestudy.links import NOTEBOOK_FOLDER, is_live, notebook_name
from coursekit.casestudy.notebooks import NotebookBuilder
from regcourse.course import Course


def publish_notebooks(course: Course, site: Path, today: date) -> None:
    folder = site / "activities" / NOTEBOOK_FOLDER
    for stale in folder.glob(notebook_name("*")):
        stale.unlink()
    for section in course.sections:
        checked_findings(section)
    if is_live(course, today):
        builder = NotebookBuilder(course)
        folder.mkdir(parents=True, exist_ok=True)
        for section in course.sections:
            nbformat.write(builder.build(section), folder / notebook_name(section))
