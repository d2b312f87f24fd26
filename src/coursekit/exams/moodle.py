"""The pool as Moodle XML, with a category for each group."""

import base64
from collections.abc import Mapping, Sequence
from decimal import Decimal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from coursekit.exams import PRIVATE_MARK
from coursekit.exams.questions import Group, Question, converted

# Moodle names the mistake behind a number this close to it. Mistakes lie 5% or more apart.
MISTAKE_MARGIN = Decimal("0.01")


def moodle_xml(title: str, groups: Sequence[Group]) -> bytes:
    as_html = converted((question for group in groups for question in group.questions), "mathjax")
    quiz = Element("quiz")
    quiz.append(ElementTree.Comment(PRIVATE_MARK))
    for group in groups:
        path = "/".join(name.replace("/", "//") for name in (title, group.section, group.title))
        _text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{path}")
        for number, question in enumerate(group.questions, start=1):
            quiz.append(_question(question, f"{group.name} ({number})", as_html))
    ElementTree.indent(quiz)
    return bytes(ElementTree.tostring(quiz, encoding="UTF-8", xml_declaration=True))


def _question(question: Question, name: str, as_html: Mapping[str, str]) -> Element:
    item = Element("question", type="multichoice" if question.tolerance is None else "numerical")
    _text(item, "name", name)
    drawing = question.drawing
    picture = drawing.tag(f"@@PLUGINFILE@@/{drawing.name}") if drawing else ""
    text = _text(item, "questiontext", as_html[question.text] + picture, format="html")
    if drawing:
        file = SubElement(text, "file", name=drawing.name, path="/", encoding="base64")
        file.text = base64.b64encode(drawing.png).decode()
    _text(item, "generalfeedback", as_html[question.working], format="html")
    SubElement(item, "defaultgrade").text = "1"
    if question.tolerance is None:
        # Some choices, such as "None of them", only make sense in their place.
        settings = {"single": "true", "shuffleanswers": "false", "answernumbering": "ABCD"}
        for setting, value in settings.items():
            SubElement(item, setting).text = value
    for option in question.options:
        fraction = "100" if option.is_right else "0"
        if option.value is None:
            answer = _text(item, "answer", as_html[option.text], fraction=fraction, format="html")
        else:
            answer = _text(item, "answer", f"{option.value:f}", fraction=fraction)
            margin = question.tolerance if option.is_right else abs(option.value) * MISTAKE_MARGIN
            SubElement(answer, "tolerance").text = f"{margin:f}"
        _text(answer, "feedback", as_html[option.feedback], format="html")
    return item


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
