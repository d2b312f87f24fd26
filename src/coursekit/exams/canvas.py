"""The pool as a QTI 1.2 package: a Canvas quiz that picks one question from each group."""

import hashlib
import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import Any
from xml.sax.saxutils import escape

from text2qti import quiz as qti_quiz
from text2qti.config import Config
from text2qti.markdown import Image
from text2qti.qti import QTI

from coursekit.exams import PRIVATE_MARK
from coursekit.exams.questions import Group, Question, converted


def canvas_package(title: str, groups: Sequence[Group]) -> bytes:
    """text2qti is given an outline, which is then filled in.

    Its own input cannot name a group or hold MathML, and rounds numbers to four decimal places.
    """
    as_html = converted((question for group in groups for question in group.questions), "mathml")
    outline = (line for group in groups for line in _outline(group))
    quiz = qti_quiz.Quiz("\n".join(outline), config=Config())
    quiz.title_xml = html.escape(title)
    quiz.points_possible = sum(group.points for group in groups)
    starts = (part for part in quiz.questions_and_delims if isinstance(part, qti_quiz.GroupStart))
    for group, start in zip(groups, starts, strict=True):
        start.group.title_xml = html.escape(f"{group.section}: {group.title}")
        start.group.points_per_question = group.points
        for question, item in zip(group.questions, start.group.questions, strict=True):
            item.points_possible = group.points
            _fill(item, question, as_html)
    return _repacked(QTI(quiz).zip_bytes())


def _outline(group: Group) -> Iterator[str]:
    yield "GROUP"
    for number, question in enumerate(group.questions, start=1):
        yield f"Title: {group.name} ({number})"
        # A question's identifier is made from this text, and must differ from every other's.
        alt = question.drawing.picture.alt if question.drawing else ""
        content = repr((group.name, number, question.text, alt, question.options))
        yield f"1. {hashlib.sha256(content.encode()).hexdigest()}"
        if question.tolerance is not None:
            yield "= 1 +- 0"
            continue
        for letter, option in zip(ascii_lowercase, question.options, strict=False):
            yield f"{'*' * option.is_right}{letter}) {letter}"
    yield "END_GROUP"


def _fill(item: Any, question: Question, as_html: Mapping[str, str]) -> None:
    text = as_html[question.text]
    if question.drawing:
        image = Image(question.drawing.name, question.drawing.png)
        item.quiz.images[image.id] = image
        text += question.drawing.tag(image.src_path)
    item.question_html_xml = escape(text)
    _give_feedback(item, as_html[question.working])
    if (value := question.answer.value) is not None and question.tolerance is not None:
        item.numerical_exact_html_xml = f"{value:f}"
        item.numerical_min_html_xml = f"{value - question.tolerance:f}"
        item.numerical_max_html_xml = f"{value + question.tolerance:f}"
        return
    for choice, option in zip(item.choices, question.options, strict=True):
        choice.choice_html_xml = escape(as_html[option.text])
        _give_feedback(choice, as_html[option.feedback])


def _give_feedback(part: Any, markup: str) -> None:
    if markup:
        part.feedback_raw, part.feedback_html_xml = markup, escape(markup)


def _repacked(package: bytes) -> bytes:
    """Marked as private, and without the date, so that a second run gives the same file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as old, zipfile.ZipFile(buffer, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            if member.filename.endswith(".xml"):
                content = re.sub(rb"(?s)<imsmd:date>.*?</imsmd:date>", b"", content)
                content += f"<!-- {PRIVATE_MARK} -->\n".encode()
            member.date_time = (1980, 1, 1, 0, 0, 0)
            new.writestr(member, content)
    return buffer.getvalue()
