"""Grades a folder of submissions in parallel, saving each grade as it finishes."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import asdict
from itertools import chain, count
from pathlib import Path

from tqdm import tqdm

from coursekit.assignments.assignment import Assignment, all_assignments
from coursekit.assignments.notebooks import byline
from coursekit.grading import format_1
from coursekit.grading.confinement import why_no_sandbox
from coursekit.grading.files import walk
from coursekit.grading.grader import Grader, grader_version
from coursekit.grading.handout import Handout
from coursekit.grading.marks import Marks, add_rows, read_marks
from coursekit.grading.out_folder import GRADES, MARKS, STUDENTS, OutFolder, is_grading_output
from coursekit.grading.records import Record
from coursekit.grading.reports import write_reports
from coursekit.grading.roster import Roster, read_roster
from coursekit.grading.tables import grades_table
from coursekit.grading.uploads import Upload, collect, issue, most_common
from regcourse.course import SETTINGS_FILE, load_course, project_root

CHANGED = "It was handed in again after it was marked."


def grade_folder(
    source: Path, out_path: Path, jobs: int, roster_path: Path | None = None, sandboxed: bool = True
) -> str:
    """Returns what to tell the TA."""
    if sandboxed and (reason := why_no_sandbox()):
        raise RuntimeError(
            f"students' code cannot be confined here: {reason}. Grade on Gradescope or Linux, or "
            "accept that it runs with your rights: --unconfined (with make, UNCONFINED=1)"
        )
    roster = read_roster(roster_path) if roster_path else None
    handouts = {name: Handout(assignment) for name, assignment in all_assignments().items()}
    uploads = _find_uploads(source, roster_path, handouts)
    private = [source, out_path, *filter(None, [roster_path])]
    with closing(OutFolder(out_path)) as out:
        records = _earlier_records(out, handouts)
        main = _main_assignment(out, uploads, handouts)
        if roster:
            out.remember("roster", asdict(roster))
        elif earlier_roster := out.recall("roster"):
            roster = Roster(**earlier_roster)

        def in_order() -> list[Record]:
            return [records[file] for file in sorted(records)]

        assignments = {name: handout.assignment for name, handout in handouts.items()}
        to_grade = []
        marks = read_marks(out.path / MARKS, main, records)
        for record, upload in _records(uploads, source, main, records, marks, sandboxed):
            if upload.code and not record.grade.points:
                to_grade.append((record, upload))
            else:
                records[record.file] = record
                out.save(record)
        out.write({GRADES: grades_table(in_order(), assignments)})
        with closing(_graded(to_grade, jobs, private, sandboxed)) as graded:
            for record in graded:
                records[record.file] = record
                out.save(record)
                out.write({GRADES: grades_table(in_order(), assignments)})
        doubts = write_reports(out, in_order(), handouts, roster)
    summary = f"{len(uploads)} graded: see {out_path}"
    return summary + f". Read the notes in {STUDENTS}: {doubts} to settle" * bool(doubts)


def _find_uploads(
    source: Path, roster: Path | None, handouts: Mapping[str, Handout]
) -> list[Upload]:
    if not (source.is_dir() or (source.is_file() and source.suffix.lower() == ".zip")):
        raise ValueError(f"{source} is not a folder or a zip. Put the notebooks in one")

    def is_not_handed_in(path: Path) -> bool:
        return is_grading_output(path) or bool(roster and path.resolve() == roster.resolve())

    uploads = collect(walk(source, is_not_handed_in), list(handouts.values()))
    if not any(upload.is_notebook for upload in uploads):
        raise ValueError(f"{source} holds no notebook (.ipynb)")
    return uploads


def _earlier_records(out: OutFolder, handouts: Mapping[str, Handout]) -> dict[str, Record]:
    if out.is_format_1:
        handout = handouts[format_1.ASSIGNMENT]
        records, edited = format_1.format_1_records(out.path / GRADES, out.state, handout)
        add_rows(out.path / MARKS, handout.assignment, records, edited)
        for record in records:
            out.save(record)
        out.remember("assignment", format_1.ASSIGNMENT)
    return out.records()


def _main_assignment(
    out: OutFolder, uploads: Sequence[Upload], handouts: Mapping[str, Handout]
) -> Assignment:
    """The one that the marks and the gradebook are for."""
    found, earlier = most_common(uploads), out.recall("assignment")
    if found and earlier and found.name != earlier:
        raise ValueError(
            f"{out.path} holds grades of {earlier}, and these notebooks are {found.name}. "
            "Choose another OUT"
        )
    in_class = next(h.assignment for h in handouts.values() if h.assignment.date_key == "date")
    main = found or (handouts[earlier].assignment if earlier else in_class)
    out.remember("assignment", main.name)
    return main


def _records(
    uploads: Sequence[Upload],
    source: Path,
    main: Assignment,
    earlier: Mapping[str, Record],
    marks: Mapping[str, Marks],
    sandboxed: bool,
) -> list[tuple[Record, Upload]]:
    """A record for each upload, with its earlier row's name and any grade that still holds."""
    present = {upload.assignment or main for upload in uploads}
    versions = {assignment: grader_version(assignment, sandboxed) for assignment in present}
    issues = {assignment: _expected_issue(assignment, uploads) for assignment in present}
    taken, pairs = set(earlier), []
    for upload in uploads:
        assignment, path = upload.assignment or main, upload.path.as_posix()
        record = Record(
            file="",
            path=path,
            assignment=assignment.name,
            folder=str(source.resolve()),
            digest=upload.digest,
            graded_by=versions[assignment],
            flags=upload.notes(issues[assignment]),
            section=upload.section,
            writing=upload.writing,
            uploaders=upload.uploaders,
            is_read_whole=bool(upload.assignment) and not upload.others,
        )
        if old := _earlier_version(record, earlier, marks):
            record.file = old.file
            if (old.digest, old.graded_by) == (record.digest, record.graded_by):
                record.grade = record.grade if old.grade.timed_out else old.grade
            is_new = old.digest not in ("", record.digest)
            if CHANGED in old.flags or (is_new and marks[old.file].rubric):
                record.flags.append(CHANGED)
        else:
            longer = f"{source.resolve().name}/{path}"
            names = chain([path, longer], (f"{longer} ({number})" for number in count(2)))
            record.file = next(name for name in names if name not in taken)
        taken.add(record.file)
        pairs.append((record, upload))
    return pairs


def _earlier_version(
    record: Record, earlier: Mapping[str, Record], marks: Mapping[str, Marks]
) -> Record | None:
    versions = [
        old for old in earlier.values() if old.path == record.path and record.continues(old)
    ]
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


def _graded(
    to_grade: Sequence[tuple[Record, Upload]], jobs: int, private: list[Path], sandboxed: bool
) -> Generator[Record, None, None]:
    if not to_grade:
        return

    def grade(record: Record, upload: Upload) -> Record:
        assert upload.assignment
        record.grade = grader.grade(upload.assignment, upload.code)
        return record

    pool = ThreadPoolExecutor(jobs)
    try:
        with closing(Grader(private, sandboxed)) as grader:
            running = [pool.submit(grade, *pair) for pair in to_grade]
            for done in tqdm(as_completed(running), total=len(running), unit="notebook"):
                yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)
