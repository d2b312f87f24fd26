"""Installs Colab's Python with a list of libraries: environments.py PREFIX REQUIREMENTS.

Gradescope's set-up runs this file on its own, under Python 3.10.
"""

import asyncio
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

PYTHON = "python=3.13"
COLAB_LIBRARIES = Path(__file__).with_name("colab.txt")


def colab_python() -> str:
    """A Python with Colab's libraries, installed in the user's cache the first time."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "regcourse"
    cache = Path(os.environ.get("REGCOURSE_CACHE") or usual)
    version = hashlib.sha256(PYTHON.encode() + COLAB_LIBRARIES.read_bytes()).hexdigest()[:12]
    prefix = cache / f"colab-{version}"
    cache.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "ready").exists():
            print(f"Installing Colab's libraries in {prefix}, once.", file=sys.stderr)
            if subprocess.run([sys.executable, __file__, prefix, COLAB_LIBRARIES]).returncode:
                raise RuntimeError("Colab's libraries did not install. That needs the network once")
            (prefix / "ready").touch()
    return str(prefix / "bin" / "python")


async def _install(prefix: Path, requirements: Path) -> None:
    from rattler import VirtualPackage, install, solve

    shutil.rmtree(prefix, ignore_errors=True)
    records = await solve(["conda-forge"], [PYTHON], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)
    python = prefix / "bin" / "python"
    options = ["--quiet", "--compile-bytecode", f"--python={python}"]
    uv = [sys.executable, "-m", "uv"]
    subprocess.run([*uv, "pip", "install", *options, "-r", requirements], check=True)


if __name__ == "__main__":
    asyncio.run(_install(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
    # rattler's worker threads can crash the interpreter's shutdown, after a successful install.
    os._exit(0)
