"""The summary fits two sheets, and each of its entries leads to a lesson."""

import base64
import io

import pytest
from pypdf import PdfReader
from rendered import SITE, soup
from selenium.webdriver.common.print_page_options import PrintOptions

from coursekit.site.browser import visit

SUMMARY = "recap/summary"


@pytest.mark.parametrize("margin", [1, 2])
@pytest.mark.parametrize("size", [(21, 29.7), (21.59, 27.94)], ids=["A4", "Letter"])
def test_it_prints_on_exactly_two_pages(browser, size, margin):
    visit(browser, (SITE / f"{SUMMARY}.html").as_uri())
    options = PrintOptions()
    options.page_width, options.page_height = size
    options.margin_top = options.margin_bottom = options.margin_left = options.margin_right = margin
    pages = PdfReader(io.BytesIO(base64.b64decode(browser.print_page(options)))).pages
    first, second = ("".join(page.extract_text().split()) for page in pages)
    assert "glmnettakesthem" in first
    assert "usualmistakes" in second and "underAdam" in second


def test_each_entry_links_to_a_section_of_a_lesson():
    entries = soup(SUMMARY).select("main :is(.entries li, tbody tr)")
    assert len(entries) > 40
    assert [e.text for e in entries if not e.select("a[href*='lectures/'][href*='#sec-']")] == []
