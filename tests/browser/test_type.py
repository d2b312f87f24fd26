import pytest
from in_browser import settle
from rendered import DECK, LECTURE, SITE

from coursekit.site.browser import visit
from coursekit.site.typeface import FAMILY

FACES = """return [...new Set([...document.querySelectorAll("h1, h2, p, td, figcaption, svg text")]
  .map((element) => getComputedStyle(element).fontFamily.split(",")[0].replaceAll('"', "")))]"""
LOADED = """return [...document.fonts].filter((face) => face.status === "loaded")
  .map((face) => face.family.replaceAll('"', ""))"""
SHIFT = """const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0)"""


@pytest.mark.parametrize("page", [LECTURE, DECK])
def test_text_figures_and_slides_share_one_face_even_from_a_file(browser, page):
    visit(browser, (SITE / f"{page}.html").as_uri())
    assert browser.execute_script(FACES) == [FAMILY]
    assert FAMILY in browser.execute_script(LOADED)


@pytest.mark.parametrize("width", [360, 1366])
@pytest.mark.parametrize("page", ["index", LECTURE])
def test_a_page_holds_still_as_it_loads(show, page, width):
    browser = show(page, width, 740)
    if browser.name == "firefox":
        pytest.skip("Firefox does not report layout shifts")
    settle(browser)
    assert browser.execute_script(SHIFT) < 0.05
