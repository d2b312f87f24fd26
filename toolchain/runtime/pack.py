"""Gather what a browser needs to run Python into FOLDER/python: pack.py FOLDER."""

import json
import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# These serve to test NumPy, to check types or to compile against it.
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller", "bin", "__pycache__"}
UNUSED_FILES = ("*.pyi", "*.pxd", "*.a", "*_tests.*.so", "_simd.*.so", "RECORD", ".lock")
PYODIDE_NOTICE = """Pyodide {version}, unchanged, under the Mozilla Public License 2.0.
Its source and licence: https://github.com/pyodide/pyodide/tree/{version}
It includes Python, under the PSF License: https://docs.python.org/3/license.html

NumPy's licences are inside numpy.zip. Those of the parts of codemirror.js follow."""


def zip_numpy(installed: Path, target: Path) -> None:
    with ZipFile(target, "w") as archive:
        for path in sorted(filter(Path.is_file, installed.rglob("*"))):
            name = path.relative_to(installed)
            is_used = UNUSED_FOLDERS.isdisjoint(name.parts) and not any(
                map(name.match, UNUSED_FILES)
            )
            if is_used or "licenses" in name.parts:
                # Undated, so that publishing again adds nothing to the public repository.
                archive.writestr(ZipInfo(name.as_posix()), path.read_bytes(), ZIP_DEFLATED, 9)


def licences(packages: Path) -> str:
    version = json.loads((packages / "pyodide/package.json").read_bytes())["version"]
    files = sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")])
    texts = [f"{path.parent.relative_to(packages)}\n\n{path.read_text('utf-8')}" for path in files]
    return "\n\n".join([PYODIDE_NOTICE.format(version=version), *texts])


def pack(folder: Path) -> None:
    packages, out = folder / "node_modules", folder / "python"
    for name in PYODIDE:
        shutil.copyfile(packages / "pyodide" / name, out / name)
    zip_numpy(folder / "numpy", out / "numpy.zip")
    lock = json.loads((packages / "pyodide/pyodide-lock.json").read_bytes())
    manifest = {
        "lock": lock | {"packages": {}},
        # For the progress bar, which cannot watch scripts load.
        "bytes": sum(path.stat().st_size for path in out.iterdir() if "js" not in path.suffix),
    }
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    (out / "licences.txt").write_text(licences(packages), encoding="utf-8")


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
