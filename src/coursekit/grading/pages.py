"""The TA's page of written answers, and each group's page of feedback."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from coursekit.assignments.source import MEMBERS
from coursekit.grading.handout import Handout
from coursekit.grading.marks import Marks
from coursekit.grading.records import Record
from coursekit.grading.writing import CODE, UNASSIGNED


def _with_code(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters.update(g="{:g}".format, with_code=_with_code)
_TEMPLATES.globals.update(CODE=CODE, MEMBERS=MEMBERS, UNASSIGNED=UNASSIGNED)


def answers_page(records: Sequence[Record], handouts: Mapping[str, Handout]) -> str:
    present = sorted({record.assignment for record in records})
    by_handout = [(handouts[a], [r for r in records if r.assignment == a]) for a in present]
    return _TEMPLATES.get_template("answers.html.jinja").render(by_handout=by_handout)


def feedback_page(record: Record, handout: Handout, marks: Marks) -> str:
    template = _TEMPLATES.get_template("feedback.html.jinja")
    return template.render(record=record, assignment=handout.assignment, marks=marks)


def feedback_name(record: Record) -> str:
    """Readable, and different for every row even where letter case does not count."""
    readable = re.sub(r"\W+", "-", record.file.removesuffix(".ipynb")).strip("-")[:50]
    return f"{readable}-{hashlib.sha256(record.file.encode()).hexdigest()[:6]}.html"
