"""`quarto render`, with warm kernels, a line a page, and a failure's place and cause last."""

import re
import subprocess
import sys
from pathlib import Path

from coursekit.site.warm_kernels import warm_kernels

COLOUR = re.compile(r"\x1b\[[\d;]*m")
PAGE = re.compile(r"\[ *\d+/\d+\] (.+)")
PROGRESS = re.compile(
    r"Running script |Starting \S+ kernel\.\.\.Done$|Executing '| +Cell \d+/\d+: |Output created"
)
FAILED_CELL = re.compile(r"(?s)following cell:\n-+\n(.*?)\n-{18}\n.*?Cell In\[\d+\], line (\d+)")
EXCEPTION = re.compile(r"(?m)^\w*(?:Error|Exception|Warning)\b.*")


def build(arguments: list[str]) -> int:
    page, said = next((word for word in arguments if word.endswith(".qmd")), ""), ""
    with (
        warm_kernels() as environment,
        subprocess.Popen(
            ["quarto", "render", *arguments, "--no-execute-daemon"],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as quarto,
    ):
        for coloured in quarto.stdout or ():
            line = COLOUR.sub("", coloured)
            if started := PAGE.match(line):
                page, said = started[1], ""
            said += line
            if line.strip() and not PROGRESS.match(line):
                print(line, end="", flush=True)
    if quarto.returncode:
        print(f"\n{summary(page, said)}")
    return quarto.returncode


def summary(page: str, said: str) -> str:
    """What stopped the render, from all that Quarto said since it started on this page."""
    said = COLOUR.sub("", said)
    if errors := re.findall(r"(?m)^ERROR.*", said):
        return "\n".join(errors)
    *_, cause = "see above", *EXCEPTION.findall(said)
    if cell := FAILED_CELL.search(said):
        page = _place(page, f"(?m)^{re.escape(cell[1])}$", int(cell[2]))
    elif name := re.search(r"'([^']+)'\s*(is not defined)?$", cause):
        page = _place(page, rf"`\{{python\}}[^`]*\b{re.escape(name[1])}\b", 1)
    return f"ERROR in {page or 'the render'}: {cause}"


def _place(page: str, pattern: str, line: int) -> str:
    """The code is in the page, or in a file that it includes."""
    for path in filter(Path.is_file, (Path(page), *Path(page).parent.rglob("_*.qmd"))):
        source = path.read_text(encoding="utf-8")
        if found := re.search(pattern, source):
            line += source.count("\n", 0, found.start())
            return f"{path}, line {line}"
    return page


if __name__ == "__main__":
    sys.exit(build(sys.argv[1:]))
