"""The site that `make test` rendered, and its pages."""

from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_site"
DECK = "recap/regularization"
LECTURE = "lectures/regularization"
SOURCES = [ROOT / "index.qmd", *sorted(ROOT.glob("[!._]*/[!_]*.qmd"))]
PAGES = [path.relative_to(ROOT).with_suffix("").as_posix() for path in SOURCES]
PAGES.remove(DECK)
LESSONS = [page for page in PAGES if page.startswith("lectures/")]


@cache
def soup(page):
    return BeautifulSoup((SITE / f"{page}.html").read_bytes(), "html.parser")


@cache
def text(page, drop=""):
    """What a reader sees, with each formula once, less the elements that match `drop`."""
    body = BeautifulSoup(str(soup(page).select_one("main, .slides")), "html.parser")
    for element in body.select(", ".join(filter(None, ["script, .katex-mathml", drop]))):
        element.decompose()
    return " ".join(body.get_text().replace("\u200b", "").split())
