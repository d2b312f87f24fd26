"""A class list as Canvas, Moodle or Gradescope exports it, and the same list with our scores."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.grading.uploaders import Person
from regcourse.data.sheets import DataError, read_sheet

# Headings without spaces or punctuation, the most telling first.
HEADINGS = {
    "id": ("sisuserid", "idnumber", "sid", "studentid", "studentnumber", "id"),
    "name": ("name", "fullname", "studentname", "student"),
    "first": ("firstname", "givenname", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "email": ("email", "emailaddress", "sisloginid"),
}
POINTS_POSSIBLE = "pointspossible"
NOT_STUDENTS = (POINTS_POSSIBLE, "studenttest", "teststudent")


@dataclass(frozen=True)
class Roster:
    header: list[str]
    rows: list[list[str]]
    separator: str

    def people(self) -> dict[int, Person]:
        """By row."""
        people = {index: self._person(row) for index, row in enumerate(self.rows)}
        has_ids = any(person._replace(name="") != Person() for person in people.values())

        def is_student(person: Person) -> bool:
            # Such as "Total", under a list in which the students have ids or addresses.
            is_label = has_ids and person == Person(name=person.name) and " " not in person.name
            return any(person) and not is_label and _plain(person.name) not in NOT_STUDENTS

        return {index: person for index, person in people.items() if is_student(person)}

    def _person(self, row: list[str]) -> Person:
        # A program that took the ids for numbers writes 101 as 101.0.
        values = [" ".join(cell.split()).removesuffix(".0") for cell in reversed(row)]
        cells = dict(zip(map(_plain, reversed(self.header)), values, strict=True))
        found = {
            field: next((cells[heading] for heading in headings if heading in cells), "")
            for field, headings in HEADINGS.items()
        }
        name = " ".join(filter(None, [found["first"], found["last"]]))
        is_canvas = "sisloginid" in cells or "sisuserid" in cells
        return Person(
            # Canvas's own ID is not the institution's.
            cells.get("sisuserid", "") if is_canvas else found["id"],
            name if found["first"] and found["last"] else found["name"] or name,
            found["email"] if "@" in found["email"] else "",
            cells.get("id", "") if is_canvas else "",
        )

    def with_column(self, title: str, most: float, scores: Mapping[int, float]) -> "Roster":
        """A later export already has the column, with the LMS's own number after its title."""
        ours = re.compile(rf"{re.escape(title)}( \(\d+\))?", re.IGNORECASE)
        column = next((i for i, h in enumerate(self.header) if ours.fullmatch(h)), len(self.header))
        header = self.header + [title] * (column == len(self.header))
        rows = [[*row, ""][: len(header)] for row in self.rows]
        for index, row in enumerate(rows):
            if index in scores:
                row[column] = f"{scores[index]:g}"
            elif POINTS_POSSIBLE in map(_plain, row):
                row[column] = f"{most:g}"
        return Roster(header, rows, self.separator)


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path)
    roster = Roster(sheet.header, [cells for _, cells in sheet.rows], sheet.separator)
    people = list(roster.people().values())
    if not any(person.name for person in people):
        raise DataError(
            f"{path}: no student's name was found. The roster needs a column called Name or "
            f"Student, or First name and Last name; it has {', '.join(sheet.header)[:200]}"
        )
    for person in people:
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.id, re.IGNORECASE):
            raise DataError(f"{path}: a spreadsheet rounded an id to {person.id}. Export it again")
    return roster


def _plain(heading: str) -> str:
    return re.sub(r"[^a-z]", "", heading.lower())
