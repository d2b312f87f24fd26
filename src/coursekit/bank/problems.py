"""What a problem is, and how a template's draws are made."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import combinations, islice
from random import Random
from typing import Any

from matplotlib.figure import Figure

from coursekit.bank.numbers import DIGITS, Unsuitable, as_decimal, d, require

PUBLISHED_DRAWS = 10
# Answers any closer, as a share of the larger, could be confused once a student has rounded.
SEPARATION = 0.05
MOST_TRIES = 20_000
USES = PRACTICE, POOL, PAPER = "practice", "pool", "paper"
NUMBER = r"-?\d+(?:\.\d+)?"

Answer = Fraction | int | str  # a number to type, or the text of a choice
Pool = Sequence[Any] | Callable[[Random], Any]


@dataclass(frozen=True)
class Mistake:
    """The answer that a slip leads to, a sentence that names the slip, and why it is one."""

    answer: Answer
    name: str
    why: str


@dataclass(frozen=True)
class Picture:
    """`alt` holds enough to solve the problem unseen. Call `use_style` before `draw`."""

    alt: str
    draw: Callable[[], Figure]


@dataclass(frozen=True)
class Problem:
    """What a template returns. All text is Markdown. `in_order` sorts the choices."""

    statement: str
    answer: Answer
    working: str
    mistakes: Sequence[Mistake]
    picture: Picture | None = None
    in_order: bool = False


@dataclass(frozen=True)
class Draw:
    """A problem as it is set. `choices` is empty if the answer is a number."""

    template: "Template"
    given: Mapping[str, Any]
    statement: str
    answer: Answer
    working: str
    mistakes: Sequence[Mistake]
    picture: Picture | None
    choices: Sequence[str]

    @property
    def shown(self) -> str:
        """All that a student has to go on."""
        return f"{self.statement} {self.picture.alt}" if self.picture else self.statement

    @property
    def use(self) -> str:
        """The only place where it may be set, which follows from the numbers that it shows.

        So no seed, no other order and no change of a pool brings a paper's question anywhere else.
        """
        numbers = " ".join(sorted(set(re.findall(NUMBER, self.shown))))
        return USES[int.from_bytes(sha256(numbers.encode()).digest()) % len(USES)]

    @property
    def answer_text(self) -> str:
        return self.answer if isinstance(self.answer, str) else f"${d(self.answer)}$"

    @property
    def tolerance(self) -> float:
        """Half a unit in the last digit that an answer can have."""
        if isinstance(self.answer, str):
            return 0.0
        return float(f"5e{as_decimal(self.answer).adjusted() - DIGITS}")


@dataclass(frozen=True, eq=False)
class Template:
    """`lesson` is the section that teaches it, as `lectures/svd.qmd#sec-filter`."""

    name: str
    title: str
    topic: "Topic" = field(repr=False)
    lesson: str
    pools: Mapping[str, Pool] = field(repr=False)
    write: Callable[..., Problem] = field(repr=False)

    @cached_property
    def published(self) -> list[Draw]:
        """The draws on the practice page."""
        return list(islice(self.draws_for(PRACTICE, seed=0), PUBLISHED_DRAWS))

    def draws_for(self, use: str, seed: int) -> Iterator[Draw]:
        return (draw for draw in self.draws(f"{use} {seed}") if draw.use == use)

    def draws(self, seed: int | str) -> Iterator[Draw]:
        """For any use. None has the same words and numbers as another, in whatever order."""
        random = Random(f"{self.name} {seed}")
        seen: set[tuple[str, ...]] = set()
        while True:
            yield self._new_draw(random, seen)

    def _new_draw(self, random: Random, seen: set[tuple[str, ...]]) -> Draw:
        for _ in range(MOST_TRIES):
            given = {
                name: pool(random) if callable(pool) else random.choice(pool)
                for name, pool in self.pools.items()
            }
            try:
                draw = self._set(given, random)
            except Unsuitable:
                continue
            if (words := tuple(sorted(re.findall(rf"{NUMBER}|\w+", draw.shown)))) not in seen:
                seen.add(words)
                return draw
        raise ValueError(f"the problem {self.name} has run out of suitable numbers")

    def _set(self, given: Mapping[str, Any], random: Random) -> Draw:
        problem = self.write(**given)
        answers = [problem.answer, *(mistake.answer for mistake in problem.mistakes)]
        require(all(_can_tell_apart(*pair) for pair in combinations(answers, 2)))
        choices = [answer for answer in answers if isinstance(answer, str)]
        if not choices:
            d(Fraction(problem.answer))
        elif problem.in_order:
            choices.sort()
        else:
            random.shuffle(choices)
        return Draw(
            self,
            given,
            _unindented(problem.statement),
            problem.answer,
            _unindented(problem.working),
            problem.mistakes,
            problem.picture,
            choices,
        )


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    title: str
    templates: list[Template] = field(default_factory=list, repr=False)

    def template(
        self, title: str, lesson: str, /, **pools: Pool
    ) -> Callable[[Callable[..., Problem]], Template]:
        """Add a function to the topic. Each of its arguments is drawn from the pool so named."""

        def add(write: Callable[..., Problem]) -> Template:
            name = write.__name__.replace("_", "-")
            self.templates.append(Template(name, title, self, f"lectures/{lesson}", pools, write))
            return self.templates[-1]

        return add


def _can_tell_apart(first: Answer, second: Answer) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return first != second
    return not math.isclose(first, second, rel_tol=SEPARATION)


def _unindented(text: str) -> str:
    return "\n".join(line.strip() for line in text.strip().splitlines())
