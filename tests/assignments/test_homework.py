import json
import re
from dataclasses import replace
from datetime import date
from textwrap import dedent, indent

import nbformat
import numpy as np
import pandas as pd
import pytest
from assignments.corpus import COURSE, SOLVED, builder, printed, save
from grading.folders import grade, table

from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.checks import EXAMPLE_SEED, diagnose
from coursekit.assignments.instructor import execute, write_kit
from coursekit.assignments.keys import answer_key
from coursekit.assignments.publish import publish_notebooks
from coursekit.assignments.source import run_solution
from coursekit.cli import main
from coursekit.grading.environments import colab_python

HOMEWORK = all_assignments()["homework"]
DUE = date(2026, 10, 28)
OTHER_METHODS = {
    "make_preprocessor": """
        from sklearn.compose import make_column_transformer
        fill = SimpleImputer(strategy="median", add_indicator=True)
        numbers = make_pipeline(fill, StandardScaler())
        text = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        return make_column_transformer((text, categorical), (numbers, numeric))""",
    "held_out_probabilities": """
        from sklearn.base import clone
        from sklearn.model_selection import StratifiedGroupKFold
        q = pd.Series(0.0, X.index)
        for train, test in StratifiedGroupKFold(n_folds, shuffle=True).split(X, y, groups):
            fitted = clone(model).fit(X.iloc[train], y[train])
            q.iloc[test] = fitted.predict_proba(X.iloc[test])[:, 1]
        return q""",
    "best_penalty": """
        fits = {c: np.log(np.where(y, q, 1 - q)).sum() for c, q in held_out.items()}
        return pd.Series(fits).idxmax()""",
    "lending_thresholds": """
        return [(profit_rate - cost / a) / (profit_rate + loss_rate) for a in amounts]""",
    "average_profit": """
        good, bad = lend & (defaulted == 0), lend & (defaulted == 1)
        total = profit_rate * amounts[good].sum() - loss_rate * amounts[bad].sum()
        return (total - cost * lend.sum()) / len(lend)""",
    "resample_businesses": """
        rows = list(pd.Series(groups).groupby(groups).indices.values())
        return [row for pick in rng.integers(len(rows), size=len(rows)) for row in rows[pick]]""",
}


def notebook(*swaps, **bodies):
    built = json.loads(json.dumps(builder(HOMEWORK).build("A1", solved=True)))
    for cell in built["cells"]:
        if body := bodies.get(cell["id"]):
            cell["source"] = cell["source"].partition("\n")[0] + "\n" + indent(dedent(body), "    ")
        for old, new in swaps if cell["id"] in HOMEWORK.exercises else ():
            cell["source"] = cell["source"].replace(old, new)
    return built


@pytest.fixture
def graded(grader):
    def scored(notebook):
        code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        return grader.grade(HOMEWORK, code)

    return scored


def test_other_correct_methods_earn_everything(graded):
    found = graded(notebook(**OTHER_METHODS))
    assert found.score == 30, found


@pytest.mark.parametrize(
    "slips",
    [
        {
            ("add_indicator=True", ""): "which numbers were missing",
            ("GroupKFold(n_folds)", "n_folds"): "had met some of the businesses",
            ("return min(", "return max("): "highest log loss",
            ("return if_repaid /", "return if_not /"): "loss on top",
            ("np.mean(lend * if_lent)", "if_lent[lend].mean()"): "refusals included",
            ("len(businesses))", "len(businesses), replace=False)"): "with replacement",
        },
        {
            ('"constant", fill_value="blank"', '"most_frequent"'): "a level of its own",
            ("GroupKFold(n_folds)", "GroupKFold(5)"): "wrong size",
            ("log_loss(y, held_out[penalty])", "penalty"): "lowest log loss",
            ("/ (if_repaid + if_not)", "/ if_not"): "odds",
            ("lend * if_lent", "~lend * if_lent"): "where the desk lends",
            ("groups == business", "rng.random(len(groups)) < 1 / len(chosen)"): "are split",
        },
    ],
)
def test_each_mistake_is_named(slips, graded):
    found = graded(notebook(*slips))
    assert found.score == 0
    for says, feedback in zip(slips.values(), found.feedback.values(), strict=True):
        assert says in feedback


def test_leaving_out_the_cost_twice_is_charged_once(graded):
    found = graded(notebook((" - cost", ""), (" + cost", "")))
    assert (found.score, found.points["lending_thresholds"]) == (25, 0)


def test_the_notebooks_run_on_colabs_libraries_and_the_kit_is_whole(tmp_path):
    blank, solved = (builder(HOMEWORK).build("A1", solved=is_so) for is_so in (False, True))
    for each in (blank, solved):
        execute(each, colab_python())
    assert printed(blank).count("To do:") == len(HOMEWORK.exercises)
    write_kit(HOMEWORK, replace(COURSE, sections=("A1",)), tmp_path)
    for each in (solved, nbformat.read(tmp_path / "solutions" / "homework-A1.ipynb", 4)):
        assert "All the functions pass" in printed(each)
    assert "{{" not in (tmp_path / "guide.md").read_text(encoding="utf-8")


def test_the_model_memo_quotes_the_sections_own_results():
    (memo,) = (" ".join(c["source"].split()) for c in notebook()["cells"] if c["id"] == "memo")
    found = builder(HOMEWORK).draw("A1").found
    threshold, gain = map(int, re.search(r"about (\d+)% .* earned (\d+) dollars", memo).groups())
    amount = np.median(found["amounts"])
    assert threshold == round(100 * (0.12 * amount - 400) / (0.72 * amount))
    assert gain == pytest.approx(found["profits"][2] - found["profits"][0], abs=0.5)


def test_it_is_released_on_its_own_date(tmp_path):
    dated = replace(COURSE, further_dates={"homework_date": DUE}, sections=("A1",))
    found = []
    for course, day in ((COURSE, date.max), (dated, COURSE.date), (dated, DUE)):
        publish_notebooks(HOMEWORK, course, tmp_path, day)
        found.append([path.name for path in tmp_path.rglob("*.ipynb")])
    assert found == [[], [], ["homework-A1.ipynb"]]


def test_the_grader_tells_the_assignments_apart(tmp_path, capsys):
    stripped = {"cells": [{k: c[k] for k in ("cell_type", "source")} for c in notebook()["cells"]]}
    save(notebook(), tmp_path / "in" / "a.ipynb")
    save(stripped, tmp_path / "in" / "b.ipynb")
    SOLVED.save(tmp_path / "in" / "case study" / "c.ipynb")
    grade(tmp_path / "in", tmp_path / "out")
    rows = table(tmp_path / "out" / "grades.csv")
    assert [(row["score"], row["part_4"]) for row in rows] == [("30", "5"), ("30", "5"), ("30", "")]
    assert "The rule" in table(tmp_path / "out" / "marks.csv")[0]
    assert main(["grade", str(tmp_path / "in" / "case study"), str(tmp_path / "out")]) == 1
    assert "Choose another OUT" in capsys.readouterr().err


def test_its_lessons_hold_on_other_draws():
    held = pd.DataFrame(HOMEWORK.lessons(run_solution(HOMEWORK, f"S{n}")) for n in range(10))
    assert held.all(axis=1).mean() >= 0.9, held


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("rng.choice(", "np.random.default_rng(0).choice(", "the same resample"),
        ("rng.choice(businesses", "rng.choice(groups", "more loans"),
        ("np.flatnonzero(groups == business)", "[business]", "not row numbers"),
        ("for business in chosen", "for business in set(chosen)", "drawn twice"),
    ],
)
def test_a_wrong_bootstrap_is_named(old, new, says):
    (cell,) = (c for c in notebook((old, new))["cells"] if c["id"] == "resample_businesses")
    exec(cell["source"], variables := {"np": np})
    solution = run_solution(HOMEWORK, analyses=False)
    for seed in (EXAMPLE_SEED, HOMEWORK.hidden_seed):
        trials = HOMEWORK.exercises[cell["id"]].trials(seed)
        key = answer_key(HOMEWORK.references[cell["id"]], solution, trials)
        verdict = diagnose([trial.run(variables[cell["id"]]) for trial in trials], trials, key)
        assert verdict.credit == 0 and says in verdict.advice
