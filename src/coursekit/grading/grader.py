"""Scores a notebook's code, under Colab's libraries and then, if need be, under the newest."""

import hashlib
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import distributions
from pathlib import Path

from coursekit.assignments.assignment import PACKAGE, Assignment
from coursekit.assignments.checks import NOT_WRITTEN, Verdict
from coursekit.grading.environments import colab_python
from coursekit.grading.examination import Examination, merit
from coursekit.grading.limits import Seconds
from coursekit.grading.marking_scheme import MarkingScheme
from coursekit.grading.processes import ForkServer, GraderError


@dataclass
class Grade:
    points: dict[str, float] = field(default_factory=dict)  # by exercise; empty if none was run
    feedback: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    timed_out: bool = False

    @property
    def score(self) -> float:
        return sum(self.points.values())


def grader_files(assignment: Assignment) -> dict[str, Path]:
    """Everything that decides a grade, by its path in an installed copy."""
    ours = [*PACKAGE.parent.glob("regcourse/**/*.py"), *PACKAGE.glob("*.py")]
    ours += [*PACKAGE.glob("assignments/*"), *PACKAGE.glob("grading/*")]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path for path in ours}
    for path in assignment.folder.rglob("*"):
        files[f"coursekit/activities/{path.relative_to(assignment.folder.parent)}"] = path
    return {name: path for name, path in sorted(files.items()) if _is_source(path)}


def _is_source(path: Path) -> bool:
    return path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")


def grader_version(assignment: Assignment, sandboxed: bool) -> str:
    """Changes with anything but the notebook that could change its grade."""
    colab_libraries = [str(path) for path in Path(colab_python()).parents[1].glob("lib/*/site-*")]
    installed = [*distributions(), *distributions(path=colab_libraries)]
    versions = sorted(f"{each.name} {each.version}" for each in installed)
    code = b"".join(map(Path.read_bytes, grader_files(assignment).values()))
    return hashlib.sha256(repr((sys.version, versions, sandboxed)).encode() + code).hexdigest()


class Grader:
    """Call `grade` from any number of threads, and `close` at the end.

    Unless it is `for_many`, call it from one. It then holds one set of libraries at a time, which
    saves a third of its memory and costs a second or two for each further notebook.
    """

    def __init__(
        self,
        private: Sequence[Path] = (),
        sandboxed: bool = True,
        seconds: Seconds | None = None,
        for_many: bool = True,
    ) -> None:
        self.seconds, self._for_many = seconds or Seconds(), for_many
        self._pythons = colab_python(), sys.executable
        self._private, self._sandboxed = private, sandboxed
        self._servers: dict[str, ForkServer] = {}
        self._schemes: dict[str, MarkingScheme] = {}
        self._lock, self._is_closed = threading.Lock(), False
        # Started now, so that its imports overlap with the making of the keys.
        self._server(self._pythons[0])

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for server in self._servers.values():
            server.close()

    def scheme(self, assignment: Assignment) -> MarkingScheme:
        with self._lock:
            if assignment.name not in self._schemes:
                self._schemes[assignment.name] = MarkingScheme(assignment)
            return self._schemes[assignment.name]

    def grade(self, assignment: Assignment, cells: list[str]) -> Grade:
        verdicts: dict[str, Verdict] = {}
        grade, to_try = Grade(), list(assignment.exercises)
        for python in self._pythons:
            exam = Examination(self._server(python), self.scheme(assignment), self.seconds, to_try)
            exam.run(cells)
            better = {
                name: verdict
                for name, verdict in exam.verdicts.items()
                if name not in verdicts or merit(verdict) > merit(verdicts[name])
            }
            verdicts |= better
            grade.notes = exam.notes if better else grade.notes
            grade.timed_out |= bool(exam.timed_out)
            to_try = [
                name
                for name, (credit, advice, _) in verdicts.items()
                if credit < 1 and advice != NOT_WRITTEN and name not in exam.timed_out
            ]
            if not to_try:
                break
        for name, (credit, advice, _) in _each_slip_once(assignment, verdicts).items():
            grade.points[name], grade.feedback[name] = assignment.points * credit, advice
        grade.timed_out &= grade.score < assignment.max_score
        return grade

    def _server(self, python: str) -> ForkServer:
        with self._lock:
            if self._is_closed:
                raise GraderError("the grader was stopped")
            if python not in self._servers:
                while self._servers and not self._for_many:
                    self._servers.popitem()[1].close()
                self._servers[python] = ForkServer(python, self._private, self._sandboxed)
            return self._servers[python]


def _each_slip_once(assignment: Assignment, verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    charged_in: dict[str, str] = {}
    settled = {}
    for name, verdict in verdicts.items():
        if verdict.credit < 1 and verdict.is_recognized:
            if label := charged_in.get(verdict.advice):
                verdict = Verdict(1, f"Right, but for the slip already charged in {label}.")
            else:
                charged_in[verdict.advice] = assignment.exercises[name].label
        settled[name] = verdict
    return settled
