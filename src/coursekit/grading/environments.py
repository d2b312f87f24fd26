"""Installs Colab's Python with a list of libraries. The arguments are PREFIX and REQUIREMENTS.

Gradescope's set-up runs this module under Python 3.10, with only uv and rattler installed.
"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from coursekit.cache import cache_folder

PYTHON = Path(__file__).with_name("python.txt")
COLAB_LIBRARIES = Path(__file__).with_name("colab.txt")
INSTALL_PROGRAMS = Path(__file__).parents[1] / "install_programs.py"


def colab_python() -> str:
    """A Python with Colab's libraries, installed in the cache the first time."""
    version = hashlib.sha256(PYTHON.read_bytes() + COLAB_LIBRARIES.read_bytes()).hexdigest()
    prefix = cache_folder() / f"colab-{version[:12]}"
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "ready").exists():
            print(f"Installing Colab's libraries in {prefix}, once.", file=sys.stderr)
            _install(prefix, COLAB_LIBRARIES)
            (prefix / "ready").touch()
    return str(prefix / "bin" / "python")


def _install(prefix: Path, requirements: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    python = prefix / "bin" / "python"
    try:
        subprocess.run([sys.executable, INSTALL_PROGRAMS, prefix, PYTHON], check=True)
        # A confined notebook cannot save bytecode, and that of Python's own library arrives stale.
        subprocess.run([python, "-m", "compileall", "-qq", *prefix.glob("lib/python3.*")])
        pip = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode"]
        subprocess.run([*pip, f"--python={python}", "-r", requirements], check=True)
    except subprocess.CalledProcessError:
        raise RuntimeError("the libraries did not install. That needs the network once") from None


if __name__ == "__main__":
    _install(Path(sys.argv[1]), Path(sys.argv[2]))
