"""Simulated records of small-business loans, as untidy as real ones. The truth is known."""

import zlib

import numpy as np
import pandas as pd

NUMERIC = {
    "amount": "The sum lent, in dollars",
    "annual_revenue": "Sales on the last tax return, in 1,000 USD; blank if none was filed",
    "area_income": "Median household income nearby, in 1,000 USD",
    "credit_score": "The owner's personal score; blank if the bureau did not reply",
    "debt_ratio": "Debt payments as a share of takings",
    "employees": "Full-time staff",
    "invoice_days": "Average wait for customers to pay, in days",
    "years_as_member": "Time with the credit union",
}
CATEGORICAL = {
    "branch": "The branch that made the loan",
    "collateral": "What was pledged; blank if nothing was",
    "industry": "The line of business",
    "street": "Where the business trades",
}
OTHER = {
    "business": "The borrower's member number",
    "defaulted": "1 if the loan was not repaid, 0 if it was",
}

# What moves the log-odds of default. Nothing else in the table has any effect.
PER_SD = {"credit_score": -0.9, "debt_ratio": 0.9, "invoice_days": 0.8}
IF_BLANK = {"annual_revenue": 1.9, "collateral": 1.7}
INDUSTRIES = {"building": 0.0, "dining": 1.8, "farming": 0.0, "health": -0.6, "retail": 0.0}
DRIVERS = [*PER_SD, "annual_revenue is blank", "collateral", "industry"]
# Each business also has a risk of its own, which no column records.
OWN_RISK_SD = 2.2


def section_seed(section: str) -> int:
    return zlib.crc32(f"records of {section}".encode())


def simulate(seed: int, businesses: int = 1500) -> pd.DataFrame:
    """One row per loan, in no particular order."""
    # Unlike default_rng, RandomState promises the same numbers in every NumPy version.
    random = np.random.RandomState(seed)
    loans_each = random.choice([1, 2, 3, 5], businesses, p=[0.3, 0.3, 0.2, 0.2])
    borrower = random.permutation(np.repeat(np.arange(businesses), loans_each))
    loans = len(borrower)

    def normal(drift: float = 0.0) -> "np.typing.NDArray[np.float64]":
        """A business's own value, which may drift from one of its loans to the next."""
        own = random.standard_normal(businesses)[borrower]
        return np.asarray(np.sqrt(1 - drift**2) * own + drift * random.standard_normal(loans))

    def category(levels: list[str]) -> "pd.Series[str]":
        return pd.Series(random.choice(levels, businesses)[borrower].tolist())

    latent = {name: normal(drift=0.3) for name in PER_SD}
    size = normal(drift=0.2)
    records = pd.DataFrame(
        {
            "business": 10_000 + random.permutation(businesses)[borrower],
            "amount": np.round(20_000 * np.exp(0.6 * normal(drift=0.8)), -2),
            "annual_revenue": np.round(480 * np.exp(0.4 * size)),
            "area_income": np.round(68 * np.exp(0.2 * normal()), 1),
            "credit_score": np.round(690 + 40 * latent["credit_score"]),
            "debt_ratio": np.round(0.2 * np.exp(0.25 * latent["debt_ratio"]), 3),
            "employees": np.round(9 * np.exp(0.3 * size + 0.3 * normal())),
            "invoice_days": np.round(34 * np.exp(0.25 * latent["invoice_days"])),
            "years_as_member": np.round(6 * np.exp(0.4 * normal(drift=0.2)), 1),
            "branch": category(["east", "north", "south", "west"]),
            "collateral": category(["equipment", "property", "vehicle"]),
            "industry": category(list(INDUSTRIES)),
            "street": category([f"street {number}" for number in range(businesses // 4)]),
        }
    )
    log_odds = -5.6 + OWN_RISK_SD * normal() + records["industry"].map(INDUSTRIES).to_numpy(float)
    for name, effect in PER_SD.items():
        log_odds += effect * latent[name]
    for name, effect in IF_BLANK.items():
        is_blank = random.random_sample(businesses)[borrower] < 0.22
        records[name] = records[name].mask(is_blank)
        log_odds += effect * is_blank
    records["credit_score"] = records["credit_score"].mask(random.random_sample(loans) < 0.06)
    records["defaulted"] = (log_odds + random.logistic(size=loans) > 0).astype(int)
    return records
