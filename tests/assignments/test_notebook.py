"""The notebook as students run it: an ordinary kernel, their libraries, none of our package."""

import subprocess

import nbformat
import pytest
from assignments.corpus import COURSE, LOAN_DESK, WRONG, Case, builder, outputs, printed
from rendered import ROOT

from coursekit.assignments.instructor import execute, write_kit
from coursekit.grading.environments import colab_python

EXERCISES = LOAN_DESK.exercises
VERSIONS = ["1.6", "1.9", "1.10"]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """The case study's part of `_instructor/`."""
    folder = tmp_path_factory.mktemp("instructor")
    write_kit(LOAN_DESK, COURSE, folder)
    return folder


def python_with(version):
    other = ROOT / ".tools" / f"sklearn-{version}" / "bin" / "python"
    return colab_python() if version == "1.6" else str(other)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_environment_is_a_students(version):
    probe = (
        "from importlib import metadata, util;"
        "print(metadata.version('scikit-learn'), util.find_spec('regcourse'))"
    )
    command = [python_with(version), "-I", "-c", probe]
    found, ours = subprocess.check_output(command, text=True).split()
    assert found.startswith(f"{version}.")
    assert ours == "None"


@pytest.mark.parametrize(("version", "section"), [("1.6", "A1"), ("1.9", "B1"), ("1.10", "A1")])
def test_the_solution_gives_the_same_results_without_warnings(version, section, kit):
    notebook = builder().build(section, solved=True)
    execute(notebook, python_with(version))
    assert "All the functions pass" in printed(notebook)
    assert sum("image/png" in output.get("data", {}) for output in outputs(notebook)) == 4
    reference = nbformat.read(kit / "solutions" / f"loan-desk-{section}.ipynb", as_version=4)
    assert printed(notebook) == printed(reference)


def test_an_untouched_notebook_runs_and_says_what_is_left():
    notebook = builder().build("A1")
    execute(notebook, python_with("1.6"))
    assert printed(notebook).count("To do:") == len(EXERCISES)
    assert all(name in printed(notebook).partition("Left to do:")[2] for name in EXERCISES)


def test_the_instant_checks_name_each_mistake():
    solved = nbformat.from_dict(Case(30).notebook())
    original = {cell.id: cell.source for cell in solved.cells}
    expected = {}
    for name, case in WRONG.items():
        changed = [c for c in case.notebook()["cells"] if c["source"] != original[c["id"]]]
        if len(changed) == 1:
            ((function, source),) = ((cell["id"], cell["source"]) for cell in changed)
            check = f"{source}\nprint({name!r}, end=': ')\ncheck({function})\n{original[function]}"
            solved.cells.append(nbformat.v4.new_code_cell(check))
            expected[name] = case.says
    execute(solved, python_with("1.6"))
    assert len(expected) > 20
    for name, says in expected.items():
        (line,) = (line for line in printed(solved).splitlines() if line.startswith(f"{name}:"))
        assert "✗" in line
        assert says in line


def test_the_guide_is_filled_in(kit):
    guide = (kit / "guide.md").read_text(encoding="utf-8")
    assert {"### Section A1", "### Section B1"} <= set(guide.splitlines())
    assert all(criterion.met in guide for criterion in LOAN_DESK.rubric)
    assert guide.count("\n\n> ") == 4
    assert "{{" not in guide
