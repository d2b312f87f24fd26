"""Every figure of every page, measured as the reader sees it."""

import pytest
from in_browser import MEASURE_FIGURES, OPEN_ANSWERS
from rendered import PAGES, soup

ILLUSTRATED = [page for page in PAGES if soup(page).select("main svg.drawing")]


@pytest.mark.parametrize("page", ILLUSTRATED)
def test_figures_can_be_read_at_every_width(show, resize, page):
    browser = show(page)
    browser.execute_script(OPEN_ANSWERS)
    faults = []
    for width in (360, 600, 800, 1024, 1366):
        resize(width)
        figures = browser.execute_script(MEASURE_FIGURES)
        assert figures
        for figure in figures:
            found, size = figure["faults"], figure["smallest"]
            is_unlike_caption = figure["caption"] and abs(size / figure["caption"] - 1) > 0.1
            if size < 11 or (width == 1366 and is_unlike_caption):
                found.append(f"the text is {size:.1f} px")
            faults += [f"{figure['name']} at {width} px: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
