"""The pool as a QTI 1.2 package: a Canvas quiz that picks one question from each group."""

import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase

from text2qti import quiz as qti_quiz
from text2qti.config import Config
from text2qti.markdown import Image
from text2qti.qti import QTI

from coursekit.exams import PRIVATE_MARK
from coursekit.exams.questions import Group, Question, converted


def canvas_package(title: str, groups: Sequence[Group]) -> bytes:
    questions = [question for group in groups for question in group.questions]
    as_html = converted(questions, "mathml")
    images: dict[str, Image] = {}
    lines = []
    for group_number, group in enumerate(groups, start=1):
        lines.append("GROUP")
        for number, question in enumerate(group.questions, start=1):
            lines.append(f"Title: {group.name} ({number})")
            lines += _question(question, f"q{group_number}-{number}", as_html, images)
        lines.append("END_GROUP")
    quiz = qti_quiz.Quiz("\n".join(lines), config=Config())

    # text2qti's input cannot name a group, and rounds numbers to four decimal places.
    quiz.title_xml = html.escape(title)
    quiz.images.update(images)
    starts = (part for part in quiz.questions_and_delims if isinstance(part, qti_quiz.GroupStart))
    for group, start in zip(groups, starts, strict=True):
        start.group.title_xml = html.escape(f"{group.section}: {group.title}")
        for question, item in zip(group.questions, start.group.questions, strict=True):
            if (value := question.answer.value) is not None and question.tolerance is not None:
                item.numerical_exact_html_xml = f"{value:f}"
                item.numerical_min_html_xml = f"{value - question.tolerance:f}"
                item.numerical_max_html_xml = f"{value + question.tolerance:f}"
    return _repacked(QTI(quiz).zip_bytes())


def _question(
    question: Question, identifier: str, as_html: Mapping[str, str], images: dict[str, Image]
) -> Iterator[str]:
    text = as_html[question.text]
    if question.drawing:
        image = Image(question.drawing.name, question.drawing.png)
        images[image.id] = image
        text += question.drawing.tag(image.src_path)
    # text2qti tells questions apart by their text alone, and two may differ only in their choices.
    yield "1. " + _verbatim(f'<div id="{identifier}">{text}</div>')
    if question.working:
        yield "... " + _verbatim(as_html[question.working])
    if question.tolerance is not None:
        yield "= 1 +- 0"
        return
    for letter, option in zip(ascii_lowercase, question.options, strict=False):
        yield f"{'*' * option.is_right}{letter}) " + _verbatim(as_html[option.text])
        if option.feedback:
            yield "... " + _verbatim(as_html[option.feedback])


def _verbatim(markup: str) -> str:
    """One line of HTML in which text2qti finds no Markdown and no LaTeX of its own to convert."""
    entities = {ord(character): f"&#{ord(character)};" for character in "$`\\\n"}
    return f"<div>{markup.translate(entities)}</div>"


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
