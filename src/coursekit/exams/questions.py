"""One form for a drawn problem and a lesson's self-check, which every writer takes."""

import hashlib
import html
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from PIL import Image

from coursekit.bank import Draw, Picture
from coursekit.exams.programs import convert

DOTS_PER_INCH = 240
SCREEN_PIXELS_PER_INCH = 120


@dataclass(frozen=True)
class Option:
    """A choice to show, or a number that a student may type. `value` is set for a number."""

    text: str
    is_right: bool
    feedback: str
    value: Decimal | None = None


@dataclass(frozen=True)
class Drawing:
    picture: Picture

    @cached_property
    def png(self) -> bytes:
        buffer = io.BytesIO()
        self.picture.draw().savefig(buffer, format="png", dpi=DOTS_PER_INCH, facecolor="white")
        return buffer.getvalue()

    @property
    def inches(self) -> float:
        return Image.open(io.BytesIO(self.png)).width / DOTS_PER_INCH

    @property
    def name(self) -> str:
        return f"figure-{hashlib.sha256(self.png).hexdigest()[:12]}.png"

    def tag(self, address: str) -> str:
        alt, width = html.escape(self.picture.alt), round(self.inches * SCREEN_PIXELS_PER_INCH)
        return f'<p><img src="{address}" alt="{alt}" width="{width}"></p>'


@dataclass(frozen=True)
class Question:
    """Its texts are Markdown. `tolerance` is set if the answer is a number."""

    text: str
    options: Sequence[Option]
    working: str = ""
    tolerance: Decimal | None = None
    drawing: Drawing | None = None

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.is_right)


@dataclass(frozen=True)
class Group:
    """Questions from which a quiz picks one. `name` gives no hint of the method."""

    section: str
    title: str
    name: str
    questions: Sequence[Question]
    points: int = 1


def as_question(draw: Draw) -> Question:
    feedback = {mistake.answer: f"{mistake.name} {mistake.why}" for mistake in draw.mistakes}
    feedback = {draw.answer: ""} | feedback
    options = []
    for answer in draw.choices or feedback:
        if isinstance(answer, str):
            text, value = answer, None
        else:
            value = Decimal(f"{float(answer):.6g}")
            shown = f"{value:,f}" if value == answer else f"about {Decimal(f'{value:.3g}'):,f}"
            text = shown.replace("-", "−")
        options.append(Option(text, answer == draw.answer, feedback[answer], value))
    tolerance = None if draw.choices else Decimal(repr(draw.tolerance))
    drawing = Drawing(draw.picture) if draw.picture else None
    return Question(draw.statement, options, draw.working, tolerance, drawing)


def converted(questions: Iterable[Question], target: str) -> dict[str, str]:
    """Every text of the questions, from its Markdown."""
    texts = set()
    for question in questions:
        texts |= {question.text, question.working}
        texts |= {text for option in question.options for text in (option.text, option.feedback)}
    return convert(sorted(texts), target)
