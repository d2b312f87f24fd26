import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.arrays import standardize
from regcourse.data import load_ames
from regcourse.estimators.descent import misses
from regcourse.experiments.sweeps import sweep
from regcourse.paths import lasso_drop_penalties, lasso_path, ridge_path, soft_threshold

seeded = settings(derandomize=True, deadline=None, max_examples=60)
penalties = st.floats(0.05, 300)


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    n, p = draw(st.integers(8, 60)), draw(st.integers(1, 12))
    X = standardize(rng.normal(size=(n, p)) + rng.normal(size=(n, 1)))
    return X, standardize(X @ rng.normal(size=p) + rng.normal(size=n))


@seeded
@given(problems(), penalties)
def test_ridge_path_agrees_with_scikit_learn(problem, c):
    assert_allclose(ridge_path(*problem, c)[0], Ridge(alpha=c).fit(*problem).coef_, atol=1e-9)


@seeded
@given(problems(), penalties)
def test_lasso_path_meets_the_optimality_conditions(problem, c):
    X, y = problem
    beta = lasso_path(X, y, c)[0]
    assert misses(2 * X.T @ (y - X @ beta), beta, c, 1).max() < 1e-6


@seeded
@given(problems())
def test_each_penalty_shrinks_its_own_norm(problem):
    grid = np.logspace(-2, 3, 30)
    assert (np.diff(np.linalg.norm(ridge_path(*problem, grid), axis=1)) <= 1e-12).all()
    assert (np.diff(np.abs(lasso_path(*problem, grid)).sum(axis=1)) <= 1e-9).all()


@seeded
@given(problems())
def test_a_feature_is_in_just_below_its_drop_penalty_and_out_above_it(problem):
    for feature, c in enumerate(lasso_drop_penalties(*problem)):
        if c > 1e-4:
            below, above = lasso_path(*problem, [c * 0.999999, c * 1.000001])[:, feature]
            assert below != 0 and above == 0


@seeded
@given(problems(), penalties)
def test_the_one_column_formulas(problem, c):
    x, y = 3 * problem[0][:, :1], problem[1]
    s = (x**2).sum()
    estimate = x.T @ y / s
    assert_allclose(ridge_path(x, y, c)[0], estimate / (1 + c / s), atol=1e-12)
    assert_allclose(lasso_path(x, y, c)[0], soft_threshold(estimate, c / (2 * s)), atol=1e-12)


def test_ridge_splits_duplicate_columns_evenly_even_with_no_penalty():
    x = np.arange(-2.0, 3)
    assert_allclose(ridge_path(np.column_stack([x, x]), 2 * x, 0), [[1, 1]])


@pytest.mark.parametrize("path", [ridge_path, lasso_path])
@pytest.mark.parametrize("c", [-1, np.nan, np.inf])
def test_a_bad_penalty_is_refused(path, c):
    with pytest.raises(ValueError, match="penalty c"):
        path(np.eye(2), np.ones(2), [1, c])


def test_standardize_matches_the_scaler_and_survives_a_constant_column():
    rows = np.column_stack([np.random.default_rng(0).normal(size=9), np.full(9, 0.1)])
    expected = StandardScaler().fit(rows[:6]).transform(rows[6:])
    assert_allclose(standardize(rows[6:], like=rows[:6]), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("path", "model"),
    [
        (ridge_path, lambda c, n: Ridge(alpha=c)),
        (lasso_path, lambda c, n: Lasso(alpha=c / (2 * n), tol=1e-12, max_iter=100_000)),
    ],
)
def test_a_sweep_agrees_with_one_fit_for_each_penalty_and_split(path, model):
    X, y = (part.to_numpy() for part in load_ames())
    result = sweep(X, y, path)
    for seed in range(0, 100, 11):
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=seed)
        y_train, y_test = ((part - y_train.mean()) / y_train.std() for part in (y_train, y_test))
        expected = [
            make_pipeline(StandardScaler(), model(c, len(X_train)))
            .fit(X_train, y_train)
            .score(X_test, y_test)
            for c in result.penalties[1:]
        ]
        assert_allclose(result.r2[seed, 1:], expected, atol=1e-8)
