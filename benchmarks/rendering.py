"""Render times against the floor: a page that only imports the libraries and draws one figure."""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient

from benchmarks.project import LECTURE, Figures, render, scratch_project

REPEATS = 3
FLOOR_PAGE = """---
title: Floor
---

## Floor {#sec-check}

```{python}
#| fig-alt: A line.
import matplotlib.pyplot as plt
import numpy, pandas, sklearn.linear_model, statsmodels.api

plt.plot([0, 1])
plt.show()
```
"""


def measure() -> Figures:
    with scratch_project() as ours, scratch_project() as floor:
        for page in floor.rglob("[!_]*.qmd"):
            page.write_text(FLOOR_PAGE, encoding="utf-8")
        # The floor publishes no notebooks, and none is built or checked for it.
        (floor / "lectures/_metadata.yml").unlink()
        finish = floor / "src/coursekit/site/finish.py"
        finish.write_text("", encoding="utf-8")

        pairs = [[render(p, f"{LECTURE}.qmd") for p in (ours, floor)] for _ in range(REPEATS)]
        lecture, floor_page = (median(times) for times in zip(*pairs, strict=True))
        yield (
            f"main lecture / floor page ({lecture:.1f} s, {floor_page:.1f} s)",
            lecture / floor_page,
            "≤ 2",
        )

        site, floor_site = render(ours), render(floor)
        yield (
            f"whole site / as many floor pages ({site:.0f} s, {floor_site:.0f} s)",
            site / floor_site,
            "≤ 1.5",
        )

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        yield (
            "peak memory of one process in a render, MB",
            peak / (2**20 if sys.platform == "darwin" else 2**10),
            "< 600",
        )

        seconds, name = max(
            (_computing_time(path), path.stem) for path in ours.glob("_site/lectures/*.ipynb")
        )
        yield (
            f"slowest lesson's computing / floor page ({name}, {seconds:.1f} s)",
            seconds / floor_page,
            "≤ 1",
        )


def _computing_time(path: Path) -> float:
    """Seconds in the cells of a lesson's notebook, once the libraries are loaded."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source = (
        "import matplotlib.pyplot, pandas, sklearn.linear_model, statsmodels.api\n"
        "from time import perf_counter as _clock; _start = _clock()"
    )
    notebook.cells.append(nbformat.v4.new_code_cell("print(_clock() - _start)"))
    NotebookClient(notebook).execute(stderr=subprocess.DEVNULL)
    return float(notebook.cells[-1].outputs[0].text)
