"""A scikit-learn script that refits the chosen model. Users' text enters only as literals."""

import textwrap
from collections.abc import Mapping

from regcourse.penalties import elastic_net_arguments, logistic_arguments
from regcourse.report.columns import CATEGORY, NUMBER
from regcourse.report.fitting import MEAN, SHORT_LIST
from regcourse.report.study import Study

WIDTH = 76
STEPS = {
    NUMBER: ("numbers", "SimpleImputer(add_indicator=True)"),
    CATEGORY: (
        "categories",
        "OneHotEncoder(\n"
        '        min_frequency={least_rows}, handle_unknown="infrequent_if_exist",\n'
        '        drop="if_binary", sparse_output=False,\n    )',
    ),
}
MODULES = {
    "compose": ["make_column_transformer"],
    "dummy": ["DummyClassifier", "DummyRegressor"],
    "impute": ["SimpleImputer"],
    "linear_model": ["ElasticNet", "Lasso", "LogisticRegression", "Ridge"],
    "pipeline": ["make_pipeline"],
    "preprocessing": ["OneHotEncoder", "StandardScaler"],
}


def write_script(study: Study, path: str | None) -> str:
    """With no path, the script expects a DataFrame called `data`."""
    problem, outcome = study.problem, study.problem.outcome
    as_text = list(dict.fromkeys([*problem.ignored, *filter(None, [problem.group])]))
    arguments = [repr(path) if path else "data", repr(outcome.name)]
    arguments += [f"ignore={as_text!r}"] if as_text else []
    is_event = "" if outcome.event is None else f" == {outcome.event!r}"
    lines = [
        f"table = read_table({', '.join(arguments)})",
        f"y = table[{outcome.name!r}]{is_event}",
    ]
    if study.chosen == MEAN:
        calls = ["DummyRegressor()" if outcome.event is None else "DummyClassifier()"]
        lines += ["", f"model = {calls[0]}.fit(table, y)"]
    else:
        lists, steps = _preparation(study)
        calls = ["make_column_transformer(", "make_pipeline(", "StandardScaler(", *steps]
        calls.append(_estimator(study))
        lines += [*lists, "", "prepare = make_column_transformer(", *steps, ")"]
        lines += ["model = make_pipeline(", "    prepare,", "    StandardScaler(),"]
        lines += [f"    {calls[-1]},", ").fit(table, y)"]
    imports = [
        f"from sklearn.{module} import {', '.join(needed)}"
        for module, names in MODULES.items()
        if (needed := [name for name in names if f"{name}(" in "".join(calls)])
    ]
    return "\n".join([*imports, "", "from regcourse.report import read_table", "", *lines]) + "\n"


def _preparation(study: Study) -> tuple[list[str], list[str]]:
    used = study.problem.used
    chosen = [c for c in used if study.chosen != SHORT_LIST or c.name in study.short_list]
    least_rows = study.problem.inputs.layout.least_rows
    lists, steps = [], []
    for kind, (variable, step) in STEPS.items():
        if names := [column.name for column in chosen if column.kind == kind]:
            lists.append(_list(variable, names))
            steps.append(f"    ({step.format(least_rows=least_rows)}, {variable}),")
    return lists, steps


def _list(variable: str, names: list[str]) -> str:
    if len(line := f"{variable} = {names!r}") <= WIDTH:
        return line
    # A literal never holds a raw NUL, so one can stand for its spaces while the lines are broken.
    items = " ".join(repr(name).replace(" ", "\0") + "," for name in names)
    lines = textwrap.wrap(items, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    body = "".join(f"    {line}\n" for line in lines).replace("\0", " ")
    return f"{variable} = [\n{body}]"


def _estimator(study: Study) -> str:
    c, mix = study.penalty(study.chosen)
    if study.problem.outcome.event is not None:
        arguments = logistic_arguments(c, mix)
        if not mix:
            arguments.pop("l1_ratio", None)
        elif "C" in arguments:
            arguments["solver"] = "saga"
        return f"LogisticRegression({_spelt(arguments)}, tol=1e-6, max_iter=10_000)"
    if not mix:
        return f"Ridge({_spelt({'alpha': c})})"
    both = elastic_net_arguments(c, mix, len(study.problem.inputs))
    if mix == 1:
        return f"Lasso({_spelt({'alpha': both['alpha']})}, max_iter=10_000)"
    return f"ElasticNet({_spelt(both)}, max_iter=10_000)"


def _spelt(arguments: Mapping[str, object]) -> str:
    """An l1_ratio can be very close to 1, and what it lacks of 1 is the ridge part."""
    return ", ".join(
        f"{key}={value:.{12 if key == 'l1_ratio' else 4}g}"
        if isinstance(value, float)
        else f"{key}={value!r}"
        for key, value in arguments.items()
    )
