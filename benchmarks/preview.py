"""How soon the preview serves an edited sentence, and that it follows the package and the data."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.project import (
    LECTURE,
    MAKE_SITE,
    Figures,
    environment,
    plain_site,
    render,
    scratch_project,
)

EDITS = 5


def measure() -> Figures:
    with plain_site(1) as plain:
        cold = median(render(plain) for _ in range(3))
    with scratch_project() as project:
        render(project, command=MAKE_SITE)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        address = f"http://127.0.0.1:{port}/{LECTURE}.html"
        server = subprocess.Popen(
            [sys.executable, "-m", "coursekit.site.preview", "--no-browser", "--port", str(port)],
            cwd=project,
            env=environment(project),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            _wait_until_served(address, "What went wrong")
            page, output = project / f"{LECTURE}.qmd", project / f"_site/{LECTURE}.html"
            times = [_edit(page, output, address, f"Edit number {n}.") for n in range(EDITS)]
            warm = median(times)
            yield (
                f"edit to preview / a plain page ({warm:.1f} s, {cold:.1f} s)",
                warm / cold,
                "≤ 0.7",
            )

            module = project / "src/regcourse/experiments/sweeps.py"
            module.write_bytes(module.read_bytes().replace(b"SPLITS = 100", b"SPLITS = 99"))
            yield (
                "package change to preview, s",
                _wait_until_served(address, "over 99 splits"),
                "shows",
            )
            data = project / "src/regcourse/data/ames.csv"
            data.write_bytes(b"".join(data.read_bytes().splitlines(keepends=True)[:-1]))
            yield "data change to preview, s", _wait_until_served(address, "1,459 house"), "shows"
        finally:
            os.killpg(server.pid, signal.SIGINT)
            server.wait()


def _edit(page: Path, output: Path, address: str, sentence: str) -> float:
    time.sleep(2)
    start = time.perf_counter()
    page.write_text(f"{page.read_text(encoding='utf-8')}\n{sentence}\n", encoding="utf-8")
    # A browser asks only when told to reload. Asking sooner would queue a second render.
    while time.perf_counter() - start < 120:
        with suppress(OSError):
            text = output.read_text(encoding="utf-8")
            if sentence in text and "quarto-classic.js" in text:
                break
        time.sleep(0.05)
    time.sleep(0.1)  # Quarto's own delay before it tells the browser
    _wait_until_served(address, sentence)
    return time.perf_counter() - start


def _wait_until_served(address: str, words: str) -> float:
    start = time.perf_counter()
    while time.perf_counter() - start < 120:
        with suppress(OSError), urllib.request.urlopen(address) as response:
            if words in response.read().decode():
                return time.perf_counter() - start
        time.sleep(0.2)
    raise TimeoutError(f"the preview never showed {words!r}")
