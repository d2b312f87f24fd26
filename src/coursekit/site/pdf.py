"""Prints the deck, the handout, the main lecture and the summary from the rendered site."""

import base64
import io
from dataclasses import dataclass, replace
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import firefox, serve, visit
from regcourse.course import Course, load_course

PAGES = {
    "lecture": "lectures/regularization.html",
    "handout": "activities/loan-desk.html",
    "summary": "recap/summary.html",
}
DECK = "recap/regularization.html?print-pdf&slideNumber=false"
CM_PER_PIXEL = 2.54 / 96
SCRIPTS = Path(__file__).with_name("pdf.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Paper:
    """In centimetres. `footer` is the style of the line that names the course and the page."""

    width: float
    height: float
    margin: float
    footer: str


LETTER = Paper(21.59, 27.94, margin=2, footer="padding: 0 2cm 1cm; font-size: 8.5pt")
SLIDE_FOOTER = "padding: 0 1cm 0.2cm; font-size: 11pt"


def write_pdfs(site: Path, folder: Path, course: Course) -> None:
    folder.mkdir(exist_ok=True)
    with firefox() as browser, serve(site) as served:
        for name, page in PAGES.items():
            visit(browser, served + page)
            _run(browser, "keepHeadingsWithText")
            _write(browser, folder / f"{name}.pdf", LETTER, served, course)

        visit(browser, served + DECK)
        sheet = WebDriverWait(browser, 60).until(
            lambda _: browser.find_element("css selector", ".pdf-page")
        )
        width, height = (CM_PER_PIXEL * (sheet.size[side] + 1) for side in ("width", "height"))
        _write(browser, folder / "deck.pdf", Paper(width, height, 0, SLIDE_FOOTER), served, course)


def _write(browser: WebDriver, path: Path, paper: Paper, served: str, course: Course) -> None:
    _run(browser, "openAnswers")
    _run(browser, "publishLinks", served, course.site_address)
    document = PdfWriter(clone_from=_print(browser, paper))
    document.add_metadata({"/Title": browser.title})

    # Firefox cannot print in a page's margins, so the footers are printed apart and laid on top.
    label = f"{course.name}, {course.session} · {browser.find_element('tag name', 'h1').text}"
    _run(browser, "showOnlyFooters", label, len(document.pages), paper.footer)
    footers = _print(browser, replace(paper, margin=0))
    for page, footer in zip(document.pages, footers.pages, strict=True):
        page.merge_page(footer)
        page.compress_content_streams()
    document.write(path)
    print(path)


def _run(browser: WebDriver, function: str, *arguments: object) -> None:
    browser.execute_script(f"{SCRIPTS}\nreturn {function}(...arguments)", *arguments)


def _print(browser: WebDriver, paper: Paper) -> PdfReader:
    options = PrintOptions()
    options.page_width, options.page_height, options.background = paper.width, paper.height, True
    options.margin_top = options.margin_bottom = paper.margin
    options.margin_left = options.margin_right = paper.margin
    return PdfReader(io.BytesIO(base64.b64decode(browser.print_page(options))))


if __name__ == "__main__":
    write_pdfs(Path("_site"), Path("_pdf"), load_course())
