"""No solution, model answer, guide, hidden draw or exam reaches any file of the built site."""

import html
import io
import re
import zipfile
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from assignments.corpus import COURSE, builder
from rendered import ROOT

from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.source import SOLUTION, read_cells
from coursekit.exams import PRIVATE_MARK
from coursekit.exams.papers import papers_and_keys
from coursekit.exams.selection import draw_exam
from coursekit.grading.gradescope import write_autograder

ASSIGNMENTS = list(all_assignments().values())
PRIVATE_NAMES = ["_instructor", "coursekit", "autograder", *(a.folder.name for a in ASSIGNMENTS)]
PRIVATE_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join(PRIVATE_NAMES)})")


def letters(text):
    """What survives highlighting, wrapping, smart quotes and JSON escapes."""
    text = re.sub(r"\\u[0-9a-f]{4}|\\n", "", text)
    return re.sub(r"[^a-z0-9]", "", html.unescape(re.sub(r"</?[a-z][^<>]*>", "", text)).lower())


def secrets(assignment):
    found = [f"hidden_seed={assignment.hidden_seed}"]
    for cell in read_cells(assignment):
        lines = [line for *_, part in SOLUTION.findall(cell.text) for line in part.splitlines()]
        # One line of code alone may be a library call that the notes teach too.
        if cell.is_code:
            found += map("".join, pairwise(lines)) if len(lines) > 1 else lines
        else:
            found += [line for line in lines if len(line) > 70]
    guide = (assignment.folder / "guide.md").read_text(encoding="utf-8")
    found += [line for line in guide.splitlines() if len(line) > 90]
    return {letters(secret): secret for secret in found}


def exam_secrets():
    """The mark in each paper, key and pool, and a line of each module that could redraw them."""
    found = [PRIVATE_MARK]
    for path in (ROOT / "src/coursekit/bank/topics").glob("[!_]*.py"):
        lines = path.read_text(encoding="utf-8").splitlines()
        found.append(max((line for line in lines if "{d(" in line), key=len, default=PRIVATE_MARK))
    return {letters(secret): secret for secret in found}


def contents(name, data):
    yield name, data
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}/{member}", archive.read(member))


def leaks(folder):
    wanted = {key: secret for each in ASSIGNMENTS for key, secret in secrets(each).items()}
    wanted |= exam_secrets()
    found = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        for name, data in contents(path.relative_to(folder).as_posix(), path.read_bytes()):
            text = letters(data.decode(errors="ignore"))
            hits = [secret for key, secret in wanted.items() if key in text]
            if hits := hits + PRIVATE_NAME.findall(name):
                found[name] = hits
    return found


def test_the_site_leaks_nothing():
    site = ROOT / "_site"
    for assignment in ASSIGNMENTS:
        assert (site / f"activities/{assignment.name}.html").is_file(), "run `make site` first"
    assert leaks(site) == {}


@pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda each: each.name)
def test_the_student_notebooks_leak_nothing(assignment, tmp_path):
    nbformat.write(builder(assignment).build("A1"), tmp_path / "a.ipynb")
    assert leaks(tmp_path) == {}


@pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda each: each.name)
def test_the_search_finds_every_secret_where_it_belongs(assignment, tmp_path):
    nbformat.write(builder(assignment).build("A1", solved=True), tmp_path / "solved.ipynb")
    write_autograder(assignment, COURSE, tmp_path / "packed.zip")
    found = leaks(tmp_path)
    solved = set(found.pop("solved.ipynb"))
    assert len(solved) > 10
    assert solved.union(*found.values()) >= set(secrets(assignment).values())


def test_the_search_finds_an_exam_key_and_the_bank_under_other_names(tmp_path):
    key = papers_and_keys(draw_exam(7, 1, ["logistic"]), COURSE)["key-A.pdf"]
    (tmp_path / "reading.pdf").write_bytes(key)
    (tmp_path / "notes.txt").write_bytes((ROOT / "src/coursekit/bank/topics/lasso.py").read_bytes())
    assert set(leaks(tmp_path)) == {"reading.pdf", "notes.txt"}


def test_the_search_sees_through_highlighting(tmp_path):
    (tmp_path / "page.html").write_text(
        '<span class="cf">return</span> l1_logistic(C<span class="op">=</span>1 &#47; c)\n'
        ".fit(Z, approved).coef_[<span>0</span>]"
    )
    assert list(leaks(tmp_path)) == ["page.html"]
