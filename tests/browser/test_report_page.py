import pytest
from in_browser import axe_violations, faults

from coursekit.site import browser as browsers
from regcourse.data import load_ames_full
from regcourse.report import make_report

SMALLEST_TEXT = """
    const sizes = [...document.querySelectorAll("main *")].filter((e) => e.textContent.trim())
        .map((e) => parseFloat(getComputedStyle(e).fontSize));
    return Math.min(...sizes);"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    houses = load_ames_full().rename(columns={"GrLivArea": "aboveground" * 6})
    make_report(houses, "SalePrice", site="https://example.org", progress=False).save(folder)
    with browsers.serve(folder) as address:
        yield f"{address}report.html"


def test_a_saved_report_reads_on_a_phone_and_loads_nothing(browser, saved):
    browsers.visit(browser, saved, 360, 740)
    browser.execute_script("document.querySelector('details').open = true")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert browser.execute_script(SMALLEST_TEXT) >= 11
    assert not faults(browser) and not axe_violations(browser)
