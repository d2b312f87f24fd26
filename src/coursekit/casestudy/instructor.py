"""Writes the instructor's kit: executed solutions, the Gradescope autograder and the guide."""

import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from coursekit.casestudy.guide import write_guide
from coursekit.casestudy.lessons import checked_findings
from coursekit.casestudy.links import notebook_name
from coursekit.casestudy.notebooks import NotebookBuilder
from coursekit.casestudy.source import PACKAGE, grader_files
from regcourse.course import Course


def write_kit(course: Course, folder: Path) -> None:
    findings = {section: checked_findings(section) for section in course.sections}
    builder = NotebookBuilder(course)
    for subfolder, solved in (("solutions", True), ("students", False)):
        (folder / subfolder).mkdir(parents=True, exist_ok=True)
        for stale in (folder / subfolder).glob(notebook_name("*")):
            stale.unlink()
        for section in course.sections:
            notebook = builder.build(section, solved=solved)
            if solved:
                execute(notebook)
            nbformat.write(notebook, folder / subfolder / notebook_name(section))
    write_autograder(folder / "autograder.zip")
    write_guide(course, findings, builder.example_keys, folder / "guide.md")


def execute(notebook: Any, python: str = sys.executable) -> None:
    """Run a notebook of ours in an ordinary kernel, filling in its outputs."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        manager = AsyncKernelManager(transport="ipc", ip=f"{folder}/socket")
        assert manager.kernel_spec
        # The user's own "python3" kernel may be another environment.
        manager.kernel_spec.argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        client = NotebookClient(notebook, manager, timeout=120, record_timing=False)
        client.execute(cwd=folder, cleanup_kc=True)


def write_autograder(path: Path) -> None:
    scripts = {script.name: script for script in sorted((PACKAGE / "autograder").iterdir())}
    with zipfile.ZipFile(path, "w") as archive:
        for name, file in (scripts | grader_files()).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            # Read as text: a checkout with Windows line ends would break the scripts.
            archive.writestr(entry, file.read_text(encoding="utf-8"), zipfile.ZIP_DEFLATED)
