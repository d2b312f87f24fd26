"""Real renders of a coding exercise, by a Quarto that has no runtime."""

import re

from bs4 import BeautifulSoup
from rendered import ROOT
from scratch import cell, render, titled

MANUAL = (ROOT / "docs/writing.md").read_text(encoding="utf-8").partition("## Coding exercises")[2]
EXERCISE, BLOCK = re.findall(r"(?s)````(?:toml|markdown)\n(.*?)````", MANUAL)[:2]
IMPORT = cell("#| echo: false\nfrom regcourse.page import coding_exercise")


def render_with(project, exercise=EXERCISE, block=BLOCK):
    (project / "src/regcourse/exercises/shrink.toml").write_text(exercise, encoding="utf-8")
    return render(project, body=titled(f"{IMPORT}\n\n{block}"), REGCOURSE_RUNTIME="")


def test_the_manuals_example_reads_well_without_the_runtime(project):
    status, log = render_with(project)
    assert status == 0, log
    page = BeautifulSoup((project / "_site/lectures/trial.html").read_bytes(), "html.parser")
    starter, solution = page.select(".coding pre")
    assert "print(shrink(" in starter.get_text() and not starter.find_parent("details")
    assert "1 + c / s" in solution.get_text() and not solution.find_parent("details").get("open")
    assert not page.select("script[src*=coding]") and not (project / "_site/python").exists()
    assert (project / "_site/lectures/trial.llms.md").read_text("utf-8").count("def shrink") == 2


def test_a_mistake_that_the_check_would_pass_stops_the_render(project):
    status, log = render_with(project, EXERCISE.replace('to = "c"', 'to = "c * (1 / s)"'))
    assert status != 0 and "shrink.toml: the mistake" in log


def test_an_exercise_outside_its_block_stops_the_render(project):
    status, log = render_with(project, block=BLOCK.replace(".coding", ".exercise"))
    assert status != 0 and "shrink is outside any ::: {.coding}" in log
