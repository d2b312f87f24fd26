"""Grades a folder of notebooks in parallel, saving each grade as it finishes."""

import hashlib
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from coursekit.casestudy.grading.grader import Grade, Grader
from coursekit.casestudy.grading.reports import write_atomically, write_reports
from coursekit.casestudy.grading.submission import (
    NO_NOTEBOOK,
    find_files,
    is_notebook,
    without_strays,
)
from coursekit.casestudy.source import grader_files


def grade_folder(folder: Path, out: Path, jobs: int) -> dict[str, Grade]:
    notebooks, without_notebook = _collect(folder, out)
    finished = out / ".finished"
    finished.mkdir(parents=True, exist_ok=True)
    grader_version = hashlib.sha256(b"".join(map(Path.read_bytes, grader_files().values())))

    def name(path: Path) -> str:
        return path.relative_to(folder).as_posix()

    grades = {name(path): Grade(notes=[NO_NOTEBOOK]) for path in without_notebook}
    to_do = {}
    for path in notebooks:
        # A grade is kept only for the same notebook, under the same name, from the same grader.
        digest = grader_version.copy()
        digest.update(name(path).encode(errors="replace"))
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
        saved = finished / f"{digest.hexdigest()}.json"
        if saved.exists():
            grades[name(path)] = Grade(**json.loads(saved.read_bytes()))
        else:
            to_do[path] = saved
    write_reports(grades, out)
    if not to_do:
        return grades

    pool = ThreadPoolExecutor(jobs)
    progress = tqdm(total=len(notebooks), initial=len(notebooks) - len(to_do), unit="notebook")
    try:
        with progress, closing(Grader()) as grader:
            running = {pool.submit(grader.grade, path): path for path in to_do}
            for done in as_completed(running):
                path, grade = running.pop(done), done.result()
                write_atomically(to_do[path], json.dumps(asdict(grade)))
                grades[name(path)] = grade
                write_reports(grades, out)
                progress.update()
    finally:
        pool.shutdown(cancel_futures=True)
    return grades


def _collect(folder: Path, out: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks to grade, and the students' folders that hold none."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Put the notebooks in one, or unzip the export")
    files = find_files(folder)
    if out.resolve() != folder.resolve():
        files = [path for path in files if not path.resolve().is_relative_to(out.resolve())]
    by_folder: dict[Path, list[Path]] = {}
    for path in filter(is_notebook, files):
        by_folder.setdefault(path.parent, []).append(path)
    if not by_folder:
        raise ValueError(f"{folder} holds no notebook (.ipynb). If it holds zips, unzip them")

    notebooks = by_folder.pop(folder, [])
    for siblings in by_folder.values():
        # One worked notebook makes the folder a student's. With more, it may be a whole section's.
        worked = without_strays(siblings)
        notebooks += worked if len(worked) == 1 else siblings
    for path in sorted(set(files) - set(notebooks)):
        print(f"Not graded: {path.relative_to(folder)}", file=sys.stderr)

    top = Path(os.path.commonpath([path.parent for path in files]))
    students = {top / path.relative_to(top).parts[0] for path in files if path.parent != top}
    with_notebook = {parent for path in notebooks for parent in path.parents}
    return sorted(notebooks), sorted(students - with_notebook)
