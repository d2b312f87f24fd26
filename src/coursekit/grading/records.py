"""What the grader keeps about each row of the grades, from one run to the next."""

import re
from dataclasses import dataclass, field
from typing import Any

from coursekit.grading.grader import Grade
from coursekit.grading.uploaders import Person
from coursekit.grading.writing import Piece, Writing, typed_names

FORMAT = 2


@dataclass(eq=False)
class Record:
    file: str  # names the row in every report
    path: str  # within `folder`
    assignment: str
    folder: str = ""
    digest: str = ""  # of the work
    graded_by: str = ""  # the grader's version, if the grade can be used again
    grade: Grade = field(default_factory=Grade)
    flags: list[str] = field(default_factory=list)
    section: str = ""
    writing: Writing = field(default_factory=dict)
    uploaders: list[Person] = field(default_factory=list)
    is_read_whole: bool = False  # so an answer that was not found was not given
    format: int = FORMAT

    @property
    def members(self) -> str:
        return typed_names(self.writing)

    @property
    def notes(self) -> list[str]:
        return self.flags + self.grade.notes

    def continues(self, earlier: "Record") -> bool:
        """Whether this is that upload again, or its owners' new version, and not another's."""
        if self.digest == earlier.digest:
            return True
        ours, theirs = self._owners(), earlier._owners()
        if self.section and earlier.section and self.section != earlier.section:
            return False
        if earlier.folder in (self.folder, ""):
            return ours <= theirs or theirs <= ours
        return bool(ours) and ours == theirs

    def _owners(self) -> set[object]:
        return {*self.uploaders} or set(re.split(r"\s*[,;]\s*", self.members.casefold())) - {""}


def record_from(saved: dict[str, Any]) -> Record:
    if saved["format"] > FORMAT:
        raise ValueError("a newer version of the grader wrote these grades; update this one")
    record = Record(**saved)
    record.grade = Grade(**saved["grade"])
    record.uploaders = [Person(*person) for person in saved["uploaders"]]
    record.writing = {key: [Piece(*p) for p in pieces] for key, pieces in saved["writing"].items()}
    return record
