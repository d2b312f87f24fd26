"""What the grader keeps about each row of the grades, from one run to the next."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.grading.grader import Grade
from coursekit.grading.names import split_names, words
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
        if self.section and earlier.section and self.section != earlier.section:
            return False
        ours, theirs = self._owners(earlier), earlier._owners(self)
        if not earlier.folder:  # format 1, in which a TA may have corrected the names
            return not ours or not theirs or bool(ours & theirs)
        if earlier.folder == self.folder:
            return ours <= theirs or theirs <= ours
        return bool(ours) and ours == theirs

    def _owners(self, other: "Record") -> set[object]:
        """In a form that the other record has too."""
        if self.uploaders and other.uploaders:
            return {*self.uploaders}
        return {frozenset(words(name)) for name in split_names(self.members)}


def record_from(saved: dict[str, Any]) -> Record:
    if saved["format"] > FORMAT:
        raise ValueError("a newer version of the grader wrote these grades; update this one")
    record = Record(**saved)
    record.grade = Grade(**saved["grade"])
    record.uploaders = [Person(*person) for person in saved["uploaders"]]
    record.writing = {key: [Piece(*p) for p in pieces] for key, pieces in saved["writing"].items()}
    return record
