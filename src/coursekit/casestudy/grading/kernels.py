"""Starts and stops confined kernels, and runs code in one through nbclient."""

import contextlib
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import psutil
import zmq.asyncio
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import write_connection_file
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.casestudy.grading.limits import MEGABYTE, MEMORY_MB, OUTPUT_MB
from coursekit.casestudy.source import PACKAGE

START_SECONDS = 60
# The rest of the environment may hold the grader's own secrets.
INHERITED = ("HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "PATH", "PYTHONNOUSERSITE")
ENVIRONMENT = {
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONUTF8": "1",
}
START_SERVER = (
    "import sys; sys.path[0] = sys.argv[1]; import coursekit; del sys.path[0]; "
    "from coursekit.casestudy.grading.forkserver import serve; serve()"
)


class GraderError(RuntimeError):
    """The grader cannot work. This is never the submission's fault, so it is never a score."""


class KernelLost(Exception):
    """The code took its kernel with it. The message says how."""


class ForkServer:
    """A handle on `forkserver.py`, shared by all threads."""

    def __init__(self, python: str = sys.executable) -> None:
        self._lock = threading.Lock()
        self._process = subprocess.Popen(
            [python, "-c", START_SERVER, str(PACKAGE.parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd="/",
            env={name: os.environ[name] for name in INHERITED if name in os.environ} | ENVIRONMENT,
            start_new_session=True,
        )

    def ask(self, verb: str, subject: object) -> int:
        assert self._process.stdin and self._process.stdout
        with self._lock:
            try:
                self._process.stdin.write(f"{verb} {subject}\n".encode())
                return int(self._process.stdout.readline())
            except (OSError, ValueError):
                raise GraderError("the process that starts kernels has stopped") from None

    def close(self) -> None:
        """Stops every kernel too, as does any other end of this process."""
        with self._lock:
            self._process.communicate()


class Kernel(NotebookClient):
    def __init__(self, server: ForkServer) -> None:
        super().__init__(
            new_notebook(cells=[new_code_cell()]),
            allow_errors=True,
            raise_on_iopub_timeout=True,
            record_timing=False,
            store_widget_state=False,
            # What nbclient would log, `run` reports.
            log=logging.Logger("kernel", logging.CRITICAL),
        )
        # Not TMPDIR: any user must be able to reach it, and a socket's path must be short.
        folder = Path(tempfile.mkdtemp(prefix="loan-desk-", dir="/tmp"))
        _, connection = write_connection_file(
            str(folder / "kernel.json"),
            transport="ipc",
            ip=str(folder / "socket"),
            key=os.urandom(16).hex().encode(),
        )
        self._server = server
        try:
            self._process = psutil.Process(server.ask("start", folder))
        except GraderError:
            shutil.rmtree(folder)
            raise
        self._context = zmq.asyncio.Context()
        self._context.setsockopt(zmq.MAXMSGSIZE, OUTPUT_MB * MEGABYTE)
        self._context.setsockopt(zmq.RCVHWM, 10)
        self._context.setsockopt(zmq.RECONNECT_IVL, 10)
        self._client = self.kc = AsyncKernelClient(context=self._context)
        self._client.allow_stdin = False
        self._client.load_connection_info(connection)
        vars(self._client)["is_alive"] = vars(self._client)["_async_is_alive"] = self._is_alive
        self._client.start_channels(stdin=False, hb=False, control=False)
        self._output_size = self._megabytes_at_start = 0

    async def wait_until_ready(self) -> None:
        try:
            await self._client.wait_for_ready(timeout=START_SECONDS)
        except RuntimeError:
            raise GraderError("a kernel did not start; the cause is printed above") from None
        self._megabytes_at_start = self._megabytes()

    async def run(self, code: str, seconds: int) -> list[Any]:
        """The outputs of `code`, an error among them if it raised one."""
        self.timeout, self._output_size = seconds, 0
        cell = new_code_cell(code)
        try:
            await self.async_execute_cell(cell, 0, store_history=False)
        except (CellTimeoutError, DeadKernelError) as error:
            if self._output_size > OUTPUT_MB * MEGABYTE:
                raise KernelLost(f"printed more than {OUTPUT_MB} MB") from None
            if isinstance(error, CellTimeoutError):
                raise KernelLost(f"did not finish within {seconds} seconds") from None
            raise KernelLost("stopped the Python process") from None
        if self._megabytes() - self._megabytes_at_start > 0.9 * MEMORY_MB:
            # Its variables hold nearly all that is allowed, leaving none for later cells.
            raise KernelLost(f"needed more than {MEMORY_MB} MB of memory")
        return list(cell.outputs)

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        # Each message counts for something, so that many small ones are a flood too.
        self._output_size += 1000 + len(str(msg["content"]))
        if self._output_size > OUTPUT_MB * MEGABYTE:
            self._kill()
            return None
        return super().process_message(msg, cell, cell_index)

    def close(self) -> None:
        self._kill()
        self._context.destroy(linger=0)
        self._server.ask("stop", self._process.pid)

    def _kill(self) -> None:
        with contextlib.suppress(psutil.Error):
            for process in (*self._process.children(recursive=True), self._process):
                process.kill()

    def _megabytes(self) -> int:
        """Address space, which is what the limit counts. Only Linux enforces it."""
        return self._process.memory_info().vms // MEGABYTE if sys.platform == "linux" else 0

    async def _is_alive(self) -> bool:
        try:
            return self._process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False
