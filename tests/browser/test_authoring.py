"""Quarto's own features, which no page here uses, work for an author who adds them."""

from in_browser import faults, find, wait_for
from scratch import cell, render, titled

from coursekit.site.browser import visit

TABSET = '::: {.panel-tabset group="language"}\n## Python\n\nsnake\n\n## R\n\nletter\n:::\n\n'
BODY = TABSET * 2 + '<i class="bi bi-alarm"></i> A note.^[In a tooltip.]'
TABLE = cell("import pandas as pd; pd.DataFrame({'a': [1]})")


def test_tabsets_icons_tooltips_and_html_outputs_work(browser, project):
    page = titled(f"{BODY}\n\n{TABLE}").replace("---\n", "---\nfootnotes-hover: true\n", 1)
    status, output = render(project, body=page)
    assert status == 0, output
    assert '<script src="http' not in (project / "_site/lectures/trial.html").read_text("utf-8")
    visit(browser, (project / "_site/lectures/trial.html").as_uri())
    find(browser, "#tabset-1-2-tab").click()
    assert [find(browser, f"#tabset-{n}-2").text for n in (1, 2)] == ["letter", "letter"]
    assert find(browser, ".bi-alarm").size["width"] > 10
    assert browser.execute_script(
        "return [...document.fonts].some((f) => /icons/.test(f.family) && f.status == 'loaded')"
    )
    find(browser, ".footnote-ref").send_keys("")
    wait_for(browser, "return document.querySelector('.tippy-content')")
    assert faults(browser) == []
