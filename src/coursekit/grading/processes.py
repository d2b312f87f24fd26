"""Starts a notebook's process, talks to it, and holds it to its limits."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import psutil

from coursekit.assignments.assignment import ACTIVITIES, PACKAGE
from coursekit.grading.limits import MEGABYTE, MEMORY_MB, RESULT_MB, Seconds

POLL_SECONDS = 0.1
# The rest of the environment may hold the grader's own secrets.
INHERITED = ("HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "PATH", "PYTHONNOUSERSITE")
ENVIRONMENT = {
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
START_SERVER = (
    "import sys; sys.path[0] = sys.argv[1]; import coursekit; del sys.path[0]; "
    "from coursekit.grading.forkserver import main; main()"
)


class GraderError(RuntimeError):
    """The grader cannot work. This is never the submission's fault, so it is never a score."""


class CodeFailed(Exception):
    """The message completes a sentence that starts with the cell or the function."""


class ProcessLost(CodeFailed):
    """The code took its process with it."""


class TimedOut(ProcessLost):
    pass


class ForkServer:
    """A handle on `forkserver.py`, shared by all threads."""

    def __init__(self, python: str, private: Sequence[Path], sandboxed: bool) -> None:
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair()
        hidden = [str(path.resolve()) for path in (PACKAGE, ACTIVITIES, Path.home(), *private)]
        settings = json.dumps([theirs.fileno(), hidden, sandboxed])
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [python, "-c", START_SERVER, str(PACKAGE.parent), settings],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=inherited | ENVIRONMENT,
                start_new_session=True,
            )

    def ask(self, request: bytes, *descriptors: int) -> int:
        with self._lock:
            try:
                socket.send_fds(self._control, [request], descriptors)
                return int(self._control.recv(100))
            except (OSError, ValueError):
                raise GraderError("the process that starts notebooks has stopped") from None

    def close(self) -> None:
        """Stops every notebook too, as does any other end of this process."""
        with self._lock:
            self._control.close()
        self._process.wait()


class NotebookProcess:
    """A handle on one `Shell`. `spent` is its CPU time, and the time that it has sat idle."""

    def __init__(self, server: ForkServer, seconds: Seconds) -> None:
        self._server, self._seconds = server, seconds
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(POLL_SECONDS)
        self.spent = self._cpu = self._idle = 0.0
        try:
            with theirs:
                self._process = psutil.Process(server.ask(b"start", theirs.fileno()))
            self._receive(lambda: None)
        except (ProcessLost, GraderError):
            self._channel.close()
            raise GraderError("a notebook could not be started; any cause is above") from None
        self._megabytes_at_start = self._megabytes()

    def request(
        self, seconds: float, do: str, *arguments: Any, answer: Callable[..., Any] | None = None
    ) -> Any:
        """What the shell's method `do` returns. `answer` replies to what it asks on the way."""
        cpu_at_start, idle_at_start, own_cpu_at_start = self._cpu, self._idle, time.thread_time()

        def enforce_limits() -> None:
            answering = time.thread_time() - own_cpu_at_start
            if self._cpu - cpu_at_start + answering > seconds:
                raise TimedOut(f"did not finish within {seconds:g} seconds")
            if self._idle - idle_at_start > self._seconds.idle:
                raise TimedOut(f"did not finish: it waited for {self._seconds.idle:g} seconds")
            if time.monotonic() > self._seconds.deadline:
                raise TimedOut("did not finish before the autograder's time ran out")

        reply = self._exchange({"do": do, "with": arguments}, enforce_limits)
        while answer and "ask" in reply:
            enforce_limits()
            reply = self._exchange(answer(reply), enforce_limits)
        if self._megabytes() - self._megabytes_at_start > 0.9 * MEMORY_MB:
            # Its variables hold nearly all that is allowed, leaving none for later cells.
            raise ProcessLost(f"needed more than {MEMORY_MB} MB of memory")
        if "value" not in reply:
            raise CodeFailed(f"raised {str(reply.get('error'))[:300]}")
        return reply["value"]

    def close(self) -> None:
        self._channel.close()
        self._server.ask(b"%d" % self._process.pid)

    def _exchange(self, message: Any, enforce_limits: Callable[[], None]) -> dict[str, Any]:
        unsent = json.dumps(message).encode() + b"\n"
        while unsent:
            try:
                unsent = unsent[self._channel.send(unsent) :]
            except TimeoutError:
                self._count_time(waited=POLL_SECONDS)
                enforce_limits()
            except OSError:
                raise ProcessLost("stopped the Python process") from None
        return self._receive(enforce_limits)

    def _receive(self, enforce_limits: Callable[[], None]) -> dict[str, Any]:
        line = bytearray()
        while True:
            try:
                line += (chunk := self._channel.recv(MEGABYTE))
                self._count_time(waited=0)
                if len(line) > RESULT_MB * MEGABYTE:
                    raise ProcessLost(f"returned more than {RESULT_MB} MB")
                if not chunk or chunk.endswith(b"\n"):
                    return dict(json.loads(line))
            except TimeoutError:
                self._count_time(waited=POLL_SECONDS)
            except (OSError, TypeError, ValueError, RecursionError):
                raise ProcessLost("stopped the Python process") from None
            enforce_limits()

    def _count_time(self, waited: float) -> None:
        """Idleness is counted in polls, so a grader that is suspended counts none."""
        with self._process.oneshot():
            self._cpu = sum(self._process.cpu_times()[:4])
            if waited and self._process.status() != psutil.STATUS_RUNNING:
                self._idle += waited
        self.spent = self._cpu + self._idle

    def _megabytes(self) -> int:
        """Address space, which is what the limit counts. Only Linux enforces it."""
        return self._process.memory_info().vms // MEGABYTE if sys.platform == "linux" else 0
