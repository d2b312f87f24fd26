"""From each service's download to its gradebook, in the formats that their documents give."""

from dataclasses import replace
from pathlib import Path

import pytest
from assignments.corpus import WRONG, Case
from grading.folders import edit_marks, grade, table
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.assignments.assignment import all_assignments
from coursekit.cli import main
from coursekit.grading.marks import Marks
from coursekit.grading.names import ClassList
from coursekit.grading.records import Record
from coursekit.grading.roster import read_roster
from coursekit.grading.students import find_students
from coursekit.grading.uploaders import Person
from coursekit.grading.writing import Piece

pytestmark = pytest.mark.usefixtures("graded")
IN, OUT, ROSTER = Path("submissions"), Path("grades"), Path("roster.csv")
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881)
    Points Possible,,,,,10.00
"Één, Student",101,00071,one@example.edu,A1,-1
"Two, Student Middle",102,00072,two@example.edu,A1,9
"Three, Student",103,00073,three@example.edu,A1,
"Twin, Student",104,00074,twin1@example.edu,B1,7
"Twin, Student",105,00075,twin2@example.edu,B1,8
"Student, Test",999,,abc,A1,
"""
MOODLE = """First name,Last name,ID number,Institution,Email address,Course total (Real)
Student,Één,00071,,one@example.edu,-
Student,Two,00072,,two@example.edu,12.00
"""
GRADESCOPE = """---
submission_41:
  :submitters:
  - :name: Student Één
    :sid: '00071'
    :email: one@example.edu
  - :name: S. Two
    :sid: 00072
    :email: two@example.edu
  :created_at: 2026-10-21 15:00:00.000000000 Z
  :score: 30.0
"""


def hand_in(name, names, score=30):
    case = Case(30) if score == 30 else WRONG["transposed path"]
    replace(case, names=names).save(IN / name)


def students(roster=None):
    if roster:
        ROSTER.write_text(roster, encoding="utf-8")
    grade(*["--roster", ROSTER] * bool(roster))
    return table(OUT / "students.csv")


def by_id(rows, column="score"):
    return {row["id"] or row["name"]: row[column] for row in rows}


def test_canvas_from_download_to_import():
    hand_in("eenstudent_LATE_101_55501_loan-desk-A1.ipynb", "student een and Two, Student Middle")
    hand_in("twinstudent_105_55502_ours-1.ipynb", "Student Twin", 27.5)
    rows = students(CANVAS)
    assert list(rows[0]) == ["id", "name", "email", "score", "participation", "file", "note"]
    assert by_id(rows) == {"00071": "30", "00072": "30", "00073": "", "00074": "", "00075": "27.5"}

    edit_marks(OUT, {rows[0]["file"]: {"The list": "1", "The caveat": "1", "new_score": "28"}})
    grade()  # the roster is remembered
    lines = (OUT / "gradebook.csv").read_text(encoding="utf-8-sig").splitlines()
    added = [",The loan desk,The loan desk participation", ",30,4", ",28,2", ",28,2", ",,", ",,"]
    added += [",27.5,", ",,"]
    assert lines == [a.strip() + b for a, b in zip(CANVAS.splitlines(), added, strict=True)]


def test_a_later_export_keeps_its_column():
    hand_in("a.ipynb", "Student Three")
    students(CANVAS.replace("Quiz 1", "The loan desk"))
    column = [row["The loan desk (881)"] for row in table(OUT / "gradebook.csv")]
    assert column == ["30", "-1", "9", "30", "7", "8", ""]


def test_moodle_from_download_to_import():
    hand_in("Student Één_3051_assignsubmission_file_/work.ipynb", "*Type here.*")
    assert by_id(students(MOODLE)) == {"00071": "30", "00072": ""}
    first, second = table(OUT / "gradebook.csv")
    assert (first["Course total (Real)"], first["The loan desk"]) == ("-", "30")
    assert second["The loan desk"] == ""


@pytest.mark.parametrize("roster", [None, MOODLE])
def test_gradescope_names_its_submitters(roster):
    hand_in("export/submission_41/a.ipynb", "Student Één, Two")
    (IN / "export" / "submission_metadata.yml").write_text(GRADESCOPE, encoding="utf-8")
    rows = students(roster)
    assert by_id(rows) == {"00071": "30", "00072": "30"}
    assert by_id(rows, "email")["00072"] == "two@example.edu"


def test_a_doubt_is_flagged_until_the_ta_settles_it():
    hand_in("a.ipynb", "Student Three; Student Twin; Studnet Two")
    hand_in("b.ipynb", "three@example.edu", 27.5)
    hand_in("c.ipynb", "*Type here.*")
    rows = students(CANVAS)
    notes = by_id(rows, "note")
    assert not any(row["score"] for row in rows if row["id"])
    assert "2 uploads" in notes["00073"]
    assert "fits 2 students" in notes["00074"] and "fits 2 students" in notes["00075"]
    assert "Not on the roster" in notes["Studnet Two"]
    assert "No names" in notes[""]

    settled = {"a.ipynb": "102, 74", "b.ipynb": "nobody", "c.ipynb": "one@example.edu"}
    edit_marks(OUT, {file: {"belongs_to": who} for file, who in settled.items()})
    assert list(by_id(students()).values()) == ["30", "30", "30", "30", ""]


def test_the_same_work_from_each_member_is_no_doubt():
    for name in ("eenstudent_101_55501_a.ipynb", "threestudent_103_55502_a.ipynb"):
        hand_in(name, "Student Één, Student Three")
    assert list(by_id(students(CANVAS)).values()) == ["30", "", "30", "", ""]


def test_without_a_roster_the_typed_names_are_the_students():
    hand_in("a.ipynb", "- Student One\n- Student Two")
    hand_in("b.ipynb", "student two & Student Three", 27.5)
    assert by_id(students()) == {"Student One": "30", "Student Two": "", "Student Three": "27.5"}
    assert not (OUT / "gradebook.csv").exists()


@pytest.mark.parametrize(
    "saved",
    [
        "Class list\n\nNAME;Student ID;E-mail\nStudent One;007;\n;;\n",
        "Name,ID\nPoints\xa0Possible,\nStudent\xa0One,007.0\nTotal,\n",
        "\ufeffsid\tfirst name\tsurname\r\n007\tStudent\tOne\r\n",
    ],
)
def test_a_roster_is_read_however_it_was_saved(saved):
    hand_in("a.ipynb", "Student One")
    assert by_id(students(saved)) == {"007": "30"}


@pytest.mark.parametrize(
    ("saved", "cause"), [("a,b\n1,2\n", "needs a column"), ("Name,ID\nA B,1.23E+11\n", "rounded")]
)
def test_a_roster_that_cannot_be_used_is_refused(saved, cause, capsys):
    ROSTER.write_text(saved)
    assert main(["grade", "--roster", str(ROSTER)]) == 1
    assert cause in capsys.readouterr().err


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.text("aéñb", min_size=2), min_size=2, max_size=3), min_size=1), st.data()
)
def test_a_name_always_finds_its_owner_however_it_is_typed(names, data):
    people = {
        n: Person(name=f"{words[-1]}, {' '.join(words[:-1])}") for n, words in enumerate(names)
    }
    for number, words in enumerate(names):
        typed = "  ".join(data.draw(st.permutations(words))).upper().replace("É", "E")
        assert number in ClassList(people).find_typed(typed)


def test_the_ta_can_replace_a_group():
    hand_in("a.ipynb", "Student Three, Student Één")
    students(CANVAS)
    edit_marks(OUT, {"a.ipynb": {"belongs_to": "Only 00072, 00073"}})
    assert list(by_id(students()).values()) == ["", "30", "30", "", ""]


def test_a_partners_pdf_does_not_rival_the_notebook():
    hand_in("eenstudent_101_55501_a.ipynb", "Student Één, Student Three")
    (IN / "threestudent_103_55502_a.pdf").touch()
    assert by_id(students(CANVAS))["00073"] == "30"


def test_moodles_namesakes_stay_apart():
    hand_in("Student Two_13_assignsubmission_file_/a.ipynb", "Student Two")
    (other := IN / "Student Two_14_assignsubmission_file_").mkdir()
    (other / "a.pdf").touch()
    assert [row["score"] for row in students()] == ["30", "0"]


def test_work_done_alone_is_not_shared_with_those_that_it_thanks():
    typed = "Student Three\nWith help from: Student Two, Student Één"
    record = Record("a", "a", "homework", writing={"members": [Piece("text", typed)]})
    ROSTER.write_text(CANVAS, encoding="utf-8")
    people, homework = read_roster(ROSTER).people(), all_assignments()["homework"]
    for settled, credited in (("", []), ("00073", ["00073"])):
        found = find_students(homework, [record], {"a": Marks(belongs_to=settled)}, people)
        assert [s.person.id for s in found.values() if s.uploads and s.person.id] == credited
