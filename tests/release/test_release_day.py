"""From the render to a student's notebook, before the date and on it. Only the handouts and one
short lesson are rendered."""

import re
import shutil

import nbformat
from release.github import REPOSITORY
from rendered import ROOT
from scratch import cell, quarto_render, student_python, titled

from coursekit.site.browser import serve
from regcourse.course import load_course

EVE, DAY = "2026-10-20", "2026-10-21"
ACTIVITIES = {path.name: path.read_text("utf-8") for path in ROOT.glob("activities/*.qmd")}
HANDOUTS = {name for name, source in ACTIVITIES.items() if "notebook_links(" in source}
OTHER_PAGES = ACTIVITIES.keys() - HANDOUTS
COLAB = re.compile(rf'href="https://colab\.research\.google\.com/github/{REPOSITORY}/blob/([^"]+)"')
LESSON = cell("from regcourse.data import load_ames\nprint('houses', len(load_ames()[1]))")


def test_the_notebooks_reach_students_on_the_day_and_not_before(project, tmp_path, github):
    shutil.copytree(ROOT / "activities", project / "activities", ignore=lambda *_: OTHER_PAGES)

    def publish(today, *inputs):
        for each in inputs:
            status, output = quarto_render(project, each, REGCOURSE_TODAY=today)
            assert status == 0, output
        return github.push(project, today)

    def colab_links(pages):
        handouts = pages.glob("activities/*.html")
        return [link for path in handouts for link in COLAB.findall(path.read_text("utf-8"))]

    with serve(github.pages_folder) as address:
        dates = ["date", *load_course(ROOT / "_variables.yml").further_dates]
        (project / "_variables.yml").write_text(
            f"course: C\nsession: S\nsections: [A1, B1]\nrepository: {REPOSITORY}\n"
            f"site: {address}\n" + "".join(f"{key}: {DAY}\n" for key in dates)
        )
        (project / "lectures/trial.qmd").write_text(titled(LESSON))

        pages = publish(EVE, "lectures/trial.qmd", "activities/loan-desk.qmd")
        handout = (pages / "activities/loan-desk.html").read_text(encoding="utf-8")
        assert "go live here on Wednesday 21 October 2026" in handout
        assert not colab_links(pages) and not list(pages.glob("activities/**/*.ipynb"))
        assert not github.is_due(project, EVE) and github.is_due(project, DAY)

        pages = publish(DAY, "activities")
        assert not github.is_due(project, DAY)
        links = colab_links(pages)
        assert len(set(links)) == 2 * len(HANDOUTS)
        for branch, path in (link.split("/", 1) for link in links):
            assert branch == "gh-pages"
            nbformat.validate(nbformat.read(pages / path, as_version=4))

        shutil.rmtree(project)
        lesson = nbformat.read(pages / "lectures/trial.ipynb", as_version=4)
        code = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
        assert f" {address}" in code[0]
        assert "houses 1460" in student_python(tmp_path / "student")(*code)
