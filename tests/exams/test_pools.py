"""The pools, read back by other people's parsers and marked by each format's own rules."""

import base64
import io
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
import qti2latex
from bs4 import BeautifulSoup
from moodle_xml_parser.parser import parse_bytes
from PIL import Image
from rendered import ROOT

from coursekit.bank import TEMPLATES
from coursekit.exams.canvas import canvas_package
from coursekit.exams.moodle import moodle_xml
from coursekit.exams.questions import Group, as_question
from coursekit.exams.selection import draw_exam
from coursekit.exams.writing import pool_groups
from regcourse.figures.style import use_style

TITLE = 'R&D <b>/ "18.650" $1$'
# Two draws of each problem keep the figures few.
EXAM = draw_exam(7, 1)
EXAM = replace(EXAM, pool={template: draws[:2] for template, draws in EXAM.pool.items()})
DRAWS = [draw for draws in EXAM.pool.values() for draw in draws]


@pytest.fixture(scope="module")
def groups():
    use_style()
    return pool_groups(EXAM, ROOT)


@pytest.fixture(scope="module")
def questions(groups):
    return [question for group in groups for question in group.questions]


@pytest.fixture(scope="module")
def canvas(groups):
    return read_canvas(canvas_package(TITLE, groups))


@pytest.fixture(scope="module")
def moodle(groups):
    return moodle_xml(TITLE, groups)


def read_canvas(data):
    package = zipfile.ZipFile(io.BytesIO(data))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} <= set(package.namelist())
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return package, ElementTree.fromstring(package.read(quiz))


def holds(condition, response):
    match condition.tag.partition("}")[2]:
        case "or":
            return any(holds(part, response) for part in condition)
        case "and" | "conditionvar":
            return all(holds(part, response) for part in condition)
        case "other":
            return True
        case "varequal":
            return condition.text == str(response)
        case "vargte":
            return response >= Fraction(condition.text)
        case "varlte":
            return response <= Fraction(condition.text)
    raise AssertionError(condition.tag)


def canvas_score(item, response):
    """QTI 1.2's response processing."""
    score = 0
    for rule in item.findall(".//{*}respcondition"):
        if holds(rule.find("{*}conditionvar"), response):
            score = float(rule.findtext("{*}setvar", score))
            if rule.get("continue") == "No":
                break
    return score


def moodle_answer(item, response):
    """Moodle takes the first answer within its tolerance."""
    for answer in item.findall("answer"):
        value, tolerance = (Fraction(answer.findtext(tag)) for tag in ("text", "tolerance"))
        if abs(response - value) <= tolerance:
            return answer
    return None


def words(markdown):
    return re.findall(r"[a-z]{4,}", re.sub(r"\$[^$]*\$", " ", markdown))


def shows(markup, markdown):
    return set(words(markdown)) <= set(re.findall(r"[a-z]{4,}", markup))


def test_the_pools_hold_every_problem_and_every_multiple_choice_self_check(questions):
    lessons = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("lectures/*.qmd"))
    assert len(questions) == 2 * len(TEMPLATES) + lessons.count("\n- [x] ")
    assert [question.text for question in questions[: len(DRAWS)]] == [d.statement for d in DRAWS]


def test_canvas_picks_one_question_from_each_named_group(canvas, groups):
    _, quiz = canvas
    assert quiz.find("{*}assessment").get("title") == TITLE
    for section, group in zip(quiz.findall(".//{*}section/{*}section"), groups, strict=True):
        picked, points, items = qti2latex.get_group(section)
        assert (picked, points, len(items)) == (
            1,
            "Self-check" not in group.name,
            len(group.questions),
        )
        assert group.title in section.get("title")


def test_canvas_shows_each_question_and_gives_marks_for_the_right_choice_alone(canvas, questions):
    for item, question in zip(canvas[1].findall(".//{*}item"), questions, strict=True):
        assert shows(qti2latex.get_item_stem(item), question.text)
        kind = qti2latex.get_qti_metadata(item)["question_type"]
        assert kind == ("numerical_question" if question.tolerance else "multiple_choice_question")
        if not question.tolerance:
            choices = qti2latex.get_choices(item)
            for (name, text), option in zip(choices, question.options, strict=True):
                assert shows(text, option.text)
                assert canvas_score(item, name) == 100 * option.is_right


def test_canvas_marks_the_banks_answer_right_and_its_mistakes_wrong(canvas):
    for item, draw in zip(canvas[1].findall(".//{*}item"), DRAWS, strict=False):
        names = [name for name, _ in qti2latex.get_choices(item)]
        response = dict(zip(draw.choices, names, strict=True))
        assert canvas_score(item, response.get(draw.answer, draw.answer)) == 100
        for mistake in draw.mistakes:
            assert canvas_score(item, response.get(mistake.answer, mistake.answer)) == 0


@pytest.mark.parametrize("answer", ["0", "0.0000125", "-0.00375", "75000000"])
def test_canvas_keeps_every_digit_of_an_answer(answer):
    number = next(draw for draw in DRAWS if not draw.choices and not draw.picture)
    draw = replace(number, answer=Fraction(answer), mistakes=[])
    _, quiz = read_canvas(canvas_package("", [Group("a", "b", "c", [as_question(draw)])]))
    item = quiz.find(".//{*}item")
    assert list(map(Decimal, qti2latex.get_correct_idents(item))) == [Decimal(answer)]
    assert canvas_score(item, draw.answer) == 100
    assert canvas_score(item, draw.answer + 2 * Fraction(draw.tolerance)) == 0


def test_canvas_needs_nothing_from_outside_the_package(canvas):
    package, quiz = canvas
    page = BeautifulSoup(
        "".join(text.text for text in quiz.findall(".//{*}mattext")), "html.parser"
    )
    assert len(page("img")) == sum(draw.picture is not None for draw in DRAWS) > 0
    for image in page("img"):
        assert image["alt"]
        assert unquote(image["src"]).removeprefix("$IMS-CC-FILEBASE$/") in package.namelist()
    assert len(page("math")) > len(DRAWS)
    for formula in page("math"):
        formula.decompose()
    assert re.findall(r"[$\\`]|@(?:fig|tbl|eq|sec)-|\{python\}", page.text) == []


def test_moodle_reads_each_choice_with_its_mark_and_explanation(moodle, questions):
    with_choices = [question for question in questions if not question.tolerance]
    for item, question in zip(parse_bytes(moodle)["multichoice"], with_choices, strict=True):
        assert shows(item.text_pre_parse, question.text)
        assert item.single and not item.shuffle_answers
        for read, option in zip(item.options, question.options, strict=True):
            assert read.score_fraction == 100 * option.is_right
            assert shows(read.answer, option.text) and shows(read.feedback, option.feedback)


def test_moodle_marks_the_banks_answer_right_and_names_each_mistake(moodle):
    items = ElementTree.fromstring(moodle).findall("question[@type='numerical']")
    for item, draw in zip(items, [draw for draw in DRAWS if not draw.choices], strict=True):
        assert moodle_answer(item, draw.answer).get("fraction") == "100"
        for mistake in draw.mistakes:
            answer = moodle_answer(item, mistake.answer)
            assert answer.get("fraction") == "0"
            assert shows(answer.findtext("feedback/text"), mistake.name)


def test_moodle_has_a_category_for_each_group_and_carries_its_figures(moodle, groups):
    quiz = ElementTree.fromstring(moodle)
    paths = [text.text for text in quiz.findall("question/category/text")]
    assert len(set(paths)) == len(groups)
    assert {re.split("(?<!/)/(?!/)", path)[2].replace("//", "/") for path in paths} == {TITLE}
    pictured = quiz.findall("question/questiontext[file]")
    assert len(pictured) == sum(draw.picture is not None for draw in DRAWS)
    for text in pictured:
        assert f'src="@@PLUGINFILE@@/{text.find("file").get("name")}"' in text.findtext("text")
        Image.open(io.BytesIO(base64.b64decode(text.findtext("file")))).verify()
