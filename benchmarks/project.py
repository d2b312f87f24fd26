"""A scratch copy of the project, and timed renders of it."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
LECTURE = "lectures/regularization"
QUARTO = ("quarto", "render")
MAKE_SITE = (sys.executable, "-m", "coursekit.site.build")
PLAIN_PAGE = """---
title: Plain
---

```{python}
import matplotlib.pyplot as plt
import numpy, pandas, sklearn.linear_model, statsmodels.api

plt.plot([0, 1])
plt.show()
```
"""
Figures = Iterator[tuple[str, float, str]]


@contextmanager
def scratch_project() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("_extensions", "activities", "lectures", "recap", "src"):
            shutil.copytree(ROOT / part, folder / part)
        for part in (
            "_environment",
            "_quarto.yml",
            "_variables.yml",
            "index.qmd",
            "references.bib",
        ):
            shutil.copy(ROOT / part, folder)
        yield folder


@contextmanager
def plain_site(pages: int) -> Iterator[Path]:
    """The floor: Quarto's default theme, none of our filters, and pages that draw one line."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "_quarto.yml").write_text("project:\n  type: website\n", encoding="utf-8")
        for page in ("index", *range(1, pages)):
            (folder / f"{page}.qmd").write_text(PLAIN_PAGE, encoding="utf-8")
        yield folder


def environment(project: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(project / "src")}


def render(project: Path, *pages: str, command: Sequence[str] = QUARTO) -> float:
    """Seconds for a cold render: a new kernel for each page, and nothing kept from the last run."""
    shutil.rmtree(project / "_site", ignore_errors=True)
    command = [*command, *pages, "--no-execute-daemon", "--quiet"]
    start = time.perf_counter()
    subprocess.run(command, cwd=project, env=environment(project), check=True)
    return time.perf_counter() - start
