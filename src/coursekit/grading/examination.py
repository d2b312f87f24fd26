"""Runs a notebook a statement at a time, and tries each function whenever it may have changed."""

import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from coursekit.assignments.checks import NOT_WRITTEN, SIZE_ERROR, WRONG_SIZE, Verdict
from coursekit.grading.limits import Seconds
from coursekit.grading.marking_scheme import MarkingScheme
from coursekit.grading.processes import (
    CodeFailed,
    ForkServer,
    GraderError,
    NotebookProcess,
    ProcessLost,
    TimedOut,
)

MISSING = Verdict(0, "No function has this name. Keep the name, and make sure that its cell runs.")
FAILED = "Calling it"
LOSSES_FOR_EACH_FUNCTION = 4
NOTES_SHOWN = 10


def merit(verdict: Verdict) -> tuple[float, bool, bool, bool]:
    """Between equal credits, the verdict that says most about the work."""
    is_written = verdict.advice not in (NOT_WRITTEN, MISSING.advice)
    return verdict.credit, is_written, not verdict.advice.startswith(FAILED), verdict.is_recognized


class Examination:
    def __init__(
        self, server: ForkServer, scheme: MarkingScheme, seconds: Seconds, names: Collection[str]
    ) -> None:
        self._server, self._scheme, self._seconds = server, scheme, seconds
        self.verdicts = dict.fromkeys(names, MISSING)
        self.notes: list[str] = []
        self.timed_out: set[str] = set()  # the functions, and "" for a cell
        self._losses: Counter[str] = Counter()
        self._history: list[tuple[str, int]] = []
        self._process: NotebookProcess | None = None
        self._spent_earlier = 0.0

    def run(self, cells: list[str]) -> None:
        try:
            for cell in cells:
                if self._is_all_correct():
                    break
                if self._is_out_of_time():
                    self.notes.append("The notebook used up its time, and the rest was not run.")
                    self.timed_out.add("")
                    break
                if (problem := self._run_cell(cell)) and len(self.notes) < NOTES_SHOWN:
                    first_line = cell.strip().splitlines()[0][:60]
                    self.notes.append(f"The cell that starts `{first_line}` {problem}.")
        finally:
            self._close()

    def _run_cell(self, cell: str) -> str | None:
        """The first thing that went wrong, if any did."""
        problems = []
        try:
            statements = list(self._request("", "split", cell))
        except (CodeFailed, TypeError) as failure:
            return str(failure)
        for index, is_definition in enumerate(statements):
            if self._is_all_correct() or self._is_out_of_time():
                break
            if self._spent > self._seconds.statements and not is_definition:
                problems.append(f"was cut short: those above took {self._seconds.statements:g} s")
                self.timed_out.add("")
                continue
            try:
                self._request("", "run", cell, index)
            except ProcessLost as loss:
                problems.append(str(loss))
                continue
            except CodeFailed as failure:
                problems.append(str(failure))
            self._history.append((cell, index))
            with suppress(CodeFailed):
                changed = str(self._request("", "changed"))
                for name in self.verdicts:
                    if repr(name) in changed:
                        self._examine(name)
        return problems[0] if problems else None

    def _examine(self, name: str) -> None:
        # A second try, with the model's earlier functions, keeps their faults from counting twice.
        for stand_ins in dict.fromkeys([(), self._scheme.builds_on(name)]):
            if self.verdicts[name].credit == 1 or self._losses[name] >= LOSSES_FOR_EACH_FUNCTION:
                return
            try:
                results = self._request(name, "call", name, self._scheme.seed, stand_ins)
                verdict = self._scheme.judge(name, results)
            except CodeFailed as failure:
                hint = f" {WRONG_SIZE}" if SIZE_ERROR.search(str(failure)) else ""
                verdict = Verdict(0, f"{FAILED} {failure}.{hint}")
            self.verdicts[name] = max(verdict, self.verdicts[name], key=merit)

    def _request(self, function: str, do: str, *arguments: Any) -> Any:
        seconds = self._seconds.call if function else self._seconds.statement

        def answer(question: dict[str, Any]) -> Any:
            return self._scheme.stand_in(function, question)

        try:
            process = self._process or self._restart()
            return process.request(seconds, do, *arguments, answer=answer if function else None)
        except ProcessLost as loss:
            self._losses[function] += 1
            self.timed_out |= {function} if isinstance(loss, TimedOut) else set()
            self._close()
            raise

    def _restart(self) -> NotebookProcess:
        """A new process, brought to where the last one was."""
        while True:
            process = self._process = NotebookProcess(self._server, self._seconds)
            try:
                process.request(self._seconds.call, "prepare", self._scheme.trials_code)
            except TimedOut:
                raise
            except CodeFailed as failure:
                raise GraderError(f"loading the assignment's trials {failure}") from None
            for step in self._history:
                if self._is_out_of_time():
                    break
                try:
                    process.request(self._seconds.statement, "run", *step)
                except ProcessLost:
                    self._history.remove(step)
                    self._close()
                    break
                except CodeFailed:
                    continue
            if self._process:
                # What was replayed has been tried already.
                process.request(self._seconds.statement, "changed")
                return process

    def _close(self) -> None:
        if self._process:
            process, self._process = self._process, None
            self._spent_earlier += process.spent
            process.close()

    @property
    def _spent(self) -> float:
        return self._spent_earlier + (self._process.spent if self._process else 0)

    def _is_out_of_time(self) -> bool:
        return self._spent >= self._seconds.notebook or time.monotonic() > self._seconds.deadline

    def _is_all_correct(self) -> bool:
        return all(verdict.credit == 1 for verdict in self.verdicts.values())
