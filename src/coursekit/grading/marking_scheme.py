"""An assignment's hidden trials and their answers. It stays in the grader's own process."""

import warnings
from typing import Any

import numpy as np

from coursekit.assignments.assignment import Assignment
from coursekit.assignments.checks import Verdict, diagnose
from coursekit.assignments.embedding import embedded
from coursekit.assignments.source import run_solution


class MarkingScheme:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.seed = assignment, assignment.hidden_seed
        self._solution = run_solution(assignment, analyses=False)
        self.keys = assignment.keys(self._solution, self.seed)
        self._trials = {name: each.trials(self.seed) for name, each in assignment.exercises.items()}
        package = assignment.folder.name
        # What every student's notebook holds already.
        self.trials_code = embedded("from .trials import EXERCISES", package, package, set())

    def builds_on(self, name: str) -> tuple[str, ...]:
        return self.assignment.exercises[name].builds_on

    def judge(self, name: str, results: Any) -> Verdict:
        if not isinstance(results, list) or len(results) != len(self._trials[name]):
            return Verdict(0, "It gave a result that the grader could not read.")
        return diagnose(results, self._trials[name], self.keys[name])

    def stand_in(self, caller: str, question: dict[str, Any]) -> Any:
        """What the model's own function returns, when a student's later one calls it."""

        def numbers(value: Any) -> Any:
            return np.array(value, dtype=float)[()]

        try:
            if question["ask"] not in self.builds_on(caller):
                return None
            named = {name: numbers(value) for name, value in question["named"].items()}
            with warnings.catch_warnings(action="ignore"):
                result = self._solution[question["ask"]](*map(numbers, question["with"]), **named)
            return np.asarray(result, dtype=float).tolist()
        except Exception:
            # The arguments are the student's, and the traceback would show the model's code.
            return None
