"""Which problems an exam sets, and with which numbers."""

import re
from collections import Counter

import pytest

from coursekit.bank import TEMPLATES, TOPICS
from coursekit.exams.selection import draw_exam, short_answer


def seen(draw):
    return draw.statement, draw.picture and draw.picture.alt, frozenset(draw.choices)


@pytest.mark.parametrize(("seed", "versions"), [(0, 3), (7, 3), (2**40, 26)])
def test_versions_cover_the_same_problems_and_no_draw_is_repeated_or_published(seed, versions):
    exam = draw_exam(seed, versions)
    assert [[draw.template for draw in paper] for paper in exam.papers.values()] == [
        TEMPLATES
    ] * versions
    for template, on_papers in zip(TEMPLATES, zip(*exam.papers.values(), strict=True), strict=True):
        draws = [*on_papers, *exam.pool[template], *template.published]
        assert len(set(map(seen, draws))) == len(draws), template.name


def test_no_seeds_pool_has_a_question_from_any_seeds_papers():
    exams = [draw_exam(seed, 10, ["logistic"]) for seed in range(20)]
    on_papers = {seen(draw) for exam in exams for paper in exam.papers.values() for draw in paper}
    in_pools = {seen(draw) for exam in exams for draws in exam.pool.values() for draw in draws}
    assert on_papers.isdisjoint(in_pools)


def test_copying_from_another_version_seldom_pays():
    first, second = draw_exam(7, 2).papers.values()
    shared = [a for a, b in zip(first, second, strict=True) if short_answer(a) == short_answer(b)]
    assert len(shared) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_every_version_asks_about_the_same_library_and_penalty(seed):
    for draws in zip(*draw_exam(seed, 3, ["libraries"]).papers.values(), strict=True):
        assert len({tuple(re.findall(r"[A-Za-z]{3,}", draw.statement)) for draw in draws}) == 1


def test_a_seed_fixes_the_papers_however_many_are_asked_for():
    three, four, other = (draw_exam(*each).papers["C"] for each in [(7, 3), (7, 4), (8, 3)])
    assert list(map(seen, three)) == list(map(seen, four)) != list(map(seen, other))


def test_topics_limit_the_papers_and_the_pool():
    exam = draw_exam(7, 1, ["lasso", "ridge", "lasso"])
    wanted = [template for template in TEMPLATES if template.topic.name in ("ridge", "lasso")]
    assert [draw.template for draw in exam.papers["A"]] == list(exam.pool) == wanted


def test_a_short_paper_is_spread_evenly_over_the_topics():
    first, second = draw_exam(7, 2, questions=len(TOPICS) + 2).papers.values()
    assert [draw.template for draw in first] == [draw.template for draw in second]
    counts = Counter(draw.template.topic for draw in first)
    assert sorted(counts.values()) == [1] * (len(TOPICS) - 2) + [2, 2]
