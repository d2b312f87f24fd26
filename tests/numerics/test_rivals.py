from importlib.resources import files
from itertools import combinations, pairwise

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.arrays import standardize
from regcourse.data import load_tecator
from regcourse.experiments import criteria, rivals
from regcourse.subsets import best_subset_path, forward_path

seeded = settings(derandomize=True, deadline=None, max_examples=25)


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    n, p = draw(st.integers(10, 40)), draw(st.integers(1, 6))
    X = standardize(rng.normal(size=(n, p)) + 2 * rng.normal(size=(n, 1)))
    return X, standardize(X @ rng.normal(size=p) + rng.normal(size=n))


def refit(X, y, columns):
    beta = np.zeros(X.shape[1])
    beta[list(columns)] = np.linalg.lstsq(X[:, list(columns)], y)[0]
    return beta


def best_of(X, y, subsets):
    return min((refit(X, y, s) for s in subsets), key=lambda beta: np.sum((X @ beta - y) ** 2))


@pytest.fixture(scope="module")
def meats():
    return tuple(part.to_numpy() for part in load_tecator())


@pytest.fixture(scope="module")
def first_split(meats):
    order = np.random.default_rng(0).permutation(len(meats[1]))
    return meats[0][order], meats[1][order]


@pytest.fixture(scope="module")
def training(first_split):
    return rivals.split_three_ways(*first_split)[0]


def test_each_spectrum_appears_once_and_the_permission_note_travels_with_them(meats):
    assert np.unique(meats[0], axis=0).shape == meats[0].shape == (193, 100)
    assert (meats[1].min(), meats[1].max()) == (0.9, 49.1)
    assert "redistributed" in (files("regcourse.data") / "tecator-permission.txt").read_text()


@seeded
@given(problems())
def test_best_subset_agrees_with_fitting_every_subset(problem):
    X, y = problem
    for size, beta in enumerate(best_subset_path(X, y)):
        assert_allclose(beta, best_of(X, y, combinations(range(X.shape[1]), size)), atol=1e-9)


def test_best_subset_is_still_right_on_the_spectra(training):
    X, y = training[0][:, :: rivals.SPECTRA_GRID.spacing], training[1]
    path = best_subset_path(X, y)
    for size in (2, 3, 11):
        assert_allclose(path[size], best_of(X, y, combinations(range(X.shape[1]), size)))


def assert_greedy(X, y, path):
    for before, after in pairwise(path):
        options = ([*np.flatnonzero(before), j] for j in np.flatnonzero(before == 0))
        assert_allclose(after, best_of(X, y, options), rtol=1e-5, atol=1e-9)


@seeded
@given(problems())
def test_each_forward_step_adds_the_column_that_helps_most(problem):
    path = forward_path(*problem, steps=10)
    assert len(path) == problem[0].shape[1] + 1
    assert_greedy(*problem, path)


def test_forward_stepwise_is_still_right_on_the_spectra(training):
    assert_greedy(*training, forward_path(*training, rivals.LARGEST_SIZE))


def test_a_copied_column_is_no_help_to_either_search():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 2))[:, [0, 0, 1]], rng.normal(size=20)
    fitted = X @ np.linalg.lstsq(X, y)[0]
    assert_allclose(forward_path(X, y, 3)[2:] @ X.T, [fitted])
    assert_allclose(best_subset_path(X, y)[2:] @ X.T, [fitted, fitted])


def test_best_subset_refuses_too_many_columns(training):
    with pytest.raises(ValueError, match="at most 20 columns; got 100"):
        best_subset_path(*training)


@pytest.mark.parametrize("k", [1, 7, 25])
def test_components_agree_with_scikit_learn(training, k):
    X, y = training
    paths = rivals.candidates(X, y, rivals.SPECTRA_GRID)
    pcr = make_pipeline(PCA(k), LinearRegression())
    for method, model in (("PCR", pcr), ("PLS", PLSRegression(k))):
        assert_allclose(X @ paths[method][k], model.fit(X, y).predict(X), atol=1e-6)


@seeded
@given(problems())
def test_pls_starts_from_the_covariances_and_ends_at_least_squares(problem):
    X, y = problem
    path, blend = rivals.partial_least_squares_path(X, y, X.shape[1]), X @ X.T @ y
    assert_allclose(X @ path[0], blend * (blend @ y) / (blend @ blend), atol=1e-9)
    assert_allclose(path[-1], np.linalg.lstsq(X, y)[0], atol=1e-7)


@pytest.mark.parametrize("l2", [0, *rivals.SPECTRA_GRID.net_ridge_parts])
def test_the_lasso_and_the_net_reach_their_optimum_on_the_spectra(training, l2):
    (X, y), l1 = training, rivals.SPECTRA_GRID.lasso
    path = rivals.net_path(X, y, l1, l2)
    pull = 2 * ((y - path @ X.T) @ X - l2 * path) / l1[:, None]
    assert_allclose(pull[path != 0], np.sign(path[path != 0]), atol=1e-3)
    assert np.abs(pull).max() < 1 + 1e-3


def test_the_contest_scores_ridge_as_a_pipeline_would(meats, first_split, monkeypatch):
    monkeypatch.setattr(rivals, "SPECTRA_SPLITS", 1)
    X, y = first_split
    errors = [
        make_pipeline(StandardScaler(), Ridge(c, solver="svd")).fit(X[:50], y[:50]).predict(X) - y
        for c in rivals.SPECTRA_GRID.ridge
    ]
    chosen = min(errors, key=lambda error: np.mean(error[50:100] ** 2))
    found = rivals.spectra_contest(*meats).loc[("Ridge", 0), "error"]
    assert found == pytest.approx(np.sqrt(np.mean(chosen[100:] ** 2)))


def test_double_descent_ends_at_the_perfect_fit_of_smallest_norm(meats, first_split, monkeypatch):
    monkeypatch.setattr(rivals, "SPECTRA_SPLITS", 1)
    X, y = first_split
    X = StandardScaler().fit(X[:50]).transform(X)
    errors = X @ np.linalg.lstsq(X[:50], y[:50] - y[:50].mean())[0] + y[:50].mean() - y
    assert_allclose(errors[:50], 0, atol=1e-6)
    found = rivals.double_descent(*meats).loc[100, "Least squares"]
    assert found == pytest.approx(np.sqrt(np.mean(errors[100:] ** 2)), rel=1e-4)


def test_a_world_has_its_ratio_and_the_avoidable_error_is_that_of_new_rows():
    truth, rng = rivals.world(rivals.SPARSE, ratio=2), np.random.default_rng(0)
    (X, y), (new_X, new_y) = truth.draw(50, rng), truth.draw(100_000, rng)
    signal = new_X @ rivals.SPARSE
    assert signal.var() / (new_y - signal).var() == pytest.approx(2, rel=0.02)
    beta = np.linalg.lstsq(standardize(X), standardize(y))[0]
    missed = np.mean((LinearRegression().fit(X, y).predict(new_X) - signal) ** 2)
    assert rivals.avoidable_error(truth, X, y, beta) == pytest.approx(missed, rel=0.02)


@seeded
@given(problems())
def test_the_criteria_agree_with_statsmodels_up_to_a_constant(problem):
    X, y = problem[0] + 3, problem[1] + 5
    design = sm.add_constant(X)
    fits = [sm.OLS(y, design[:, np.r_[True, b != 0]]).fit() for b in criteria.fit_forward(X, y)[0]]
    scores = criteria.scores(X, y)
    assert_allclose(np.diff(scores["AIC"]), np.diff([fit.aic for fit in fits]), atol=1e-8)
    assert_allclose(np.diff(scores["BIC"]), np.diff([fit.bic for fit in fits]), atol=1e-8)
    assert_allclose(scores["Cp"], [fit.ssr + 2 * fit.df_model * fits[-1].scale for fit in fits])


def test_cross_validation_repeats_the_search_in_every_fold():
    rng = np.random.default_rng(0)
    X, y, rows = rng.normal(size=(25, 5)), rng.normal(size=25), np.arange(20)
    # Scoring on the training rows makes the selector plain forward stepwise.
    search = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=2, cv=[(rows, rows)]
    )
    folds = PredefinedSplit(np.arange(25) % criteria.FOLDS)
    held_out = cross_val_predict(make_pipeline(search, LinearRegression()), X, y, cv=folds)
    assert criteria.scores(X, y)["Cross-validation"][2] == pytest.approx(
        np.sum((held_out - y) ** 2)
    )
