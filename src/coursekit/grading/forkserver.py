"""The process that imports the libraries once, then forks a confined one for each notebook.

Importing takes longer than running a notebook. This process never holds a solution or a grade,
so neither do its children.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
import sys
import tempfile
from pathlib import Path

from coursekit.grading import confinement
from coursekit.grading.shell import Shell


def serve(control: socket.socket, private: list[Path], sandboxed: bool) -> None:
    """A request is a socket, on which a new child will listen, or the id of a child to stop."""
    if sandboxed and (reason := confinement.why_no_sandbox()):
        sys.exit(reason)
    shell = Shell()
    # As on Colab, a notebook cannot import our packages.
    for name in ["regcourse", *(name for name in sys.modules if name.startswith("coursekit"))]:
        sys.modules[name] = None  # type: ignore[assignment]

    scratch_folders: dict[int, str] = {}
    try:
        while (request := socket.recv_fds(control, 100, 1))[0]:
            if not request[1]:
                pid = int(request[0])
                _stop(pid, scratch_folders.pop(pid))
            else:
                # Not TMPDIR, which another user may be unable to reach.
                scratch = tempfile.mkdtemp(prefix="notebook-", dir="/tmp")
                with socket.socket(fileno=request[1][0]) as channel:
                    if not (pid := os.fork()):
                        control.close()
                        _be_a_notebook(shell, channel, Path(scratch), private, sandboxed)
                scratch_folders[pid] = scratch
            control.sendall(b"%d" % pid)
    except ConnectionError:
        pass
    finally:
        for pid, scratch in scratch_folders.items():
            _stop(pid, scratch)


def _be_a_notebook(
    shell: Shell, channel: socket.socket, scratch: Path, private: list[Path], sandboxed: bool
) -> None:
    try:
        confinement.confine(scratch, private, sandboxed)
        tempfile.tempdir = str(scratch)
        with Path(os.devnull).open("r+b") as nothing:
            for descriptor in (0, 1, 2):
                os.dup2(nothing.fileno(), descriptor)
        shell.serve(channel)
    except Exception as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(1)


def _stop(pid: int, scratch: str) -> None:
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    shutil.rmtree(scratch, ignore_errors=True)


def main() -> None:
    descriptor, private, sandboxed = json.loads(sys.argv[2])
    serve(socket.socket(fileno=descriptor), list(map(Path, private)), sandboxed)
