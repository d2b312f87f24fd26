"""Re-runs keep all that the folder holds."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from assignments.corpus import LOAN_DESK, SOLVED, WRONG, Case, save
from bs4 import BeautifulSoup
from grading.folders import edit_marks, grade, scores, table
from rendered import ROOT

from coursekit.cli import main
from coursekit.grading import batch
from coursekit.grading.grader import grader_version

pytestmark = pytest.mark.usefixtures("graded")
IN, OUT = Path("submissions"), Path("grades")
TRANSPOSED = WRONG["transposed path"]


def page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.mark.parametrize("name", ["grades.csv", "marks.csv", "feedback"])
def test_an_unrelated_file_is_left_alone(name, capsys):
    SOLVED.save(IN / "a.ipynb")
    OUT.mkdir()
    (OUT / name).write_text("another course")
    assert main(["grade"]) == 1
    assert name in capsys.readouterr().err
    assert {path.name: path.read_text() for path in OUT.iterdir()} == {name: "another course"}


def test_an_edited_report_is_kept(capsys):
    SOLVED.save(IN / "a.ipynb")
    grade()
    grade()
    assert not (OUT / "kept").exists()
    (feedback,) = (OUT / "feedback").iterdir()
    for edit in ("first", "second"):
        for path in (OUT / "grades.csv", feedback):
            path.write_text(edit)
        grade()
    assert sorted(path.read_text() for path in OUT.glob("kept/*")) == ["first"] * 2 + ["second"] * 2
    assert "grades-2.csv" in capsys.readouterr().err
    assert scores(OUT) == {"a.ipynb": "30"}


def test_a_second_folder_adds_its_rows():
    Case(30, names="Student A, Student C").save(Path("A1/ours.ipynb"))
    replace(TRANSPOSED, names="Student B, Student C").save(Path("B1/ours.ipynb"))
    for folder in ("A1", "B1", "A1", shutil.copytree("B1", "downloaded again")):
        grade(folder, OUT)
    assert scores(OUT) == {"ours.ipynb": "30", "B1/ours.ipynb": "27.5"}


def test_a_new_version_replaces_only_its_owners_row():
    replace(TRANSPOSED, names="Student A").save(IN / "ours.ipynb")
    grade()
    Case(30, names="Student A, Student B").save(IN / "ours.ipynb")
    grade()
    replace(TRANSPOSED, names="Student C").save(IN / "ours.ipynb")
    grade()
    assert scores(OUT) == {"ours.ipynb": "30", "submissions/ours.ipynb": "27.5"}


@pytest.mark.parametrize("out", [".", "submissions", "submissions/out", "submissions/group"])
def test_the_folders_may_lie_within_each_other(out):
    SOLVED.save(IN / "group" / "a.ipynb")
    grade(IN, out)
    grade(IN, out)
    assert scores(Path(out)) == {"group/a.ipynb": "30"}


def test_only_a_finished_grade_from_this_environment_is_used_again(graded, monkeypatch):
    SOLVED.save(IN / "a.ipynb")
    Case(30, added="while True: pass").save(IN / "b.ipynb")
    counts = []
    for version in ("one", "one", "another"):
        monkeypatch.setattr(batch, "grader_version", lambda *_, version=version: version)
        graded.clear()
        grade()
        counts.append(len(graded))
    assert counts == [2, 1, 2]


def test_the_version_follows_the_libraries(monkeypatch):
    before = grader_version(LOAN_DESK, sandboxed=True)
    Path("new-1.0.dist-info").mkdir()
    Path("new-1.0.dist-info/METADATA").write_text("Name: new\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert grader_version(LOAN_DESK, sandboxed=True) != before


def test_marks_survive_a_spreadsheet_and_late_work():
    Case(30, names="Zoë A").save(IN / "=a.ipynb")
    grade()
    as_saved = (
        "My marks;;;;;;;\r\nComment;FILE;The list;The swings;The caveat;The reader;total\r\n"
        '"Très bien;\nthanks";=a.ipynb;1;0,5;x;0;=SUM(C3:F3)'
    ).encode()
    (OUT / "marks.csv").write_bytes(as_saved)
    Case(30, names="Student B").save(IN / "late.ipynb")
    grade()
    grade()
    assert (OUT / "marks.csv").read_bytes() == as_saved + b"\r\n;late.ipynb;;;;;\r\n"
    assert [row["participation"] for row in table(OUT / "students.csv")] == ["2.5", ""]
    ours, theirs = (page(path).text for path in sorted((OUT / "feedback").iterdir()))
    assert "Très bien" in ours and "Student B" not in ours
    assert "Très bien" not in theirs and "Zoë" not in theirs


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"The list": "good"}, "line 2, The list: 'good' is not a number from 0 to 1"),
        ({"new_score": "300"}, "from 0 to 30"),
        ({"file": "typo", "comment": "Fine."}, "'typo', which names no upload"),
    ],
)
def test_a_mark_that_cannot_be_read_is_named(entry, message, capsys):
    SOLVED.save(IN / "a.ipynb")
    grade()
    edit_marks(OUT, {"a.ipynb": entry})
    assert main(["grade"]) == 1
    assert message in capsys.readouterr().err


def test_students_text_stays_text():
    notebook = Case(30, names='=SUM(1), "Zoë" <i>').notebook()
    memo = "<script>alert(1)</script> & <b>bold</b> {{ 7 * 7 }}"
    next(cell for cell in notebook["cells"] if cell["id"] == "memo")["source"] = memo
    save(notebook, IN / "@<i>.ipynb")
    grade()
    edit_marks(OUT, {"'@<i>.ipynb": {"comment": memo}})
    grade()
    for name in ("grades.csv", "students.csv", "marks.csv"):
        assert (OUT / name).read_bytes().startswith(b"\xef\xbb\xbf")
        cells = [cell for row in table(OUT / name) for cell in row.values()]
        assert "'@<i>.ipynb" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)
    for path in (OUT / "answers.html", *(OUT / "feedback").iterdir()):
        assert memo in page(path).text
        assert not page(path).select("script, b, i")


def test_no_answer_is_said_only_when_it_is_true():
    for name, extra in (("blank", ""), ("elsewhere", "\nOur memo, in the wrong place.")):
        notebook = Case(0, solved=False, names=name).notebook()
        notebook["cells"][-2]["source"] += extra
        save(notebook, IN / f"{name}.ipynb")
    grade()
    answers = page(OUT / "answers.html")
    blank, elsewhere = answers.select("#loan-desk-memo article")
    assert "No answer" in blank.text and "No answer" not in elsewhere.text
    assert "wrong place" in answers.select_one(elsewhere.a["href"]).text
    assert all(criterion.met in answers.text for criterion in LOAN_DESK.rubric)


@pytest.mark.parametrize("has_settings", [True, False])
def test_a_notebook_of_another_date_is_flagged(has_settings):
    if has_settings:
        Path("_variables.yml").write_text(
            "course: DS701\nsession: Session 14\ndate: 2026-10-21\nsections: [A1]"
        )
    SOLVED.save(IN / "a.ipynb")
    Case(30, is_released=True).save(IN / "b.ipynb")
    (IN / "c.ipynb").write_text((IN / "b.ipynb").read_text().replace("October 2026", "May 2025"))
    grade()
    rows = table(OUT / "grades.csv")
    assert [("May 2025" in row["feedback"], row["score"]) for row in rows] == [
        *[(False, "30")] * 2,
        (True, "30"),
    ]


def test_a_folder_of_format_1_opens_whole():
    released = ROOT / "tests" / "grading" / "format_1"
    shutil.copytree(released, OUT)
    before = {name: (OUT / name).read_bytes() for name in ("grades.csv", "answers.html")}
    old_rows = table(OUT / "grades.csv")
    Case(30, names="Student Z").save(IN / "z.ipynb")
    grade()
    assert table(OUT / "grades.csv")[:-1] == old_rows
    for path in released.glob(".finished/*.json"):
        for answer in json.loads(path.read_bytes())["answers"].values():
            assert answer in page(OUT / "answers.html").text
    assert {path.read_bytes() for path in OUT.glob("kept/*")} == set(before.values())

    Case(30, names="Student A, Étudiante B").save(IN / "first.ipynb")
    grade()
    assert scores(OUT) == {"first.ipynb": "30", "printed": "0", "z.ipynb": "30"}


def test_a_score_changed_in_format_1_still_counts():
    shutil.copytree(ROOT / "tests" / "grading" / "format_1", OUT)
    (OUT / "grades.csv").write_bytes((OUT / "grades.csv").read_bytes().replace(b"27.5", b"29"))
    Case(30, names="Student A, Étudiante B").save(IN / "first.ipynb")
    grade()
    assert [row["score"] for row in table(OUT / "students.csv") if row["name"]] == ["29", "29"]


def test_rows_added_in_format_1_all_count():
    shutil.copytree(ROOT / "tests" / "grading" / "format_1", OUT)
    with (OUT / "grades.csv").open("a", encoding="utf-8") as file:
        file.write("first.ipynb,20,30,Student C,A1,,,,\n,21,,Student D,,,,,\n,22,,Student E,,,,,\n")
    Case(30, names="Student Z").save(IN / "z.ipynb")
    grade()
    found = {row["name"]: row["score"] for row in table(OUT / "students.csv")}
    assert [found[f"Student {letter}"] for letter in "ACDE"] == ["27.5", "20", "21", "22"]


def test_format_1_rows_meet_their_uploads_again_in_an_export_and_keep_corrected_names():
    shutil.copytree(ROOT / "tests" / "grading" / "format_1", OUT)
    rows = (OUT / "grades.csv").read_text(encoding="utf-8")
    (OUT / "grades.csv").write_text(rows.replace("Étudiante B", "Student C"), encoding="utf-8")
    Case(30, names="Student A, Étudiante B").save(IN / "first.ipynb")
    (IN / "submission_metadata.yml").write_text(
        "first.ipynb:\n  :submitters:\n  - :name: Student A\n    :sid: '1'\n"
    )
    grade()
    assert list(scores(OUT)) == ["first.ipynb", "printed"]
    found = {row["name"]: row["score"] for row in table(OUT / "students.csv")}
    assert found["Student A"] == found["Student C"] == "27.5"


@pytest.mark.parametrize(
    ("entry", "score", "note"),
    [({"new_score": "12"}, "", "2 uploads"), ({"The list": "1"}, "30", "handed in again")],
)
def test_marks_do_not_pass_silently_to_new_work(entry, score, note):
    TRANSPOSED.save(IN / "a.ipynb")
    grade()
    edit_marks(OUT, {"a.ipynb": entry})
    SOLVED.save(IN / "a.ipynb")
    for _ in range(2):
        grade()
        (row,) = table(OUT / "students.csv")
        assert row["score"] == score and note in row["note"]


def test_a_run_that_finds_nothing_new_writes_nothing():
    def stamps():
        files = (path for path in OUT.rglob("*.*") if path.is_file())
        return {path: path.stat().st_ino for path in files}

    for name in "abc":
        Case(30, names=f"Student {name}").save(IN / f"{name}.ipynb")
    grade()
    before = stamps()
    grade()
    assert stamps() == before


def test_an_interruption_leaves_every_finished_grade_in_the_table(monkeypatch):
    def stop_at_the_last(to_grade, *options):
        yield from every(to_grade[:-1], *options)
        raise KeyboardInterrupt

    every = batch._graded
    monkeypatch.setattr(batch, "_graded", stop_at_the_last)
    for name in "abcd":
        SOLVED.save(IN / f"{name}.ipynb")
    assert main(["grade"]) == 130
    assert list(scores(OUT)) == ["a.ipynb", "b.ipynb", "c.ipynb"]
