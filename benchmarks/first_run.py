"""What a student waits for on pressing Run, from a server on this machine."""

import gzip

from benchmarks.project import LECTURE, ROOT, Figures
from coursekit.site.browser import chromium, firefox, serve, visit

RUN = """return new Promise((done) => {
    const exercise = document.querySelector(".coding");
    const start = performance.now();
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        if (added.some((node) => node.matches?.(".verdict"))) done(performance.now() - start);
    }).observe(exercise, { childList: true, subtree: true });
    exercise.querySelector(".run").click();
})"""


def measure() -> Figures:
    site = ROOT / "_site"
    ours = site.glob("site_libs/quarto-contrib/coding/*")
    files = [path for path in [*site.glob("python/*"), *ours] if path.suffix != ".txt"]
    # Servers do not compress a zip file again.
    sizes = {
        path.name: len(data if path.suffix == ".zip" else gzip.compress(data, 6))
        for path in files
        for data in [path.read_bytes()]
    }
    yield (
        "coding exercises before first use, KB gzipped",
        (sizes["coding.js"] + sizes["coding.css"]) / 1e3,
        "",
    )
    yield "the editor, KB gzipped", sizes["codemirror.js"] / 1e3, ""
    yield "everything for the first Run, MB gzipped", sum(sizes.values()) / 1e6, "≤ 10"
    for start in (chromium, firefox):
        with start() as browser, serve(site) as address:
            browser.set_script_timeout(180)
            visit(browser, f"{address}{LECTURE}.html")
            for which in ("first", "second"):
                yield f"{which} Run in {start.__name__}, s", browser.execute_script(RUN) / 1e3, ""
