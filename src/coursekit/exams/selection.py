"""Chooses an exam's problems, and draws their numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from random import Random
from string import ascii_uppercase

from coursekit.bank import TOPICS, Draw, Template, Topic
from coursekit.bank.problems import PAPER, POOL

POOL_DRAWS = 10
# How many draws a version may choose among.
PATIENCE = 60


@dataclass(frozen=True)
class Exam:
    """`papers` is by version letter. No two draws in an exam, pool included, read the same."""

    seed: int
    papers: dict[str, list[Draw]]
    pool: dict[Template, list[Draw]]


def draw_exam(
    seed: int, versions: int, topics: Sequence[str] = (), questions: int | None = None
) -> Exam:
    if not 1 <= versions <= len(ascii_uppercase):
        raise ValueError(f"VERSIONS must be from 1 to {len(ascii_uppercase)}; got {versions}")
    chosen = _topics(topics)
    on_paper = _spread(chosen, questions, seed)
    exam = Exam(seed, {letter: [] for letter in ascii_uppercase[:versions]}, {})
    for template in (template for topic in chosen for template in topic.templates):
        exam.pool[template] = list(islice(template.draws_for(POOL, seed), POOL_DRAWS))
        if template in on_paper:
            draws = _versions(template.draws_for(PAPER, seed))
            for paper, draw in zip(exam.papers.values(), draws, strict=False):
                paper.append(draw)
    return exam


def short_answer(draw: Draw) -> str:
    """What a student writes in the box, as Markdown."""
    if draw.choices:
        return ascii_uppercase[draw.choices.index(draw.answer_text)]
    return draw.answer_text


def _topics(names: Sequence[str]) -> list[Topic]:
    known = [topic.name for topic in TOPICS]
    for name in names:
        if name not in known:
            raise ValueError(f"there is no topic {name!r}. TOPICS can name: {', '.join(known)}")
    return [topic for topic in TOPICS if topic.name in (names or known)]


def _spread(topics: Sequence[Topic], count: int | None, seed: int) -> list[Template]:
    """The topics take turns to give a problem, until there are enough."""
    random = Random(seed)
    hands = [random.sample(topic.templates, len(topic.templates)) for topic in topics]
    random.shuffle(hands)
    dealt = [template for template in chain(*zip_longest(*hands)) if template]
    if count is not None and not 1 <= count <= len(dealt):
        raise ValueError(f"QUESTIONS must be from 1 to {len(dealt)} for these topics; got {count}")
    return dealt[:count]


@dataclass(frozen=True, eq=False)
class _Candidate:
    draw: Draw
    answer: str
    is_reworded: bool


def _versions(draws: Iterator[Draw]) -> Iterator[Draw]:
    """Draws that are worded like the first, to be fair, with other answers, to be hard to copy.

    A problem may have variants, such as one for ridge and a harder one for the lasso.
    """
    first = next(draws)
    yield first
    given = Counter([short_answer(first)])
    candidates = (
        _Candidate(draw, short_answer(draw), _wording(draw) != _wording(first)) for draw in draws
    )
    spare: list[_Candidate] = []

    def faults(candidate: _Candidate) -> tuple[int, bool]:
        return given[candidate.answer], candidate.is_reworded

    while True:
        while len(spare) < PATIENCE and (0, False) not in map(faults, spare):
            spare.append(next(candidates))
        spare.remove(best := min(spare, key=faults))
        given[best.answer] += 1
        yield best.draw


def _wording(draw: Draw) -> str:
    return re.sub(r"-?\d[\d.{,}]*", "", draw.statement)
