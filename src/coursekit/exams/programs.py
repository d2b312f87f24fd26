"""Runs Quarto, and the Pandoc and Typst that come with it."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def quarto(tool: str, *arguments: str | Path, folder: Path) -> str:
    # Quarto would only hand over to the program so named, after starting for longer than that runs.
    own = shutil.which(os.environ.get(f"QUARTO_{tool.upper()}", ""))
    command = [own] if own else ["quarto", tool]
    if not (own or shutil.which("quarto")):
        raise RuntimeError("Quarto is not on the path. Run `make exam`, which installs it")
    result = subprocess.run(
        [*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    if result.returncode:
        raise RuntimeError(f"quarto {tool} failed:\n{result.stderr.strip()}")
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
