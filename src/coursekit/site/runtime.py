"""Puts what runs the coding exercises into the site's python/ folder, if `make` has fetched it."""

import filecmp
import os
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from regcourse.exercises.exercise import FOLDER


def write_runtime(site: Path) -> None:
    fetched = Path(os.environ.get("REGCOURSE_RUNTIME", ""))
    if not (fetched / "pyodide.mjs").is_file():
        return
    # Not in site_libs/, whose scripts are all read to trim the stylesheets.
    folder = site / "python"
    folder.mkdir(exist_ok=True)
    for source in fetched.iterdir():
        copy = folder / source.name
        if not (copy.exists() and filecmp.cmp(source, copy)):
            shutil.copy2(source, copy)
    with ZipFile(folder / "exercises.zip", "w") as archive:
        for path in sorted([*FOLDER.glob("*.py"), *FOLDER.glob("*.toml")]):
            undated = ZipInfo(f"regcourse/exercises/{path.name}")
            archive.writestr(undated, path.read_bytes(), ZIP_DEFLATED)
