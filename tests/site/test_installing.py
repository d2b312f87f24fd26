"""A saved notebook, with real pip, against the site as a server would publish it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from scratch import cell, copy_project, render, student_python, titled

from coursekit.site.browser import serve

# Notebooks that students saved from the first release hold this address.
RELEASED_WHEEL = "lectures/regcourse_lessons-1-py3-none-any.whl"
OWN_FILES = {"mine.csv": "a\n3\n", "yearly/é_2024.csv": "a\n4\n", "helper.py": "TIMES = 6\n"}
CODE = """import pandas as pd, helper
from regcourse.erratum import VALUE
year = 2024
total = pd.read_csv("mine.csv").a[0] + pd.read_csv(f"yearly/é_{year}.csv").a[0]
print("result", helper.TIMES * total, VALUE)"""
LINKS = "[a](svd.qmd#sec-filter) [b](../index.qmd) [c](#somewhere) [d](https://example.org/d)"


@pytest.fixture
def run(tmp_path):
    return student_python(tmp_path / "student")


def test_a_saved_notebook_runs_with_its_files_and_takes_a_correction(tmp_path, run):
    project = copy_project(tmp_path)
    for name, text in (OWN_FILES | {"unread.csv": "private"}).items():
        (project / "lectures" / name).parent.mkdir(exist_ok=True)
        (project / "lectures" / name).write_text(text)
    erratum = project / "src/regcourse/erratum.py"
    erratum.write_text("VALUE = 'wrong'")
    with serve(project / "_site") as address:
        settings = f"course: C\nsession: S\ndate: 2026-10-21\nsections: [A]\nsite: {address}\n"
        (project / "_variables.yml").write_text(settings)
        status, output = render(project, body=titled(f"{LINKS}\n\n{cell(CODE)}"))
        assert status == 0, output
        assert set(re.findall(r"notebook publishes (\S+)\. ", output)) == set(OWN_FILES)
        saved = nbformat.read(project / "_site/lectures/trial.ipynb", as_version=4).cells
        code = [cell.source for cell in saved if cell.cell_type == "code"]
        assert (
            f"[a]({address}lectures/svd.html#sec-filter) [b]({address}index.html) "
            f"[c]({address}lectures/trial.html#somewhere) [d](https://example.org/d)"
        ) in saved[-2].source

        # With the checkout installed, the notebook uses it and installs nothing over it.
        assert "result 42 wrong" in run(*code, PYTHONPATH=str(project / "src"))
        assert not list(tmp_path.glob("student/lib/*/site-packages/regcourse*"))
        assert not (tmp_path / "student/unread.csv").exists()

        released = f"%pip install --quiet {address}{RELEASED_WHEEL}"
        assert "result 42 wrong" in run(released, code[-1])

        (metadata,) = tmp_path.glob("student/lib/*/site-packages/regcourse*/METADATA")
        assert f"Project-URL: Lessons, {address}" in metadata.read_text()

        erratum.write_text("VALUE = 'right'")
        (tmp_path / "student/mine.csv").write_text("a\n6\n")
        assert render(project, body=titled("Corrected."))[0] == 0
        assert "result 60 right" in run(*code)


def test_a_stale_installed_copy_stops_the_render(tmp_path):
    project = copy_project(tmp_path)
    installed = Path(shutil.copytree(project / "src", tmp_path / "installed"))

    def check():
        return subprocess.run(
            [sys.executable, "src/coursekit/site/settings.py"],
            cwd=project,
            env=os.environ | {"PYTHONPATH": str(installed)},
            capture_output=True,
            encoding="utf-8",
        )

    assert check().returncode == 0
    (project / "src/regcourse/data/ames.csv").write_text("newer")
    assert check().returncode != 0 and "pip install -e ." in check().stderr
