from dataclasses import replace
from datetime import date
from importlib import import_module

import nbformat
import pytest
from assignments.corpus import COURSE, LOAN_DESK

from coursekit.assignments.guide import guide
from coursekit.assignments.links import notebook_links
from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.assignments.publish import publish_all, publish_notebooks
from coursekit.grading.files import walk
from coursekit.grading.handout import Handout
from coursekit.grading.uploads import collect

EVE = date(2026, 10, 20)


def published(site):
    return {path.name: path.read_bytes() for path in site.glob("activities/notebooks/*")}


def test_notebooks_follow_the_date_and_the_sections(tmp_path):
    publish_notebooks(LOAN_DESK, COURSE, tmp_path, COURSE.date)
    first = published(tmp_path)
    assert sorted(first) == ["loan-desk-A1.ipynb", "loan-desk-B1.ipynb"]
    nbformat.validate(nbformat.reads(first["loan-desk-B1.ipynb"].decode(), as_version=4))
    assert rb"SECTION = \"B1\"" in first["loan-desk-B1.ipynb"]

    publish_notebooks(LOAN_DESK, replace(COURSE, sections=("A1",)), tmp_path, COURSE.date)
    assert published(tmp_path) == {"loan-desk-A1.ipynb": first["loan-desk-A1.ipynb"]}

    publish_notebooks(LOAN_DESK, COURSE, tmp_path, EVE)
    assert published(tmp_path) == {}


def test_a_failed_lesson_stops_the_build_even_before_the_date(tmp_path, monkeypatch):
    monkeypatch.setitem(import_module("_loan_desk.simulator").EFFECTS, "area_income", 0.0)
    with pytest.raises(ValueError, match=r"all 3 of section A1.*every driver group"):
        publish_notebooks(LOAN_DESK, COURSE, tmp_path, EVE)


def test_a_section_whose_draw_loses_a_lesson_gets_the_next_and_the_guide_says_so(tmp_path):
    course = replace(COURSE, sections=("C2",))
    builder = NotebookBuilder(LOAN_DESK, course)
    nbformat.write(notebook := builder.build("C2"), tmp_path / "a.ipynb")
    assert any('SECTION = "C2, draw 2"' in cell.source for cell in notebook.cells)
    assert "Draw 1 was set aside, because by chance it lost a lesson: the short" in guide(builder)
    for cell in notebook.cells:
        cell.metadata.clear()
    nbformat.write(notebook, tmp_path / "cleaned.ipynb")
    uploads = collect(walk(tmp_path), [Handout(LOAN_DESK)])
    assert [(upload.section, upload.writing) for upload in uploads] == [("C2", {})] * 2


def test_links_before_the_date_say_when():
    assert notebook_links(LOAN_DESK, COURSE, EVE) == (
        "The notebooks go live here on Wednesday 21 October 2026."
    )


def test_colab_and_github_links_need_a_repository():
    plain = notebook_links(LOAN_DESK, COURSE, COURSE.date)
    assert len(plain.splitlines()) == 2
    assert "(notebooks/loan-desk-B1.ipynb)" in plain
    assert "http" not in plain

    linked = notebook_links(LOAN_DESK, replace(COURSE, repository="owner/name"), COURSE.date)
    blob = "owner/name/blob/gh-pages/activities/notebooks/loan-desk-A1.ipynb"
    assert f"(https://colab.research.google.com/github/{blob})" in linked
    assert f"(https://github.com/{blob})" in linked


def test_an_assignment_with_no_date_stays_unreleased(tmp_path):
    undated = replace(LOAN_DESK, date_key="later_date")
    publish_notebooks(undated, COURSE, tmp_path, date(2100, 1, 1))
    assert published(tmp_path) == {}
    assert "ipynb" not in notebook_links(undated, COURSE, date(2100, 1, 1))


def test_a_misspelt_date_stops_the_build(tmp_path):
    with pytest.raises(ValueError, match="homwork_date"):
        publish_all(replace(COURSE, further_dates={"homwork_date": EVE}), tmp_path, EVE)
