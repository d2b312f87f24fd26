"""An ordinary edit to an assignment's folder either works or stops the build with its cause."""

import shutil
import sys
from dataclasses import replace
from importlib import import_module

import nbformat
import pytest
from assignments.corpus import COURSE, LOAN_DESK, UNTOUCHED, Case

from coursekit.assignments.assignment import AssignmentError
from coursekit.assignments.draws import section_draw
from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.grading.handout import Handout
from coursekit.grading.notebook_file import read_notebook
from coursekit.grading.writing import find_writing


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """A copy of the case study, as a third assignment would be, with one replacement."""
    monkeypatch.syspath_prepend(tmp_path)

    def edit(file, old, new):
        folder = shutil.copytree(LOAN_DESK.folder, tmp_path / "_third")
        shutil.rmtree(folder / "earlier")
        text = (folder / file).read_text(encoding="utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), encoding="utf-8")
        return replace(import_module("_third.assignment").ASSIGNMENT, date_key="third_date")

    yield edit
    for name in [name for name in sys.modules if name.startswith("_third")]:
        del sys.modules[name]


def writing(path, assignment):
    with path.open("rb") as file:
        return find_writing(read_notebook(file), Handout(assignment))


def test_a_reworded_question_is_not_taken_for_an_answer(edited, tmp_path):
    handed_out = UNTOUCHED.save(tmp_path / "a.ipynb")
    reworded = edited("notebook.py", "How does ridge treat a pair of near-copies", "Compare them")
    assert writing(handed_out, reworded) == {}


def test_a_renamed_question_keeps_its_answer(edited, tmp_path):
    renamed = edited("notebook.py", "Memo to the desk", "Your advice")
    assert Handout(renamed).titles["memo"] == "Your advice"
    nbformat.write(
        NotebookBuilder(renamed, COURSE).build("A1", solved=True), tmp_path / "new.ipynb"
    )
    for path in (tmp_path / "new.ipynb", Case(30).save(tmp_path / "old.ipynb")):
        assert writing(path, renamed)["memo"][0].content.startswith("Verify")


def test_a_renamed_variable_is_named(edited):
    with pytest.raises(AssignmentError, match=r"_third/notebook.py no longer sets 'forgetful'"):
        section_draw(edited("notebook.py", "forgetful", "careless"), "A1")


def test_a_wrapped_import_is_embedded(edited):
    wrapped = edited(
        "trials.py", "import ATTRIBUTES, simulate", "import (\n ATTRIBUTES,\n simulate)"
    )
    variables = {"__name__": "__main__"}
    for cell in NotebookBuilder(wrapped, COURSE).build("A1").cells:
        if cell.source.startswith(("# @title The simulator", "# @title The instant checks")):
            exec(cell.source, variables)
    assert len(variables["EXERCISES"]["lasso_weights"].trials(0)) == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            "notebook.py",
            "    # END SOLUTION\n\n\n# %%\nif check(con",
            "\n# %%\nif check(con",
            "END",
        ),
        ("notebook.py", ' tags=["answer"] id="memo"', "", "needs the tag answer"),
        ("notebook.py", 'tags=["answer"] id="memo"', 'tags=["anser"]', "has a tag other than"),
        ("notebook.py", 'id="question-2"', 'id="question-1"', "an id of its own"),
        ("notebook.py", 'id="lasso_weights"', 'id="lasso"', 'has id="lasso_weights"'),
        ("notebook.py", "names = list(ATTRIBUTES)", "names = list(", "never closed, in line 2"),
        ("notebook.py", "names = list(ATTRIBUTES)", "names = list(A)", "raised NameError"),
        ("notebook.py", "import pandas as pd", "import pandas as pd, regcourse", "could not run"),
        ("notebook.py", "{{byline}}", "{{course}}", "not one of the fields"),
        ("plots.py", "import numpy as np", "from .simulator import simulate as s", "without 'as'"),
    ],
)
def test_a_fault_stops_the_build_with_its_cause(file, old, new, cause, edited):
    with pytest.raises(AssignmentError, match=cause):
        NotebookBuilder(edited(file, old, new), COURSE).build("A1")
