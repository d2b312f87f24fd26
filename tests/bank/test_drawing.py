import re
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rendered import ROOT

from coursekit.bank import TEMPLATES, Mistake, Topic
from coursekit.bank.numbers import Unsuitable, d, several, steps
from coursekit.bank.problems import PAPER, POOL, USES, Problem
from coursekit.bank.topics.lasso import soft_threshold
from coursekit.bank.topics.tuning import find_leak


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
        return [next(template.draws(seed)).statement for template in TEMPLATES]

    assert statements(7) == statements(7) != statements(8)


def test_numbers_that_hide_a_slip_or_need_a_calculator_are_passed_over():
    template = halving([*steps(1, 13), Fraction(999)])
    every = islice(template.draws(0), 12)
    assert sorted(draw.given["x"] for draw in every) == [x for x in range(1, 14) if x != 4]


def test_a_template_that_runs_out_says_so():
    with pytest.raises(ValueError, match="halve has run out"):
        list(halving(steps(1, 13)).draws(0))


def test_a_reordering_is_the_same_draw():
    @Topic("trial", "Trial").template("Add", "x.qmd#y", terms=several([1, 2, 4, 8], 3))
    def add(terms):
        return Problem(f"Add {terms}.", sum(terms), "", [])

    draws = add.draws(0)
    assert sorted(draw.answer for draw in islice(draws, 4)) == [7, 11, 13, 14]
    with pytest.raises(ValueError, match="run out"):
        next(draws)


def test_a_draw_keeps_its_use_when_its_pool_changes():
    before, after = (
        {draw.given["x"]: draw.use for draw in islice(halving(pool).draws(0), len(pool))}
        for pool in (steps(10, 40), steps(5, 90))
    )
    assert before.items() < after.items() and set(before.values()) == set(USES)


def test_no_exam_sets_the_lines_of_a_published_leak_in_another_order():
    def lines(draw):
        return frozenset(re.findall(r"(?m)^\d\. (.*)", draw.statement))

    published = set(map(lines, find_leak.published))
    for use in (POOL, PAPER):
        assert published.isdisjoint(map(lines, islice(find_leak.draws_for(use, 0), 500)))


def test_the_manuals_example_works():
    manual = (ROOT / "docs/writing.md").read_text(encoding="utf-8")
    names = globals() | {"TOPIC": Topic("trial", "Trial")}
    exec(re.search(r"(?s)```python\n(@TOPIC.*?)```", manual)[1], names)
    (template,) = names["TOPIC"].templates
    for draw in islice(template.draws(0), 500):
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
