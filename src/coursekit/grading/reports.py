"""Writes all that a TA reads and hands on, from the records, the marks and the roster."""

from collections.abc import Mapping, Sequence

from coursekit.assignments.assignment import Assignment
from coursekit.grading.handout import Handout
from coursekit.grading.marks import add_rows, read_marks
from coursekit.grading.out_folder import ANSWERS, FEEDBACK, GRADEBOOK, MARKS, STUDENTS, OutFolder
from coursekit.grading.pages import answers_page, feedback_name, feedback_page
from coursekit.grading.records import Record
from coursekit.grading.roster import Roster
from coursekit.grading.students import SETTLE, find_students
from coursekit.grading.tables import gradebook_table, students_table


def write_reports(
    out: OutFolder,
    assignment: Assignment,
    records: Sequence[Record],
    handouts: Mapping[str, Handout],
    roster: Roster | None,
) -> int:
    """Returns the number of rows in `students.csv` that the TA must settle."""
    out.write({ANSWERS: answers_page(records, handouts)})
    add_rows(out.path / MARKS, assignment, records, {})
    marks = read_marks(out.path / MARKS, assignment, [record.file for record in records])
    students = find_students(assignment, records, marks, roster.people() if roster else None)
    reports = {STUDENTS: students_table(students)}
    if roster:
        reports[GRADEBOOK] = gradebook_table(roster, assignment, students)
    for record in records:
        page = feedback_page(record, handouts[record.assignment], marks[record.file])
        reports[f"{FEEDBACK}/{feedback_name(record)}"] = page
    out.write(reports)
    return sum(SETTLE in " ".join(student.notes) for student in students.values())
