"""The short list's refitted coefficients, in the table's own units and in words."""

import math
from collections.abc import Callable

import numpy as np

from regcourse.arrays import Array
from regcourse.page.inline import sig
from regcourse.report.columns import NUMBER
from regcourse.report.features import Features
from regcourse.report.inputs import RARE
from regcourse.report.selection import refit
from regcourse.report.study import Study


def effects(study: Study) -> dict[str, str]:
    if not study.short_list:
        return {}
    columns = study.final.selection.short_list
    model, coefficients = refit(study.final.model, columns)
    change = _added if study.problem.outcome.event is None else _multiplied
    words = {}
    for position in columns:
        column = study.problem.used[position]
        describe = _of_a_number if column.kind == NUMBER else _of_a_category
        words[column.name] = describe(model.features, coefficients, position, change)
    return words


def _added(size: float) -> str:
    return f"{'+' if size > 0 else ''}{sig(size, 3)}"


def _multiplied(size: float) -> str:
    return f"odds × {sig(math.exp(np.clip(size, -99, 99)), 3)}"


def _of_a_number(
    features: Features, coefficients: Array, column: int, change: Callable[[float], str]
) -> str:
    """Per step of the power of ten near its standard deviation."""
    layout, parts = features.inputs.layout, []
    for feature in 1 + np.flatnonzero(features.owner == column):
        source, scale = features.kept[feature], features.scale[feature]
        if source in layout.gaps:
            parts.append(f"{change(coefficients[feature] / scale)} for a gap")
        else:
            spread = scale * layout.units[source]
            step = 10.0 ** math.floor(math.log10(2 * spread))
            size = change(coefficients[feature] * step / spread)
            parts.append(f"{size} for each {sig(step, 1)} more")
    return "; ".join(parts)


def _of_a_category(
    features: Features, coefficients: Array, column: int, change: Callable[[float], str]
) -> str:
    """From its lowest level to its highest."""
    layout, on_inputs = features.inputs.layout, features.on_inputs(coefficients)
    levels = np.flatnonzero(layout.owner == column).tolist()
    common = [level for level in levels if layout.labels[level] != RARE]
    low, *_, high = sorted(common if len(common) > 1 else levels, key=on_inputs.__getitem__)
    size = change(on_inputs[high] - on_inputs[low])
    return f"{size} from “{layout.labels[low][:40]}” to “{layout.labels[high][:40]}”"
