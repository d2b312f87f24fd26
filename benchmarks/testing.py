"""`make test` in a clone of the last commit, against the same in release 1.0.0."""

import os
import subprocess
import tempfile
import time

from benchmarks.project import ROOT, Figures

RELEASE = "e8bd60e"


def measure() -> Figures:
    ours, released = _seconds_to_test("HEAD"), _seconds_to_test(RELEASE)
    yield f"make test / that of 1.0.0 ({ours:.0f} s, {released:.0f} s)", ours / released, "≤ 1"


def _seconds_to_test(commit: str) -> float:
    activated = ("QUARTO_", "REGCOURSE_", "MAKE", "PYTHONPATH")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(activated)}
    with tempfile.TemporaryDirectory() as clone:

        def run(*command: str, **more: str) -> None:
            done = subprocess.run(
                command, cwd=clone, env=environment | more, capture_output=True, text=True
            )
            if done.returncode:
                raise SystemExit(f"{done.stdout}{done.stderr}{' '.join(command)} fails at {commit}")

        run("git", "clone", str(ROOT), ".")
        run("git", "checkout", commit)
        try:
            run("make", "test", PYTEST_ADDOPTS="--collect-only")  # installs the tools
            start = time.perf_counter()
            run("make", "test")
            return time.perf_counter() - start
        finally:
            run("make", "clean")
