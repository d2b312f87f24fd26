"""The whole command, from a CSV file to the page, as the table grows."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.project import Figures
from benchmarks.report_tables import plain_table

ROWS, COLUMNS = 100_000, 100
BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as name:
        file = Path(name) / "table.csv"
        file.write_text("y\n")
        start_up, _ = _run(file, succeeds=False)
        for label, is_event, categories in (("numeric", False, 0), ("yes or no", True, 0)):
            seconds = []
            for rows in (ROWS // 4, ROWS):
                _write(file, rows, is_event, categories)
                taken, gigabytes = _run(file)
                seconds.append(taken - start_up)
            yield f"report, {label}, time for 4 times the rows", seconds[1] / seconds[0], "about 4"
            yield f"report, {label}, GB at {ROWS:,} × {COLUMNS} ({taken:.0f} s)", gigabytes, "≤ 1"

        _write(file, ROWS, True, COLUMNS // 2)
        taken, gigabytes = _run(file)
        yield f"report, the same with half of them categories ({taken:.0f} s)", gigabytes, "≤ 1"

        header, _, body = file.read_text().partition("\n")
        file.write_text(f"{header}\n{body * 3}")
        refusal = _run(file, succeeds=False)[0] - start_up
        yield f"report, seconds beyond start-up to refuse {3 * ROWS:,} rows", refusal, "≤ 1"


def _write(file: Path, rows: int, is_event: bool, categories: int) -> None:
    plain_table(rows, COLUMNS, is_event, categories).round(6).to_csv(file, index=False)


def _run(file: Path, succeeds: bool = True) -> tuple[float, float]:
    """Processor seconds, and peak memory in GB."""
    command = [sys.executable, "-m", "regcourse.report", str(file), "--outcome=y"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, f"--out={file.parent}"], stdout=quiet, stderr=quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert (status == 0) == succeeds
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * BYTES_A_UNIT / 1e9
