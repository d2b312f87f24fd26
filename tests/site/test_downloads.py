import json
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from rendered import DECK, LECTURE, LESSONS, PAGES, ROOT, SITE

from coursekit.site.downloads import WHEEL, complete_notebook
from regcourse.course import Course

QUARTO_MARKUP = r":::|\{python\}|\{#[a-z]|#\| |\{\{<|@(?:fig|tbl|eq|sec)-|\[@|\.qmd|\{=html\}|<div"


@pytest.mark.parametrize("page", [*PAGES, DECK])
def test_each_page_has_a_listed_markdown_copy(page):
    copy = (SITE / f"{page}.llms.md").read_text(encoding="utf-8")
    assert f"{page}.llms.md)" in (SITE / "llms.txt").read_text(encoding="utf-8")
    assert not re.findall(QUARTO_MARKUP + "|katex|<svg", copy)
    source = (ROOT / f"{page}.qmd").read_text(encoding="utf-8")
    for formula in re.findall(r"^\$\$\n(.*?)\n\$\$", source, re.DOTALL | re.MULTILINE):
        assert "{python}" in formula or " ".join(formula.split()) in " ".join(copy.split())


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The published wheel, installed alone in a folder outside the checkout."""
    folder = tmp_path_factory.mktemp("lessons")
    uv = [ROOT / ".tools/bootstrap/bin/uv", "pip", "install", "--python", sys.executable]
    subprocess.run([*uv, "--no-deps", "--target", folder, SITE / "lectures" / WHEEL], check=True)
    return folder


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_runs_as_a_notebook_outside_the_checkout(page, installed):
    notebook = nbformat.read(SITE / f"{page}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not [mark for cell in notebook.cells for mark in re.findall(QUARTO_MARKUP, cell.source)]
    assert re.search(rf"^%pip install .*{WHEEL}$", notebook.cells[0].source, re.MULTILINE)
    notebook.cells[0].source = f"import regcourse; assert {str(installed)!r} in regcourse.__file__"
    NotebookClient(notebook, resources={"metadata": {"path": installed}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs and not [output for output in outputs if output.get("name") == "stderr"]


def test_with_a_repository_a_notebook_points_at_the_published_site(tmp_path):
    path = tmp_path / f"{LECTURE}.ipynb"
    path.parent.mkdir()
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": ["[a](svd.html)"]}]}))
    complete_notebook(path, tmp_path, Course("C", "S", None, ("A1",), "org/unit"))
    install, prose = (cell["source"] for cell in json.loads(path.read_text())["cells"])
    assert install.endswith(f" https://org.github.io/unit/lectures/{WHEEL}")
    assert prose == "[a](https://org.github.io/unit/lectures/svd.html)"
