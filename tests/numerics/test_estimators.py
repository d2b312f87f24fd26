"""The from-scratch estimators against scikit-learn, on awkward data and on bad input."""

import inspect

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from regcourse.arrays import standardize
from regcourse.data import load_ames, load_longley
from regcourse.estimators import ConvergenceError, ElasticNetRegression, RidgeRegression
from regcourse.estimators.descent import descend, misses, sweep, violation
from regcourse.estimators.linear import LinearModel, centre
from regcourse.experiments.svd import LONGLEY_CERTIFIED
from regcourse.paths import lasso_path
from regcourse.penalties import elastic_net_arguments

NIST_INTERCEPT, *NIST_COEFFICIENTS = LONGLEY_CERTIFIED

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=20)
seeds = st.integers(0, 2**32 - 1)
penalties = st.floats(0.5, 100)
each_kind = pytest.mark.parametrize("kind", ["tall", "wide", "duplicate", "constant"])
each_estimator = pytest.mark.parametrize("estimator", [RidgeRegression, ElasticNetRegression])


def problem(kind, seed):
    rng = np.random.default_rng(seed)
    p = rng.integers(12, 20) if kind == "wide" else rng.integers(2, 7)
    n = rng.integers(3, 9) if kind == "wide" else rng.integers(15, 40)
    X = rng.normal(size=(n, p)) * rng.uniform(0.5, 2, p) + rng.normal(0, 5, p)
    if kind == "duplicate":
        X[:, -1] = X[:, 0]
    if kind == "constant":
        X[:, -1] = 0.1
    return X, X @ rng.normal(size=p) + rng.normal(3, 1, n)


def library_net(c, mix, n):
    return ElasticNet(**elastic_net_arguments(c, mix, n), tol=1e-13, max_iter=10**6)


def assert_agree(ours, theirs):
    assert_allclose(ours, theirs, rtol=0, atol=1e-6)


def assert_same_model(ours, theirs):
    assert_agree(ours.coef_, theirs.coef_)
    assert_agree(ours.intercept_, theirs.intercept_)


@each_kind
@seeded
@given(seed=seeds, c=st.floats(1e-3, 1e6))
def test_ridge_agrees_with_scikit_learn(kind, seed, c):
    X, y = problem(kind, seed)
    assert_same_model(RidgeRegression(c).fit(X, y), Ridge(alpha=c).fit(X, y))


@each_kind
@seeded
@given(seed=seeds, c=penalties, mix=st.floats(0.05, 0.9))
def test_elastic_net_agrees_with_scikit_learn(kind, seed, c, mix):
    X, y = problem(kind, seed)
    ours = ElasticNetRegression(c, mix).fit(X, y)
    assert_same_model(ours, library_net(c, mix, len(y)).fit(X, y))


@each_kind
@seeded
@given(seed=seeds, c=penalties)
def test_descent_at_mix_zero_is_ridge(kind, seed, c):
    X, y = problem(kind, seed)
    assert_same_model(ElasticNetRegression(c, 0).fit(X, y), Ridge(alpha=c).fit(X, y))


@each_kind
@seeded
@given(seed=seeds, c=penalties)
def test_lasso_agrees_with_scikit_learn_on_what_is_unique(kind, seed, c):
    X, y = problem(kind, seed)
    ours, theirs = ElasticNetRegression(c, 1).fit(X, y), library_net(c, 1, len(y)).fit(X, y)
    assert_agree(ours.predict(X), theirs.predict(X))
    assert_agree(np.abs(ours.coef_).sum(), np.abs(theirs.coef_).sum())
    if kind != "duplicate":
        assert_same_model(ours, theirs)
        assert ((ours.coef_ == 0) == (theirs.coef_ == 0)).all()


@each_estimator
@each_kind
@seeded
@given(seed=seeds)
def test_no_penalty_agrees_with_least_squares_on_what_is_unique(estimator, kind, seed):
    X, y = problem(kind, seed)
    ours, theirs = estimator(c=0).fit(X, y), LinearRegression().fit(X, y)
    assert_agree(ours.predict(X), theirs.predict(X))
    if kind in ("tall", "constant"):
        assert_same_model(ours, theirs)


@each_estimator
@pytest.mark.parametrize("c", [0, 1])
def test_a_constant_column_gets_no_weight(estimator, c):
    X, y = problem("constant", 0)
    X[:, -1] = 1e9 + 0.1
    assert estimator(c).fit(X, y).coef_[-1] == pytest.approx(0, abs=1e-20)


@each_estimator
def test_a_constant_outcome_is_all_intercept(estimator):
    X, y = problem("tall", 0)
    model = estimator(c=0).fit(X, np.full_like(y, 0.1))
    assert not model.coef_.any()
    assert model.intercept_ == pytest.approx(0.1)


@each_estimator
@seeded
@given(seed=seeds)
def test_least_squares_ignores_the_units_of_columns_and_outcome(estimator, seed):
    X, y = problem("tall", seed)
    units = np.geomspace(1e-10, 1e10, X.shape[1])
    rescaled = estimator(c=0).fit(X * units, y * 1e-15)
    assert_agree(rescaled.coef_ * units * 1e15, LinearRegression().fit(X, y).coef_)


@each_estimator
def test_defaults_reach_the_certified_longley_coefficients(estimator):
    model = estimator(c=0).fit(*load_longley(with_year=True))
    assert_allclose(model.coef_, NIST_COEFFICIENTS, rtol=1e-7)
    assert_allclose(model.intercept_, NIST_INTERCEPT, rtol=1e-7)


@pytest.mark.parametrize("load", [load_ames, load_longley])
@pytest.mark.parametrize("c", [1, 1e4, 1e8])
def test_defaults_are_right_on_raw_columns(load, c):
    X, y = (part.to_numpy(float) for part in load())
    ridge = Ridge(alpha=c, solver="svd").fit(X, y).coef_
    assert_allclose(RidgeRegression(c).fit(X, y).coef_, ridge, rtol=1e-6)
    assert_allclose(ElasticNetRegression(c, 0).fit(X, y).coef_, ridge, rtol=1e-6)
    lasso = lasso_path(centre(X), centre(y), c)[0]
    assert_allclose(ElasticNetRegression(c, 1).fit(X, y).coef_, lasso, rtol=1e-6)


@each_kind
@seeded
@given(seed=seeds, c=penalties, mix=st.floats(0, 1))
def test_a_sweep_never_raises_the_objective(kind, seed, c, mix):
    X, y = map(centre, problem(kind, seed))
    beta = np.random.default_rng(seed).normal(size=X.shape[1])
    losses = []
    for _ in range(4):
        penalty = mix * np.abs(beta).sum() + (1 - mix) * beta @ beta
        losses.append(np.sum((X @ beta - y) ** 2) + c * penalty)
        sweep(X, y, beta, c, mix)
    assert np.diff(losses).max() <= 1e-12 * losses[0]


@each_kind
@seeded
@given(seed=seeds, mix=st.floats(0.1, 0.999) | st.sampled_from([1, 1 - 1e-16]))
def test_the_model_empties_exactly_at_c_max(kind, seed, mix):
    X, y = problem(kind, seed)
    c_max = 2 * np.abs(centre(X).T @ y).max() / mix
    assert not ElasticNetRegression(c_max, mix).fit(X, y).coef_.any()
    assert ElasticNetRegression(0.999 * c_max, mix).fit(X, y).coef_.any()


def test_a_warm_start_reaches_the_same_answer_and_is_left_unchanged():
    X, y = map(standardize, load_ames())
    start, _ = descend(X, y, 110, 1)
    before = start.copy()
    (warm, warm_sweeps), (cold, cold_sweeps) = descend(X, y, 100, 1, start), descend(X, y, 100, 1)
    assert_agree(warm, cold)
    assert warm_sweeps < cold_sweeps
    assert (start == before).all()


def test_the_optimality_check_rejects_a_wrong_zero_and_a_wrong_size():
    X, y = map(standardize, load_ames())
    beta = lasso_path(X, y, 600)[0]
    assert violation(X, y, beta, 600, 1) < 1e-12
    assert violation(X, y, 0 * beta, 600, 1) > 0.1
    assert violation(X, y, 1.001 * beta, 600, 1) > 1e-4


def test_failure_to_converge_is_an_error_and_leaves_no_model():
    X, y = load_longley()
    model = ElasticNetRegression(max_sweeps=50)
    with pytest.raises(ConvergenceError, match="did not converge in 50 sweeps"):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_a_wrong_split_between_raw_duplicates_is_not_called_converged():
    X, y = load_ames()
    X = X.assign(copy=X["GrLivArea"])
    with pytest.raises(ConvergenceError):
        ElasticNetRegression(c=1e-4, max_sweeps=1000).fit(X, y)
    ridge = RidgeRegression(c=1).fit(X, y).coef_
    assert ridge[-1] == pytest.approx(ridge[X.columns.get_loc("GrLivArea")], rel=1e-6)


def test_a_fit_that_has_only_stalled_is_not_called_converged():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 1)) + 1e-7 * rng.normal(size=(30, 2))
    with pytest.raises(ConvergenceError):
        ElasticNetRegression(c=0, max_sweeps=1000).fit(X, X[:, 0] + rng.normal(size=30))


@each_estimator
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1], [np.nan]], [1, 2], "X contains NaN"),
        ([[1], [2]], [1, np.nan], "y contains NaN"),
        ([[1], [2]], [1, None], "NaN"),
        ([[1], [np.inf]], [1, 2], "X contains infinity"),
        ([[1], [2]], [1, 2, 3], r"inconsistent numbers of samples: \[2, 3\]"),
        ([1, 2], [1, 2], "Expected 2D array"),
        ([[1], [2]], [[1, 2], [3, 4]], "y should be a 1d array"),
    ],
)
def test_bad_data_are_refused(estimator, X, y, message):
    with pytest.raises(ValueError, match=message):
        estimator().fit(X, y)


@each_estimator
@pytest.mark.parametrize("c", [-1, np.nan, np.inf])
def test_a_bad_penalty_is_refused(estimator, c):
    with pytest.raises(ValueError, match="penalty c must be"):
        estimator(c).fit(*problem("tall", 0))


@pytest.mark.parametrize("mix", [-0.1, 1.1, np.nan])
def test_a_bad_mix_is_refused(mix):
    with pytest.raises(ValueError, match="mix must lie between"):
        ElasticNetRegression(mix=mix).fit(*problem("tall", 0))


@each_estimator
def test_prediction_refuses_reordered_columns(estimator):
    X, y = load_ames()
    with pytest.raises(ValueError, match="same order"):
        estimator().fit(X, y).predict(X.iloc[:, ::-1])


@each_estimator
def test_scikit_learn_accepts_the_estimator(estimator):
    results = check_estimator(estimator(), on_fail=None, on_skip=None)
    assert len(results) > 30
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize(
    ("ours", "theirs", "per_c"),
    [
        (RidgeRegression(), Ridge(), 1),
        (ElasticNetRegression(mix=1), library_net(1, 1, 80), 1 / (2 * 80)),
    ],
)
def test_a_search_over_a_pipeline_scores_as_the_library_does(ours, theirs, per_c):
    X, y = load_ames()
    X, y, grid = X[:100], y[:100] / y.std(), np.array([0.1, 10, 50])

    def scores(model, name, values):
        pipeline = make_pipeline(StandardScaler(), model)
        search = GridSearchCV(pipeline, {f"{pipeline.steps[-1][0]}__{name}": values}, cv=5)
        return search.fit(X, y).cv_results_["mean_test_score"]

    assert_agree(scores(ours, "c", grid), scores(theirs, "alpha", grid * per_c))


@pytest.mark.parametrize(
    "shown",
    [centre, LinearModel, RidgeRegression, sweep, misses, violation, descend, ElasticNetRegression],
)
def test_the_printed_source_fits_the_page(shown):
    assert max(map(len, inspect.getsource(shown).splitlines())) <= 76
