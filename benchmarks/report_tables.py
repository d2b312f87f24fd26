"""Simulated tables whose drivers are known, for the report's benchmarks and tests."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regcourse.arrays import Array

# A driver is clear if a fit that knew the true columns would put it this many errors from zero.
CLEAR = 6


@dataclass(frozen=True)
class Simulated:
    table: pd.DataFrame  # the outcome is y
    clear: list[set[str]]  # each clear driver, with its twin if it has one
    noise: set[str]
    group: str | None

    def is_right(self, short_list: list[str]) -> bool:
        kept = set(short_list)
        return all(kept & driver for driver in self.clear) and not kept & self.noise

    def shuffled(self, seed: int) -> pd.DataFrame:
        return self.table.assign(y=np.random.default_rng(seed).permutation(self.table["y"]))


def simulate(seed: int) -> Simulated:
    """Odd seeds have a yes-or-no outcome. One table in five has rows in groups.

    Each has three numeric drivers, one with a twin, a category that matters, a faint driver that
    may be kept or not, and noise: numbers that lean on their neighbours and on a driver, skewed
    ones, and categories. Numbers have gaps and unlike units.
    """
    rng = np.random.default_rng(seed)
    is_event, is_grouped = seed % 2 == 1, seed % 5 == 0
    rows = int(rng.choice([600, 1200, 3000] if is_event else [200, 500, 2000]))
    customer = np.arange(rows) // 4

    def normal() -> Array:
        own = rng.normal(size=rows)
        return (own + rng.normal(size=rows)[customer]) / np.sqrt(2) if is_grouped else own

    def leaning(on: Array, correlation: float) -> Array:
        return np.asarray(correlation * on + np.sqrt(1 - correlation**2) * normal())

    numbers = {name: normal() for name in ("a", "b", "c", "faint")}
    numbers["a twin"] = leaning(numbers["a"], rng.uniform(0.9, 0.995))
    previous, lean = numbers["b"], rng.choice([0, 0.3, 0.6])
    for k in range(rng.choice([5, 20, 50])):
        previous = leaning(previous, lean)
        numbers[f"noise {k}"] = np.exp(previous) if k % 4 == 3 else previous
    level = rng.integers(4, size=rows)
    true = np.column_stack([*(numbers[name] for name in "abc"), (level - 1.5) / np.sqrt(1.25)])
    slopes = rng.uniform(0.4, 1, 4) * rng.choice([-1, 1], 4)
    score = true @ slopes + 0.08 * numbers["faint"]
    if is_event:
        chance = 1 / (1 + np.exp(-(score - rng.choice([0, 1.5]))))
        y, information = np.where(rng.random(rows) < chance, "yes", "no"), chance * (1 - chance)
    else:
        y, information = score + normal(), np.ones(rows)

    table = pd.DataFrame(numbers) * 10.0 ** rng.integers(-2, 5, len(numbers))
    table = table.mask(rng.random(table.shape) < rng.choice([0, 0.05]))
    table["kind"] = np.array(list("pqrs"))[level]
    for levels in (2, 6, 25):
        table[f"noise of {levels} levels"] = [f"L{k}" for k in rng.integers(levels, size=rows)]
    table = table[rng.permutation(list(table))].assign(y=y)
    drivers = [{"a", "a twin"}, {"b"}, {"c"}, {"kind"}]
    errors_from_zero = np.abs(slopes) * np.sqrt(information.sum())
    return Simulated(
        table.assign(customer=customer) if is_grouped else table,
        [driver for driver, z in zip(drivers, errors_from_zero, strict=True) if z >= CLEAR],
        {name for name in table.columns if name.startswith("noise")},
        "customer" if is_grouped else None,
    )


def plain_table(rows: int, columns: int, is_event: bool, categories: int = 0) -> pd.DataFrame:
    """For timing: eight drivers, a twin and noise. The last columns may be ten-level categories."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    X[:, 8] = X[:, 0] + 0.2 * X[:, 8]
    score = X[:, :8] @ np.linspace(0.8, 0.1, 8)
    table = pd.DataFrame(X).add_prefix("x")
    for name in table.columns[columns - categories :]:
        table[name] = np.array(list("abcdefghij"))[rng.integers(10, size=rows)]
    y = (score + rng.logistic(size=rows) > 1) * 1 if is_event else score + rng.normal(size=rows)
    return table.assign(y=y)
