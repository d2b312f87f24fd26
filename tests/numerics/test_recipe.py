"""The recipe of "A real table", copied from the page as a reader would copy it."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from rendered import ROOT
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score

from regcourse.data import load_lending_club
from regcourse.experiments.folds import HELD_OUT, TRAINING, one_split_each

FOLDS = KFold(3, shuffle=True, random_state=0)


@pytest.fixture(scope="module")
def prepared():
    page = (ROOT / "lectures/a-real-table.qmd").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"#\| label: recipe\n(.*?)```", page, re.DOTALL)[1], names)
    return names["prepared"]


@pytest.fixture
def untidy():
    """Every common type of column, with gaps. The outcome is 3 higher where size is missing."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "size": rng.normal(size=300),
            "town": rng.choice(["Ayr", "Ely", "Rye"], 300),
            "grade": pd.Categorical(rng.choice([1, 2, 3], 300)),
            "insured": rng.choice([True, False], 300),
            "mixed": pd.Series([7, "7a", 8.5] * 100, dtype=object),
            "id": [f"row {i}" for i in range(300)],
        }
    )
    X = X.mask(rng.random(X.shape) < 0.15)
    return X, X["size"].fillna(3) + 2 * (X["town"] == "Ely")


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes])
def test_it_takes_any_type_of_column_and_learns_from_the_gaps(prepared, untidy, convert):
    X, y = untidy
    assert cross_val_score(prepared(Ridge()), convert(X), y, cv=FOLDS).min() > 0.99


def test_it_predicts_for_a_blank_row_and_an_unseen_level(prepared, untidy):
    X, y = untidy
    model = prepared(Ridge(alpha=0.01)).fit(X, y)
    blank = pd.DataFrame(np.nan, index=[0], columns=X.columns)
    assert model.predict(blank) == pytest.approx([3], abs=0.05)
    assert 0.9 < model.predict(blank.assign(size=1.0, town="Looe"))[0] < 3


def test_it_works_on_other_real_tables(prepared):
    firms = sm.datasets.grunfeld.load_pandas().data
    investment = firms.pop("invest")
    assert cross_val_score(prepared(Ridge()), firms, investment, cv=FOLDS).mean() > 0.8
    loans = load_lending_club()
    bad = loans.pop("Class") == "bad"
    classifier = prepared(LogisticRegression(max_iter=1000))
    assert cross_val_score(classifier, loans, bad, cv=FOLDS, scoring="roc_auc").mean() > 0.7


def test_the_pictured_splits_show_what_the_caption_says():
    roles = one_split_each()

    def groups_on_both_sides(role):
        return set(role.index[role == TRAINING]) & set(role.index[role == HELD_OUT])

    assert groups_on_both_sides(roles["KFold"])
    assert not groups_on_both_sides(roles["GroupKFold"])
    assert roles.index[roles["GroupKFold"] == HELD_OUT].nunique() == 2
    in_order = roles["TimeSeriesSplit"].to_numpy()
    assert np.flatnonzero(in_order == TRAINING).max() < np.flatnonzero(in_order == HELD_OUT).min()
