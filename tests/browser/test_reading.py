import pytest
from in_browser import (
    OPEN_ANSWERS,
    axe_violations,
    faults,
    find,
    press,
    settle,
    switch_theme,
    wait_for,
    wait_for_theme,
)
from rendered import DECK, LECTURE, PAGES, SITE
from selenium.webdriver import Keys

from coursekit.site.browser import visit


def is_dark(browser):
    return "quarto-dark" in find(browser, "body").get_attribute("class")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_loads_cleanly_and_is_accessible_in_both_themes(show, page):
    browser = show(page)
    browser.execute_script(OPEN_ANSWERS)
    themes = set()
    for _ in range(2):
        wait_for_theme(browser)
        themes.add(is_dark(browser))
        assert axe_violations(browser) == []
        find(browser, ".quarto-color-scheme-toggle").click()
    assert themes == {False, True}
    assert faults(browser) == []


@pytest.mark.parametrize("page", PAGES)
def test_a_page_fits_a_phone(show, page):
    browser = show(page, 360, 740)
    browser.execute_script(OPEN_ANSWERS)
    settle(browser)
    for _theme in range(2):
        root = find(browser, "html")
        assert root.get_property("scrollWidth") <= root.get_property("clientWidth") <= 360
        assert axe_violations(browser) == []
        switch_theme(browser)


@pytest.mark.parametrize("page", ["index", LECTURE, DECK])
def test_a_page_works_from_a_file(browser, page):
    visit(browser, (SITE / f"{page}.html").as_uri())
    assert (
        browser.execute_script("return document.querySelector('.explorable input').hidden") is False
    )
    assert faults(browser) == []


def test_copied_can_be_read_in_both_themes(show):
    browser = show(LECTURE)
    for button in browser.find_elements("css selector", ".code-copy-button")[:2]:
        browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
        button.click()
        ink, paper, page_ink, page = wait_for(
            browser,
            """const tip = document.querySelector(".tooltip-inner");
            return tip && [tip, document.body].map((element) => getComputedStyle(element))
                .flatMap((style) => [style.color, style.backgroundColor])""",
        )
        assert (ink, paper) == (page, page_ink)
        wait_for(browser, "return !document.querySelector('.tooltip')")
        switch_theme(browser)


def test_a_self_check_works_by_keyboard(show):
    browser = show(LECTURE)
    wrong, second = browser.find_elements("css selector", ".question .option")[:2]
    assert "Not quite" not in wrong.text
    browser.execute_script("arguments[0].firstElementChild.focus()", wrong)
    press(browser, Keys.ENTER, Keys.TAB, Keys.SPACE)
    assert "Not quite" in wrong.text and second.get_property("open")


def test_without_javascript_stills_math_and_self_checks_remain(start_browser, address):
    with start_browser(javascript=False) as browser:
        browser.get(f"{address}{LECTURE}.html")
        for shown in ("#explore-geometry svg", "#explore-geometry output", ".katex-html"):
            assert find(browser, shown).is_displayed()
        assert not find(browser, "#explore-geometry input").is_displayed()
        find(browser, ".option.correct summary").send_keys(Keys.ENTER)
        assert "Correct." in find(browser, ".option.correct").text
