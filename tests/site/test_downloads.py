import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import pairwise
from zipfile import ZipFile

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from rendered import DECK, LESSONS, PAGES, ROOT, SITE, soup

from coursekit.site.downloads import WHEEL

SOLUTION = "<details><summary>Solution</summary>"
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
    subprocess.run([*uv, "--no-deps", "--target", folder, SITE / WHEEL], check=True)
    return folder


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_runs_as_a_notebook_outside_the_checkout(page, installed, warm, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed))
    notebook = nbformat.read(SITE / f"{page}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not [mark for cell in notebook.cells for mark in re.findall(QUARTO_MARKUP, cell.source)]
    assert WHEEL.removeprefix("lectures/") in notebook.cells[0].source
    # As a student who copies each solution into the blank cell above it.
    for blank, folded in pairwise(notebook.cells):
        if not blank.source:
            solution = folded.source.partition("</details>")[0]
            blank.source = "\n".join(re.findall(r"(?s)``` python\n(.*?)```", solution))
    notebook.cells[0].source = f"import regcourse; assert {str(installed)!r} in regcourse.__file__"
    manager = AsyncKernelManager()
    manager.kernel_spec.metadata["kernel_provisioner"] = {"provisioner_name": "regcourse"}
    NotebookClient(notebook, manager).execute(cwd=installed, cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs and not [output for output in outputs if output.get("name") == "stderr"]


def test_an_exercise_has_room_to_work_and_a_folded_solution():
    for page in LESSONS:
        cells = nbformat.read(SITE / f"{page}.ipynb", as_version=4).cells
        before = [a.source for a, b in pairwise(cells) if b.source.startswith(SOLUTION)]
        coding = [source for source in before if re.search(r"\ncheck\(\w+\)$", source)]
        assert set(before) <= {"", "*Your answer:*", *coding}
        assert len(coding) == len(soup(page).select(".coding"))
        assert len(before) == len(soup(page).select(".exercise, .coding"))


def test_the_wheel_is_all_of_the_public_package_and_nothing_else():
    with ZipFile(SITE / WHEEL) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [path for path in (ROOT / "src/regcourse").rglob("[!.]*") if path.is_file()]
    assert packed == {p.relative_to(ROOT / "src").as_posix() for p in files if p.suffix != ".pyc"}


def test_the_wheel_declares_what_the_package_and_the_lessons_import():
    public, everything = (
        tomllib.loads((ROOT / path).read_text())["project"]["dependencies"]
        for path in ("src/pyproject.toml", "pyproject.toml")
    )
    assert set(public) - set(everything) <= {"matplotlib-inline", "threadpoolctl"}
    sources = [*ROOT.glob("src/regcourse/**/*.py"), *ROOT.glob("lectures/*.qmd")]
    code = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    imported = {
        a or b for a, b in re.findall(r"(?m)^ *(?:import (\w+)|from (\w+)\S* import)", code)
    }
    owners = packages_distributions()
    needed = {canonicalize_name(owners[name][0]) for name in imported & set(owners)}
    given = {"regcourse", "cycler", "ipython", "joblib"}  # come with the others
    assert needed - given <= {Requirement(line).name for line in public}
