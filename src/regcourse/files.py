"""Writes files that people open: whole or not at all, and with their text still text."""

import csv
import io
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

BYTE_ORDER_MARK = "\ufeff"
# A negative number, or the dash that a gradebook has for "none".
HARMLESS = re.compile(r"-(\d+([.,]\d+)?)?")


def spreadsheet_csv(rows: Iterable[Iterable[str | float]], separator: str = ",") -> str:
    """CSV in which no text runs as a formula. Excel needs the leading mark to read accents."""
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(map(_as_text, row) for row in rows)
    return BYTE_ORDER_MARK + table.getvalue()


def _as_text(cell: str | float) -> str | float:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\0", "")
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not HARMLESS.fullmatch(text)
    return f"'{text}" if is_formula else text


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader, or a crash, finds the old file or the new one. Text is written as UTF-8."""
    unfinished = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with unfinished.open("xb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
