"""The grader's spreadsheets. Students' text stays text in all of them."""

from collections.abc import Mapping, Sequence

from coursekit.assignments.assignment import Assignment
from coursekit.grading.records import Record
from coursekit.grading.roster import Roster
from coursekit.grading.students import Student
from regcourse.files import spreadsheet_csv

CELL_CHARACTERS = 5000  # well within a spreadsheet's cell


def grades_table(records: Sequence[Record], assignments: Mapping[str, Assignment]) -> str:
    present = [assignments[name] for name in {record.assignment for record in records}]
    parts = sorted({each.label[0] for one in present for each in one.exercises.values()})
    header = ["file", "score", "max_score", "members", "section"]
    rows = [[*header, *(f"part_{part}" for part in parts), "feedback"]]
    for record in records:
        assignment, grade = assignments[record.assignment], record.grade
        earned: dict[str, float] = {}
        feedback = []
        for name, (label, *_) in assignment.exercises.items():
            earned[label[0]] = earned.get(label[0], 0) + grade.points.get(name, 0)
            if name in grade.feedback and grade.points[name] < assignment.points:
                feedback.append(f"{label}: {grade.feedback[name]}")
        row = [record.file, _number(grade.score), _number(assignment.max_score), record.members]
        row += [record.section, *(_number(earned.get(part)) for part in parts)]
        rows.append([*row, " ".join(feedback + record.notes)])
    return spreadsheet_csv([cell[:CELL_CHARACTERS] for cell in row] for row in rows)


def students_table(students: Mapping[int, Student]) -> str:
    rows = [["id", "name", "email", "score", "participation", "file", "note"]]
    for student in students.values():
        who, files = student.person, "; ".join(record.file for record in student.uploads)
        scores = map(_number, (student.score, student.participation))
        rows.append([who.id, who.name, who.email, *scores, files, " ".join(student.notes)])
    return spreadsheet_csv([cell[:CELL_CHARACTERS] for cell in row] for row in rows)


def gradebook_table(roster: Roster, assignment: Assignment, students: Mapping[int, Student]) -> str:
    scores = {row: s.score for row, s in students.items() if s.score is not None}
    marked = {row: s.participation for row, s in students.items() if s.participation is not None}
    roster = roster.with_column(assignment.title, assignment.max_score, scores)
    roster = roster.with_column(f"{assignment.title} participation", len(assignment.rubric), marked)
    return spreadsheet_csv([roster.header, *roster.rows], roster.separator)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"
