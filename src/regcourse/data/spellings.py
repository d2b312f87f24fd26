"""Numbers as people write them."""

import math
import re
from collections.abc import Iterable

# Three digits after a comma could be a decimal or a thousands group, so they are refused.
DECIMAL_COMMA = re.compile(r"[+-]?\d*,(?!\d{3}$)\d+([eE][+-]?\d+)?")
NOT_A_DIGIT = re.compile(r"\D")


def read_number(text: str) -> float:
    """Plain digits with a decimal point or comma. Anything else is NaN."""
    try:
        return float(text.replace(",", ".") if DECIMAL_COMMA.fullmatch(text) else text)
    except ValueError:
        return math.nan


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    readable = ([mark for mark in ".," if _FORMATTED[mark].fullmatch(cell)] for cell in cells)
    return {marks[0] for marks in readable if len(marks) == 1}


def read_formatted(text: str, decimal_mark: str) -> tuple[float, str]:
    """A number as a spreadsheet shows it, such as ($1,200.50) or 7,5 %, and its unit. Else NaN."""
    bracketed = text.startswith("(") and text.endswith(")")
    match = _FORMATTED[decimal_mark].fullmatch(text[1:-1] if bracketed else text)
    if not match:
        return math.nan, ""
    sign, before, inner_sign, whole, fraction, power, last_sign, after = match.groups("")
    value = float(f"{NOT_A_DIGIT.sub('', whole)}.{fraction}0{power}")
    negative = bracketed or sign not in ("", "+") or inner_sign or last_sign
    return -value if negative else value, (before or after).strip()


def _formatted(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+,\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-−–+])?(?P<before>[A-Z]{{0,2}}[$€£¥₹]\s*|[A-Z]{{3}}\s)?(?P<inner_sign>[-−–])?"
        rf"(?=[{decimal}]?\d)(?P<whole>{grouped}|\d+)?(?:[{decimal}](?P<fraction>\d*))?"
        r"(?P<power>[eE][-+]?\d+)?(?P<last_sign>-)?(?P<after>\s*[%$€£¥₹]|\s[^\W\d]+)?"
    )


_FORMATTED = {".": _formatted(".", ","), ",": _formatted(",", ".")}
