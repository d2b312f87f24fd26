"""An exercise as its author wrote it."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.toml"))


@dataclass(frozen=True)
class Mistake:
    """The solution with `change` replaced by `to`, and what to `say` to whoever does the same."""

    change: str
    to: str
    say: str


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    """Of its file, and of the function that the student writes."""
    starter: str
    example: str
    solution: str
    calls: list[str]
    mistakes: list[Mistake]
    data: str = ""
    """Code that defines the names in `calls`."""

    @property
    def first_draft(self) -> str:
        return f"import numpy as np\n\n{self.starter}\n{self.example}".rstrip()

    @property
    def notebook_cell(self) -> str:
        """The example goes inside a function, to leave the lesson's own X and y alone."""
        return (
            f"import numpy as np\nfrom regcourse.exercises import check\n\n{self.starter}\n"
            f"def example():\n{indent(self.example.rstrip(), '    ')}\n\n"
            f"example()\ncheck({self.name})"
        )

    def with_mistakes(self, *mistakes: Mistake) -> str:
        source = self.solution
        for mistake in mistakes:
            source = source.replace(mistake.change, mistake.to)
        return source


def load(name: str) -> Exercise:
    if name not in NAMES:
        raise ValueError(f"there is no exercise {name!r}; choose from {', '.join(NAMES)}")
    try:
        fields = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
        mistakes = [Mistake(**mistake) for mistake in fields.pop("mistakes", [])]
        return Exercise(name, mistakes=mistakes, **fields)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise ValueError(f"{name}.toml is malformed: {error}") from None
