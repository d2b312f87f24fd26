"""What is on the slides, and whether it can be read."""

import io
from statistics import median

import pytest
import zxingcpp
from in_browser import axe_violations, faults, find, wait_for
from PIL import Image
from rendered import DECK, soup, text

from coursekit.site.signpost import signpost_html

SLIDES = len(soup(DECK).select(".slides > section"))
PROJECTOR = (1024, 768)
SCREENS = {"16:9": (1280, 720), "4:3": PROJECTOR, "phone": (360, 640)}
LONG_ADDRESS = "https://statistics.example.edu/~a-long-user-name/courses/ds701/autumn-2026/"
SETTLED = """
    for (const animation of document.getAnimations()) animation.finish();
    return document.fonts.status === "loaded";"""
# Everything that leaves the slide's frame, scrolls, or is a figure with no height.
OVERFLOW = """
    const frame = Reveal.getSlidesElement().getBoundingClientRect();
    return [...Reveal.getCurrentSlide().querySelectorAll("*")].filter((e) => {
      if (e.closest(".notes, .katex-mathml, svg *, script")) return false;
      const box = e.getBoundingClientRect();
      if (e.matches("img, svg.drawing") && box.height < 100) return true;
      const spills = e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight;
      if (spills && /auto|scroll/.test(getComputedStyle(e).overflow)) return true;
      if (e.matches(".katex-display") && e.scrollWidth > e.clientWidth + 1) return true;
      return box.height && (box.bottom > frame.bottom + 1 || box.right > frame.right + 1);
    }).map((e) => `${Reveal.getCurrentSlide().id}: ${e.outerHTML.slice(0, 80)}`);"""
# The size on the screen of each piece of text, after the slide's and the drawing's scaling.
TEXT_SIZES = """
    const slide = Reveal.getCurrentSlide();
    const hasText = (e) => [...e.childNodes].some((n) => n.data?.replace("\\u200b", "").trim());
    return [...slide.querySelectorAll("*"), ...document.querySelectorAll(".slide-number *")]
      .filter((e) => hasText(e) && e.getClientRects().length && !e.closest(".katex-mathml"))
      .map((e) => {
        let scale = slide.contains(e) ? Reveal.getScale() : 1;
        if (e.ownerSVGElement) {
          const { width, height } = e.ownerSVGElement.getBoundingClientRect();
          const drawn = e.ownerSVGElement.viewBox.baseVal;
          scale = Math.min(width / drawn.width, height / drawn.height);
        }
        const size = parseFloat(getComputedStyle(e).fontSize) * scale;
        return [size, `${slide.id}: ${e.textContent}`, !!e.ownerSVGElement];
      });"""
BOTTOM = """
    const shown = Reveal.getCurrentSlide().querySelectorAll(":scope > :not(.notes)");
    return Math.max(...[...shown].map((e) => e.getBoundingClientRect().bottom)) / innerHeight"""


def each_slide(browser):
    for number in range(SLIDES):
        browser.execute_script(f"Reveal.slide({number}, 0, 99)")
        wait_for(browser, SETTLED)
        yield


@pytest.mark.parametrize(
    "result",
    [
        "c→∞",
        "(X⊤X+cI)−1X⊤y",
        "(5.60,−3.65)",
        "(1.60,−1.25)",
        "(6.60, −4.15)",
        "s=x⊤x",
        "1+c/s",
        "TotRmsAbvGrd, YearBuilt, GarageArea, 1stFlrSF, TotalBsmtSF, GarageCars, GrLivArea",
        "2p−1",
        "1,048,575",
        "LogisticRegression(alpha=0)",
    ],
)
def test_the_central_results_are_on_the_slides_themselves(result):
    assert result in text(DECK, drop=".notes, .explorable")


@pytest.mark.parametrize("screen", SCREENS)
def test_no_slide_overflows(show, screen):
    browser = show(DECK, *SCREENS[screen])
    assert [fault for _ in each_slide(browser) for fault in browser.execute_script(OVERFLOW)] == []
    assert faults(browser) == []


def test_slides_fill_a_projector_with_text_of_18_px_or_more(show):
    browser = show(DECK, *PROJECTOR)
    sizes, bottoms = [], []
    for _ in each_slide(browser):
        sizes += browser.execute_script(TEXT_SIZES)
        bottoms.append(browser.execute_script(BOTTOM))
    assert sum(in_figure for _, _, in_figure in sizes) > 50
    assert [(size, words) for size, words, _ in sizes if size < 18] == []
    assert median(bottoms) > 0.8


def test_on_a_phone_no_label_of_a_figure_is_under_11_px(show):
    browser = show(DECK, *SCREENS["phone"])
    sizes = [size for _ in each_slide(browser) for size in browser.execute_script(TEXT_SIZES)]
    assert min(size for size, _, in_figure in sizes if in_figure) >= 11


def test_every_slide_is_accessible(show):
    browser = show(DECK)
    assert {fault for _ in each_slide(browser) for fault in axe_violations(browser)} == set()


@pytest.mark.parametrize("screen", SCREENS)
def test_a_long_address_fits_and_its_code_scans(show, screen):
    browser = show(DECK, *SCREENS[screen], anchor="#/logistics")
    signpost = signpost_html(LONG_ADDRESS, "activities/loan-desk.html")
    browser.execute_script("document.querySelector('.signpost').outerHTML = arguments[0]", signpost)
    wait_for(browser, "return document.querySelector('.signpost img').complete")
    address = f"{LONG_ADDRESS}activities/loan-desk.html"
    assert find(browser, ".signpost a").text == address
    assert browser.execute_script(OVERFLOW) == []
    picture = Image.open(io.BytesIO(browser.get_screenshot_as_png()))
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [address]


def test_without_an_address_the_signpost_says_where_the_notebook_comes_from():
    signpost = signpost_html(None, "activities/loan-desk.html")
    assert "Your instructor will send you" in signpost and "<img" not in signpost
