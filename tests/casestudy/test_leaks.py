"""No solution, model answer, guide or hidden draw reaches the built site, in any of its files."""

import html
import io
import re
import zipfile
from itertools import pairwise
from pathlib import Path

from casestudy.corpus import COURSE, ROOT

from coursekit.casestudy.grading.grader import HIDDEN_DRAWS
from coursekit.casestudy.guide import TEMPLATE_NAME
from coursekit.casestudy.publish import publish_notebooks
from coursekit.casestudy.source import SOLUTION, activity_file, read_cells

PRIVATE_NAME = re.compile(r"_loan_desk|_instructor|casestudy|autograder")


def letters(text):
    """What survives highlighting, wrapping, smart quotes and JSON escapes."""
    text = re.sub(r"\\u[0-9a-f]{4}|\\n", "", text)
    return re.sub(r"[^a-z0-9]", "", html.unescape(re.sub(r"</?[a-z][^<>]*>", "", text)).lower())


def secrets():
    found = [f"{seed}, {rows}" for seed, rows in HIDDEN_DRAWS]
    for cell in read_cells():
        for solution in SOLUTION.findall(cell.text):
            lines = solution.splitlines()
            # One line of code alone may be a library call that the notes teach too.
            if cell.kind == "exercise":
                found += map("".join, pairwise(lines)) if len(lines) > 1 else lines
            else:
                found += [line for line in lines if len(line) > 70]
    guide = activity_file(TEMPLATE_NAME).read_text(encoding="utf-8")
    found += [line for line in guide.splitlines() if len(line) > 90]
    return {letters(secret): secret for secret in found}


def contents(name, data):
    yield name, data
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}/{member}", archive.read(member))


def leaks(folder):
    wanted, found = secrets(), {}
    for path in filter(Path.is_file, folder.rglob("*")):
        for name, data in contents(path.relative_to(folder).as_posix(), path.read_bytes()):
            text = letters(data.decode(errors="ignore"))
            hits = [secret for key, secret in wanted.items() if key in text]
            if hits := hits + PRIVATE_NAME.findall(name):
                found[name] = hits
    return found


def test_the_site_leaks_nothing():
    site = ROOT / "_site"
    for built in ("activities/loan-desk.html", "activities/loan-desk.llms.md", "search.js"):
        assert (site / built).is_file(), "run `make site` first"
    assert leaks(site) == {}


def test_the_student_notebooks_leak_nothing(tmp_path):
    publish_notebooks(COURSE, tmp_path, COURSE.date)
    assert list(tmp_path.rglob("*.ipynb"))
    assert leaks(tmp_path) == {}


def test_the_search_finds_every_secret_where_it_belongs(kit):
    found = leaks(kit)
    assert {secret for hits in found.values() for secret in hits} >= set(secrets().values())
    assert len(found["solutions/loan-desk-A1.ipynb"]) > 20


def test_the_search_sees_through_highlighting(tmp_path):
    (tmp_path / "page.html").write_text(
        '<span class="cf">return</span> l1_logistic(C<span class="op">=</span>1 &#47; c)\n'
        ".fit(Z, approved).coef_[<span>0</span>]"
    )
    assert list(leaks(tmp_path)) == ["page.html"]
