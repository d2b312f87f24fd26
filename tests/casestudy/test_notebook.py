"""The notebook as students run it: an ordinary kernel, their libraries, none of our package."""

import subprocess
from contextlib import closing

import nbformat
import pytest
from casestudy.corpus import ROOT, SPELLINGS, WRONG, Case, builder

from coursekit.casestudy.checks import EXERCISES
from coursekit.casestudy.grading.grader import Grader
from coursekit.casestudy.instructor import execute

VERSIONS = ["1.6", "1.9", "1.10"]


def python_with(version):
    return str(ROOT / ".tools" / f"sklearn-{version}" / "bin" / "python")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def printed(notebook, stream="stdout"):
    return "".join(output.text for output in outputs(notebook) if output.get("name") == stream)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_environment_is_a_students(version):
    probe = (
        "from importlib import metadata, util;"
        "print(metadata.version('scikit-learn'), util.find_spec('regcourse'))"
    )
    found, ours = subprocess.check_output([python_with(version), "-c", probe], text=True).split()
    assert found.startswith(f"{version}.")
    assert ours == "None"


@pytest.mark.parametrize(("version", "section"), [("1.6", "A1"), ("1.9", "B1"), ("1.10", "A1")])
def test_the_solution_gives_the_same_results_without_warnings(version, section, kit):
    notebook = builder().build(section, solved=True)
    execute(notebook, python_with(version))
    assert printed(notebook, "stderr") == ""
    assert "All six functions pass" in printed(notebook)
    assert sum("image/png" in output.get("data", {}) for output in outputs(notebook)) == 4
    reference = nbformat.read(kit / "solutions" / f"loan-desk-{section}.ipynb", as_version=4)
    assert printed(notebook) == printed(reference)


def test_an_untouched_notebook_runs_and_says_what_is_left():
    notebook = builder().build("A1")
    execute(notebook, python_with("1.6"))
    assert printed(notebook, "stderr") == ""
    assert printed(notebook).count("To do:") == len(EXERCISES)
    assert all(name in printed(notebook).partition("Left to do:")[2] for name in EXERCISES)


def test_the_instant_checks_name_the_mistake():
    mistakes = ["κ squared", "no replacement", "transposed path", "scaler on all rows", "C = c"]
    cells = Case(30).notebook()["cells"]
    combined = nbformat.from_dict(Case(30).notebook())
    for name in [*mistakes, "L2 for L1"]:
        changed = [cell for cell in WRONG[name].notebook()["cells"] if cell not in cells]
        (source,) = (cell["source"] for cell in changed)
        function = source.removeprefix("def ").partition("(")[0]
        check = f"{source}\nprint({name!r}, end=': ')\ncheck({function});"
        combined.cells.append(nbformat.v4.new_code_cell(check))
    execute(combined, python_with("1.6"))
    for name in [*mistakes, "L2 for L1"]:
        (line,) = (line for line in printed(combined).splitlines() if line.startswith(f"{name}:"))
        assert "✗" in line
        assert WRONG[name].says in line


@pytest.mark.parametrize("version", ["1.6", "1.9"])  # The whole corpus runs on 1.10.
def test_grades_do_not_depend_on_the_version(version, tmp_path):
    cases = {"solved": Case(30), "L2 for L1": WRONG["L2 for L1"], **SPELLINGS}
    with closing(Grader(python=python_with(version))) as grader:
        scores = {n: grader.grade(c.save(tmp_path / "a.ipynb")).score for n, c in cases.items()}
    assert scores == {name: case.score for name, case in cases.items()}
