"""Gzipped bytes that a first visit fetches, to the end of the page or the last slide."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks.project import LECTURE, ROOT, Figures, render, scratch_project
from coursekit.site.browser import chromium, serve, visit

DECK = "recap/regularization"
READ_TO_THE_END = """return (async () => {
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    let shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((e) => (shift += e.value)))
        .observe({ type: "layout-shift", buffered: true });
    await pause(2000);
    const atBottom = () => scrollY + innerHeight > document.body.scrollHeight - 5;
    while (!(window.Reveal ? Reveal.isLastSlide() : atBottom())) {
        window.Reveal ? Reveal.next() : scrollBy({ top: innerHeight, behavior: "instant" });
        await pause(100);
    }
    await pause(1000);
    return [shift, performance.getEntriesByType("resource").map((entry) => entry.name)];
})()"""


def measure() -> Figures:
    for width, height in ((1280, 720), (360, 740)):
        size, shift = _first_visit(ROOT / "_site", LECTURE, width, height)
        yield f"main lecture at {width} px, KB gzipped", size, "≤ 266"
        yield f"main lecture at {width} px, layout shift", shift, "≤ 0.05"
    pages = {path.relative_to(ROOT).with_suffix("").as_posix() for path in ROOT.glob("*/[!_]*.qmd")}
    others = sorted(pages - {LECTURE, DECK} | {"index"})
    size, page = max((_first_visit(ROOT / "_site", page)[0], page) for page in others)
    yield f"heaviest other page ({page}), KB gzipped", size, "≤ 266"
    ours, _ = _first_visit(ROOT / "_site", DECK)
    yield "deck, KB gzipped", ours, "≤ 266"
    with scratch_project() as project:
        _render_default_deck(project)
        default, _ = _first_visit(project / "_site", DECK)
    yield f"deck / Quarto's default deck ({ours:.0f} KB, {default:.0f} KB)", ours / default, "≤ 0.5"


def _first_visit(
    site: Path, page: str, width: int = 1280, height: int = 720
) -> tuple[float, float]:
    with chromium() as browser, serve(site) as address:
        visit(browser, f"{address}{page}.html", width, height)
        shift, requests = browser.execute_script(READ_TO_THE_END)
    if outside := [request for request in requests if not request.startswith(address)]:
        raise ValueError(f"{page} requested {outside}")
    names = {unquote(urlsplit(request.removeprefix(address)).path) for request in requests}
    files = [site / name for name in {f"{page}.html", *names}]
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1000, shift


def _render_default_deck(project: Path) -> None:
    """The same slides with no theme, font, chalkboard, KaTeX or slimming, and a local MathJax."""
    deck = project / f"{DECK}.qmd"
    source = deck.read_text(encoding="utf-8")
    source = re.sub(r"(?s)format:\n.*?\n---", "format: revealjs\n---", source, count=1)
    deck.write_text(source, encoding="utf-8")
    (project / "_extensions/course/math/math.lua").write_text("return {}", encoding="utf-8")
    (project / "src/coursekit/site/finish.py").write_text("", encoding="utf-8")
    render(project, f"{DECK}.qmd")
    shutil.copytree(ROOT / ".tools/mathjax/node_modules/mathjax", project / "_site/mathjax")
    page = project / f"_site/{DECK}.html"
    html = re.sub(r"https://[^'\"]*/MathJax\.js", "../mathjax/MathJax.js", page.read_text("utf-8"))
    page.write_text(re.sub(r"<link[^>]*typeface[^>]*>", "", html), encoding="utf-8")
