"""Three tables as they really come, each with its outcome among the columns."""

from pathlib import Path

import pandas as pd

AMES_FULL_FILE = Path(__file__).with_name("ames_full.csv")
CONCRETE_FILE = Path(__file__).with_name("concrete.csv")
LENDING_CLUB_FILE = Path(__file__).with_name("lending_club.csv")


def load_ames_full() -> pd.DataFrame:
    """Every column of the houses in `load_ames`. The outcome is SalePrice, in dollars.

    Source: Dean De Cock, Journal of Statistics Education 19(3), 2011.
    """
    return _read(AMES_FULL_FILE)


def load_concrete() -> pd.DataFrame:
    """Seven ingredients in kg/m³, the age in days, and compressive_strength in MPa.

    Copyright I-Cheng Yeh: "Modeling of strength of high-performance concrete using artificial
    neural networks", Cement and Concrete Research 28(12), 1797-1808, 1998.
    """
    return _read(CONCRETE_FILE)


def load_lending_club() -> pd.DataFrame:
    """Loans of early 2016. Class is "bad" for one that was late, in default or written off.

    Source: Lending Club, by way of the R package modeldata.
    """
    return _read(LENDING_CLUB_FILE)


def _read(path: Path) -> pd.DataFrame:
    # By default pandas also takes "None" for a gap, and in Ames that is a kind of veneer.
    return pd.read_csv(path, keep_default_na=False, na_values=["NA", ""])
