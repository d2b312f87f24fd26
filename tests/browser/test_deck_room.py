"""Presenting: keys, menu, links, countdown and speaker view, served and from a folder."""

from contextlib import contextmanager

import pytest
from in_browser import axe_violations, faults, find, press, wait_for
from rendered import DECK, SITE
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import visit

CLOCK = "return document.querySelector('[role=timer]').textContent"
SETTING = "return document.querySelector('#explore-geometry .explorable-setting').textContent"
# A slide is still coming into view, or the speaker view is still connecting or rewriting its notes.
NOT_READY = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


@pytest.fixture(params=["http", "file"])
def deck(request, browser, address):
    """Opens the deck on a slide, and afterwards closes any other window and forgets the clock."""
    site = address if request.param == "http" else f"{SITE.as_uri()}/"
    room = browser.current_window_handle

    def open_at(slide, width=1024, height=768):
        visit(browser, f"{site}{DECK}.html#/{slide}", width, height)
        return browser

    yield open_at
    for window in set(browser.window_handles) - {room}:
        browser.switch_to.window(window)
        browser.close()
    browser.switch_to.window(room)
    browser.execute_script("sessionStorage.clear()")


def until(browser, condition):
    return WebDriverWait(browser, 30, 0.05, NOT_READY).until(lambda _: condition())


def wait_for_slide(browser, slide):
    wait_for(browser, f"return window.Reveal?.getCurrentSlide?.()?.id === '{slide}'")


def open_menu(browser):
    find(browser, ".slide-menu-button a").click()
    wait_for(browser, "return document.querySelector('.slide-menu').getBoundingClientRect().x == 0")


def choose_in_menu(browser, title):
    open_menu(browser)
    browser.find_element("xpath", f"//*[@class='slide-menu-item-title'][.='{title}']").click()


def click(browser, label):
    button = f"//*[contains(@class, 'countdown')]//button[.='{label}']"
    until(browser, lambda: browser.find_element("xpath", button).click() or True)


def let_pass(browser, minutes):
    browser.execute_script(
        f"const now = window.Date.now; window.Date.now = () => now() + {minutes} * 60000"
    )


@contextmanager
def inside(browser, window, frame=None):
    room = browser.current_window_handle
    browser.switch_to.window(window)
    if frame:
        browser.switch_to.frame(until(browser, lambda: find(browser, f"{frame} iframe")))
        wait_for(browser, "return document.querySelector('.where-to-draw')")
    yield
    browser.switch_to.window(room)


def open_speaker_view(browser):
    room = browser.current_window_handle
    # reveal.js never closes the document that it writes, and the drivers would wait for that.
    browser.execute_script("""
        const open = window.open.bind(window);
        window.open = (...given) => {
          const popup = open(...given);
          setTimeout(() => popup.document.close());
          return popup;
        };""")
    press(browser, "s")
    (window,) = until(browser, lambda: set(browser.window_handles) - {room})
    browser.switch_to.window(room)
    return window


def test_an_answer_waits_for_a_key_press_even_after_a_jump(deck):
    browser = deck("plan")
    choose_in_menu(browser, "Nearly parallel columns force a long detour")
    wait_for_slide(browser, "parallel-columns")
    for slide in ("check-units", "check-condition", "check-collinearity"):
        press(browser, Keys.PAGE_UP)
        wait_for_slide(browser, slide)
        answer = find(browser, f"#{slide} .answer")
        # An answer that fades out has been seen.
        assert answer.value_of_css_property("opacity") == "0"
    press(browser, Keys.SPACE)
    until(browser, answer.is_displayed)


def test_on_an_upright_phone_addresses_and_the_menu_land_on_their_slide(deck):
    browser = deck("logistics", 360, 640)
    wait_for_slide(browser, "logistics")
    assert find(browser, "#logistics").is_displayed()
    choose_in_menu(browser, "Corners make zeros")
    wait_for_slide(browser, "disc-and-diamond")
    assert browser.execute_script("return 38 * Reveal.getScale()") > 16


def test_the_tools_menu_is_readable_and_the_chalkboard_opens(deck):
    browser = deck("penalty")
    open_menu(browser)
    find(browser, ".toolbar-panel-button[data-panel=Custom0]").click()
    assert "Speaker View" in find(browser, ".active-menu-panel").text
    assert axe_violations(browser) == []
    press(browser, Keys.ESCAPE, "b")
    wait_for(browser, "return document.querySelector('#chalkboard').style.visibility == 'visible'")
    assert faults(browser) == []


def test_a_stray_r_leaves_the_clock_working(deck):
    browser = deck("logistics")
    press(browser, "r", "r")
    click(browser, "+1")
    assert browser.execute_script(CLOCK) == "41:00"


def test_no_link_replaces_the_deck(deck):
    browser = deck("deeper")
    assert not browser.find_elements("css selector", ".slides a[href]:not([href^='#'], [target])")
    find(browser, "#deeper a[href]").click()
    until(browser, lambda: len(browser.window_handles) == 2)
    assert browser.current_url.endswith("#/deeper")


def test_the_countdown_pauses_is_adjusted_and_resets(deck):
    browser = deck("logistics")
    for label, shown in (("+5", "45:00"), ("−1", "44:00"), ("−5", "39:00"), ("+1", "40:00")):
        click(browser, label)
        assert browser.execute_script(CLOCK) == shown
    click(browser, "Start")
    let_pass(browser, 10.1)
    click(browser, "Pause")
    let_pass(browser, 10)
    click(browser, "+1")
    assert browser.execute_script(CLOCK).startswith("30:")
    click(browser, "Reset")
    assert browser.execute_script(CLOCK) == "40:00"


def test_the_countdown_carries_on_through_a_reload_and_back(deck):
    browser = deck("logistics")
    click(browser, "−5")
    click(browser, "Start")

    def leave_and_go_back():
        browser.execute_script("location.href = 'knowledge-check.html'")
        wait_for(browser, "return document.querySelector('.question-title')")
        browser.back()

    for interrupt in (browser.refresh, leave_and_go_back):
        before = browser.execute_script(CLOCK)
        interrupt()
        wait_for_slide(browser, "logistics")
        wait_for(browser, f"{CLOCK} < '{before}'")
        assert find(browser, ".countdown .toggle").text == "Pause"


def test_the_countdown_ends_and_can_be_given_another_minute(deck):
    browser = deck("logistics")
    click(browser, "Start")
    let_pass(browser, 45)
    wait_for(browser, f"{CLOCK} === '0:00'")
    toggle = find(browser, ".countdown .toggle")
    assert toggle.text == "Time is up" and not toggle.is_enabled()
    click(browser, "+1")
    wait_for(browser, f"{CLOCK}.startsWith('0:5')")
    assert toggle.text == "Pause"


def test_the_speaker_view_and_the_room_keep_in_step(deck):
    browser = deck("disc-and-diamond")
    find(browser, "#geometry-slider").send_keys(Keys.HOME)
    speaker = open_speaker_view(browser)
    with inside(browser, speaker):
        wait_for(browser, "return document.body.innerText.includes('Cold call')")
    with inside(browser, speaker, "#current-slide"):
        wait_for(browser, f"{SETTING} === 'c = 0.0'")
        find(browser, "#geometry-slider").send_keys(Keys.RIGHT * 3)
    wait_for(browser, f"{SETTING} === 'c = 0.3'")
    find(browser, "#geometry-slider").send_keys(Keys.RIGHT)
    with inside(browser, speaker, "#current-slide"):
        wait_for(browser, f"{SETTING} === 'c = 0.4'")
    browser.execute_script("location.hash = '#/logistics'")
    with inside(browser, speaker, "#current-slide"):
        wait_for_slide(browser, "logistics")
        click(browser, "Start")
        assert faults(browser) == []
    wait_for(browser, f"{CLOCK} < '40:00'")

    browser.refresh()
    wait_for_slide(browser, "logistics")
    click(browser, "Pause")
    paused = browser.execute_script(CLOCK)
    with inside(browser, speaker, "#current-slide"):
        wait_for(browser, f"{CLOCK} === '{paused}'")
        click(browser, "Reset")
    wait_for(browser, f"{CLOCK} === '40:00'")
    assert faults(browser) == []


def test_the_speaker_view_says_where_to_draw_and_outlives_a_link_in_the_notes(deck):
    browser = deck("logistics")
    speaker = open_speaker_view(browser)
    with inside(browser, speaker, "#current-slide"):
        until(browser, lambda: find(browser, ".reveal").click() or True)
        press(browser, "b")
        assert "room's window" in until(browser, lambda: find(browser, ".where-to-draw").text)
        assert not until(browser, lambda: find(browser, "#chalkboard")).is_displayed()
    windows = set(browser.window_handles)
    with inside(browser, speaker):
        until(browser, lambda: find(browser, ".speaker-controls-notes a").click() or True)
        (handout,) = until(browser, lambda: set(browser.window_handles) - windows)
        assert find(browser, "#current-slide iframe").is_displayed()
    with inside(browser, handout):
        wait_for(browser, "return document.title.includes('The loan desk')")
