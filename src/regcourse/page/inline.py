"""The one formatter of results in prose, captions, formulas and tables."""

import math
import re
from collections.abc import Iterable
from typing import SupportsFloat

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Markdown(str):
    """Text that Quarto and Jupyter insert as it stands. A plain string would be escaped."""

    def _repr_markdown_(self) -> str:
        return str(self)


def num(value: SupportsFloat, decimals: int = 0) -> Markdown:
    """Fixed decimals: 1,460 or −0.528."""
    rounded = round(_finite(value), decimals) + 0.0  # adding zero turns −0.0 into 0.0
    return Markdown(f"{rounded:,.{decimals}f}".replace("-", "−"))


def sig(value: SupportsFloat, digits: int = 3) -> Markdown:
    """Significant digits: 56.2, or 1.21 × 10⁸ for the very large and the very small."""
    mantissa, power = f"{_finite(value):.{digits - 1}e}".split("e")
    if float(mantissa) == 0:
        return Markdown("0")
    if -4 <= int(power) <= 5:
        return num(float(f"{mantissa}e{power}"), max(digits - 1 - int(power), 0))
    exponent = str(int(power)).translate(SUPERSCRIPTS)
    return Markdown(f"{num(float(mantissa), digits - 1)} × 10{exponent}")


def pct(share: SupportsFloat, decimals: int = 0) -> Markdown:
    return Markdown(f"{num(100 * float(share), decimals)}%")


def vector(values: Iterable[SupportsFloat], decimals: int | None = None) -> Markdown:
    """Coordinates: (−3.4, 1.95), or with fixed decimals if given."""
    parts = (
        f"{_finite(value):g}".replace("-", "−") if decimals is None else num(value, decimals)
        for value in values
    )
    return Markdown(f"({', '.join(parts)})")


def listing(names: Iterable[object]) -> Markdown:
    """Names as in a sentence: a, b and c."""
    *others, last = [plain(name) for name in names] or [plain("none")]
    return Markdown(f"{', '.join(others)} and {last}" if others else last)


def plain(text: object) -> Markdown:
    """Text from data or settings, with its Markdown and HTML characters disarmed."""
    return Markdown(re.sub(r"([\\`*_{}\[\]<>#$@|~^&]|-(?=-)|\.(?=\.\.))", r"\\\1", str(text)))


def _finite(value: SupportsFloat) -> float:
    if not math.isfinite(value):
        raise ValueError(f"a result to be printed is {value}")
    return float(value)
