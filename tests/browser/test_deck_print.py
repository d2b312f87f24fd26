"""The PDFs of the deck, the handout, the main lecture and the summary, which Firefox prints."""

import io
import re
import shutil
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader
from rendered import DECK, LECTURE, SITE, soup
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import firefox, visit
from coursekit.site.pdf import write_pdfs
from coursekit.site.signpost import signpost_html
from regcourse.course import load_course

HANDOUT = "activities/loan-desk"
COURSE = replace(load_course(), name="18.650 <b>", site="https://example.edu/ds701/")
ADDRESS = f"{COURSE.site}{HANDOUT}.html"

every_pdf = pytest.mark.parametrize("name", ["deck", "handout", "lecture", "summary"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A copy of the site, whose handout is as it would be with an address."""
    copy = shutil.copytree(SITE, tmp_path_factory.mktemp("print") / "site")
    page = copy / f"{HANDOUT}.html"
    signpost = signpost_html(COURSE.site, f"{HANDOUT}.html")
    html = re.sub('<div class="signpost">.*?</div>', signpost, page.read_text(encoding="utf-8"))
    page.write_text(html, encoding="utf-8")
    return copy


@pytest.fixture(scope="module")
def pdfs(site):
    write_pdfs(site, site.parent, COURSE)
    return {path.stem: PdfReader(path).pages for path in site.parent.glob("*.pdf")}


@pytest.fixture(scope="module")
def texts(pdfs):
    """Each page's text, without white space, which a PDF does not record."""
    return {name: [squeeze(page.extract_text()) for page in pages] for name, pages in pdfs.items()}


def squeeze(text):
    return "".join(text.split())


def body(page):
    return page.rpartition(squeeze(COURSE.name))[0]


def test_the_deck_has_a_page_for_each_slide_with_its_answers(texts):
    assert len(texts["deck"]) == len(soup(DECK).select(".slides > section"))
    assert "samepricelist" in "".join(texts["deck"])


def test_the_lectures_answers_come_last_and_start_a_page(texts):
    pages = texts["lecture"]
    (first,) = [number for number, page in enumerate(pages) if page.startswith("Answers")]
    for words in ("A:Notquite", "C:Correct", "np.eye(p)", "Overacommondenominator"):
        assert words in "".join(pages[first:])
        assert words.removeprefix("A:").removeprefix("C:") not in "".join(pages[:first])


def test_the_summary_has_two_pages(texts):
    assert len(texts["summary"]) == 2


@every_pdf
def test_every_page_has_text_the_course_and_its_number(texts, name):
    for number, page in enumerate(texts[name], start=1):
        assert body(page)
        assert squeeze(f"{COURSE.name}, {COURSE.session}") in page
        assert page.endswith(f"{number}/{len(texts[name])}")


@pytest.mark.parametrize(("name", "source"), [("handout", HANDOUT), ("lecture", LECTURE)])
def test_no_page_ends_with_a_heading(texts, name, source):
    headings = tuple(squeeze(heading.text) for heading in soup(source).select("main :is(h2, h3)"))
    assert [page for page in texts[name] if body(page).endswith(headings)] == []


@every_pdf
def test_nothing_points_to_what_paper_lacks(pdfs, texts, name):
    hidden = "underthetitle|downloadthenotebook|openinColab|Trythis"
    assert re.findall(hidden, "".join(texts[name])) == []
    links = [note.get_object().get("/A") for page in pdfs[name] for note in page.annotations or []]
    assert "127.0.0.1" not in str(links)


def test_the_printed_handout_gives_its_address_and_a_code_that_scans(texts, site):
    assert ADDRESS in texts["handout"][0]
    with firefox() as browser:
        visit(browser, (site.parent / "handout.pdf").as_uri(), 1000, 1300)

        def scan(_):
            return zxingcpp.read_barcodes(Image.open(io.BytesIO(browser.get_screenshot_as_png())))

        assert [code.text for code in WebDriverWait(browser, 30).until(scan)] == [ADDRESS]
