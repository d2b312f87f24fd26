"""Numbers as people write them."""

import math
import re

# Three digits after a comma could be a decimal or a thousands group, so they are refused.
DECIMAL_COMMA = re.compile(r"[+-]?\d*,(?!\d{3}$)\d+([eE][+-]?\d+)?")


def read_number(text: str) -> float:
    """Plain digits with a decimal point or comma. Anything else is NaN."""
    try:
        return float(text.replace(",", ".") if DECIMAL_COMMA.fullmatch(text) else text)
    except ValueError:
        return math.nan
