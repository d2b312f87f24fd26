"""Prints the deck, the handout and the main lecture from the rendered site."""

import base64
from pathlib import Path

from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import firefox, serve, visit
from regcourse.course import load_course

PAGES = {"lecture": "lectures/regularization.html", "handout": "activities/loan-desk.html"}
CM_PER_PIXEL = 2.54 / 96
# Links to the temporary server would be dead in the PDF.
PREPARE = """
    const [served, published] = arguments;
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const link of document.querySelectorAll("a[href]")) {
        if (!link.href.startsWith(served)) continue;
        if (link.pathname === location.pathname) link.href = link.hash;
        else if (published) link.href = link.href.replace(served, published);
        else link.removeAttribute("href");
    }"""


def write_pdfs(site: Path, folder: Path, published: str | None) -> None:
    folder.mkdir(exist_ok=True)
    with firefox() as browser, serve(site) as address:
        for name, page in PAGES.items():
            visit(browser, address + page)
            browser.execute_script(PREPARE, address, published)
            _print(browser, folder / f"{name}.pdf", width=21.59, height=27.94, margin=2)

        visit(browser, address + "recap/regularization.html?print-pdf")
        sheet = WebDriverWait(browser, 60).until(
            lambda _: browser.find_element("css selector", ".pdf-page")
        )
        width, height = (CM_PER_PIXEL * (sheet.size[side] + 1) for side in ("width", "height"))
        browser.execute_script(PREPARE, address, published)
        _print(browser, folder / "deck.pdf", width, height, margin=0)


def _print(browser: WebDriver, path: Path, width: float, height: float, margin: float) -> None:
    options = PrintOptions()
    options.page_width, options.page_height, options.background = width, height, True
    options.margin_top = options.margin_bottom = margin
    options.margin_left = options.margin_right = margin
    path.write_bytes(base64.b64decode(browser.print_page(options)))
    print(path)


if __name__ == "__main__":
    write_pdfs(Path("_site"), Path("_pdf"), load_course().site_address)
