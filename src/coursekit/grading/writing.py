"""Finds all that students added to a notebook, and the question that each piece answers."""

import ast
import base64
import difflib
import io
import re
import warnings
from collections import defaultdict
from typing import Literal, NamedTuple

from PIL import Image

from coursekit.assignments.notebooks import BYLINE
from coursekit.assignments.source import MEMBERS, digest
from coursekit.grading.handout import Handout
from coursekit.grading.notebook_file import HandedCell, Notebook, lines_of

UNASSIGNED, CODE = "", "(code)"
PLACEHOLDER = re.compile(r"[*_]?Type here\.[*_]?")
PASTED_PICTURE = re.compile(r"(?:!\[[^\]\n]{0,200}\]\()?data:image/\w+;base64,([\w+/=]+)\)?")
ATTACHED_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(attachment:[^)\n]{0,300}\)")
SECTION = re.compile(r"""^SECTION *= *["']([\w-]{1,40})["',]""", re.MULTILINE)
NAMES_LABEL = re.compile(r"\W*(group members|members|names?)\b\W*?[:.]\W*", re.IGNORECASE)
PICTURE_PIXELS = 1200


class Piece(NamedTuple):
    # A note is a handed-out line that was changed. A picture is a JPEG in base 64.
    kind: Literal["text", "code", "picture", "note"]
    content: str


Writing = dict[str, list[Piece]]  # by question, UNASSIGNED or CODE


def find_writing(notebook: Notebook, handout: Handout) -> Writing:
    sorter = _Sorter(notebook, handout)
    for cell in notebook.cells:
        sorter.take(cell)
    return dict(sorter.writing)


class _Sorter:
    """Reads down the notebook. A new line answers the last question passed, until the next text."""

    def __init__(self, notebook: Notebook, handout: Handout) -> None:
        self.handout = handout
        self.writing: Writing = defaultdict(list)
        self.question = UNASSIGNED
        present = set(notebook.lines)
        self.absent = [line for line in handout.text_lines if line not in present]

    def take(self, cell: HandedCell) -> None:
        origin = cell if cell.tags or cell.question else self.handout.by_id.get(cell.id, cell)
        asked = origin.question if origin.question in self.handout.titles else UNASSIGNED
        self.question = asked or self.question
        pictures = [*cell.pictures, *PASTED_PICTURE.findall(cell.text)]
        text = ATTACHED_PICTURE.sub("", PASTED_PICTURE.sub("", cell.text))
        given = set(cell.given.split())
        if "embed" in origin.tags or text.partition("\n")[0].strip() in self.handout.folded:
            self.question = UNASSIGNED
            self._take_comments(self._added(text, given), given, asked)
            return
        if not cell.is_code:
            self._take_text(text, given, asked)
        elif not self._take_code(text, given, asked):
            return
        for picture in pictures:
            self.writing[self.question].append(_picture(picture))

    def _take_text(self, text: str, given: set[str], asked: str) -> None:
        for line in PLACEHOLDER.sub("", text).splitlines():
            plain = " ".join(line.split())
            if not plain:
                self._add_line("")
            elif plain in self.handout.text_lines:
                self.question = asked or self.handout.text_lines[plain]
            elif digest(plain) in given:
                self.question = asked
            elif not BYLINE.fullmatch(plain) and not self._take_changed_line(plain):
                self.question = self._labelled(plain) or self.question
                self._add_line(line)
        self._add_line("")

    def _take_changed_line(self, line: str) -> bool:
        for original in self.absent:
            if line.startswith(original) and (question := self.handout.text_lines[original]):
                self.question = question
                self._add_line(line.removeprefix(original).strip())
                return True
        for original in difflib.get_close_matches(line, self.absent, n=1, cutoff=0.8):
            self.question = self.handout.text_lines[original]
            self.writing[self.question].append(Piece("note", line))
            return True
        return False

    def _labelled(self, line: str) -> str:
        """The question that the line names at its start, as in "Question 2:" or "Q2."."""
        for question, title in self.handout.titles.items():
            name = re.escape(title).replace("Question\\ ", "Q(uestion)? ?")
            if question == MEMBERS:
                # Within an answer, "Members: …" is the start of a sentence.
                if self.question == UNASSIGNED and NAMES_LABEL.match(line):
                    return question
            elif re.match(rf"\W*({name}|{question})\W*?([:.)]|$)", line, re.IGNORECASE):
                return question
        return UNASSIGNED

    def _add_line(self, line: str) -> None:
        pieces = self.writing.get(self.question)
        if pieces and pieces[-1].kind == "text":
            pieces[-1] = Piece("text", f"{pieces[-1].content}\n{line}".replace("\n\n\n", "\n\n"))
        elif line.strip():
            self.writing[self.question].append(Piece("text", line))

    def _take_code(self, code: str, given: set[str], asked: str) -> bool:
        """Whether the cell is the students' own."""
        lines, added = lines_of(code), self._added(code, given)
        is_own = bool(lines) and lines[0] in added and 2 * len(added) > len(lines)
        if is_own and (prose := _prose(code)) is not None:
            self._take_text(prose, given, asked)
        elif is_own and self.question not in (UNASSIGNED, MEMBERS):
            self.writing[self.question].append(Piece("code", code))
        else:
            self.question = self.question if is_own or not lines else UNASSIGNED
            if added:
                self.writing[CODE].append(Piece("code", code))
            self._take_comments(added, given, asked)
        return is_own

    def _added(self, code: str, given: set[str]) -> list[str]:
        lines = (line for line in lines_of(code) if line not in self.handout.code_lines)
        return [line for line in lines if digest(line) not in given and not SECTION.match(line)]

    def _take_comments(self, lines: list[str], given: set[str], asked: str) -> None:
        comments = [line.lstrip("# ") for line in lines if line.startswith("#")]
        self._take_text("\n".join(comments), given, asked)


def _prose(code: str) -> str | None:
    """The words in a code cell that holds nothing else: comments, strings or plain sentences."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        is_code = re.search(r"^\s*(def |import |from \S+ import|for .*:$|\w+ *= |[%!])", code, re.M)
        return None if is_code else code
    values = [statement.value for statement in statements if isinstance(statement, ast.Expr)]
    if len(values) < len(statements) or not all(isinstance(v, ast.Constant) for v in values):
        return None
    if values:
        return re.sub(r"^\s*[rf]?(\"\"\"|'''|[\"'])|(\"\"\"|'''|[\"'])\s*$", "", code)
    return re.sub(r"^\s*# ?", "", code, flags=re.MULTILINE)


def _picture(encoded: str) -> Piece:
    """Drawn afresh, so that the page gets only pixels, and not too many."""
    try:
        with warnings.catch_warnings(action="error"):
            image = Image.open(
                io.BytesIO(base64.b64decode(encoded)), formats=("PNG", "JPEG", "GIF")
            )
            image.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
        paper = Image.new("RGBA", image.size, "white")
        saved = io.BytesIO()
        Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB").save(saved, "JPEG")
    except (OSError, ValueError, SyntaxError, Warning, Image.DecompressionBombError):
        return Piece("text", "(A picture that cannot be shown here: see the notebook.)")
    return Piece("picture", base64.b64encode(saved.getvalue()).decode())


def typed_names(writing: Writing) -> str:
    text = "\n".join(content for kind, content in writing.get(MEMBERS, []) if kind == "text")
    lines = (
        NAMES_LABEL.sub("", line, 1) if NAMES_LABEL.match(line) else line
        for line in text.splitlines()
    )
    names = (re.sub(r"^\s*([-*•]|\d+[.)]|#+)\s+", "", line).strip(" ,*") for line in lines)
    return ", ".join(filter(None, names))
