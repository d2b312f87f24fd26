"""Gives each upload its row of the grades: the one from an earlier run, or a new one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.notebooks import byline
from coursekit.grading.marks import Marks
from coursekit.grading.records import Record
from coursekit.grading.uploads import Upload, issue
from regcourse.course import SETTINGS_FILE, load_course, project_root

CHANGED = "It was handed in again after it was marked."


def new_records(
    uploads: Sequence[Upload], source: Path, main: Assignment, versions: Mapping[Assignment, str]
) -> Iterator[Record]:
    issues = {assignment: _expected_issue(assignment, uploads) for assignment in versions}
    folder = str(source.resolve())
    for upload in uploads:
        assignment = upload.assignment or main
        yield Record(
            file="",
            path=upload.path.as_posix(),
            assignment=assignment.name,
            folder=folder,
            digest=upload.digest,
            graded_by=versions[assignment],
            flags=upload.notes(issues[assignment]),
            section=upload.section,
            writing=upload.writing,
            uploaders=upload.uploaders,
            is_read_whole=bool(upload.assignment) and not upload.others,
        )


def carry_over(
    records: Sequence[Record], earlier: Mapping[str, Record], marks: Mapping[str, Marks]
) -> None:
    """Names each record's row, and fills in any earlier grade that still holds."""
    taken, by_path = set(earlier), defaultdict(list)
    for row in earlier.values():
        by_path[row.path].append(row)
    for record in records:
        if old := _earlier_version(record, by_path[record.path], marks):
            record.file = old.file
            if (old.digest, old.graded_by) == (record.digest, record.graded_by):
                record.grade = record.grade if old.grade.timed_out else old.grade
            is_new = old.digest not in ("", record.digest)
            if CHANGED in old.flags or (is_new and marks[old.file].rubric):
                record.flags.append(CHANGED)
        else:
            longer = f"{Path(record.folder).name}/{record.path}"
            names = chain([record.path, longer], (f"{longer} ({number})" for number in count(2)))
            record.file = next(name for name in names if name not in taken)
        taken.add(record.file)


def _earlier_version(
    record: Record, namesakes: Sequence[Record], marks: Mapping[str, Marks]
) -> Record | None:
    versions = [old for old in namesakes if record.continues(old)]
    same = [old for old in versions if old.digest in ("", record.digest)]
    # A score that the TA set was for the old work, so that row stays, and the TA must choose.
    replaceable = [old for old in versions if marks[old.file].new_score is None]
    return next(iter(same + replaceable), None)


def _expected_issue(assignment: Assignment, uploads: Sequence[Upload]) -> str:
    """From the settings or, away from the checkout, what most of the notebooks say."""
    if (project_root() / SETTINGS_FILE).is_file():
        return issue(byline(assignment, load_course(), "any"))
    issues = Counter(u.issued_for for u in uploads if u.assignment is assignment and u.issued_for)
    return issues.most_common(1)[0][0] if issues else ""
