"""What fills a block of the page: tables, source listings, exercises and the versions note."""

import inspect
import platform
import re
from collections.abc import Callable, Mapping
from importlib.metadata import version
from numbers import Integral, Real
from typing import Any

import pandas as pd

from regcourse.exercises import load
from regcourse.exercises.proving import prove
from regcourse.page.inline import Markdown, listing, num

Format = int | Callable[[Any], str]
LIBRARIES = ("numpy", "pandas", "matplotlib", "scikit-learn", "statsmodels")


def table(frame: pd.DataFrame, formats: Format | Mapping[str, Format] = 3) -> Markdown:
    """A table whose first column is the index, which must be named.

    A format is a number of decimals or a function, for all columns or by column. The default
    is three decimals, and integers stay whole. Strings are Markdown.
    """
    if not frame.index.name:
        raise ValueError("name the index, with rename_axis: it heads the table's first column")
    columns = [[str(frame.index.name), *map(str, frame.index)]]
    rules = [":"]
    for name, values in frame.items():
        style = formats.get(str(name), 3) if isinstance(formats, Mapping) else formats
        columns.append([str(name), *(_cell(value, style) for value in values)])
        rules.append(":" if _is_text(values) else "")
    # Pandoc shares out the width of a wide table by the lengths of these rules.
    widths = [min(max(*map(len, column), 6), 40) for column in columns]
    rule = [f":{'-' * w}" if left else f"{'-' * w}:" for left, w in zip(rules, widths, strict=True)]
    header, *rows = zip(*columns, strict=True)
    return Markdown("\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows)))


def _is_text(values: "pd.Series[Any]") -> bool:
    """Numbers that are already formatted, in bold or as percentages, still align to the right."""
    return all(isinstance(value, str) for value in values) and not all(
        re.fullmatch(r"[−\d.,%*]+", value) for value in values
    )


def _cell(value: object, style: Format) -> str:
    if not isinstance(value, Real):
        return str(value)
    if callable(style):
        return style(value)
    return num(value, 0 if isinstance(value, Integral) else style)


def show_source(*definitions: Callable[..., object]) -> Markdown:
    """The package's own, tested source of these functions or classes."""
    source = "\n\n".join(inspect.getsource(definition) for definition in definitions)
    return Markdown(f"```python\n{source}```")


def coding_exercise(name: str) -> Markdown:
    """The code of a `.coding` block, from `regcourse/exercises/NAME.toml`, once its check holds."""
    exercise = load(name)
    prove(exercise)
    blocks = {
        f'.starter data-exercise="{name}"': exercise.first_draft,
        ".cell-code .hidden": exercise.notebook_cell,
        ".model": exercise.solution.rstrip(),
    }
    fenced = [f"```{{.python {kind}}}\n{code}\n```" for kind, code in blocks.items()]
    return Markdown("\n\n".join(fenced))


def library_versions() -> Markdown:
    libraries = [f"{name} {version(name)}" for name in LIBRARIES]
    return listing([f"Python {platform.python_version()}", *libraries])
