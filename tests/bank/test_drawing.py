import re
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rendered import ROOT

from coursekit.bank import TEMPLATES, Mistake, Topic
from coursekit.bank.numbers import Unsuitable, d, steps
from coursekit.bank.problems import Problem
from coursekit.bank.topics.lasso import soft_threshold


def halving(pool):
    @Topic("trial", "Trial").template("Halve", "x.qmd#y", x=pool)
    def halve(x):
        return Problem(f"Halve ${d(x)}$.", x / 2, "", [Mistake(x - 2, "You took off 2.", "")])

    return halve


def test_a_slip_is_named_by_its_answer():
    problem = soft_threshold.write(s=Fraction(2), estimate=Fraction("1.3"), c=Fraction(1))
    assert problem.answer == Fraction("1.05")
    names = {mistake.answer: mistake.name for mistake in problem.mistakes}
    assert names[Fraction("0.3")] == "You subtracted $c$, not $c/(2s)$."


def test_a_seed_fixes_the_draws():
    def statements(seed):
        return [next(template.unpublished(seed)).statement for template in TEMPLATES]

    assert statements(7) == statements(7) != statements(8)


def test_numbers_that_hide_a_slip_or_need_a_calculator_are_passed_over():
    template = halving([*steps(1, 13), Fraction(999)])
    every = [*template.published, *islice(template.unpublished(0), 2)]
    assert sorted(draw.given["x"] for draw in every) == [x for x in range(1, 14) if x != 4]


def test_a_template_that_runs_out_says_so():
    with pytest.raises(ValueError, match="halve has run out"):
        list(halving(steps(1, 13)).unpublished(0))


def test_the_manuals_example_works():
    manual = (ROOT / "docs/writing.md").read_text(encoding="utf-8")
    names = globals() | {"TOPIC": Topic("trial", "Trial")}
    exec(re.search(r"(?s)```python\n(@TOPIC.*?)```", manual)[1], names)
    (template,) = names["TOPIC"].templates
    for draw in islice(template.unpublished(0), 100):
        assert draw.answer == draw.given["candidates"] * draw.given["folds"]


def test_names_are_unique():
    assert len({template.name for template in TEMPLATES}) == len(TEMPLATES)


@settings(derandomize=True)
@given(st.integers(-999, 999), st.integers(-7, 7))
def test_a_short_decimal_is_written_exactly(digits, power):
    value = digits * Fraction(10) ** power
    assert Fraction(d(value).replace("{,}", "")) == value


@pytest.mark.parametrize("value", [Fraction(1, 3), Fraction("1.234"), 1001])
def test_a_long_decimal_is_refused(value):
    with pytest.raises(Unsuitable):
        d(value)
