"""A file or a DataFrame as a table in which each column holds floats or levels."""

import os
import re
import zipfile
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd
from tqdm import tqdm

from regcourse.data.sheets import DataError, Row, Sheet, find_column, open_sheet, require_readable
from regcourse.data.spellings import decimal_marks
from regcourse.report.cells import ID_NAME, as_column, as_levels, respelt
from regcourse.report.limits import MAX_BYTES, check_size

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame
ROWS_AT_ONCE = 2_000
FOOTER_ROWS = 10
TOTAL = re.compile(r"((grand )?totals?|sum|average|mean)( \(.*\))?:?", re.IGNORECASE)


def read_table(
    source: Source,
    outcome: str | None = None,
    ignore: Sequence[str] = (),
    *,
    like: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """As the report reads it, less any rows that lack `outcome`. Ignored columns stay as text.

    For new rows, `like` is the table that the model was fitted to. Its categories stay
    categories, however few rows there are, and their levels keep its spelling.
    """
    fitted = pd.DataFrame() if like is None else like
    categories = list(fitted.select_dtypes("category").columns)
    table = read_rows(source, [outcome] if outcome else [], ignore, categories=categories)
    for name in table.columns.intersection(categories):
        table[name] = respelt(table[name], list(fitted[name].cat.categories))
    return table.dropna(subset=[column_named(table, outcome)]) if outcome else table


def read_rows(
    source: Source,
    names: Sequence[str],
    as_text: Sequence[str],
    progress: bool = False,
    categories: Sequence[str] = (),
) -> pd.DataFrame:
    """The index says where each row came from, for messages. `categories` may be absent."""

    def untouched(header: list[str]) -> set[str]:
        return {*categories, *(_resolved(header, name) for name in as_text)}

    if isinstance(source, pd.DataFrame):
        check_size(*source.shape)
        header = _distinct(list(map(str, source.columns)))
        return _from_frame(source, header, untouched(header))
    path = Path(source).expanduser()
    with open_sheet(path, names, MAX_BYTES) as sheet:
        require_readable(Row(0, sheet.header))
        lines = _rows_at_least(path, sheet)
        check_size(lines, len(sheet.header))
        with tqdm(
            sheet.rows, "Reading", max(lines, 0), leave=False, unit="row", disable=not progress
        ) as rows:
            header = _distinct(sheet.header)
            return _from_sheet(replace(sheet, rows=rows), header, untouched(header))


def column_named(table: pd.DataFrame, name: str) -> str:
    return _resolved(list(table.columns), name)


def _resolved(header: list[str], name: str) -> str:
    return name if name in header else header[find_column(header, name)]


def _rows_at_least(path: Path, sheet: Sheet) -> int:
    """At least how many rows there are, found quickly so as to refuse too many at once."""
    width = len(sheet.header)
    if path.suffix.lower().startswith(".xls"):
        with zipfile.ZipFile(path) as book:
            pages = [part for part in book.infolist() if "worksheets/" in part.filename]
            with book.open(max(pages, key=lambda part: part.file_size)) as file:
                return sum(_occurrences(file, b"</v>", b"</is>")) // width - 1
    with path.open("rb") as file:
        lines, separators = _occurrences(file, b"\n", sheet.separator.encode())
    # Empty lines, and line breaks within a cell, add no separators.
    return min(lines, separators // max(width - 1, 1)) - 1


def _occurrences(file: IO[bytes], *marks: bytes) -> list[int]:
    blocks = iter(lambda: file.read(1 << 22), b"")
    counts = [[block.count(mark) for mark in marks] for block in blocks]
    return list(map(sum, zip(*counts, strict=True)))


def _from_sheet(sheet: Sheet, header: list[str], untouched: Container[str]) -> pd.DataFrame:
    # One string a column and batch takes a fraction of the memory of one string a cell.
    packed: list[list[str]] = [[] for _ in header]
    lines: list[int] = []
    marks: set[str] = set()
    for batch in _batches(sheet):
        if not lines:
            marks = decimal_marks(cell for row in batch[:200] for cell in row.cells)
        lines += [row.line for row in batch]
        check_size(len(lines), len(header))
        for parts, cells in zip(
            packed, zip(*(row.cells for row in batch), strict=True), strict=True
        ):
            parts.append("\0".join(cells))
            if not parts[-1].isascii():
                for row, cell in zip(batch, cells, strict=True):
                    require_readable(Row(row.line, [cell]))
    if not lines:
        raise DataError("there are no rows under the header")
    mark = marks.pop() if len(marks) == 1 else "." if sheet.separator == "," else None
    places, columns = pd.Index(lines, name="line"), {}
    for name, heading in zip(header, sheet.header, strict=True):
        column = "\0".join(packed.pop(0)).split("\0")
        if len(column) != len(lines):
            raise DataError(f"{name} holds bytes that are not text")
        if heading or any(column):
            columns[name] = _typed(name, column, places, mark, name in untouched)
    return pd.DataFrame(columns, index=places, copy=False)


def _batches(sheet: Sheet) -> Iterator[list[Row]]:
    """The rows, without repeats of the header, and without the notes and totals at the foot."""
    rows = (row for row in sheet.rows if row.cells != sheet.header)
    batch = list(islice(rows, ROWS_AT_ONCE))
    while following := list(islice(rows, ROWS_AT_ONCE)):
        yield batch[:-FOOTER_ROWS]
        batch = batch[-FOOTER_ROWS:] + following
    while batch and _is_footer(batch[-1].cells, batch[:-FOOTER_ROWS]):
        batch.pop()
    if batch:
        yield batch


def _is_footer(cells: list[str], body: list[Row]) -> bool:
    position, first = next((i, cell) for i, cell in enumerate(cells) if cell)
    is_total = TOTAL.fullmatch(first) and all(row.cells[position] != first for row in body)
    is_note = sum(map(bool, cells)) == 1 and " " in first
    return bool(is_total) or is_note


def _from_frame(frame: pd.DataFrame, header: list[str], untouched: Container[str]) -> pd.DataFrame:
    places, columns = pd.RangeIndex(len(frame), name="row"), dict[str, Any]()
    for name, (_, values) in zip(header, frame.items(), strict=True):
        if values.dtype.kind in "iuf" and name not in untouched:
            numbers = values.to_numpy(float, na_value=np.nan)
            if not np.isinf(numbers).any():
                columns[name] = numbers
                continue
        cells = [
            "" if is_gap else str(value).strip()
            for value, is_gap in zip(values, values.isna(), strict=True)
        ]
        is_levels = name in untouched or isinstance(values.dtype, pd.CategoricalDtype)
        columns[name] = _typed(name, cells, places, ".", is_levels)
    return pd.DataFrame(columns, index=places, copy=False)


def _typed(
    name: str, cells: list[str], places: "pd.Index[Any]", mark: str | None, text: bool
) -> Any:
    try:
        return as_levels(cells) if text else as_column(cells, places, mark)
    except DataError as error:
        if ID_NAME.search(name):
            return as_levels(cells)
        raise DataError(f"{name}: {error}") from None


def _distinct(header: list[str]) -> list[str]:
    names = [name or f"column {position}" for position, name in enumerate(header, start=1)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise DataError(f"two columns are named {repeated[0]!r}; rename one")
    return names
