"""Near-infrared spectra of chopped meat, from a Tecator Infratec Food and Feed Analyzer.

The terms of use are in tecator-permission.txt, which must travel with the data.
"""

from pathlib import Path

import pandas as pd

from regcourse.data.reading import Allowed, read_numbers

TECATOR_FILE = Path(__file__).with_name("tecator.csv")
CHANNELS = [f"x_{channel:03}" for channel in range(1, 101)]
COLUMNS = {**dict.fromkeys(CHANNELS, Allowed()), "fat": Allowed(0, 100)}


def load_tecator() -> tuple[pd.DataFrame, "pd.Series[float]"]:
    """Absorbance in each of 100 channels, and the percentage of fat.

    The published table repeats some rows. Each is kept once, so no split has it on both sides.
    """
    meats = read_numbers(TECATOR_FILE, COLUMNS).drop_duplicates(ignore_index=True)
    return meats[CHANNELS], meats["fat"]
