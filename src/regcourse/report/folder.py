"""Writes the three files, and replaces only files that are exactly as an earlier run left them."""

import hashlib
import re
from pathlib import Path

from regcourse.data.sheets import DataError
from regcourse.files import write_atomically

PACKAGE = Path(__file__).resolve().parents[1]
PAGE, COLUMNS, SCORES = "report.html", "columns.csv", "scores.csv"
# The page's last line, which holds the digest of each file, the rest of the page included.
RECEIPT = re.compile(rb"\n<!-- regcourse\.report wrote ([0-9a-f ]+) -->\n\Z")


def check_folder(folder: Path) -> None:
    if "_site" in folder.resolve().parts or folder.resolve().is_relative_to(PACKAGE):
        raise DataError(
            f"{folder} is inside the rendered site or its package, which are public; "
            "choose another OUT"
        )
    if blocking := [path for path in (folder, *folder.parents) if path.is_file()]:
        raise DataError(f"{blocking[0]} is a file, and OUT must be a folder")
    page = folder / PAGE
    receipt = RECEIPT.search(page.read_bytes()) if page.is_file() else None
    ours = receipt[1].decode().split() if receipt else []
    for path in (page, folder / COLUMNS, folder / SCORES):
        is_ours = path.is_file() and _digest(RECEIPT.sub(b"", path.read_bytes())) in ours
        if path.is_symlink() or (path.exists() and not is_ours):
            raise DataError(
                f"{path} is not from an earlier report, or has been changed since; "
                "move it, or choose another OUT"
            )


def write_folder(folder: Path, page: str, columns: str, scores: str) -> Path:
    check_folder(folder)
    files = {COLUMNS: columns, SCORES: scores, PAGE: page}
    contents = {name: text.encode(errors="replace") for name, text in files.items()}
    digests = " ".join(map(_digest, contents.values()))
    contents[PAGE] += f"\n<!-- regcourse.report wrote {digests} -->\n".encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        write_atomically(folder / name, content)
    return folder / PAGE


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
