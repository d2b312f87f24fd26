"""What an exercise must satisfy before a page may show it."""

import contextlib
import io
from collections.abc import Iterator

import numpy as np

from regcourse.exercises.checking import UNCHANGED, outcomes_of, run
from regcourse.exercises.exercise import Exercise
from regcourse.exercises.outcomes import shape


def prove(exercise: Exercise) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        fault = next(_faults(exercise), None)
    if fault:
        raise ValueError(f"{exercise.name}.toml: {fault}")


def _faults(exercise: Exercise) -> Iterator[str]:
    if not exercise.calls or not exercise.mistakes:
        yield "it needs at least one call and one mistake"
    for call, answer in zip(exercise.calls, outcomes_of(exercise, exercise.solution), strict=True):
        parts = answer if isinstance(answer, tuple) else (answer,)
        if not all(shape(part) is not None and np.isfinite(part).all() for part in parts):
            yield f"the solution gives {answer!r} for {call}"
    if not (verdict := run(exercise, exercise.solution)).passed:
        yield f"the solution gets the verdict: {verdict}"
    if (verdict := run(exercise, exercise.first_draft)).message != UNCHANGED:
        yield f"the starter must run, and be wrong, but gets the verdict: {verdict}"
    for mistake in exercise.mistakes:
        if mistake.change not in exercise.solution:
            yield f"the solution has no {mistake.change!r} to change"
    for mistake in exercise.mistakes:
        verdict = run(exercise, exercise.with_mistakes(mistake))
        if verdict.message != mistake.say or verdict.evidence.startswith("NameError"):
            yield f"the mistake {mistake.to!r} gets the verdict: {verdict}"
