"""Scores one notebook: calls its functions on hidden draws, and judges the results out here."""

import asyncio
import sys
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.casestudy.checks import EXERCISES, diagnose, trial_arguments
from coursekit.casestudy.grading.kernels import ForkServer
from coursekit.casestudy.grading.limits import Seconds
from coursekit.casestudy.grading.runner import CodeFailed, NotebookRunner
from coursekit.casestudy.grading.submission import UnreadableNotebook, read_submission
from coursekit.casestudy.source import run_solution

POINTS = 5
MAX_SCORE = POINTS * len(EXERCISES)
HIDDEN_DRAWS = ((48_271, 240), (69_621, 180))  # seed, rows
NOTES_SHOWN = 10


@dataclass
class Grade:
    points: dict[str, float] = field(default_factory=lambda: dict.fromkeys(EXERCISES, 0.0))
    feedback: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    section: str = ""
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.points.values())


class Grader:
    """Call `grade` from any number of threads, and `close` at the end."""

    def __init__(self, seconds: Seconds | None = None, python: str = sys.executable) -> None:
        self.seconds = seconds or Seconds()
        self._server = ForkServer(python)
        # Imported here, so that it overlaps with the server's own imports.
        from coursekit.casestudy.answer_key import answer_keys

        solution = run_solution(analyses=False)
        self._keys = {draw: answer_keys(solution, *draw) for draw in HIDDEN_DRAWS}

    def close(self) -> None:
        self._server.close()

    def grade(self, path: Path) -> Grade:
        try:
            submission = read_submission(path)
        except UnreadableNotebook as error:
            return Grade(notes=[str(error)])
        grade = Grade(section=submission.section, answers=submission.answers)
        asyncio.run(self._run(submission.code, grade))
        return grade

    async def _run(self, cells: list[str], grade: Grade) -> None:
        runner = NotebookRunner(self._server, self.seconds)
        try:
            for cell in cells:
                problem = await runner.run_cell(cell)
                if problem and len(grade.notes) < NOTES_SHOWN:
                    first_line = cell.strip().splitlines()[0][:60]
                    grade.notes.append(f"The cell that starts `{first_line}` {problem}.")
            for exercise in EXERCISES:
                credit, grade.feedback[exercise] = await self._judge(runner, exercise)
                grade.points[exercise] = POINTS * credit
        finally:
            runner.close()

    async def _judge(self, runner: NotebookRunner, exercise: str) -> tuple[float, str]:
        verdicts = []
        for draw, keys in self._keys.items():
            try:
                result = await runner.call(exercise, trial_arguments(exercise, *draw))
            except CodeFailed as failure:
                return 0, f"Calling it {failure}."
            verdicts.append(diagnose(exercise, result, keys[exercise]))
        return min(verdicts, key=lambda verdict: verdict[0])
