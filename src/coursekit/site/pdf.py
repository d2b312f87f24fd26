"""Prints the deck, the handout, the main lecture and the summary from the rendered site."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import firefox, serve, visit
from regcourse.course import Course, load_course

PAGES = {
    "lecture": "lectures/regularization.html",
    "handout": "activities/loan-desk.html",
    "summary": "recap/summary.html",
    "deck": "recap/regularization.html?print-pdf&slideNumber=false",
}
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
        paths, papers = {}, {}
        for name, page in PAGES.items():
            browser.switch_to.new_window("tab")
            tab = browser.current_window_handle
            visit(browser, served + page)
            paths[tab], papers[tab] = folder / f"{name}.pdf", _lay_out(browser, page)
            _run(browser, "publishLinks", served, course.site_address)
        documents = {tab: PdfWriter(clone_from=pdf) for tab, pdf in _print(browser, papers).items()}

        # Firefox cannot print in a page's margins, so footers are printed apart and laid on top.
        for tab, document in documents.items():
            browser.switch_to.window(tab)
            document.add_metadata({"/Title": browser.title})
            heading = browser.find_element("tag name", "h1").text
            label = f"{course.name}, {course.session} · {heading}"
            _run(browser, "showOnlyFooters", label, len(document.pages), papers[tab].footer)
        footers = _print(browser, {tab: replace(paper, margin=0) for tab, paper in papers.items()})

    for tab, document in documents.items():
        for sheet, footer in zip(document.pages, footers[tab].pages, strict=True):
            sheet.merge_page(footer)
            sheet.compress_content_streams()
        document.write(paths[tab])
        print(paths[tab])


def _lay_out(browser: WebDriver, page: str) -> Paper:
    if "print-pdf" not in page:
        _run(browser, "keepHeadingsWithText")
        return LETTER
    sheet = WebDriverWait(browser, 60, 0.05).until(
        lambda _: browser.find_element("css selector", ".pdf-page")
    )
    width, height = (CM_PER_PIXEL * (sheet.size[side] + 1) for side in ("width", "height"))
    return Paper(width, height, 0, SLIDE_FOOTER)


def _run(browser: WebDriver, function: str, *arguments: object) -> None:
    browser.execute_script(f"{SCRIPTS}\nreturn {function}(...arguments)", *arguments)


def _print(browser: WebDriver, papers: dict[str, Paper]) -> dict[str, PdfReader]:
    """Every tab at once, because Firefox idles for up to a second between a job's pages."""
    tabs = browser.browsing_context

    def print_tab(tab: str, paper: Paper) -> PdfReader:
        margin = dict.fromkeys(("top", "right", "bottom", "left"), paper.margin)
        size = {"width": paper.width, "height": paper.height}
        data = tabs.print(tab, background=True, margin=margin, page=size)
        return PdfReader(io.BytesIO(base64.b64decode(data)))

    with ThreadPoolExecutor() as pool:
        return dict(zip(papers, pool.map(print_tab, papers, papers.values()), strict=True))


if __name__ == "__main__":
    write_pdfs(Path("_site"), Path("_pdf"), load_course())
