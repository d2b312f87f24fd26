import json
import re

import pytest
from rendered import DECK, LECTURE, LESSONS, PAGES, SITE, soup, text

from coursekit.site.links import broken_links
from regcourse.data import load_admissions

every_page = pytest.mark.parametrize("page", [*PAGES, DECK])


def test_every_link_and_anchor_resolves():
    assert broken_links(SITE) == []


def test_the_link_check_finds_a_missing_page_and_a_missing_anchor(tmp_path):
    links = '<p id="a"><a href="#a"><a href="index.html#b"><a href="gone.html">'
    (tmp_path / "index.html").write_text(links)
    assert [fault.split()[3] for fault in broken_links(tmp_path)] == ["index.html#b,", "gone.html,"]


def test_only_the_listed_pages_are_published():
    published = {path for path in SITE.rglob("*.html") if "site_libs" not in path.parts}
    assert published == {SITE / f"{page}.html" for page in [*PAGES, DECK]}


@every_page
def test_no_markup_is_left_over(page):
    assert not re.findall(r"\{python\}|np\.(?:float|int)\d+\(|:::|\?@|\{\{<", text(page))
    assert not re.findall(r"\\[a-zA-Z(\[]\w*|\$[^\d]|\bnan\b", text(page, drop="pre, code"))
    assert not soup(page).select(".math, .cell.hidden, .cell-code.hidden, .cell-output-stderr")


@every_page
def test_every_figure_has_alt_text(page):
    for figure in soup(page).select("main img, .slides img, .explorable svg"):
        assert len(figure.get("alt") or figure.get("aria-label") or "") > 40


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_has_self_checks_and_exercises(page):
    assert len(soup(page).select(".question")) >= 2
    assert len(soup(page).select(".exercise details.answer")) >= 2


def test_the_deck_and_the_knowledge_check_ask_the_same_questions():
    deck, check = (
        [
            [item.get_text().split() for item in q.select("p, li")]
            for q in soup(page).select(".question")
        ]
        for page in (DECK, "recap/knowledge-check")
    )
    assert len(deck) == 3 and deck == check


def test_every_slide_has_timed_notes():
    for slide in soup(DECK).select("section.slide"):
        assert "minute" in slide.select_one(".notes").get_text().lower()


@pytest.mark.parametrize("page", [LECTURE, DECK, "lectures/logistic-regression"])
def test_admissions_results_say_which_rows_they_show(page):
    assert load_admissions().note in text(page)


def test_search_covers_every_page():
    index = json.loads((SITE / "search.json").read_bytes())
    assert {entry["href"].split("#")[0] for entry in index} >= {f"{page}.html" for page in PAGES}


def test_search_indexes_a_formula_once():
    index = (SITE / "search.json").read_text(encoding="utf-8")
    assert "Let X be an n×p matrix" in index


def test_the_home_page_names_the_library_versions():
    import sklearn

    assert f"scikit-learn {sklearn.__version__}" in text("index")
