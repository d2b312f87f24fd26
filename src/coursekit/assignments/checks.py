"""Compares a function's results with stored numbers, and names the likely mistake."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Key = list[dict[str, Any]]  # an entry for each trial

EXAMPLE_SEED = 0
CORRECT = "Correct."
NOT_WRITTEN = "It returns nothing yet. Write your code in place of each `...`, and use `return`."
WRONG_SIZE = (
    "The trial has fewer rows than the notebook's data, and the function still counts those. "
    "Take every size and every array from the arguments: type no number of rows."
)
SIZE_ERROR = re.compile(
    r"out of bounds for axis 0|out-of-bounds|inconsistent numbers of samples|did not match indexed"
)


class Trial(NamedTuple):
    arguments: Sequence[Any]
    # The numbers to compare, where the result is random.
    summary: Callable[[Array], Array] = np.ravel
    # Advice for a result that is not recognized, whatever its shape.
    symptom: Callable[[Array], str | None] = lambda result: None
    # Numbers from what the function returns, where that is a model.
    use: Callable[[Any], Any] = lambda returned: returned
    calls: int = 1  # with more, `use` gets a list

    def run(self, function: Callable[..., Any]) -> Any:
        returned = [function(*self.arguments) for _ in range(self.calls)]
        if returned[0] is None:
            return None
        return self.use(returned if self.calls > 1 else returned[0])


class Exercise(NamedTuple):
    label: str
    trials: Callable[[int], list[Trial]]  # from a seed
    builds_on: tuple[str, ...] = ()  # exercises that take and return only numbers


class Verdict(NamedTuple):
    credit: float  # from 0 to 1
    advice: str
    is_recognized: bool = False  # one known slip explains every trial


def diagnose(results: Sequence[Any], trials: Sequence[Trial], key: Key) -> Verdict:
    readings = [_read(*each) for each in zip(results, trials, key, strict=True)]
    for verdict in readings[0]:
        if verdict.is_recognized and all(verdict in reading for reading in readings):
            return verdict
    # A slip that one trial suggests is a coincidence if another would have shown it, and did not.
    ruled_out = {
        advice
        for reading, entry in zip(readings, key, strict=True)
        for _, advice, numbers in entry["outcomes"]
        if not _is_close(numbers, entry["outcomes"][0][2], entry)
        and all(verdict.advice != advice for verdict in reading)
    }
    general = key[0]["advice"]
    hints = [first.advice for first, *_ in readings if first.credit < 1]
    specific = dict.fromkeys(hint for hint in hints if hint not in (*ruled_out, general))
    return Verdict(min(first.credit for first, *_ in readings), " ".join(specific) or general)


def _is_close(numbers: Any, others: Any, key: dict[str, Any]) -> bool:
    return bool((np.abs(np.subtract(numbers, others)) <= key["tolerance"]).all())


def _read(returned: Any, trial: Trial, key: dict[str, Any]) -> list[Verdict]:
    """Every verdict that fits the result of one trial."""
    try:
        result = np.squeeze(np.asarray([] if returned is None else returned, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return [Verdict(0, "It should return only numbers: one number, or one array of them.")]
    if not result.size:
        return [Verdict(0, NOT_WRITTEN)]
    if not (np.abs(result) < 1e100).all():
        return [Verdict(0, "The result holds NaN or infinity. Look for a division by zero.")]

    def reshaped(meant: Array, advice: str) -> list[Verdict]:
        first, *_ = _read(meant, trial, key)
        if first.credit == 1:
            return [Verdict(0.5, advice, True)]
        return [Verdict(min(first.credit, 0.5), f"{advice} {first.advice}")]

    shape = tuple(key["shape"])
    if result.shape != shape:
        if result.T.shape == shape:
            return reshaped(result.T, "The array is transposed: swap its rows and columns.")
        has_one_more = shape and result.shape == (*shape[:-1], shape[-1] + 1)
        if has_one_more and _read(result[..., 1:], trial, key)[0].is_recognized:
            return reshaped(result[..., 1:], "Leave the intercept out of the result.")
        wanted = f"shape {shape}" if shape else "one number"
        wrong_shape = f"On trial data it returned shape {result.shape}, but {wanted} is needed."
        return [Verdict(0, f"{wrong_shape} {trial.symptom(result) or ''}".strip())]
    summary = trial.summary(result)
    return [
        Verdict(credit, advice, True)
        for credit, advice, numbers in key["outcomes"]
        if _is_close(summary, numbers, key)
    ] or [Verdict(0, trial.symptom(result) or key["advice"])]


class Checker:
    def __init__(self, exercises: Mapping[str, Exercise], keys: str) -> None:
        self._exercises, self._keys = exercises, json.loads(keys)
        self._passed: set[str] = set()

    def __call__(self, function: Callable[..., Any], quiet: bool = False) -> bool:
        """Try a function on small examples, and say how it went."""
        name = getattr(function, "__name__", "")
        if name not in self._exercises:
            print(f"The grader looks for these names, so keep them: {', '.join(self._exercises)}.")
            return False
        self._passed.discard(name)
        credit, advice, _ = self._try(name, function)
        if credit == 1:
            self._passed.add(name)
        if credit < 1 or not quiet:
            mark = "✓" if credit == 1 else "To do:" if advice == NOT_WRITTEN else "✗"
            print(f"{mark} {self._exercises[name].label}, {name}. {advice}")
        return credit == 1

    def _try(self, name: str, function: Callable[..., Any]) -> Verdict:
        exercise = self._exercises[name]
        trials = exercise.trials(EXAMPLE_SEED)
        try:
            results = [trial.run(function) for trial in trials]
        except (IndexError, ValueError) as error:
            if SIZE_ERROR.search(str(error)):
                return Verdict(0, f"{WRONG_SIZE} Python said: {error}")
            raise
        verdict = diagnose(results, trials, self._keys[name])
        waiting = [self._exercises[n].label for n in exercise.builds_on if n not in self._passed]
        if waiting and verdict.credit < 1 and verdict.advice != NOT_WRITTEN:
            hint = f"If it calls your {' or '.join(waiting)}, get that to pass first."
            return Verdict(verdict.credit, f"{verdict.advice} {hint}")
        return verdict

    def show_what_is_left(self) -> None:
        left = [f"{e.label} ({n})" for n, e in self._exercises.items() if n not in self._passed]
        if left:
            print(f"Left to do: {', '.join(left)}.")
        else:
            print("All the functions pass here. The grader makes the same checks on other data.")
        print("Not checked here: names and written answers.")
