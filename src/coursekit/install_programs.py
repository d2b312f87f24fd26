"""Installs programs from conda-forge: install_programs.py PREFIX LIST_FILE.

The set-up runs this file on its own, under any Python from 3.9.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_programs(prefix: Path, listing: Path) -> None:
    lines = listing.read_text(encoding="utf-8").splitlines()
    specs = [line for line in lines if line and not line.startswith("#")]
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install_programs(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
    # rattler's worker threads can crash the interpreter's shutdown, after a successful install.
    os._exit(0)
