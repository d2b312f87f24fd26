"""Exact numbers: the pools that they are drawn from, and how they are written."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random

DIGITS = 3  # the most significant digits of any number in a problem


class Unsuitable(Exception):
    """These numbers make a poor problem, so others are drawn."""


def require(condition: bool) -> None:
    if not condition:
        raise Unsuitable


def numbers(listed: str) -> list[Fraction]:
    return [Fraction(word) for word in listed.split()]


def steps(first: float, last: float, step: float = 1) -> list[Fraction]:
    """From first to last, both included, leaving out zero."""
    start, stop, stride = (Fraction(str(value)) for value in (first, last, step))
    return [x for count in range((stop - start) // stride + 1) if (x := start + count * stride)]


def several(pool: Sequence[object], count: int) -> Callable[[Random], tuple[object, ...]]:
    """A pool of tuples, each of `count` different members."""
    return lambda random: tuple(random.sample(pool, count))


def as_decimal(value: Fraction | int) -> Decimal:
    return (Decimal(value.numerator) / value.denominator).normalize()


def d(value: Fraction | int) -> str:
    """The exact decimal, for a formula. One too long to work with by hand rejects the draw."""
    decimal = as_decimal(value)
    require(len(decimal.as_tuple().digits) <= DIGITS)
    return f"{decimal:,f}".replace(",", "{,}") if abs(decimal) >= 10_000 else f"{decimal:f}"


def term(value: Fraction | int) -> str:
    """As `d`, in brackets if negative, to follow an operator or to be squared."""
    return f"({d(value)})" if value < 0 else d(value)


def row(values: Iterable[Fraction | int]) -> str:
    return "(" + r",\ ".join(map(d, values)) + ")"


def in_words(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def listed(values: Iterable[Fraction | int]) -> str:
    """For a sentence: $1$, $2$ and $3$."""
    return in_words(f"${d(value)}$" for value in values)
