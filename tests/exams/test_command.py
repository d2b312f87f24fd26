"""`make exam`, its PDFs, and the files that it must leave alone."""

import io
import re
import subprocess
from dataclasses import replace

import pytest
from assignments.test_leaks import leaks
from pypdf import PdfReader
from rendered import ROOT

from coursekit.bank import TEMPLATES
from coursekit.cli import main
from coursekit.exams.papers import papers_and_keys
from coursekit.exams.selection import draw_exam
from coursekit.exams.writing import save
from regcourse.course import load_course
from regcourse.figures.style import use_style

COURSE = replace(load_course(), name='#panic("x") *$1 <b>')
EXAM = draw_exam(123456, 2)


@pytest.fixture(scope="module")
def texts():
    use_style()
    return {
        name: [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
        for name, pdf in papers_and_keys(EXAM, COURSE).items()
    }


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("version", "AB")
def test_a_paper_has_a_box_for_each_problem_and_gives_nothing_away(texts, version):
    paper = " ".join(texts[f"paper-{version}.pdf"])
    assert len(re.findall(r"Answer|Letter", paper)) == len(TEMPLATES)
    assert re.findall(r"123456|\\", paper) == []
    assert [template.title for template in TEMPLATES if template.title in paper] == []


@pytest.mark.parametrize("version", "AB")
def test_a_key_has_the_banks_answers_in_order(texts, version):
    key = " ".join(texts[f"key-{version}.pdf"])
    answers = re.findall(r"Answer: (\S+)\. ", key)
    for answer, draw in zip(answers, EXAM.papers[version], strict=True):
        if draw.choices:
            assert draw.choices["ABCDEFGH".index(answer)] == draw.answer
        else:
            assert float(answer.replace(",", "").replace("−", "-")) == float(draw.answer)
    assert "seed 123456" in key


def test_every_page_names_the_course_and_a_code_that_pairs_paper_and_key(texts):
    codes = {}
    for name, pages in texts.items():
        assert all(COURSE.name in page for page in pages)
        (codes[name],) = {re.search(r"· code (\w{4})", page)[1] for page in pages}
    assert codes["paper-A.pdf"] == codes["key-A.pdf"] != codes["paper-B.pdf"] == codes["key-B.pdf"]


def test_make_writes_files_that_the_leak_test_knows_and_a_seed_that_repeats_them(tmp_path):
    out = tmp_path / "Mid-term $(HOME) `x` 'é'"

    def make(*values):
        command = ["make", "--silent", "exam", f"OUT={out}", "TOPICS=Logistic, units", *values]
        return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout

    seed = re.search(r"SEED=(\d+)", make("VERSIONS=1"))[1]
    first = contents(out / f"exam-{seed}")
    assert set(first) == {"paper-A.pdf", "key-A.pdf", "pool-canvas.zip", "pool-moodle.xml"}
    assert set(leaks(out / f"exam-{seed}")) >= {"paper-A.pdf", "key-A.pdf", "pool-moodle.xml"}
    assert "pool-canvas.zip/imsmanifest.xml" in leaks(out / f"exam-{seed}")
    make("VERSIONS=2", f"SEED={seed}")
    (folder,) = out.iterdir()
    assert contents(folder).items() > first.items()


def test_a_file_that_differs_is_never_replaced(tmp_path):
    folder, files = tmp_path / "exam-7", {"key-A.pdf": b"key", "paper-A.pdf": b"paper"}
    assert save(files, folder) == save(files, folder) == folder
    (folder / "key-A.pdf").write_bytes(b"annotated")
    (tmp_path / "exam-7-2").write_bytes(b"someone's file")
    assert save(files, folder) == save(files, folder) == tmp_path / "exam-7-3"
    assert contents(folder) == files | {"key-A.pdf": b"annotated"}
    assert contents(tmp_path / "exam-7-3") == files


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--versions=0", "VERSIONS must be from 1 to 26"),
        ("--versions=27", "VERSIONS must be from 1 to 26"),
        ("--seed=seven", "SEED must be a whole number"),
        ("--seed=-1", "SEED must be a whole number"),
        ("--questions=999", "QUESTIONS must be from 1 to"),
        ("--topics=laso", "no topic 'laso'. TOPICS can name: .*lasso"),
        (f"--out={ROOT / '_site/exams'}", "_site/ is published"),
        (f"--out={ROOT / 'Makefile'}", "is a file"),
    ],
)
def test_bad_input_is_refused_by_name(argument, message, tmp_path, capsys):
    assert main(["exam", f"--out={tmp_path}", argument]) == 1
    assert re.search(message, capsys.readouterr().err)
    assert list(tmp_path.iterdir()) == []
