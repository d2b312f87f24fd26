"""Turns the files that were handed in into uploads. Each upload gets a row in the grades."""

import hashlib
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.notebooks import BYLINE
from coursekit.grading.files import READ_ERRORS, File
from coursekit.grading.handout import Handout
from coursekit.grading.limits import CHARACTERS, MEGABYTE, NOTEBOOK_MB
from coursekit.grading.notebook_file import (
    DOWNLOAD_AGAIN,
    Notebook,
    UnreadableNotebook,
    lines_of,
    read_notebook,
    read_script,
)
from coursekit.grading.uploaders import (
    GRADESCOPE_METADATA,
    Person,
    Submitters,
    read_submitters,
    uploaders,
)
from coursekit.grading.writing import SECTION, Writing, find_writing

NO_NOTEBOOK = f"No notebook was found; a PDF or a picture cannot be graded. {DOWNLOAD_AGAIN}"
# Browsers save notebooks as .txt, as .json and with no suffix.
NOTEBOOK_START = re.compile(rb'\W*\{\s*"(cells|metadata|nbformat\w*)"')
OTHERS_NAMED = 5


@dataclass
class Upload:
    path: PurePosixPath
    is_notebook: bool = False
    assignment: Assignment | None = None  # None if the file does not say
    code: list[str] = field(default_factory=list)
    writing: Writing = field(default_factory=dict)
    issued_for: str = ""  # the course, session and date under its title
    problem: str = ""
    uploaders: list[Person] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # handed in with it, and not graded

    @property
    def section(self) -> str:
        found = SECTION.search("\n".join(self.code))
        return found[1] if found else ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.code, self.writing, self.problem)).encode()).hexdigest()

    def notes(self, expected_issue: str) -> list[str]:
        notes = [self.problem] if self.problem else []
        if self.issued_for and expected_issue and self.issued_for != expected_issue:
            notes.append(f"Check: this notebook is from {self.issued_for}, not {expected_issue}.")
        if self.uploaders and "_LATE_" in str(self.path):
            notes.append("Canvas marked it as late.")
        if self.others:
            more = ", and more" if len(self.others) > OTHERS_NAMED else ""
            notes.append(f"Also handed in: {', '.join(self.others[:OTHERS_NAMED])}{more}.")
        return notes


def issue(text: str) -> str:
    """The course, session and date in a notebook's byline."""
    found = next(filter(None, map(BYLINE.fullmatch, lines_of(text))), None)
    return f"{found['course']}, {found['date']}" if found else ""


def collect(files: Iterable[File], handouts: Sequence[Handout]) -> list[Upload]:
    found: list[Upload] = []
    submitters: Submitters = {}
    for file in files:
        # A student's own file of that name lies inside a submission.
        is_export = not any(part.startswith("submission_") for part in file.path.parent.parts)
        if file.path.name == GRADESCOPE_METADATA and is_export:
            with file.open() as stream:
                submitters |= read_submitters(stream, file.path)
        else:
            found.append(_upload(file, handouts))
    for upload in found:
        upload.uploaders = uploaders(upload.path, submitters)
    return _without_strays(found)


def most_common(uploads: Sequence[Upload]) -> Assignment | None:
    counts = Counter(upload.assignment for upload in uploads if upload.assignment)
    return counts.most_common(1)[0][0] if counts else None


def _upload(file: File, handouts: Sequence[Handout]) -> Upload:
    try:
        if file.problem:
            raise UnreadableNotebook(file.problem)
        notebook = _read(file, handouts)
    except (UnreadableNotebook, *READ_ERRORS) as error:
        cause = error if isinstance(error, UnreadableNotebook) else f"cannot be read: {error}."
        return Upload(file.path, is_notebook=True, problem=f"{file.path.name} {cause}")
    if notebook is None:
        return Upload(file.path, problem=NO_NOTEBOOK)
    handout = max(handouts, key=lambda handout: handout.resemblance(notebook))
    upload = Upload(file.path, is_notebook=True, writing=find_writing(notebook, handout))
    if any(handout.resemblance(notebook)):
        upload.assignment = handout.assignment
        # Most cells are the same in every notebook.
        upload.code = list(map(sys.intern, notebook.code))
        upload.problem = "" if upload.code else f"{file.path.name} holds no code."
        upload.issued_for = issue("\n".join(cell.text[:2000] for cell in notebook.cells[:3]))
    else:
        titles = " or ".join(f"“{handout.assignment.title}”" for handout in handouts)
        upload.problem = f"{file.path.name} is not the notebook of {titles}."
    return upload


def _read(file: File, handouts: Sequence[Handout]) -> Notebook | None:
    suffix = file.path.suffix.lower()
    with file.open() as stream:
        if suffix == ".py":
            text = stream.read(4 * CHARACTERS).decode("utf-8-sig", errors="replace")
            is_work = any(handout.functions_in(text) for handout in handouts)
            return read_script(text) if is_work else None
        if suffix != ".ipynb" and not NOTEBOOK_START.match(stream.read(200)):
            return None
        if file.size > NOTEBOOK_MB * MEGABYTE:
            raise UnreadableNotebook(
                f"is larger than {NOTEBOOK_MB} MB. Clear its outputs and submit again."
            )
        stream.seek(0)
        return read_notebook(stream)


def _without_strays(found: list[Upload]) -> list[Upload]:
    """A file with no work in it joins the one piece of work that it came with, if there is one."""
    worked = [upload for upload in found if upload.assignment and upload.writing]
    by_uploaders = {tuple(work.uploaders): work for work in reversed(worked)}
    within = defaultdict(list)
    for work in worked:
        for folder in work.path.parents[:-1]:
            within[folder].append(work)
    with_notebooks = {f for upload in found if upload.is_notebook for f in upload.path.parents}

    def came_with(stray: Upload) -> Upload | None:
        if stray.uploaders:
            return by_uploaders.get(tuple(stray.uploaders))
        # A notebook that is damaged, or not ours, may be all that another group handed in.
        if stray.is_notebook and not stray.assignment:
            return None
        for folder in stray.path.parents:
            match within.get(folder):
                case [work] if folder in (stray.path.parent, work.path.parent):
                    return None if work.uploaders else work
        return None

    rows = {upload.path: upload for upload in worked}
    for stray in (upload for upload in found if upload.path not in rows):
        if owner := came_with(stray):
            owner.others.append(stray.path.name)
        elif empty := [f for f in stray.path.parents if f.parts and f not in with_notebooks]:
            row = Upload(empty[-1], problem=NO_NOTEBOOK, uploaders=stray.uploaders)
            rows.setdefault(row.path, row).others.append(stray.path.name)
        else:
            rows[stray.path] = stray
    return [rows[path] for path in sorted(rows)]
