"""`make data`: downloads UCLA's admissions file, and keeps it only if it is the published one."""

import http.client
import os
import sys
import tempfile
import urllib.error
import urllib.request
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

from regcourse.course import project_root
from regcourse.data import DataError, load_admissions
from regcourse.files import write_atomically

ADDRESS = "https://stats.oarc.ucla.edu/stat/data/binary.csv"
NAME = "binary.csv"
ROWS = 400
# The logistic fit that UCLA prints: intercept, gre, gpa, and ranks 2, 3 and 4 against rank 1.
PUBLISHED_FIT = (-3.989979, 0.002264, 0.804038, -0.675443, -1.340204, -1.551464)
MAX_BYTES = 100_000
TIMEOUT_SECONDS = 30


def fetch_admissions(folder: Path, address: str) -> str:
    """Says what it did. A file that is already in `folder` is checked, and never replaced."""
    present = load_admissions(folder)
    if present.file:
        if fault := _fault(present.applicants):
            raise DataError(f"{present.file}: {fault}. Move it away to download UCLA's file")
        return f"{present.file} is already here, and reproduces the published fit."
    try:
        content = _download(address)
        if fault := _fault(_read(content)):
            raise DataError(fault)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DataError(
            f"{address}: {error}. Nothing was saved, so the site keeps its synthetic applicants. "
            f"If a browser can get the file, save it as {folder / NAME}"
        ) from None
    folder.mkdir(exist_ok=True)
    write_atomically(folder / NAME, content)
    return f"Saved {folder / NAME}: {ROWS} rows that reproduce the published fit."


def _download(address: str) -> bytes:
    request = urllib.request.Request(address, headers={"User-Agent": "regcourse"})
    try:
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            content: bytes = response.read(MAX_BYTES + 1)
    except urllib.error.HTTPError as refusal:
        refusal.close()
        raise
    if len(content) > MAX_BYTES:
        raise DataError(f"the answer is over {MAX_BYTES // 1000} KB, too large to be the table")
    return content


def _read(content: bytes) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, NAME)
        path.write_bytes(content)
        try:
            return load_admissions(path.parent).applicants
        except DataError as error:
            cause = str(error).removeprefix(f"{path}: ")
            raise DataError(f"the answer is not the table: {cause}") from None


def _fault(applicants: pd.DataFrame) -> str | None:
    if len(applicants) != ROWS:
        return f"it has {len(applicants)} rows, and UCLA's file has {ROWS}"
    ranks = [applicants["rank"] == rank for rank in (2, 3, 4)]
    design = np.column_stack([np.ones(ROWS), applicants["gre"], applicants["gpa"], *ranks])
    with warnings.catch_warnings():
        # Other rows may have no best fit at all, and the comparison below refuses those too.
        warnings.simplefilter("ignore")
        fit = sm.GLM(applicants["admit"], design, sm.families.Binomial()).fit().params
    if not np.allclose(fit, PUBLISHED_FIT, rtol=0, atol=1e-6):
        return "its rows do not reproduce UCLA's published fit"
    return None


if __name__ == "__main__":
    try:
        print(fetch_admissions(project_root() / "data", os.environ.get("DATA_URL") or ADDRESS))
    except (DataError, OSError) as error:
        sys.exit(f"ERROR: {error}")
