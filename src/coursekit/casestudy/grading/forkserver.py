"""The process that imports the libraries once, then forks a confined kernel for each notebook.

Importing takes longer than running a notebook. This process never holds the solution or a grade,
so neither do its kernels. It reads one request a line: "start FOLDER" or "stop PID".
"""

import contextlib
import os
import resource
import shutil
import signal
import stat
import sys
from pathlib import Path

from coursekit.casestudy.grading.limits import FILE_MB, MEGABYTE, MEMORY_MB, PROCESSES

NOBODY = 65534


def serve() -> None:
    if os.geteuid() == 0:
        _keep_python_reachable()
    from coursekit.casestudy.grading import inside_kernel

    # As on Colab, a notebook cannot import our package.
    for name in [name for name in sys.modules if name.partition(".")[0] == "regcourse"]:
        sys.modules[name] = None  # type: ignore[assignment]

    kernels: dict[int, str] = {}
    try:
        for request in sys.stdin:
            verb, subject = request.split()
            if verb == "stop":
                pid = int(subject)
                _stop(pid, kernels.pop(pid))
            elif pid := os.fork():
                kernels[pid] = subject
            else:
                try:
                    _confine(subject)
                    inside_kernel.serve(on_ready=_limit_resources)
                except Exception as error:
                    print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
                finally:
                    os._exit(1)
            print(pid, flush=True)
    finally:
        for pid, folder in kernels.items():
            _stop(pid, folder)


def _stop(pid: int, folder: str) -> None:
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    shutil.rmtree(folder, ignore_errors=True)


def _keep_python_reachable() -> None:
    """Let a non-root user import from a Python that lies in a private folder, such as /root.

    A path through an open descriptor starts inside that Python, so the folders above stay private.
    """
    for prefix in dict.fromkeys((sys.prefix, sys.base_prefix)):
        if all(folder.stat().st_mode & stat.S_IXOTH for folder in Path(prefix).resolve().parents):
            continue
        alias = f"/proc/self/fd/{os.open(prefix, os.O_RDONLY)}"
        package_paths = [vars(module).get("__path__") for module in list(sys.modules.values())]
        for paths in (sys.path, *package_paths):
            if isinstance(paths, list):
                paths[:] = [
                    alias + path[len(prefix) :] if path.startswith(prefix + os.sep) else path
                    for path in paths
                ]


def _confine(folder: str) -> None:
    os.setsid()
    _silence(0, 1)
    os.chdir(folder)
    os.environ.update(HOME=folder, TMPDIR=folder)
    if os.geteuid() == 0:
        for path in (Path(folder), *Path(folder).iterdir()):
            os.chown(path, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
        _lower_limit(resource.RLIMIT_NPROC, PROCESSES)
        # Otherwise a correct notebook would lose points for an import that fails.
        for library in ("json", "sklearn"):
            if not os.access(Path(*sys.modules[library].__path__, "__init__.py"), os.R_OK):
                raise PermissionError(f"root grades as 'nobody', who cannot read {sys.prefix}")


def _limit_resources() -> None:
    import psutil

    _silence(2)
    _lower_limit(resource.RLIMIT_CORE, 0)
    _lower_limit(resource.RLIMIT_FSIZE, FILE_MB * MEGABYTE)
    if sys.platform == "linux":
        _lower_limit(resource.RLIMIT_AS, psutil.Process().memory_info().vms + MEMORY_MB * MEGABYTE)


def _lower_limit(kind: int, limit: int) -> None:
    _, hard = resource.getrlimit(kind)
    if hard == resource.RLIM_INFINITY or limit < hard:
        resource.setrlimit(kind, (limit, limit))


def _silence(*descriptors: int) -> None:
    with Path(os.devnull).open("r+b") as nothing:
        for descriptor in descriptors:
            os.dup2(nothing.fileno(), descriptor)
