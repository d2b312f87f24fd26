import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def loans():
    """`amount` depends on income, rate and owner, and `approved` on the amount."""
    rng, rows = np.random.default_rng(0), 300
    table = pd.DataFrame(
        {
            "income": rng.integers(400, 90_000, rows).astype(float),
            "rate": rng.normal(5, 3, rows).round(2),
            "owner": rng.choice(["yes", "no"], rows),
            "noise": rng.normal(size=rows).round(3),
            "region": rng.choice(list("NESWXY"), rows, p=[0.4, 0.3, 0.22, 0.04, 0.03, 0.01]),
        }
    )
    table["turnover"] = (3 * table["income"] + rng.normal(0, 20_000, rows)).round()
    signal = table["income"] / 100 + 70 * table["rate"] + 400 * (table["owner"] == "yes")
    table["amount"] = (signal + rng.normal(0, 150, rows)).round(2)
    table.loc[rng.choice(rows, 20), "rate"] = np.nan
    table.loc[rng.choice(rows, 20), "region"] = None
    return table


@pytest.fixture
def approvals(loans):
    return loans.drop(columns="amount").assign(
        approved=np.where(loans["amount"] > 1100, "yes", "no")
    )
