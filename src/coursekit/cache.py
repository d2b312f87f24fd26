"""Where what is slow to install or to make is kept."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """In a checkout, `toolchain/activate` names its tools' folder, which `make clean` removes."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "regcourse")
    folder = Path(os.environ.get("REGCOURSE_CACHE") or usual)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
