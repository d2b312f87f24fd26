"""Each exercise's solution, against a route that shares no code with it."""

import re

import numpy as np
import pytest
from rendered import ROOT
from scipy.special import expit
from scipy.stats import sem
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit
from sklearn.preprocessing import StandardScaler

from regcourse.exercises import NAMES, load
from regcourse.exercises.outcomes import execute
from regcourse.exercises.proving import prove


def solution(name):
    return execute(load(name).solution, {})[name]


@pytest.fixture(params=range(5))
def problem(request):
    rng = np.random.default_rng(request.param)
    return rng.normal(size=(12, 4)) * [1, 2, 3, 0.5], rng.normal(size=12), rng.uniform(0.1, 8)


def lasso(X, y, c):
    return Lasso(alpha=c / (2 * len(y)), fit_intercept=False, tol=1e-13).fit(X, y).coef_


def test_both_ridges_agree_with_scikit_learn_even_with_an_empty_column(problem):
    X, y, c = problem
    X[:, 2] = 0
    expected = pytest.approx(Ridge(alpha=c, fit_intercept=False).fit(X, y).coef_)
    assert solution("ridge_fit")(X, y, c) == expected
    assert solution("ridge_by_svd")(*np.linalg.svd(X, full_matrices=False), y, c) == expected


def test_the_threshold_is_the_lasso_on_perpendicular_columns(problem):
    X, y, c = problem
    X = 3 * np.linalg.qr(X)[0]
    assert solution("lasso_one_column")(X.T @ y / 9, c, 9) == pytest.approx(lasso(X, y, c))


def test_sweeps_converge_to_the_lasso(problem):
    X, y, c = problem
    sweep, beta = solution("lasso_sweep"), np.ones(4)
    for _ in range(200):
        beta = sweep(X, y, beta, c)
    assert beta == pytest.approx(lasso(X, y, c), abs=1e-8)


def test_standardizing_agrees_with_the_scaler(problem):
    train, test = np.split(problem[0], [8])
    expected = StandardScaler().fit(train).transform(test)
    assert solution("standardize_test")(train, test) == pytest.approx(expected)


def test_the_log_loss_agrees_with_scikit_learn_and_with_its_stable_form(problem):
    z, y = problem[0][:, 1], (problem[1] > 0).astype(int)
    loss = pytest.approx(solution("average_log_loss")(z, y))
    assert log_loss(y, expit(z)) == loss == np.mean(np.logaddexp(0, z) - y * z)


def test_the_rule_takes_the_strongest_penalty_within_a_standard_error(problem):
    errors, penalties = 1 + problem[0][:5] ** 2, np.array([3, 30, 1, 10])
    best = min(errors.T, key=sum)
    limit = best.mean() + sem(best)
    close = [c for c, column in zip(penalties, errors.T, strict=True) if column.mean() <= limit]
    assert solution("one_se_penalty")(penalties, errors) == max(close)


@pytest.mark.parametrize(("n", "k"), [(2, 2), (7, 3), (20, 5), (11, 10)])
def test_folds_are_dealt_like_cards(n, k):
    for fold, expected in enumerate(PredefinedSplit(np.resize(range(k), n)).split()):
        np.testing.assert_equal(solution("deal_fold")(n, k, fold), expected)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("ridge_fit", [1.11, 0.89]),
        ("lasso_one_column", [2, 0, -2]),
        ("average_log_loss", [0.16, 1.16]),
        ("one_se_penalty", [10]),
    ],
)
def test_an_example_prints_what_its_lesson_says(name, printed):
    exercise, values = load(name), []
    execute(exercise.solution + exercise.example, {"print": values.append})
    assert np.ravel(values) == pytest.approx(printed, abs=0.005)


@pytest.mark.parametrize("name", NAMES)
def test_an_exercise_is_sound_and_is_in_one_lesson_whose_names_it_leaves_alone(name):
    prove(load(name))
    lessons = [path.read_text(encoding="utf-8") for path in ROOT.glob("lectures/*.qmd")]
    (lesson,) = [text for text in lessons if f'coding_exercise("{name}")' in text]
    assert not re.findall(
        rf"(?m)^(?:def |.*import .*)?\b(?:{name}|check|example)\b *(?:[=(,]|$)", lesson
    )
