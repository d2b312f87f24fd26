"""Turns one column's text into numbers, levels or times."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from regcourse.arrays import Array
from regcourse.data.sheets import DataError
from regcourse.data.spellings import read_formatted

GAPS = {"", "na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "?"}
# Among levels these may be answers: "None" is a kind of veneer.
GAPS_AMONG_NUMBERS = GAPS | {"none", "-", "--", "–", "—", ".", "..", "n.a.", "missing", "unknown"}
GAPS_AMONG_NUMBERS |= {"#div/0!", "#value!", "#num!", "#null!", "#ref!"}
ANSWERS = dict.fromkeys(("yes", "y", "true"), "yes") | dict.fromkeys(("no", "n", "false"), "no")
ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid|key|zip|zip_?code|postcode))$|[a-z](?:ID|Id)$")
MOSTLY, FEW_VALUES = 0.9, 12
LEADING_ZERO = re.compile(r"0\d{3,}$")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY_AND_MONTH = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(?:\d{4}|\d\d)\b")
DATE = re.compile(
    rf"(?:{DAY_AND_MONTH.pattern}|(?:1[6-9]|2[01])\d\d(?:[./-]\d\d?[./-]\d\d?|-[01]\d|-?Q[1-4])"
    rf"|(?:\w+,? )?(?:\d\d?\w* )?{_MONTH}[ -](?:\d\d?\w*,? )?\d{{4}}|\d\d?[ -]{_MONTH}[ -]\d\d+)"
    r"(?:[ T,]+\d\d?:.*)?",
    re.IGNORECASE,
)


def as_column(cells: list[str], places: "pd.Index[Any]", decimal_mark: str | None) -> Any:
    """Floats if the cells are numbers, and otherwise levels.

    `decimal_mark` settles cells such as 1,250. It is None if the table does not say.
    """
    if decimal_mark != "," and (plain := _plain_numbers(cells)) is not None:
        return plain
    codes, texts = pd.factorize(np.array(cells, dtype=object))
    known = np.array([text.casefold() not in GAPS_AMONG_NUMBERS for text in texts])
    if any(LEADING_ZERO.match(text) for text in texts):
        return as_levels(cells)
    counts = np.bincount(codes) * known
    marks = ",." if decimal_mark == "," else ".,"
    readings = [_formatted_numbers(texts, marks[0])]
    if decimal_mark is None or not np.isfinite(readings[0][known]).all():
        readings.append(_formatted_numbers(texts, marks[1]))
    numbers = max(readings, key=lambda reading: counts @ np.isfinite(reading))
    stray = known & ~np.isfinite(numbers)
    if stray.any():
        if counts @ stray > (1 - MOSTLY) * counts.sum() or known.sum() <= FEW_VALUES:
            return as_levels(cells)
        first = _first(stray[codes], cells, places)
        raise DataError(f"{first} among numbers; correct or empty that cell, or IGNORE the column")
    differ = known & (readings[0] != readings[-1])
    if decimal_mark is None and differ.any() and np.isfinite(np.array(readings)[:, known]).all():
        if not any("," in text for text in texts):
            return numbers[codes]
        first = _first(differ[codes], cells, places)
        raise DataError(f"{first}, and that comma could mark decimals or thousands; save as .xlsx")
    return numbers[codes]


def as_levels(cells: Sequence[str]) -> pd.Categorical:
    """A level that is spelt in several ways takes its commonest spelling."""
    codes, texts = pd.factorize(np.array(cells, dtype=object))
    keys = _meanings(texts.tolist())
    spelling = {keys[i]: texts[i] for i in np.argsort(np.bincount(codes), kind="stable")}
    merged, levels = pd.factorize(np.array(keys, dtype=object))
    names = pd.Index([spelling[level] for level in levels], dtype=object)
    return pd.Categorical.from_codes(merged[codes], names)


def respelt(values: "pd.Series[Any]", known: list[str]) -> "pd.Series[Any]":
    """Each level that means the same as a known one takes its spelling."""
    own = list(values.cat.categories)
    keys = _meanings(known + own)
    spelling = dict(zip(keys, known, strict=False))
    names = [spelling.get(key, level) for key, level in zip(keys[len(known) :], own, strict=True)]
    levels = pd.Categorical.from_codes(values.cat.codes, pd.Index(names, dtype=object))
    return pd.Series(levels, index=values.index)


def _meanings(texts: list[str]) -> list[str | None]:
    """None for a gap. "North" and "north" are one level, but "Aa" and "AA" may not be."""
    folded = [" ".join(text.casefold().split()) for text in texts]
    if all(word in ANSWERS or word in GAPS for word in folded):
        return [ANSWERS.get(word) for word in folded]
    return [
        None if word in GAPS else word if len(word) > 2 else text
        for text, word in zip(texts, folded, strict=True)
    ]


def as_times(values: "pd.Series[Any]") -> "pd.Series[float]":
    """Numbers in the order of the times, which are numbers or dates and have no gaps."""
    if values.dtype == float:
        return values
    texts, codes = list(map(str, values.cat.categories)), values.cat.codes.to_numpy()
    order = _day_first(texts)
    readings = [_moments(texts, day_first) for day_first in order]
    if np.isnan(readings[0][codes]).any():
        first = _first(np.isnan(readings[0][codes]), values.tolist(), values.index)
        raise DataError(f"{values.name}: {first}; write times as numbers or as 2026-10-21")
    if not np.array_equal(np.argsort(readings[0]), np.argsort(readings[-1])):
        first = _first((readings[0] != readings[-1])[codes], values.tolist(), values.index)
        raise DataError(f"{values.name}: {first}; is the day first? Write dates as 2026-10-21")
    return pd.Series(readings[0][codes], index=values.index, name=values.name)


def _plain_numbers(cells: list[str]) -> Array | None:
    """The usual case, done quickly."""
    with suppress(ValueError):
        numbers = np.array([math.nan if cell in ("", "NA") else float(cell) for cell in cells])
        text = "\n".join(cells)
        # Python would read 1_2 as twelve, and the code 02134 as a quantity.
        has_zeros = re.search(r"\n0\d", "\n" + text)
        if not (np.isinf(numbers).any() or "_" in text or has_zeros):
            return numbers
    return None


def _formatted_numbers(texts: Any, decimal_mark: str) -> Array:
    """NaN for text, and for a number whose unit is not the column's."""
    read = [read_formatted(text, decimal_mark) for text in texts]
    units = Counter(unit for number, unit in read if unit and math.isfinite(number))
    usual = max(units, key=units.__getitem__, default="")
    # A currency sign is often left off, but 5 among percentages may be 5% or 500%.
    if usual == "%" or usual.isalpha():
        bare = sum(not unit and math.isfinite(number) for number, unit in read)
        allowed = {usual if units[usual] >= bare else ""}
    else:
        allowed = {usual, ""}
    return np.array([n if unit in allowed or n == 0 else math.nan for n, unit in read])


def _day_first(texts: list[str]) -> list[bool]:
    """The orders of day and month that the dates leave possible."""
    dates = [match for text in texts if (match := DAY_AND_MONTH.match(text))]
    day_first = any(int(date[1]) > 12 or date[2] == "." for date in dates)
    month_first = any(int(date[3]) > 12 for date in dates)
    return [day_first] if day_first != month_first or not dates else [False, True]


def _moments(texts: list[str], day_first: bool) -> Array:
    moments = np.full(len(texts), np.nan)
    for position, text in enumerate(texts):
        swapped = day_first and DAY_AND_MONTH.match(text)
        with suppress(ValueError):
            if DATE.fullmatch(text):
                if swapped:
                    text = f"{swapped[3]}/{swapped[1]}/{text[swapped.end(3) + 1 :]}"
                moment = pd.Period(text).start_time if "Q" in text.upper() else pd.Timestamp(text)
                moments[position] = moment.timestamp()
    return moments


def _first(is_bad: Any, cells: Sequence[Any], places: "pd.Index[Any]") -> str:
    position = int(np.argmax(is_bad))
    return f"{places.name} {places[position]} has {str(cells[position])[:40]!r}"
