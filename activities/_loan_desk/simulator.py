"""Simulated small-business loan applicants, for whom the truth is known."""

import zlib
from typing import NamedTuple

import numpy as np
import pandas as pd


class Attribute(NamedTuple):
    meaning: str
    unit: str
    median: float
    spread: float  # standard deviation of the logarithm
    decimals: int


ATTRIBUTES = {
    "annual_revenue": Attribute("Sales on the last tax return", "1,000 USD", 480, 0.3, 1),
    "area_income": Attribute("Median household income nearby", "1,000 USD", 68, 0.2, 1),
    "bank_deposits": Attribute("Paid in over the last 12 months", "1,000 USD", 455, 0.3, 1),
    "collateral_value": Attribute("Assets pledged, as appraised", "USD", 240_000, 0.35, 0),
    "credit_score": Attribute("The owner's personal score", "points", 670, 0.06, 0),
    "debt_payment": Attribute("Due each month on existing loans", "1,000 USD", 2.4, 0.3, 2),
    "employees": Attribute("Full-time staff", "people", 9, 0.35, 0),
    "invoice_days": Attribute("Average wait for customers to pay", "days", 34, 0.25, 0),
    "overdraft_rate": Attribute("Share of payments that overdrew", "fraction", 0.002, 0.3, 5),
    "total_debt": Attribute("Owed on existing loans", "1,000 USD", 125, 0.3, 1),
    "years_as_member": Attribute("Time with the credit union", "years", 6, 0.35, 1),
    "years_at_address": Attribute("Time at the present premises", "years", 5, 0.35, 1),
}
OUTCOMES = {
    "review_score": "Points from a full review by an underwriter; higher is safer",
    "approved": "1 if the loan was approved, 0 if not",
}

# Points of review score for each standard deviation of a driver. Nothing else has any effect.
EFFECTS = {
    "annual_revenue": 5.0,
    "area_income": 3.5,
    "credit_score": 4.5,
    "overdraft_rate": -4.0,
    "total_debt": -4.5,
}
COPY_OF = {"bank_deposits": "annual_revenue", "debt_payment": "total_debt"}
IRRELEVANT = [name for name in ATTRIBUTES if name not in EFFECTS and name not in COPY_OF]
TINY_UNIT_DRIVER = "overdraft_rate"
HUGE_UNIT_IRRELEVANT = "collateral_value"


def section_seed(section: str) -> int:
    return zlib.crc32(section.encode())


def simulate(seed: int, rows: int = 600, copy_correlation: float = 0.9985) -> pd.DataFrame:
    """One row per applicant: the attributes, then the two outcomes."""
    if rows < 2 or not 0 <= copy_correlation <= 1:
        raise ValueError("simulate needs at least 2 rows and a correlation between 0 and 1")
    # Unlike default_rng, RandomState promises the same numbers in every NumPy version.
    random = np.random.RandomState(seed)
    latent = {name: random.standard_normal(rows) for name in ATTRIBUTES}
    own_share = np.sqrt(1 - copy_correlation**2)
    for copy, original in COPY_OF.items():
        latent[copy] = copy_correlation * latent[original] + own_share * latent[copy]

    columns = {}
    signal = np.zeros(rows)
    for name, (_, _, median, spread, decimals) in ATTRIBUTES.items():
        columns[name] = np.round(median * np.exp(spread * latent[name]), decimals)
        mean = median * np.exp(spread**2 / 2)
        deviation = mean * np.sqrt(np.expm1(spread**2))
        signal += EFFECTS.get(name, 0.0) * (columns[name] - mean) / deviation

    applicants = pd.DataFrame(columns)
    applicants["review_score"] = np.round(55 + signal + 6 * random.standard_normal(rows), 1)
    applicants["approved"] = (0.4 + signal / 4 + random.logistic(size=rows) > 0).astype(int)
    return applicants
