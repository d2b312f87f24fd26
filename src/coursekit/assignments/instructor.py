"""Writes an assignment's executed solutions, student notebooks and guide."""

import asyncio
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.guide import guide
from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.assignments.publish import write_notebooks
from regcourse.course import Course


def write_kit(assignment: Assignment, course: Course, folder: Path) -> None:
    builder, solved = NotebookBuilder(assignment, course), {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        running = []
        for section in course.sections:
            solved[section] = builder.build(section, solved=True)
            running.append(pool.submit(execute, solved[section]))
        for run in running:
            run.result()
    write_notebooks(assignment, solved, folder / "solutions")
    blank = {section: builder.build(section) for section in course.sections}
    write_notebooks(assignment, blank, folder / "students")
    (folder / "guide.md").write_text(guide(builder), encoding="utf-8")


def execute(notebook: Any, python: str = sys.executable) -> None:
    """Run a notebook of ours in an ordinary kernel, filling in its outputs."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        manager = AsyncKernelManager(transport="ipc", ip=f"{folder}/socket")
        assert manager.kernel_spec
        # The user's own "python3" kernel may be another environment.
        manager.kernel_spec.argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        client = NotebookClient(notebook, manager, timeout=120, record_timing=False)
        asyncio.run(client.async_execute(cwd=folder, cleanup_kc=True))
