"""A process that imports the libraries once, and forks a new kernel for each page.

Importing takes longer than most pages' computing. It never imports our own code or runs a cell, so
a kernel starts as clean and as current as any other.
"""

import gc
import importlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from select import select

ADDRESS_VARIABLE = "REGCOURSE_KERNELS"
LIBRARIES = (
    "ipykernel.debugger",
    "matplotlib.backends.backend_svg",
    "matplotlib.pyplot",
    "pandas",
    "sklearn.linear_model",
    "sklearn.model_selection",
    "sklearn.pipeline",
    "statsmodels.api",
    "yaml",
)


@contextmanager
def warm_kernels() -> Iterator[dict[str, str]]:
    """Yields the environment for Quarto, which must keep no daemon: its kernel would die."""
    if sys.platform != "linux":  # macOS's own libraries do not survive a fork
        yield dict(os.environ)
        return
    with tempfile.TemporaryDirectory() as private, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{private}/kernels")
        listener.listen()
        command = [sys.executable, "-m", __name__, str(listener.fileno())]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], process_group=0
        ):
            listener.close()
            yield os.environ | {ADDRESS_VARIABLE: address}


def _serve(listener: socket.socket) -> None:
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or the debugger warns as it loads
    from ipykernel.kernelapp import IPKernelApp

    for name in LIBRARIES:
        importlib.import_module(name)
    # Quarto collects garbage before and after each page, which would walk all of their objects.
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    # Standard input closes when the build ends, however it ends. The kernels then follow.
    while sys.stdin not in select([listener, sys.stdin], [], [])[0]:
        with Connection(listener.accept()[0].detach()) as client:
            if os.fork():
                continue
            arguments, folder, environment = client.recv()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.chdir(folder)
            os.environ.update(environment)
            # As in a new process, less the first entry, which ipykernel's own launcher drops too.
            sys.path[:1] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
            kernel = IPKernelApp.instance(parent_handle=os.getppid())
            kernel.initialize(arguments)
            # Only now, since a client that connects too soon waits before it tries again.
            client.send(os.getpid())
        kernel.start()
        break
    os._exit(0)  # unloading the libraries would take half a second a page


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
