import re

import pytest
from rendered import DECK, LECTURE, PAGES, SITE, soup, text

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
    for figure in soup(page).select("main img, .slides img, :has(> svg.drawing)"):
        assert figure.get("alt") or figure.get("aria-label")


@every_page
def test_no_comparison_that_a_cell_prints_has_failed(page):
    printed = "\n".join(output.get_text() for output in soup(page).select(".cell-output-stdout"))
    assert not re.findall(r"(?im)^.*\b(?:agree|same|perpendicular)\b.*: False$", printed)


def test_the_deck_asks_every_question_of_the_knowledge_check():
    deck, check = (
        [
            [item.get_text().split() for item in q.select("p, li")]
            for q in soup(page).select(".question")
        ]
        for page in (DECK, "recap/knowledge-check")
    )
    assert check and [question for question in check if question not in deck] == []


@pytest.mark.parametrize("page", [LECTURE, DECK, "lectures/logistic-regression"])
def test_admissions_results_say_which_rows_they_show(page):
    assert load_admissions().note in text(page)


def test_the_home_page_names_the_library_versions():
    import sklearn

    assert f"scikit-learn {sklearn.__version__}" in text("index")
