"""Real renders, in a copy of the project whose path has a space and an accent."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from rendered import LECTURE, ROOT, SITE
from scratch import cell, render, titled

from coursekit.site.build import summary
from coursekit.site.slimming import slim_page, write_classic_script
from coursekit.site.warm_kernels import ADDRESS_VARIABLE

OPTION = "- [{}] Yes.\n\n  Because.\n\n"


def question(body):
    return f"::: {{.question}}\nIs it so?\n\n{body}\n:::"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (cell("1 / 0"), "ZeroDivisionError"),
        (cell("#| include: false\nimport warnings; warnings.warn('careful')"), "careful"),
        (cell("x = 1") + "\n\n`{python} x + y`", "'y' is not defined"),
        (cell("import numpy as np") + "\n\n`{python} np.float64(1)`", "unformatted result"),
        (r"$\frak{a}{b} \nosuch$", "bad formula.*nosuch"),
        (r"$\beta $", "outside a formula"),
        ("See @fig-missing.", "fig-missing"),
        ("See [@nobody].", "nobody"),
        ("![](a.svg)", "no fig-alt"),
        (question(OPTION.format(" ") * 2), 'Self-check 1.*Is it so.*"Somewhere".*exactly one'),
        (question(OPTION.format("x") + "- [ ] No.\n"), "option 2 needs an explanation"),
        (question(""), "must end with"),
        (cell("open('../references.bib').close()"), "could not read ../references.bib"),
    ],
)
def test_a_fault_stops_the_render_and_names_the_line_and_the_cause(
    project, body, cause, monkeypatch
):
    status, output = render(project, body=titled(body))
    assert status != 0
    monkeypatch.chdir(project)
    last_words = summary("lectures/trial.qmd", output)
    found = re.fullmatch(rf"ERROR in lectures/trial.qmd(?:, line (\d+))?: .*{cause}.*", last_words)
    assert found, last_words
    # A result is not in the source, so it has no line.
    assert cause == "unformatted result" or 7 <= int(found[1]) <= 7 + body.count("\n")


def test_make_site_prints_a_line_a_page_and_a_failure_last(project):
    (project / "lectures/other.qmd").unlink()
    # Each kernel has the libraries loaded, and nothing of the page before.
    check = (
        "import sys; assert ('statsmodels' in sys.modules) == (sys.platform == 'linux'); "
        "import numpy; assert not hasattr(numpy, 'seen'); numpy.seen = True"
    )
    for name, body in (("index", cell(check)), ("lectures/b", cell(f"{check}\n1 / 0"))):
        (project / f"{name}.qmd").write_text(titled(body))
    result = subprocess.run(
        [sys.executable, "-m", "coursekit.site.build"], cwd=project, capture_output=True, text=True
    )
    lines = [line for line in result.stdout.splitlines() if "resolve link" not in line]
    assert result.returncode != 0 and "encryption" not in result.stdout + result.stderr
    assert lines[:2] == ["[1/2] index.qmd", "[2/2] lectures/b.qmd"]
    assert lines[-1] == "ERROR in lectures/b.qmd, line 9: ZeroDivisionError: division by zero"


def test_swapped_data_stop_the_render_and_name_the_claim(project):
    path = project / "src/regcourse/data/ames.csv"
    names = path.read_text().replace("OverallQual", "?").replace("TotRmsAbvGrd", "OverallQual")
    header, *rows = names.replace("?", "TotRmsAbvGrd").splitlines()
    path.write_text("\n".join([header, *(row for row in rows if int(row.split(",")[3]) <= 10)]))
    status, output = render(project, LECTURE)
    assert status != 0 and re.search(r'ClaimError.*The page says "\w+', output)


def test_agreement_between_libraries_is_no_claim_about_the_data(project):
    path = project / "src/regcourse/data/ames.csv"
    path.write_text(path.read_text().replace("GarageCars,GarageArea", "GarageArea,GarageCars"))
    status, output = render(project, "lectures/conventions")
    assert status == 0, output


def test_damaged_data_stop_the_render(project):
    (project / "data").mkdir()
    (project / "data/admissions.csv").write_text("admit,gre,gpa,rank\n1,abc,3,1\n")
    body = cell("from regcourse.data import load_admissions\nload_admissions()")
    status, output = render(project, body=titled(body))
    assert status != 0 and "line 2: gre is 'abc'" in output


def test_the_worked_example_of_the_docs_renders(project):
    docs = (ROOT / "docs/writing.md").read_text(encoding="utf-8")
    status, output = render(project, body=docs.split("````markdown\n")[1].split("````")[0])
    assert status == 0, output
    html = (project / "_site/lectures/trial.html").read_text(encoding="utf-8")
    for part in ("0.746", 'class="explorable"', 'class="option correct"', 'class="answer"'):
        assert part in html


def test_without_the_local_libraries_the_page_falls_back_with_a_notice(project):
    status, output = render(project, body=titled("$x^2$"), NODE_MODULES=str(project / "none"))
    assert status == 0 and output.count("No local KaTeX") == output.count("No local Mini") == 1
    assert "mathjax" in (project / "_site/lectures/trial.html").read_text(encoding="utf-8")


def test_a_pdf_keeps_its_formulas_and_drops_hidden_code(project):
    slider = '::: {data-alt="Described."}\n<svg></svg>\n:::\n\n'
    body = titled(slider + "$x^2$\n\n" + cell("#| echo: false\nprint('shown')  # hidden"))
    status, output = render(project, body=body, options=["--to", "typst"])
    assert status == 0, output
    text = PdfReader(project / "_site/lectures/trial.pdf").pages[0].extract_text()
    assert "𝑥" in text and "shown" in text and "Described." in text and "hidden" not in text


def test_an_edit_to_quartos_output_fails_when_it_no_longer_matches(tmp_path):
    (tmp_path / "page.html").write_text('<link id="quarto-bootstrap"><script src="new.js">')
    with pytest.raises(ValueError, match=r"page\.html: Quarto no longer writes quarto"):
        slim_page(tmp_path / "page.html")
    scripts = Path(
        shutil.copytree(SITE / "site_libs/quarto-html", tmp_path / "site_libs/quarto-html")
    )
    (scripts / "quarto.js").write_text('import { init } from "./tabsets/tabsets.js";')
    with pytest.raises(ValueError, match=r"quarto\.js: Quarto no longer writes"):
        write_classic_script(tmp_path)


def test_two_renders_give_the_same_text_and_figures(project, monkeypatch):
    """The first has a forked kernel, and the second a new one."""
    copies = []
    for _ in range(2):
        status, output = render(project, LECTURE)
        monkeypatch.delenv(ADDRESS_VARIABLE, raising=False)
        assert status == 0, output
        files = (project / "_site/lectures").glob("regularization*/**/*.svg")
        copies.append([p.read_bytes() for p in [*sorted(files), project / f"_site/{LECTURE}.html"]])
    assert len(copies[0]) > 3 and copies[0] == copies[1]
