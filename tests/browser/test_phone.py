"""On a narrow screen, nothing is hidden without a sign, and every part can be reached."""

import pytest
from in_browser import OPEN_ANSWERS, find, press, settle
from rendered import LECTURE, LESSONS, PAGES
from selenium.webdriver import Keys

CUT_OFF = """return [...document.querySelectorAll("main *:not(.katex *, svg *, .visually-hidden)")]
  .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
  .filter((box) => getComputedStyle(box).overflowX !== "visible")"""
SIGNS = """const box = arguments[0];
  return [getComputedStyle(box).boxShadow !== "none", getComputedStyle(box, "::after").content]"""
LANDINGS = """return (async () => {
  const landings = {};
  for (const kind of ["section", "fig", "tbl", "eq", "ref"]) {
    const selector = `main :is(${kind}[id], [id^=${kind}-]):not(figcaption)`;
    const targets = document.querySelectorAll(selector);
    // Only a few of each kind, since browsers ration changes of address.
    for (const target of [...targets].slice(0, 3).reverse()) {
      location.hash = target.id;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const bar = document.querySelector("#quarto-header").getBoundingClientRect();
      landings[target.id] = target.getBoundingClientRect().top - bar.bottom;
    }
  }
  return landings;
})()"""


@pytest.mark.parametrize("page", PAGES)
def test_what_scrolls_shows_it_and_links_land_below_the_top_bar(show, page):
    browser = show(page, 360, 740)
    browser.execute_script(OPEN_ANSWERS)
    settle(browser)
    for box in browser.execute_script(CUT_OFF):
        has_shadow, arrow = browser.execute_script(SIGNS, box)
        assert has_shadow and "›" in arrow, box.text
        assert not box.find_elements("css selector", "svg.drawing"), "a figure must fit"
    landings = browser.execute_script(LANDINGS)
    assert landings or page not in LESSONS
    assert {name: gap for name, gap in landings.items() if not 0 <= gap < 740} == {}


def test_the_sign_follows_the_scrolling_and_goes_when_all_fits(show, resize):
    browser = show(LECTURE, 360, 740)
    settle(browser)
    box = find(browser, "[data-more]")
    for position, sides in ((5, "left right"), (9999, "left"), (0, "right")):
        browser.execute_script("arguments[0].scrollLeft = arguments[1]", box, position)
        settle(browser)
        assert box.get_attribute("data-more") == sides
    resize(1366)
    assert box.get_attribute("data-more") is None


def test_the_admissions_table_fits(show):
    box = find(show(LECTURE, 360, 740), "#tbl-admissions .table-scroll")
    assert box.get_property("scrollWidth") == box.get_property("clientWidth")


def test_an_address_with_an_anchor_lands_below_the_top_bar(show):
    browser = show(LECTURE, 360, 740, "#sec-threshold")
    settle(browser)
    top, bar = browser.execute_script("""return ["#sec-threshold h3", "#quarto-header"]
        .map((selector) => document.querySelector(selector).getBoundingClientRect())""")
    assert bar["bottom"] <= top["top"] < 200


def test_on_this_page_is_at_hand_far_down_a_lecture(show, resize):
    browser = show(LECTURE, 360, 740, "#sec-threshold")
    menu, summary = find(browser, ".on-this-page"), find(browser, ".on-this-page summary")
    summary.click()
    press(browser, Keys.ESCAPE)
    assert not menu.get_property("open")
    summary.click()
    find(menu, "a[href$='#sec-longley']").click()
    assert browser.current_url.endswith("#sec-longley")
    assert not menu.get_property("open")
    resize(800)
    assert find(browser, "#TOC").is_displayed() and not summary.is_displayed()
