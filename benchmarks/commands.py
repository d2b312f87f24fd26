"""The other commands, from start to finish, against starting Python and importing the libraries."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.project import ROOT, Figures, scratch_project
from benchmarks.report_tables import plain_table

FLOOR = "import matplotlib.pyplot, numpy, pandas, sklearn.linear_model, statsmodels.api"
# Rows, columns, whether the outcome is yes or no, and how many of the columns are categories.
TABLES = {
    "500 × 20": (500, 20, False, 5),
    "100,000 × 40": (100_000, 40, False, 15),
    "200 × 900, yes or no": (200, 900, True, 0),
}
EXAMS = {
    "one version of one topic": ["VERSIONS=1", "TOPICS=ridge"],
    "the default three versions": [],
    "26 versions": ["VERSIONS=26"],
}


def measure() -> Figures:
    floor = min(_seconds(ROOT, sys.executable, "-c", FLOOR) for _ in range(3))

    def figure(what: str, folder: Path, *command: str) -> tuple[str, float, str]:
        seconds = _seconds(folder, *command)
        return f"{what} / the imports ({seconds:.1f} s, {floor:.1f} s)", seconds / floor, ""

    with scratch_project() as scratch:
        data, out = scratch / "table.csv", f"OUT={scratch / 'out'}"
        for name, shape in TABLES.items():
            plain_table(*shape).round(6).to_csv(data, index=False)
            values = [f"DATA={data}", "OUTCOME=y", out]
            yield figure(f"make report, {name}", ROOT, "make", "report", *values)
        for name, values in EXAMS.items():
            yield figure(f"make exam, {name}", ROOT, "make", "exam", "SEED=1", out, *values)

        # These two have no OUT, so their recipes run in the copy, and replace nothing of yours.
        (scratch / "_site").symlink_to(ROOT / "_site")
        yield figure("make instructor", scratch, "regcourse", "instructor")
        printing = [sys.executable, "-m", "coursekit.site.pdf"]
        yield figure("make pdf, after the render", scratch, *printing)


def _seconds(folder: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start
