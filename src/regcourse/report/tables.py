"""The tables behind columns.csv and scores.csv."""

import math

import pandas as pd

from regcourse.report.fitting import MEAN, MODELS
from regcourse.report.study import Study


def columns_table(study: Study) -> pd.DataFrame:
    """A column that was left out has no group, and was never kept."""
    group = {name: number for number, names in enumerate(study.groups, 1) for name in names}
    names = [column.name for column in study.problem.columns]
    return pd.DataFrame(
        {
            "column": names,
            "group": pd.array([group.get(name) for name in names], dtype="Int64"),
            "frequency": [round(study.frequency.get(name, 0.0), 2) for name in names],
            "short_list": ["yes" if name in study.short_list else "no" for name in names],
        }
    )


def scores_table(study: Study) -> pd.DataFrame:
    scores, rows = study.scores, []
    for model in MODELS:
        gain, loss = scores.gain(model), scores.loss[model]
        row = {"gain": gain.value, "standard_error": gain.standard_error}
        row |= {"low": gain.low, "high": gain.high}
        if study.problem.outcome.event is None:
            row["rmse"] = math.sqrt(loss)
        else:
            row |= {"log_loss": loss, "auc": scores.auc(model)}
        row["c"] = math.nan if model == MEAN else study.penalty(model)[0]
        rows.append({"model": model} | {key: float(f"{value:.4g}") for key, value in row.items()})
    return pd.DataFrame(rows)
