import pytest
from in_browser import axe_violations, faults, find, press, wait_for
from pypdf import PdfReader
from rendered import DECK, SITE, soup
from selenium.webdriver import Keys

from coursekit.site.pdf import write_pdfs

SLIDES = len(soup(DECK).select(".slides > section"))
SETTLED = """
    const images = [...Reveal.getCurrentSlide().querySelectorAll("img")];
    return images.every((image) => image.naturalWidth) && !document.getAnimations().length"""
# Everything that leaves the slide's frame, scrolls, or is a figure with no height.
OVERFLOW = """
    const frame = Reveal.getSlidesElement().getBoundingClientRect();
    return [...Reveal.getCurrentSlide().querySelectorAll("*")].filter((e) => {
      if (e.closest(".notes, .katex-mathml, svg *, script")) return false;
      const box = e.getBoundingClientRect();
      if (e.matches("img, svg[role=img]") && box.height < 100) return true;
      if (e.matches("pre, pre code") && e.scrollWidth > e.clientWidth + 1) return true;
      return box.height && (box.bottom > frame.bottom + 1 || box.right > frame.right + 1);
    }).map((e) => `${Reveal.getCurrentSlide().id}: ${e.outerHTML.slice(0, 80)}`);"""


def each_slide(browser):
    for number in range(SLIDES):
        browser.execute_script(f"Reveal.slide({number}, 0, 99)")
        wait_for(
            browser,
            SETTLED,
        )
        yield


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)], ids=["16:9", "4:3"])
def test_no_slide_overflows(show, size):
    browser = show(DECK, *size)
    assert [fault for _ in each_slide(browser) for fault in browser.execute_script(OVERFLOW)] == []
    assert faults(browser) == []


def test_every_slide_is_accessible(show):
    browser = show(DECK)
    assert {fault for _ in each_slide(browser) for fault in axe_violations(browser)} == set()


@pytest.mark.parametrize("slide", ["check-collinearity", "check-condition", "check-units"])
def test_an_answer_appears_on_a_key_press(show, slide):
    browser = show(DECK, anchor=f"#/{slide}")
    answer = find(browser, f"#{slide} .answer")
    assert not answer.is_displayed()
    press(browser, Keys.SPACE)
    wait_for(browser, SETTLED)
    assert answer.is_displayed()


def test_the_countdown_starts_pauses_and_resets(show):
    browser = show(DECK, anchor="#/logistics")
    start, reset = browser.find_elements("css selector", ".countdown button")
    clock = find(browser, "[role=timer]")
    start.click()
    wait_for(browser, "return document.querySelector('[role=timer]').textContent < '40:00'")
    start.click()
    assert clock.text.startswith("39:") and start.text == "Start"
    reset.click()
    assert clock.text == "40:00"


def test_the_menu_and_the_chalkboard_open(show):
    browser = show(DECK, anchor="#/penalty")
    press(browser, "m")
    wait_for(browser, "return document.querySelector('.slide-menu.active')")
    press(browser, Keys.ESCAPE, "b")
    wait_for(browser, "return document.querySelector('#chalkboard').style.visibility == 'visible'")
    assert faults(browser) == []


def test_the_speaker_view_shows_the_notes(show):
    browser = show(DECK, anchor="#/penalty")
    # The pop-up never finishes loading, which Chromium's driver would wait for. So look from here.
    browser.execute_script(
        "const show = window.open.bind(window);"
        "window.open = (...given) => (window.popup = show(...given));"
    )
    press(browser, "s")
    assert wait_for(browser, "return window.popup?.document.body?.innerText.includes('Cold call')")
    browser.execute_script("window.popup.close()")


def test_pdfs_have_a_page_for_each_slide_and_no_blank_page(tmp_path):
    write_pdfs(SITE, tmp_path, published=None)
    texts = {
        path.stem: [page.extract_text() for page in PdfReader(path).pages]
        for path in tmp_path.glob("*.pdf")
    }
    assert set(texts) == {"deck", "handout", "lecture"}
    assert len(texts["deck"]) == SLIDES
    assert all(page.strip() for pages in texts.values() for page in pages)
    assert "Not quite" in "".join(texts["lecture"])
    assert not [path for path in tmp_path.glob("*.pdf") if "127.0.0.1" in str(links(path))]


def links(path):
    pages = PdfReader(path).pages
    return [note.get_object().get("/A") for page in pages for note in page.annotations or []]
