"""Grades a folder of submissions in parallel, saving each grade as it finishes."""

import time
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from coursekit.assignments.assignment import Assignment, all_assignments
from coursekit.grading import format_1
from coursekit.grading.confinement import why_no_sandbox
from coursekit.grading.files import walk
from coursekit.grading.grader import Grader, grader_version
from coursekit.grading.handout import Handout
from coursekit.grading.marks import add_rows, read_marks
from coursekit.grading.out_folder import GRADES, MARKS, STUDENTS, OutFolder, is_grading_output
from coursekit.grading.records import Record
from coursekit.grading.reports import write_reports
from coursekit.grading.roster import Roster, read_roster
from coursekit.grading.rows import carry_over, new_records
from coursekit.grading.tables import grades_table
from coursekit.grading.uploads import Upload, collect, most_common

TABLE_SECONDS = 10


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

        present = {upload.assignment or main for upload in uploads}
        versions = {assignment: grader_version(assignment, sandboxed) for assignment in present}
        new = list(new_records(uploads, source, main, versions))
        carry_over(new, records, read_marks(out.path / MARKS, main, records))
        to_grade = []
        for record, upload in zip(new, uploads, strict=True):
            if upload.code and not record.grade.points:
                to_grade.append((record, upload))
            else:
                records[record.file] = record
                out.save(record)
        with closing(_graded(to_grade, jobs, private, sandboxed)) as graded:
            _save_each(graded, records, out, handouts)
        doubts = write_reports(out, main, _in_order(records), handouts, roster)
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


def _in_order(records: Mapping[str, Record]) -> list[Record]:
    return [records[file] for file in sorted(records)]


def _save_each(
    graded: Iterable[Record],
    records: dict[str, Record],
    out: OutFolder,
    handouts: Mapping[str, Handout],
) -> None:
    """A grade is safe once its record is saved. The table of them all only shows the progress."""

    def write_table() -> None:
        assignments = {name: handout.assignment for name, handout in handouts.items()}
        out.write({GRADES: grades_table(_in_order(records), assignments)})

    write_table()
    due = time.monotonic()
    try:
        for record in graded:
            records[record.file] = record
            out.save(record)
            if time.monotonic() >= due:
                write_table()
                due = time.monotonic() + TABLE_SECONDS
    finally:
        write_table()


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
        with closing(Grader(private, sandboxed, for_many=len(to_grade) > 1)) as grader:
            running = [pool.submit(grade, *pair) for pair in to_grade]
            for done in tqdm(as_completed(running), total=len(running), unit="notebook"):
                yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)
