"""Graduate admissions: the user's copy of UCLA's file, or synthetic applicants that resemble it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from regcourse.arrays import Array
from regcourse.course import project_root
from regcourse.data.reading import Allowed, DataError, read_numbers

# UCLA's name for the file or ours, also as a browser or a spreadsheet saves it.
FILE_NAME = re.compile(
    r"(binary|admissions)( ?\(\d+\))?\.(csv|csv\.csv|csv\.txt|xlsx)", re.IGNORECASE
)
COLUMNS = {
    "admit": Allowed(0, 1, whole=True),
    "gre": Allowed(200, 800),
    "gpa": Allowed(0, 4),
    "rank": Allowed(1, 4, whole=True),
}


class Group(NamedTuple):
    admit: int
    rank: int
    size: int
    gre_mean: float
    gre_sd: float
    gpa_mean: float
    gpa_sd: float
    correlation: float


# Summaries of the UCLA Statistical Consulting Group's 400 applicants; sd has ddof 0.
GROUPS = (
    Group(0, 1, 28, 582.857, 124.294, 3.346, 0.369, 0.669),
    Group(0, 2, 97, 586.598, 102.534, 3.317, 0.376, 0.275),
    Group(0, 3, 93, 562.366, 123.979, 3.402, 0.377, 0.563),
    Group(0, 4, 55, 562.909, 115.265, 3.291, 0.366, 0.306),
    Group(1, 1, 33, 636.364, 108.929, 3.544, 0.380, 0.149),
    Group(1, 2, 54, 612.963, 111.698, 3.443, 0.358, 0.285),
    Group(1, 3, 28, 616.429, 97.987, 3.535, 0.392, 0.291),
    Group(1, 4, 12, 603.333, 109.798, 3.442, 0.285, -0.007),
)


@dataclass(frozen=True)
class Admissions:
    applicants: pd.DataFrame
    file: Path | None

    @property
    def is_synthetic(self) -> bool:
        return self.file is None

    @property
    def note(self) -> str:
        """Which rows these are, to print with every table and figure made from them."""
        if self.file is None:
            return "Synthetic applicants, matched to summaries of the UCLA admissions data."
        return f"The UCLA admissions data, read from data/{self.file.name}."


def load_admissions(folder: Path | None = None) -> Admissions:
    """`binary.csv` or `admissions.csv` from the project's `data` folder, else synthetic rows."""
    folder = folder or project_root() / "data"
    files = sorted(path for path in folder.glob("*") if FILE_NAME.fullmatch(path.name))
    if not files:
        return Admissions(synthetic_applicants(), file=None)
    first, *copies = (read_numbers(path, COLUMNS) for path in files)
    if not all(map(first.equals, copies)):
        raise DataError(f"{folder}: {' and '.join(path.name for path in files)} differ; keep one")
    return Admissions(first, files[0])


def synthetic_applicants(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    groups = []
    for group in GROUPS:
        gre, gpa = _draw_scores(group, rng).T
        groups.append(
            pd.DataFrame(
                {"admit": group.admit, "gre": gre.round(), "gpa": gpa.round(2), "rank": group.rank}
            )
        )
    applicants = pd.concat(groups)
    return applicants.iloc[rng.permutation(len(applicants))].reset_index(drop=True)


def _draw_scores(group: Group, rng: np.random.Generator) -> Array:
    """Alternate between matching the group's moments and clipping, until both hold."""
    correlation = np.array([[1, group.correlation], [group.correlation, 1]])
    colour = np.linalg.cholesky(correlation).T * [group.gre_sd, group.gpa_sd]
    low, high = (
        [getattr(COLUMNS[name], end) for name in ("gre", "gpa")] for end in ("low", "high")
    )
    scores = rng.standard_normal((group.size, 2))
    for _ in range(20):
        centred = scores - scores.mean(axis=0)
        white = np.linalg.solve(np.linalg.cholesky(np.cov(centred.T, bias=True)), centred.T).T
        scores = np.clip(white @ colour + [group.gre_mean, group.gpa_mean], low, high)
    return scores
