"""The grades folder. Nothing in it that a person wrote or changed is ever destroyed."""

import fcntl
import hashlib
import json
import sys
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from coursekit.grading.records import Record, record_from
from regcourse.files import write_atomically

STATE = ".finished"
GRADES, ANSWERS, STUDENTS = "grades.csv", "answers.html", "students.csv"
MARKS, GRADEBOOK, FEEDBACK, KEPT = "marks.csv", "gradebook.csv", "feedback", "kept"
OUR_NAMES = (GRADES, ANSWERS, STUDENTS, MARKS, GRADEBOOK, FEEDBACK, KEPT)


def is_grading_output(path: Path) -> bool:
    return path.name in OUR_NAMES and (path.parent / STATE).is_dir()


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.state = path, path / STATE
        if not self.state.is_dir():
            for name in OUR_NAMES:
                if (path / name).exists():
                    raise ValueError(
                        f"{path / name} is not the grader's. Move it, or choose another OUT"
                    )
        (self.state / "rows").mkdir(parents=True, exist_ok=True)
        self._lock = (self.state / "lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._lock.close()
            raise ValueError(f"another run is grading into {path}; wait for it") from None
        self._written: dict[str, list[str]] = self.recall("written") or {}

    def close(self) -> None:
        self._lock.close()

    @property
    def is_format_1(self) -> bool:
        return not self._written and (self.path / GRADES).exists()

    def records(self) -> dict[str, Record]:
        saved = (json.loads(path.read_bytes()) for path in self.state.glob("rows/*.json"))
        return {record.file: record for record in map(record_from, saved)}

    def save(self, record: Record) -> None:
        self.remember(f"rows/{_digest(record.file.encode())}", asdict(record))

    def remember(self, name: str, value: Any) -> None:
        path, content = self.state / f"{name}.json", json.dumps(value).encode()
        if not (path.exists() and path.read_bytes() == content):
            write_atomically(path, content)

    def recall(self, name: str) -> Any:
        path = self.state / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def write(self, reports: dict[str, str]) -> None:
        """A report that someone has changed moves to `kept/` before the new one takes its place."""
        changed = {}
        for name, text in reports.items():
            path, content = self.path / name, text.encode(errors="replace")
            present = _digest(path.read_bytes()) if path.exists() else ""
            if present and present not in self._written.get(name, ()):
                self._keep(path)
                present = ""
            if present != _digest(content):
                changed[path] = content
                # Both, in case the run is killed between recording the new one and writing it.
                self._written[name] = [present, _digest(content)]
        if changed:
            self.remember("written", self._written)
        for path, content in changed.items():
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, content)

    def _keep(self, path: Path) -> None:
        names = (self.path / KEPT / f"{path.stem}-{number}{path.suffix}" for number in count(1))
        kept = next(name for name in names if not name.exists())
        kept.parent.mkdir(exist_ok=True)
        path.rename(kept)
        message = f"{path} is not as this grader left it, so it is kept as {kept}."
        print(f"{message} To change a grade, use {MARKS}.", file=sys.stderr)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
