"""How small and how large a table may be."""

from regcourse.data.sheets import DataError

MIN_ROWS, MIN_OF_EACH_CLASS = 20, 10
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 1_000, 20_000_000
MAX_INPUTS = 2_000
MAGNITUDE = 1e100  # sums of squares must fit in a float
MAX_BYTES = 500_000_000


def check_magnitude(name: str, largest: float) -> None:
    if largest > MAGNITUDE or 0 < largest < 1 / MAGNITUDE:
        raise DataError(f"the largest number in {name} is {largest:.3g} in size; change its units")


def check_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (columns, MAX_COLUMNS, "columns"),
        (rows, MAX_ROWS, "rows"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise DataError(f"the table is past the limit of {limit:,} {what}; use a part of it")
