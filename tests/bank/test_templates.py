"""What must hold for every draw of every template."""

import math
import re
from functools import cache
from itertools import combinations, islice

import numpy as np
import pytest
from bank.routes import NUMBER, described, solve
from rendered import ROOT

from coursekit.bank import TEMPLATES
from coursekit.bank.problems import USES

every_template = pytest.mark.parametrize("template", TEMPLATES, ids=lambda each: each.name)
DRAWS = 500


@cache
def draws(template):
    return [*template.published, *islice(template.draws(seed=0), DRAWS)]


def formulas(text):
    return re.findall(r"\$([^$]+)\$", text.replace("{,}", ""))


@cache
def arithmetic(formula):
    """The value of each side of an equation that holds numbers only."""
    python = formula.replace(r"\times", "*").replace("^", "**")
    python = re.sub(r"\\sqrt\{([\d.]+)\}", r"(\1**0.5)", python)
    return [eval(side) for side in python.split("=") if re.fullmatch(r"[-+*/(). \d]+", side)]


@every_template
def test_the_answer_agrees_with_an_independent_route(template):
    for draw in draws(template):
        expected = draw.answer if draw.choices else pytest.approx(float(draw.answer), 1e-6, 1e-12)
        assert solve(draw) == expected, draw.statement


@every_template
def test_no_mistake_gives_the_right_answer_or_another_mistakes(template):
    for draw in draws(template):
        answers = [draw.answer, *(mistake.answer for mistake in draw.mistakes)]
        assert len(answers) >= 3
        if draw.choices:
            assert sorted(draw.choices) == sorted(set(answers)) == sorted(answers)
            continue
        assert all(abs(wrong - draw.answer) > 10 * draw.tolerance for wrong in answers[1:])
        assert not any(math.isclose(a, b, rel_tol=0.05) for a, b in combinations(answers, 2))


@every_template
def test_the_working_is_true_and_can_be_done_by_hand(template):
    for draw in draws(template):
        for formula in formulas(f"{draw.statement} {draw.working} {draw.answer_text}"):
            for number in re.findall(NUMBER, formula):
                assert len(re.sub(r"\D", "", number).strip("0")) <= 3, formula
            sides = arithmetic(formula)
            assert all(math.isclose(side, sides[0], abs_tol=1e-12) for side in sides), formula
        if not draw.choices:
            reached = [value for formula in formulas(draw.working) for value in arithmetic(formula)]
            assert float(draw.answer) in reached, draw.working


@every_template
def test_the_draws_all_differ_and_every_use_has_plenty(template):
    fresh = draws(template)[-DRAWS:]
    assert len({(draw.statement, draw.picture and draw.picture.alt) for draw in fresh}) == DRAWS
    assert all(sum(draw.use == use for draw in fresh) >= 100 for use in USES)


@every_template
def test_the_published_draws_cannot_be_passed_by_habit(template):
    answers = [
        draw.choices.index(draw.answer) if draw.choices else draw.answer
        for draw in template.published
    ]
    assert max(map(answers.count, answers)) <= len(answers) / 2


@every_template
def test_the_lesson_has_the_section(template):
    page, section = template.lesson.split("#")
    assert f"{{#{section}}}" in (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["read-curve", "one-standard-error"])
def test_a_figure_shows_the_points_that_its_alt_text_lists(name):
    (template,) = [each for each in TEMPLATES if each.name == name]
    for draw in template.published[:4]:
        (axes,) = draw.picture.draw().axes
        points = described(draw.picture)
        assert [float(label.get_text()) for label in axes.get_xticklabels()] == list(points[:, 0])
        assert np.allclose(np.array(axes.lines[0].get_ydata(), float), points[:, -1], atol=0.006)
