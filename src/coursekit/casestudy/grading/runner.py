"""Runs a notebook so that a bad cell costs only what depends on it, then calls its functions."""

import ast
import json
import time
from typing import Any

import numpy as np

from coursekit.casestudy.grading.kernels import ForkServer, Kernel, KernelLost
from coursekit.casestudy.grading.limits import Seconds

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class CodeFailed(Exception):
    """The message completes a sentence that starts with the cell or the function."""


class NotebookRunner:
    def __init__(self, server: ForkServer, seconds: Seconds) -> None:
        self._server, self._seconds = server, seconds
        self._kernel: Kernel | None = None
        self._history: list[str] = []
        self._started = time.monotonic()

    async def run_cell(self, code: str) -> str | None:
        """What went wrong, if anything did."""
        if self._hurried and not (code := _definitions(code)):
            return f"was skipped: the cells above took more than {self._seconds.all_cells} seconds"
        problem = await self._run_and_remember(code)
        if problem and len(statements := _statements(code)) > 1:
            for statement in statements:
                if not self._hurried or _is_definition(statement):
                    await self._run_and_remember(ast.unparse(statement))
        return problem

    async def call(self, name: str, arguments: list[Any]) -> Any:
        encoded = json.dumps(arguments, default=_encode)
        outputs = await self._run(f"_call_for_grader({name!r}, {encoded!r})", self._seconds.call)
        _raise_any_error(outputs)
        try:
            results = [output.get("data", {}).get("text/x-result") for output in outputs]
            return json.loads([result for result in results if result][-1])
        except (IndexError, TypeError, ValueError, RecursionError):
            raise CodeFailed("gave a result that the grader could not read") from None

    def close(self) -> None:
        if self._kernel:
            kernel, self._kernel = self._kernel, None
            kernel.close()

    @property
    def _hurried(self) -> bool:
        return time.monotonic() - self._started > self._seconds.all_cells

    async def _run_and_remember(self, code: str) -> str | None:
        try:
            outputs = await self._run(code, self._seconds.cell)
            self._history.append(code)
            _raise_any_error(outputs)
        except CodeFailed as failure:
            return str(failure)
        return None

    async def _run(self, code: str, seconds: int) -> list[Any]:
        while time.monotonic() - self._started < self._seconds.notebook:
            if self._kernel is None:
                await self._restart()
                continue
            try:
                return await self._kernel.run(code, seconds)
            except KernelLost as loss:
                self.close()
                raise CodeFailed(str(loss)) from None
        raise CodeFailed(f"was not run: the notebook used up its {self._seconds.notebook} seconds")

    async def _restart(self) -> None:
        """A new kernel, brought back to where the last one was."""
        kernel = self._kernel = Kernel(self._server)
        await kernel.wait_until_ready()
        for index, code in enumerate(self._history):
            try:
                await kernel.run(_definitions(code) if self._hurried else code, self._seconds.cell)
            except KernelLost:
                del self._history[index]
                self.close()
                return


def _raise_any_error(outputs: list[Any]) -> None:
    for output in outputs:
        if output.output_type == "error":
            raise CodeFailed(f"raised {output.ename}: {output.evalue}"[:300].rstrip(": ."))


def _encode(argument: Any) -> Any:
    if isinstance(argument, np.random.Generator):
        return {"seed": int(argument.integers(2**32))}
    return argument.tolist()


def _statements(code: str) -> list[ast.stmt]:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return ast.parse(TransformerManager().transform_cell(code)).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return []


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, DEFINITIONS)


def _definitions(code: str) -> str:
    return "\n".join(map(ast.unparse, filter(_is_definition, _statements(code))))
