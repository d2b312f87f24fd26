"""Writes an assignment's executed solutions, student notebooks and guide."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.guide import guide
from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.assignments.publish import checked_solution, write_notebooks
from coursekit.assignments.source import run_solution
from regcourse.course import Course


def write_kit(assignment: Assignment, course: Course, folder: Path) -> None:
    # A course that has not set this assignment need not rename a section for its sake.
    solve = checked_solution if assignment.date_key in course.release_dates else run_solution
    solutions = {section: solve(assignment, section) for section in course.sections}
    builder = NotebookBuilder(assignment, course)
    solved = {section: builder.build(section, solved=True) for section in course.sections}
    for notebook in solved.values():
        execute(notebook)
    write_notebooks(assignment, solved.items(), folder / "solutions")
    blank = [(section, builder.build(section)) for section in course.sections]
    write_notebooks(assignment, blank, folder / "students")
    (folder / "guide.md").write_text(guide(builder, solutions), encoding="utf-8")


def execute(notebook: Any, python: str = sys.executable) -> None:
    """Run a notebook of ours in an ordinary kernel, filling in its outputs."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        manager = AsyncKernelManager(transport="ipc", ip=f"{folder}/socket")
        assert manager.kernel_spec
        # The user's own "python3" kernel may be another environment.
        manager.kernel_spec.argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        client = NotebookClient(notebook, manager, timeout=120, record_timing=False)
        client.execute(cwd=folder, cleanup_kc=True)
