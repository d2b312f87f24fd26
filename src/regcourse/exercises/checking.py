"""Compares a student's function with the solution, and then with each known mistake."""

import contextlib
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from regcourse.exercises.exercise import Exercise, load
from regcourse.exercises.outcomes import (
    STUDENT_FILE,
    Function,
    described,
    execute,
    line_of,
    outcome,
    same,
    shape,
    shown,
)

UNCHANGED = "The function still gives the answers that it gave before you began."


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    """Plain text, with code between backticks."""
    evidence: str = ""
    line: int | None = None

    @property
    def heading(self) -> str:
        if self.line:
            return f"Error on line {self.line}."
        return "Correct." if self.passed else "Not yet."

    def __str__(self) -> str:
        return f"{self.heading} {self.message}\n\n{self.evidence}".strip()


def check(function: Function) -> None:
    """Print the verdict on a function that was written in a notebook."""
    print(judge(load(function.__name__), function))


def run(exercise: Exercise, source: str) -> Verdict:
    """Run a student's code, and judge the function that it defines."""
    names: dict[str, Any] = {}
    try:
        with warnings.catch_warnings(action="default"):
            execute(source, names, STUDENT_FILE)
    except (Exception, SystemExit) as error:
        # A known mistake may fail in the student's own example, before we get to call it.
        function = names.get(exercise.name)
        given = _outcomes(exercise, function) if callable(function) else []
        hint = _known_mistake(exercise, given) if type(error) in map(type, given) else ""
        return Verdict(False, hint, described(error), line_of(error))
    function = names.get(exercise.name)
    if not callable(function):
        return Verdict(False, f"The check needs a function named `{exercise.name}`.")
    return judge(exercise, function)


def judge(exercise: Exercise, function: Function) -> Verdict:
    given, wanted = _outcomes(exercise, function), outcomes_of(exercise, exercise.solution)
    for call, yours, ours in zip(exercise.calls, given, wanted, strict=True):
        if same(yours, ours):
            continue
        message = _known_mistake(exercise, given) or _difference(yours, ours)
        tried = "\n".join(["We ran:", *exercise.data.splitlines(), call])
        if isinstance(yours, BaseException):
            return Verdict(False, message, f"{described(yours)}\n\n{tried}", line_of(yours))
        return Verdict(False, message, f"{tried}\n\nYours:\n{shown(yours)}\n\nOurs:\n{shown(ours)}")
    return Verdict(True, f"Your function agrees with ours in all {len(wanted)} tests.")


@lru_cache(maxsize=256)
def outcomes_of(exercise: Exercise, source: str) -> list[object]:
    """Of the author's code, which every verdict on the exercise compares with."""
    with _quietly():
        return _outcomes(exercise, execute(source, {})[exercise.name])


def _outcomes(exercise: Exercise, function: Function) -> list[object]:
    with _quietly():
        return [outcome(exercise, function, call) for call in exercise.calls]


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """What the student sees printed comes from their own calls, not from ours."""
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        yield


def _known_mistake(exercise: Exercise, given: list[object]) -> str:
    def is_like(source: str) -> bool:
        return all(map(same, given, outcomes_of(exercise, source)))

    if is_like(exercise.starter):
        return UNCHANGED
    for mistakes in chain(*(combinations(exercise.mistakes, count) for count in (1, 2))):
        if is_like(exercise.with_mistakes(*mistakes)):
            return " Also: ".join(mistake.say for mistake in mistakes)
    return ""


def _difference(yours: object, ours: object) -> str:
    if isinstance(yours, BaseException):
        return "The function failed in one of our tests."
    if yours is None:
        return "The function gave back nothing. Is a `return` missing?"
    if isinstance(ours, tuple):
        if not isinstance(yours, tuple | list) or len(yours) != len(ours):
            return f"The function should return {len(ours)} things, with a comma between them."
        return next(_difference(a, b) for a, b in zip(yours, ours, strict=True) if not same(a, b))
    if shape(yours) != shape(ours):
        return f"Your answer is {_kind(yours)}, and should be {_kind(ours)}."
    return "Your numbers differ from ours. Try the test below by hand."


def _kind(value: object) -> str:
    size = shape(value)
    if size is None:
        return f"a `{type(value).__name__}`"
    return f"an array of shape `{size}`" if size else "a single number"
