"""What a call gave, whether a value or an error: how to get it, compare it and show it."""

import linecache
import traceback
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

from regcourse.exercises.exercise import Exercise

Function = Callable[..., object]
STUDENT_FILE = "your code"
LONGEST = 600


def execute(source: str, names: dict[str, Any], file: str = "<exercise>") -> dict[str, Any]:
    # So that a warning can quote its line.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names.update(__name__="__main__", np=np)
    exec(compile(source, file, "exec"), names)
    return names


@cache
def _compiled(source: str, mode: str) -> CodeType:
    return compile(source, "<exercise>", mode)


def outcome(exercise: Exercise, function: Function, call: str) -> object:
    """The data is made afresh, in case the function changes it."""
    names = {"np": np, exercise.name: function}
    exec(_compiled(exercise.data, "exec"), names)
    try:
        return eval(_compiled(call, "eval"), names)
    except (Exception, SystemExit) as error:
        return error


def same(given: Any, wanted: Any) -> bool:
    if isinstance(given, BaseException) or isinstance(wanted, BaseException):
        return repr(given) == repr(wanted)
    if given is None or wanted is None:
        return given is wanted
    if isinstance(wanted, tuple):
        is_as_many = isinstance(given, tuple | list) and len(given) == len(wanted)
        return is_as_many and all(map(same, given, wanted))
    return shape(given) == np.shape(wanted) and np.allclose(given, wanted, 1e-6, 1e-9, True)


def shape(value: Any) -> tuple[int, ...] | None:
    """None, unless the value is a number or an array of them."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.shape if array.dtype.kind in "biuf" else None


def shown(value: Any) -> str:
    if isinstance(value, tuple):
        text = "\n".join(map(shown, value))
    elif shape(value) is None:
        text = repr(value)
    else:
        array = np.where(np.equal(value, 0), np.abs(value), value)  # never -0.
        text = np.array2string(array, precision=6, suppress_small=True, separator=", ")
    return text if len(text) <= LONGEST else f"{text[:LONGEST]} …"


def described(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    # Unlike str(error), this has Python's "Did you mean".
    summary = traceback.TracebackException.from_exception(error).format_exception_only()
    return "".join(summary).strip()[:LONGEST]


def line_of(error: BaseException) -> int | None:
    """The last line of the student's own that was running."""
    if isinstance(error, SyntaxError) and error.filename == STUDENT_FILE:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == STUDENT_FILE]
    return lines[-1] if lines else None
