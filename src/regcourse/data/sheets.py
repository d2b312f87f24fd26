"""The rows of a CSV or .xlsx file, as text. Every table in the project is read through here."""

import csv
import datetime
import difflib
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from xml.etree.ElementTree import ParseError

MAX_BYTES = 10_000_000
# Ties go to the earlier one: commas also turn up inside cells. Spaces are the last resort.
SEPARATORS = "\t;|,"
HEADER_WITHIN_ROWS = 200
UNREADABLE = "\ufffd"
RESAVE = "save it as CSV UTF-8 or as .xlsx"
_LAST_LINE = "\uffff"


class DataError(ValueError):
    """A data file is missing or cannot be trusted."""


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """The header, and the rows under it that are not empty, each as wide as the header."""

    header: list[str]
    rows: Iterable[Row]
    separator: str

    def position(self, name: str) -> int:
        return find_column(self.header, name)


def find_column(header: Sequence[str], name: str) -> int:
    """Where `name` is. Letter case and spacing do not count."""
    found = [i for i, cell in enumerate(header) if _folded(cell) == _folded(name)]
    if not found:
        raise DataError(_no_such_columns([name], header))
    if len(found) > 1:
        raise DataError(f"two columns are named {name}")
    return found[0]


def read_sheet(path: Path, names: Sequence[str] = ()) -> Sheet:
    """The table whose header holds `names`; with none, the first row as wide as the table."""
    with open_sheet(path, names) as sheet:
        rows = list(sheet.rows)
        for row in [Row(0, sheet.header), *rows]:
            require_readable(row)
        return replace(sheet, rows=rows)


def require_readable(row: Row) -> None:
    if UNREADABLE in "".join(row.cells):
        where = f"line {row.line}" if row.line else "the header"
        raise DataError(f"{where} has a character that is not UTF-8; {RESAVE}")


@contextmanager
def open_sheet(
    path: Path, names: Sequence[str] = (), max_bytes: int = MAX_BYTES
) -> Iterator[Sheet]:
    """As `read_sheet`, a row at a time. A `DataError` raised in the block gains the path."""
    try:
        if path.stat().st_size > max_bytes:
            raise DataError(f"the file is larger than the limit of {max_bytes // 10**6} MB")
        if path.suffix.lower() in (".xls", ".ods", ".numbers", ".parquet", ".gz", ".zip"):
            raise DataError(f"{path.suffix} files cannot be read; {RESAVE}")
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            with _workbook(path, max_bytes) as pages:
                best = max(pages, key=lambda page: _fit(_excel_rows(page), names)[:2])
                yield _under_header(_excel_rows(best), names, ",")
        else:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                if "\0" in file.read(1000):
                    raise DataError(f"the file is not UTF-8 text; {RESAVE}")
                separator = _separator(file, names)
                yield _under_header(_csv_rows(file, separator), names, separator)
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from None


def _separator(file: TextIO, names: Sequence[str]) -> str:
    fits = {mark: _fit(_csv_rows(file, mark), names) for mark in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    spaces = _fit(_csv_rows(file, " "), names)
    if spaces[:2] > fits[best][:2]:
        return " "
    return best if any(fits[best]) else ","


def _csv_rows(file: TextIO, separator: str) -> Iterator[Row]:
    file.seek(0)
    # A quotation mark that never closes swallows the rest of the file, and so this last line.
    lines = chain(iter(file.readline, ""), [_LAST_LINE])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_LAST_LINE]:
                return
            if cells and cells[-1].endswith(_LAST_LINE):
                break
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise DataError(f"line {line} has a quotation mark that never closes, or a cell far too long")


@contextmanager
def _workbook(path: Path, max_bytes: int) -> Iterator[list[Any]]:
    import openpyxl

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            # They are about styles and extensions, which do not touch the values.
            warnings.filterwarnings("ignore", module="openpyxl")
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > 4 * max_bytes:
                raise DataError(f"it unpacks to more than the limit of {4 * max_bytes // 10**6} MB")
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            yield [page for page in book.worksheets if page.sheet_state == "visible"]
    except (zipfile.BadZipFile, KeyError, ParseError):
        raise DataError(f"the workbook is damaged or has a password; {RESAVE}") from None


def _excel_rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # some programs record the wrong size
    for line, row in enumerate(page.iter_rows(), start=1):
        if any(cells := [_excel_text(cell) for cell in row]):
            yield Row(line, cells)


def _excel_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) is int and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value).strip()


def _fit(rows: Iterator[Row], names: Sequence[str]) -> tuple[bool, bool, int]:
    """Whether this reading gives a table with `names`, or any table, and how many rows fit it."""
    try:
        top = list(islice(rows, HEADER_WITHIN_ROWS))
    except DataError:
        return False, False, 0
    if not top:
        return False, False, 0
    header, *body = (row.cells for row in top[_header_index(top, names) :])
    width = _extent(header)
    agreeing = sum(_extent(cells) <= width <= len(cells) for cells in [header, *body])
    is_table = width > 1 and 2 * agreeing > len(body) + 1
    return is_table and not _missing(names, header), is_table, agreeing * (width > 1)


def _header_index(top: list[Row], names: Sequence[str]) -> int:
    """The first row that has the most of `names` and, if there is a choice, spans the table."""
    extents = Counter(_extent(row.cells) for row in top)
    width = max(extents, key=lambda extent: extents[extent] * extent)

    def merit(index: int) -> tuple[int, bool]:
        cells = top[index].cells
        spans = _extent(cells) >= width and 2 * sum(map(bool, cells)) > width
        return -len(_missing(names, cells)), spans

    return max(range(len(top)), key=merit)


def _under_header(rows: Iterator[Row], names: Sequence[str], separator: str) -> Sheet:
    top = list(islice(rows, HEADER_WITHIN_ROWS))
    if not top:
        raise DataError("there is no header row: the file is empty")
    index = _header_index(top, names)
    header = top[index].cells
    if missing := _missing(names, header):
        require_readable(top[index])
        raise DataError(_no_such_columns(missing, header))
    return Sheet(header, _as_wide_as(len(header), chain(top[index + 1 :], rows)), separator)


def _as_wide_as(width: int, rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if any(cells[width:]):
            raise DataError(f"line {line} has {_extent(cells)} values for {width} columns")
        yield Row(line, cells[:width] + [""] * (width - len(cells)))


def _extent(cells: list[str]) -> int:
    return next(i for i in range(len(cells), 0, -1) if cells[i - 1])


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _missing(names: Sequence[str], cells: Sequence[str]) -> list[str]:
    present = set(map(_folded, cells)) if names else set()
    return [name for name in names if _folded(name) not in present]


def _no_such_columns(missing: Sequence[str], header: Sequence[str]) -> str:
    spelt = {_folded(cell): cell for cell in header if cell}
    nearest = [
        repr(spelt[match][:60])
        for name in missing
        for match in difflib.get_close_matches(_folded(name), spelt, cutoff=0)
    ]
    return (
        f"no header row has the column(s) {', '.join(missing)}; "
        f"the nearest names are {', '.join(dict.fromkeys(nearest))}"
    )
