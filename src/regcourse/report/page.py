"""Fills the templates. They escape every value, so a column's name is never markup."""

import math
import re

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from regcourse.page.inline import num, pct, sig
from regcourse.report import collinearity, memo, pictures, selection
from regcourse.report.effects import effects
from regcourse.report.lessons import LESSONS
from regcourse.report.models import without_intercept
from regcourse.report.study import Study
from regcourse.report.tables import scores_table

SKEWED = 1.5


def _breakable(name: str) -> Markup:
    """A long_name or a LongName wraps between its words."""
    return Markup("<wbr>").join(re.split(r"(?<=_)|(?<=[a-z])(?=[A-Z])", name))


_TEMPLATES = Environment(
    loader=PackageLoader("regcourse.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(num=num, pct=pct, sig=sig, large=pictures.large, names=memo.names)
_TEMPLATES.filters.update(breakable=_breakable)
_TEMPLATES.tests.update(finite=math.isfinite)


def article(study: Study, script: str, site: str | None, heading_level: int) -> str:
    """The report without its title, with styles that reach nothing outside it."""
    model = study.final.model
    return _TEMPLATES.get_template("article.html").render(
        study=study,
        problem=study.problem,
        memo=memo,
        pictures=pictures,
        selection=selection,
        near_copy=collinearity.NEAR_COPY,
        conditioning=collinearity.conditioning(model.features, without_intercept(model.gram)),
        copies=_copies(study),
        is_skewed=_is_skewed(study),
        scores=scores_table(study).to_dict("records"),
        effects=effects(study),
        script=script,
        lessons=LESSONS,
        site=site,
        level=heading_level,
    )


def document(study: Study, script: str, site: str | None) -> str:
    template = _TEMPLATES.get_template("document.html")
    return template.render(name=study.problem.outcome.name, article=article(study, script, site, 2))


def _copies(study: Study) -> list[tuple[list[str], float]]:
    """Each group of near-copies, and the likeness of its least alike pair."""
    found = study.final.selection
    return [
        (names, float(found.likeness[np.ix_(found.group == g, found.group == g)].min()))
        for g, names in enumerate(study.groups)
        if len(names) > 1
    ]


def _is_skewed(study: Study) -> bool:
    y = study.problem.outcome.y
    return bool(y.min() > 0 and (((y - y.mean()) / y.std()) ** 3).mean() > SKEWED)
