"""Runs inside a notebook's process. It holds nothing secret, and nothing it says is trusted."""

import ast
import concurrent.futures
import functools
import gc
import importlib
import json
import multiprocessing.pool
import operator
import random
import re
import socket
import tempfile
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from sklearn.linear_model import Lasso
from traitlets.config import Config

PRELOADED = ("pandas", "sklearn.compose", "sklearn.impute", "sklearn.pipeline")
# Their bodies are ordinary code, to be run a statement at a time like any other.
WRAPPING_MAGICS = re.compile(r"\A(\s*%%(time|timeit|capture|prun)\b.*\n)+")
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Shell:
    """Made once, before the fork. A request names one of the public methods."""

    def __init__(self) -> None:
        for library in PRELOADED:
            importlib.import_module(library)
        # First uses allocate buffers and fill caches, which every child then shares.
        Lasso().fit(np.eye(200), np.arange(200))
        plt.close(plt.subplots()[0])
        with tempfile.TemporaryDirectory() as folder:
            settings = Config({"HistoryManager": {"enabled": False}})
            self._ipython: Any = InteractiveShell.instance(config=settings, ipython_dir=folder)
        _skip_what_grading_does_not_need(self._ipython)
        self._exercises: dict[str, Any] = {}
        self._reached: dict[str, list[object]] = {}
        # Keeps the collector from touching, and so copying, the memory that children share.
        gc.freeze()

    def serve(self, channel: socket.socket) -> None:
        self._stream = channel.makefile("rwb")
        request = self._exchange({})
        while True:
            try:
                reply = {"value": getattr(self, request["do"])(*request["with"])}
            except BaseException as error:
                reply = {"error": f"{type(error).__name__}: {error}"[:300].rstrip(": .")}
            request = self._exchange(reply)

    def _exchange(self, message: dict[str, Any]) -> Any:
        self._stream.write(json.dumps(message, default=_as_numbers).encode() + b"\n")
        self._stream.flush()
        return json.loads(self._stream.readline())

    def prepare(self, trials: str) -> None:
        variables: dict[str, Any] = {"__name__": "__main__"}
        exec(trials, variables)
        self._exercises = variables["EXERCISES"]
        _seed_shared_generators()

    def split(self, cell: str) -> list[bool]:
        """For each statement, whether it only defines something."""
        return [_is_definition(statement) for statement in _statements(self._ipython, cell)]

    def run(self, cell: str, index: int) -> None:
        statement = ast.Module([_statements(self._ipython, cell)[index]], [])
        exec(self._ipython.compile(statement, "<cell>", "exec"), self._ipython.user_ns)

    def changed(self) -> list[str]:
        """The exercises whose function, or a global that it uses, is new since the last call."""
        names = []
        for name in self._exercises:
            reached, before = self._reach(name), self._reached.get(name, [])
            is_same = len(reached) == len(before) and all(map(operator.is_, reached, before))
            if reached and callable(reached[0]) and not is_same:
                names.append(name)
            self._reached[name] = reached
        return names

    def _reach(self, name: str) -> list[object]:
        variables, reached = self._ipython.user_ns, {}
        waiting = [name]
        while waiting:
            if (used := waiting.pop()) in variables and used not in reached:
                reached[used] = value = variables[used]
                if isinstance(value, FunctionType) and value.__globals__ is variables:
                    waiting += _global_names(value.__code__)
        return list(reached.values())

    def call(self, name: str, seed: int, stand_ins: list[str]) -> list[Any]:
        """The function's result on each trial. The grader answers calls to `stand_ins`."""
        variables = self._ipython.user_ns
        _seed_shared_generators()
        with patch.dict(variables, {other: self._stand_in(other) for other in stand_ins}):
            return [trial.run(variables[name]) for trial in self._exercises[name].trials(seed)]

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def ask(*arguments: Any, **named: Any) -> Any:
            return np.array(self._exchange({"ask": name, "with": arguments, "named": named}))

        return ask


def _skip_what_grading_does_not_need(ipython: Any) -> None:
    def skip(*_: object, **__: object) -> list[str]:
        return []

    ipython.system = ipython.getoutput = ipython.ask_exit = skip
    for magic in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib"):
        ipython.register_magic_function(skip, "line", magic)
    for magic in ("bash", "sh", "shell"):
        ipython.register_magic_function(skip, "cell", magic)
    vars(plt)["show"] = lambda *_, **__: plt.close("all")
    for drawing in ("draw", "savefig", "tight_layout"):
        setattr(Figure, drawing, skip)
    # The sandbox allows no new process, and threads give the same results.
    setattr(multiprocessing.context.BaseContext, "Lock", lambda _: threading.Lock())  # noqa: B010
    vars(multiprocessing)["Pool"] = multiprocessing.pool.ThreadPool
    vars(concurrent.futures)["ProcessPoolExecutor"] = concurrent.futures.ThreadPoolExecutor


def _seed_shared_generators() -> None:
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


@functools.lru_cache(maxsize=1)
def _statements(ipython: Any, cell: str) -> list[ast.stmt]:
    code: str = ipython.transform_cell(WRAPPING_MAGICS.sub("", cell))
    return ast.parse(code, "the cell").body


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, DEFINITIONS)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _as_numbers(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") else type(value).__name__
