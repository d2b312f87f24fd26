"""Reads the cells of a handed-in notebook or script, and passes over its bulky outputs."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, Any

import ijson
import jupytext

from coursekit.grading.limits import CELLS, CHARACTERS, MEGABYTE, PICTURES

DOWNLOAD_AGAIN = "Download the notebook again as .ipynb, and submit that file."
DEEPEST = 200
PICTURE_TYPES = (".image/png", ".image/jpeg", ".image/gif")


class UnreadableNotebook(ValueError):
    """The message completes a sentence that starts with the file's name."""


@dataclass
class HandedCell:
    is_code: bool = False
    text: str = ""
    id: str = ""
    question: str = ""
    given: str = ""  # digests of the lines that it was handed out with
    tags: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # in base 64


@dataclass
class Notebook:
    cells: list[HandedCell]
    assignment: str = ""

    @property
    def code(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.is_code and cell.text.strip()]

    @cached_property
    def lines(self) -> list[str]:
        return [line for cell in self.cells for line in lines_of(cell.text)]


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def read_notebook(file: IO[bytes]) -> Notebook:
    if file.read(3) != codecs.BOM_UTF8:
        file.seek(0)
    reader = _Reader()
    try:
        # Streamed, and not by nbformat, which needs metadata that cleaners strip.
        for path, event, value in _events(file):
            if not path.endswith(".text.item"):
                reader.take(path, event, value)
    except (ijson.JSONError, UnicodeError):
        raise UnreadableNotebook(f"cannot be read: it is damaged. {DOWNLOAD_AGAIN}") from None
    if not any(cell.text for cell in reader.notebook.cells):
        raise UnreadableNotebook(f"has no notebook cells. {DOWNLOAD_AGAIN}")
    for cell in reader.notebook.cells:
        cell.text = cell.text.replace("\r\n", "\n")
    return reader.notebook


def _events(file: IO[bytes]) -> Iterator[tuple[str, str, Any]]:
    """As `ijson.parse`, but that spells out a whole buffer's paths, however deep they go."""
    path, containers = "", list[str]()
    for event, value in ijson.basic_parse(file, buf_size=MEGABYTE, use_float=True):
        if event == "map_key":
            path = f"{containers[-1]}.{value[:100]}".lstrip(".")
        elif event.startswith("end_"):
            path = containers.pop()
        else:
            yield path, event, value
        if event.startswith("start_"):
            containers.append(path)
            path += ".item"
        if len(containers) > DEEPEST:
            raise ijson.JSONError


def read_script(text: str) -> Notebook:
    """A notebook that was exported as Python."""
    text = text.replace("\r\n", "\n")
    _require_within_limits(0, len(text))
    form = "py:percent" if "\n# %%" in text else "py:light"
    # A line of our own goes first, so that none of the student's is taken for settings.
    cells = jupytext.reads(f"pass\n\n{text}", form).cells[1:]
    _require_within_limits(len(cells), 0)
    return Notebook([HandedCell(cell.cell_type == "code", cell.source) for cell in cells])


def _require_within_limits(cells: int, characters: int) -> None:
    if cells > CELLS or characters > CHARACTERS:
        raise UnreadableNotebook(
            f"has more than {CELLS:,} cells or {CHARACTERS:,} characters of code and text. "
            "Delete what the exercises do not need, and submit again."
        )


class _Reader:
    def __init__(self) -> None:
        self.notebook = Notebook([])
        self._characters = self._pictures = 0

    def take(self, path: str, event: str, value: Any) -> None:
        cells = self.notebook.cells
        if (path, event) == ("cells.item", "start_map"):
            cells.append(HandedCell())
        elif (path, event) == ("metadata.regcourse.assignment", "string"):
            self.notebook.assignment = value
        elif cells and path.startswith("cells.item."):
            self._take_part(cells[-1], path.removeprefix("cells.item."), event, value)
        _require_within_limits(len(cells), self._characters)

    def _take_part(self, cell: HandedCell, path: str, event: str, value: Any) -> None:
        if path.endswith(PICTURE_TYPES) and event in ("string", "start_array"):
            self._pictures += 1
            # Past the limit, an empty one stands for all of the cell's that are left out.
            if self._pictures <= PICTURES or "" not in cell.pictures:
                cell.pictures.append("")
        if event != "string":
            return
        match path.removesuffix(".item"):
            case "cell_type":
                cell.is_code = value == "code"
            case "source":
                cell.text += value
                # Colab pastes a picture into the text.
                self._characters += 100 if ";base64," in value else len(value)
            case "id" | "metadata.id":
                cell.id = cell.id or value
            case "metadata.question":
                cell.question = value
            case "metadata.given":
                cell.given = value
            case "metadata.tags":
                cell.tags.append(value)
            case name if name.endswith(PICTURE_TYPES) and self._pictures <= PICTURES:
                cell.pictures[-1:] = ["".join([*cell.pictures[-1:], value])]
