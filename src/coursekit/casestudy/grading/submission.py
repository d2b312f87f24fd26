"""Finds submitted notebooks, and reads their code and written answers."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coursekit.casestudy.checks import EXERCISES
from coursekit.casestudy.grading.limits import CODE_CELLS, CODE_CHARACTERS, MEGABYTE, NOTEBOOK_MB
from coursekit.casestudy.source import BLANK_ANSWER, read_cells

MEMBERS = "Group members"
PROMPT = re.compile(rf"\*\*({MEMBERS}|Question \d+|Memo to the desk)\.\*\*")
SECTION = re.compile(r"""^SECTION *= *["']([\w-]{1,40})["']""", re.MULTILINE)
DOWNLOAD_AGAIN = "Download the notebook again as .ipynb, and submit that file."
NO_NOTEBOOK = f"No notebook was found; a PDF, script or zip cannot be graded. {DOWNLOAD_AGAIN}"


class UnreadableNotebook(ValueError):
    """The message is for the student."""


@dataclass(frozen=True)
class Submission:
    code: list[str]
    answers: dict[str, str]  # by prompt

    @property
    def section(self) -> str:
        found = SECTION.search("\n".join(self.code))
        return found[1] if found else ""


def find_files(folder: Path) -> list[Path]:
    """Every file below `folder`, without checkpoints and the other litter of editors and zips."""
    found = []
    for path in sorted(folder.iterdir()):
        if not path.name.startswith((".", "__MACOSX")):
            found += find_files(path) if path.is_dir() else [path]
    return found


def is_notebook(path: Path) -> bool:
    if not path.is_file():
        return False
    if path.suffix.lower() == ".ipynb":
        return True
    # Browsers save notebooks as .txt, as .json and with no suffix.
    with path.open("rb") as file:
        return bool(re.match(rb'\s*\{\s*"(cells|metadata|nbformat\w*)"', file.read(200)))


def without_strays(notebooks: list[Path]) -> list[Path]:
    """The notebooks with work in them, most work first. If none has any, all of them."""
    if len(notebooks) < 2:
        return notebooks
    work = {path: _functions_written(path) for path in notebooks}
    ranked = sorted(notebooks, key=lambda path: -work[path])
    return [path for path in ranked if work[path]] or ranked


def read_submission(path: Path) -> Submission:
    try:
        if path.stat().st_size > NOTEBOOK_MB * MEGABYTE:
            raise UnreadableNotebook(
                f"{path.name} is larger than {NOTEBOOK_MB} MB. Clear its outputs and submit again."
            )
        # Not nbformat.read, which needs metadata that cleaners strip and grading does not use.
        cells = [
            (cell["cell_type"], _text(cell.get("source") or ""))
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except UnreadableNotebook:
        raise
    except (OSError, ValueError, RecursionError) as error:
        raise UnreadableNotebook(f"{path.name} cannot be read: {error}. {DOWNLOAD_AGAIN}") from None
    except (KeyError, TypeError):
        raise UnreadableNotebook(f"{path.name} has no notebook cells. {DOWNLOAD_AGAIN}") from None
    code = [text for kind, text in cells if kind == "code" and text.strip()]
    if len(code) > CODE_CELLS or sum(map(len, code)) > CODE_CHARACTERS:
        raise UnreadableNotebook(
            f"{path.name} has more than {CODE_CELLS} code cells or {CODE_CHARACTERS:,} characters "
            "of code. Delete what the exercises do not need, and submit again."
        )
    return Submission(code, _answers([text for kind, text in cells if kind != "code"]))


def _text(source: str | list[str]) -> str:
    # JSON can spell half a character, which could not be sent to a kernel.
    return "".join(source).replace("\r\n", "\n").encode(errors="replace").decode()


def prompts() -> list[str]:
    return PROMPT.findall(_handed_out("markdown"))


@cache
def _handed_out(kind: str) -> str:
    return "\n".join(cell.blank for cell in read_cells() if cell.kind == kind)


def _answers(text_cells: list[str]) -> dict[str, str]:
    """Each line that was not handed out answers the prompt above it, whatever its cell."""
    handed_out = {line.strip() for line in _handed_out("markdown").splitlines()} - {""}
    typed: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in "\n\n".join(text_cells).splitlines():
        if prompt := PROMPT.search(line):
            lines = typed.setdefault(prompt[1], [])
        if line.strip() not in handed_out:
            lines.append(line.replace(BLANK_ANSWER, ""))
    return {
        name: re.sub(r"\n{3,}", "\n\n", "\n".join(text)).strip() for name, text in typed.items()
    }


def _functions_written(path: Path) -> int:
    try:
        code = "\n".join(
            cell for cell in read_submission(path).code if cell not in _handed_out("exercise")
        )
    except UnreadableNotebook:
        return 0
    return sum(bool(re.search(rf"\bdef {name}\b|\b{name} *=", code)) for name in EXERCISES)
