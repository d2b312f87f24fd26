from dataclasses import replace
from datetime import date

import nbformat
import pytest
from casestudy.corpus import COURSE

from coursekit.casestudy import simulator
from coursekit.casestudy.links import notebook_links
from coursekit.casestudy.publish import publish_notebooks

EVE = date(2026, 10, 20)


def published(site):
    return {path.name: path.read_bytes() for path in site.glob("activities/notebooks/*")}


def test_notebooks_follow_the_date_and_the_sections(tmp_path):
    publish_notebooks(COURSE, tmp_path, COURSE.date)
    first = published(tmp_path)
    assert sorted(first) == ["loan-desk-A1.ipynb", "loan-desk-B1.ipynb"]
    nbformat.validate(nbformat.reads(first["loan-desk-B1.ipynb"].decode(), as_version=4))
    assert rb"SECTION = \"B1\"" in first["loan-desk-B1.ipynb"]

    publish_notebooks(replace(COURSE, sections=("A1",)), tmp_path, COURSE.date)
    assert published(tmp_path) == {"loan-desk-A1.ipynb": first["loan-desk-A1.ipynb"]}

    publish_notebooks(COURSE, tmp_path, EVE)
    assert published(tmp_path) == {}


def test_a_failed_lesson_stops_the_build_even_before_the_date(tmp_path, monkeypatch):
    monkeypatch.setitem(simulator.EFFECTS, "area_income", 0.0)
    with pytest.raises(ValueError, match=r"section A1.*every driver group.*A1-2"):
        publish_notebooks(COURSE, tmp_path, EVE)


def test_links_before_the_date_say_when():
    assert notebook_links(COURSE, EVE, "") == (
        "The notebooks go live here on Wednesday 21 October 2026."
    )


def test_colab_and_github_links_need_a_repository():
    plain = notebook_links(COURSE, COURSE.date, "../activities/")
    assert len(plain.splitlines()) == 2
    assert "(../activities/notebooks/loan-desk-B1.ipynb)" in plain
    assert "http" not in plain

    linked = notebook_links(replace(COURSE, repository="owner/name"), COURSE.date, "")
    blob = "owner/name/blob/gh-pages/activities/notebooks/loan-desk-A1.ipynb"
    assert f"(https://colab.research.google.com/github/{blob})" in linked
    assert f"(https://github.com/{blob})" in linked
