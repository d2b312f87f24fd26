"""Reads columns of numbers, each with a known range, from a file as people save one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from regcourse.data.sheets import DataError, open_sheet
from regcourse.data.spellings import read_number

__all__ = ["Allowed", "DataError", "read_numbers"]


@dataclass(frozen=True)
class Allowed:
    low: float = 0
    high: float = math.inf
    whole: bool = False

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.low:g} " + (
            f"to {self.high:g}" if self.high < math.inf else "up"
        )

    def admits(self, value: float) -> bool:
        in_range = math.isfinite(value) and self.low <= value <= self.high
        return in_range and (value.is_integer() or not self.whole)


def read_numbers(path: Path, columns: Mapping[str, Allowed]) -> pd.DataFrame:
    """The named columns. Other columns, empty rows and lines above the header are ignored."""
    with open_sheet(path, list(columns)) as sheet:
        positions = {name: sheet.position(name) for name in columns}
        rows = list(sheet.rows)
        if not rows:
            raise DataError("there are no rows under the header")
        table = {
            name: [_number(cells[position], columns[name], line, name) for line, cells in rows]
            for name, position in positions.items()
        }
        for name, values in table.items():
            if len(set(values)) == 1:
                raise DataError(f"{name} has the same value in every row")
    whole = {name: int for name, allowed in columns.items() if allowed.whole}
    return pd.DataFrame(table).astype(whole)


def _number(text: str, allowed: Allowed, line: int, name: str) -> float:
    value = read_number(text)
    if not allowed.admits(value):
        found = repr(text) if text else "empty"
        raise DataError(f"line {line}: {name} is {found}; expected {allowed}, in plain digits")
    return value
