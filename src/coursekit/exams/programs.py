"""Runs Quarto, and the Pandoc and Typst that come with it."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def quarto(*arguments: str | Path, folder: Path) -> str:
    if not shutil.which("quarto"):
        raise RuntimeError("Quarto is not on the path. Run `make exam`, which installs it")
    result = subprocess.run(
        ["quarto", *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    if result.returncode:
        raise RuntimeError(f"quarto {arguments[0]} failed:\n{result.stderr.strip()}")
    return result.stdout


def run_lua(script: str, request: Any) -> Any:
    """The script reads JSON from the file that it is given, and prints JSON."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "request.json").write_text(json.dumps(request), encoding="utf-8")
        path = Path(__file__).with_name(script)
        return json.loads(quarto("pandoc", "lua", path, "request.json", folder=Path(scratch)))


def convert(texts: Sequence[str], target: str) -> dict[str, str]:
    """From Markdown to `typst`, or to HTML whose formulas are `mathml` or `mathjax`."""
    return dict(zip(texts, run_lua("convert.lua", {"texts": texts, "target": target}), strict=True))
