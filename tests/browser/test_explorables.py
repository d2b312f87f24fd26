import json
import re

import pytest
from in_browser import faults, find, press, settle
from rendered import DECK, LECTURE, PAGES, soup
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput

SLIDERS = {
    page: names
    for page in [*PAGES, DECK]
    if (names := [each["id"].removeprefix("explore-") for each in soup(page).select(".explorable")])
}
SLIDE = "return Reveal.getIndices().h"
PLACES = """return [...arguments[0].querySelectorAll("[data-shape]")].map((shape) =>
  (shape.getAttribute("d") ?? shape.getAttribute("transform")).match(/-?[\\d.]+/g) ?? [])"""


def states(page, name):
    """What Python computed for each position: the setting, the readout, then the shapes."""
    return json.loads(soup(page).select_one(f"#explore-{name} script").string)


def focus_slider(browser, name):
    slider = find(browser, f"#explore-{name} input")
    browser.execute_script(
        "window.Reveal?.slide(Reveal.getIndices(arguments[0].closest('section')).h);"
        "arguments[0].focus();",
        slider,
    )
    return slider


@pytest.mark.parametrize("page", SLIDERS)
def test_the_keyboard_moves_each_figure_and_the_readout_matches_python(show, page):
    browser = show(page)
    for name in SLIDERS[page]:
        explorable, slider = find(browser, f"#explore-{name}"), focus_slider(browser, name)
        slide = page == DECK and browser.execute_script(SLIDE)
        drawings = set()
        for keys, position in (
            ([], int(slider.get_dom_attribute("value"))),
            ([Keys.HOME], 0),
            ([Keys.RIGHT] * 3, 3),
            ([Keys.END, Keys.LEFT], -2),
        ):
            press(browser, *keys)
            setting, readout, *_ = states(page, name)[position]
            assert find(explorable, "output").get_property("textContent") == readout
            assert slider.get_attribute("aria-valuetext") == setting
            drawings.add(str(browser.execute_script(PLACES, explorable)))
        assert len(drawings) >= 2
        assert slide == (page == DECK and browser.execute_script(SLIDE))
    assert faults(browser) == []


def test_the_script_draws_the_first_state_where_python_did_in_both_layouts(show):
    browser = show(LECTURE)
    for name in SLIDERS[LECTURE]:
        drawn = browser.execute_script(PLACES, find(browser, f"#explore-{name}"))
        stills = soup(LECTURE).select(f"#explore-{name} [data-shape]")
        for numbers, still in zip(drawn, stills, strict=True):
            expected = re.findall(r"-?[\d.]+", still.get("d", still.get("transform")))
            assert [*map(float, numbers)] == pytest.approx([*map(float, expected)], abs=0.15)


@pytest.mark.parametrize("way_back", ["back", "refresh"])
def test_the_handle_and_the_readout_agree_after_back_and_reload(show, address, way_back):
    browser = show(LECTURE)
    focus_slider(browser, "geometry")
    press(browser, Keys.HOME)
    if way_back == "back":
        browser.get(f"{address}index.html")
    getattr(browser, way_back)()
    settle(browser)
    position = int(find(browser, "#explore-geometry input").get_property("value"))
    assert (
        find(browser, "#explore-geometry output").text == states(LECTURE, "geometry")[position][1]
    )


def test_a_drag_by_touch_moves_the_slider_and_a_clicker_still_turns_the_slide(show):
    browser = show(DECK)
    slider = focus_slider(browser, "twins")
    slide, before = browser.execute_script(SLIDE), slider.get_property("value")
    finger = ActionChains(browser, devices=[PointerInput("touch", "finger")])
    finger.click_and_hold(slider).move_by_offset(-60, 0).move_by_offset(-150, 0).release().perform()
    assert int(slider.get_property("value")) < int(before)
    assert browser.execute_script(SLIDE) == slide
    press(browser, Keys.PAGE_DOWN)
    assert browser.execute_script(SLIDE) == slide + 1
