"""Gives each student the score of their upload. Where that is in doubt, it says so instead."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from coursekit.assignments.assignment import Assignment
from coursekit.grading.marks import NOBODY, Marks
from coursekit.grading.names import ClassList, split_names, words
from coursekit.grading.records import Record
from coursekit.grading.uploaders import Person

SETTLE = "settle it under belongs_to in marks.csv"
ONLY = re.compile(r"^only\b:?", re.IGNORECASE)


@dataclass
class Student:
    person: Person
    uploads: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    score: float | None = None
    participation: float | None = None


def find_students(
    assignment: Assignment,
    records: Iterable[Record],
    marks: Mapping[str, Marks],
    roster: Mapping[int, Person] | None,
) -> dict[int, Student]:
    """By their row of the roster. Anyone else has a negative number."""
    counted = [record for record in records if marks[record.file].belongs_to.lower() != NOBODY]
    matcher = _Matcher(roster)

    def is_overruled(record: Record) -> bool:
        settled = marks[record.file].belongs_to
        return bool(settled) and (not assignment.in_groups or bool(ONLY.match(settled)))

    # Uploaders first: without a roster, they are whom the typed names can mean.
    for record in counted:
        if not is_overruled(record):
            matcher.match_uploaders(record, marks[record.file].belongs_to)
    for record in counted:
        settled = marks[record.file].belongs_to
        if not is_overruled(record) and (assignment.in_groups or not record.uploaders):
            matcher.match_typed(record, settled, assignment.in_groups)
        matcher.match_settled(record, ONLY.sub("", settled))
        if record.file not in matcher.mentioned:
            matcher.add(Person(), record, f"No names were found in it: {SETTLE}.")
    for student in matcher.students.values():
        _score(student, assignment, marks)
    return matcher.students


class _Matcher:
    def __init__(self, roster: Mapping[int, Person] | None) -> None:
        self.has_roster = roster is not None
        self.known = ClassList(roster or {})
        self.students = {number: Student(person) for number, person in (roster or {}).items()}
        self.owners: dict[Record, set[int]] = defaultdict(set)
        self.mentioned: set[str] = set()

    def add(self, person: Person, record: Record, note: str = "") -> int:
        number = -1 - len(self.students)
        self.students[number] = Student(person)
        self._give(number, record, note)
        return number

    def match_uploaders(self, record: Record, settled: str) -> None:
        for person in record.uploaders:
            found = self.known.find(person)
            # An LMS spells a name as its own roster does, so here the order of the words counts.
            found = {n for n in found if self.known.people[n].name == person.name} or found
            if not (settled and self._is_in_doubt(found)):
                self._assign(record, person, found)

    def match_typed(self, record: Record, settled: str, in_groups: bool) -> None:
        uploaders = set(self.owners[record])
        names = self._find_names(record.members, uploaders)
        if not in_groups and len({frozenset(found) or name for name, found in names.items()}) > 1:
            self.add(Person(name=record.members), record, f"It names several people: {SETTLE}.")
            return
        for name, found in names.items():
            if found & uploaders or (settled and self._is_in_doubt(found)):
                continue
            note = ""
            if record.uploaders:
                note = "Named in the notebook, but not on the upload."
            elif found and len(words(name)) == 1:
                note = f"Matched from “{name}” alone."
            self._assign(record, Person(name=name), found, note)

    def match_settled(self, record: Record, settled: str) -> None:
        for name, found in self._find_names(settled, self.owners[record]).items():
            self._assign(record, Person(name=name), found)

    def _is_in_doubt(self, found: set[int]) -> bool:
        return len(found) > 1 or (self.has_roster and not found)

    def _find_names(self, typed: str, owners: set[int]) -> dict[str, set[int]]:
        if self.has_roster:
            return self.known.find_all_typed(typed)
        # With no class list, part of a name can only be checked against this upload's own people.
        return {
            name: self.known.find_typed(name) & owners or self.known.find(Person(name=name))
            for name in split_names(typed)
        }

    def _assign(self, record: Record, person: Person, found: set[int], note: str = "") -> None:
        if len(found) == 1:
            self._give(min(found), record, note)
        elif found:
            self.mentioned.add(record.file)
            doubt = f"“{person.name}” in {record.file} fits {len(found)} students: {SETTLE}."
            for number in found:
                self.students[number].notes.append(doubt)
        elif self.has_roster:
            self.add(person, record, f"Not on the roster. If this is a misspelling, {SETTLE}.")
        else:
            self.known.add(self.add(person, record, note), person)

    def _give(self, number: int, record: Record, note: str) -> None:
        student = self.students[number]
        self.mentioned.add(record.file)
        if number not in self.owners[record]:
            self.owners[record].add(number)
            student.uploads.append(record)
            student.notes += [note] if note else []


def _score(student: Student, assignment: Assignment, marks: Mapping[str, Marks]) -> None:
    ours = [record for record in student.uploads if record.assignment == assignment.name]
    student.notes += [f"{r.file} is another assignment." for r in student.uploads if r not in ours]
    # A partner's PDF does not rival the group's notebook.
    ours = [r for r in ours if r.grade.points or marks[r.file].new_score is not None] or ours
    scores = {marks[record.file].score(record) for record in ours}
    entered = {marks[record.file].participation for record in ours} - {None}
    works = {record.digest or record.file for record in ours}
    if max(len(works), len(scores), len(entered)) > 1:
        student.notes.append(f"{len(ours)} uploads, so no score: {SETTLE}.")
    elif ours:
        student.score, student.participation = scores.pop(), next(iter(entered), None)
        student.notes += [f"{len(ours)} uploads of the same work."] * (len(ours) > 1)
        student.notes += [flag for flag in ours[0].flags if not flag.startswith("Also")]
    elif not student.notes:
        student.notes.append("Nothing handed in.")
