"""What the conventions page says of each library."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import (
    ElasticNet,
    ElasticNetCV,
    Lasso,
    LassoCV,
    LogisticRegression,
    PoissonRegressor,
    Ridge,
    RidgeCV,
)

from regcourse.arrays import standardize
from regcourse.data import load_ames
from regcourse.data.admissions import synthetic_applicants
from regcourse.estimators import ElasticNetRegression
from regcourse.estimators.descent import misses
from regcourse.experiments import admissions, conventions
from regcourse.penalties import elastic_net_arguments, lasso_alpha, logistic_arguments

X, y = map(standardize, load_ames())
n = len(y)
each_mix = pytest.mark.parametrize("mix", [0, 0.5, 1])


def applicants(seed):
    rows = synthetic_applicants(seed)
    return standardize(rows[admissions.FEATURES]), rows["admit"].to_numpy()


@pytest.mark.parametrize("c", [10, 100, 1000])
def test_every_least_squares_row_gives_our_coefficients(c):
    assert max(conventions.scikit_learn_gaps(X, y, c).values()) < 1e-6
    assert max(conventions.statsmodels_gaps(X, y, c, zero_tol=0).values()) < 1e-6


def test_by_default_statsmodels_can_stop_short():
    assert conventions.statsmodels_gaps(X, y, 100)["Elastic net"] > 1e-3


@pytest.mark.parametrize("seed", range(3))
def test_every_logistic_row_meets_the_optimality_conditions(seed):
    assert max(conventions.logistic_misses(*applicants(seed), c=20).values()) < 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_an_inverse_strength_of_a_hundredth_is_c_50_and_not_100(seed):
    scores, admitted = applicants(seed)
    weights = admissions.penalized_coefficients(synthetic_applicants(seed))
    assert weights.loc[50, "C"] == 0.01
    assert_allclose(weights.loc[100, admissions.FEATURES], [0.103, 0.102, -0.153], atol=0.005)
    model = LogisticRegression(**logistic_arguments(50), tol=1e-10).fit(scores, admitted)
    fit = scores.T @ (admitted - model.predict_proba(scores)[:, 1]), model.coef_[0]
    assert misses(*fit, c=50, mix=0).max() < 5e-4
    assert misses(*fit, c=100, mix=0).max() > 10


@pytest.mark.parametrize("seed", range(3))
def test_liblinear_fits_the_intercept_as_a_penalized_column_of_ones(seed):
    scores, admitted = applicants(seed)
    means, notices = conventions.mean_probabilities(scores, admitted, np.array([50.0]))
    design = sm.add_constant(scores)
    ones = LogisticRegression(**logistic_arguments(50), fit_intercept=False, tol=1e-8)
    penalized = ones.fit(design, admitted).predict_proba(design)[:, 1].mean()
    assert_allclose(means.loc[50], [admitted.mean(), penalized], atol=1e-4)
    assert penalized > admitted.mean() + 0.05
    assert all("liblinear" in notice and "deprecated" in notice for notice in notices)


def test_statsmodels_penalizes_the_constant_unless_told_not_to():
    model = sm.OLS(y + 10, sm.add_constant(X))
    assert model.fit_regularized(alpha=1.0, L1_wt=0).params[0] == pytest.approx(5)
    assert model.fit_regularized(alpha=[0] + [1] * 8, L1_wt=0).params[0] == pytest.approx(10)


@pytest.mark.parametrize(
    ("model", "mix", "power"), [(Ridge(0.05 * n), 0, 0.5), (Lasso(0.05, tol=1e-12), 1, 1)]
)
def test_rescaling_a_column_weights_its_penalty(model, mix, power):
    w = np.linspace(0.5, 3, 8)
    fit = sm.OLS(y, X).fit_regularized(alpha=0.05 * w, L1_wt=mix, zero_tol=0)
    assert_allclose(model.fit(X / w**power, y).coef_ / w**power, fit.params, atol=1e-6)


@pytest.mark.parametrize(("model", "factor"), [(Ridge, n), (Lasso, np.sqrt(n))])
def test_columns_of_length_one_need_a_smaller_alpha(model, factor):
    normalized = model(0.003).fit(X / np.sqrt(n), y).predict(X / np.sqrt(n))
    assert_allclose(model(0.003 * factor).fit(X, y).predict(X), normalized, atol=1e-6)


def test_logit_takes_c_and_only_l1_where_glm_averages_the_loss():
    scores, admitted = applicants(0)
    design, c = sm.add_constant(scores), np.array([0, 10, 10, 10])
    logit, glm = sm.Logit(admitted, design), sm.GLM(admitted, design, sm.families.Binomial())
    for mix, fit in [
        (1, logit.fit_regularized(alpha=c, disp=False, acc=1e-12)),
        (1, logit.fit_regularized(alpha=c, disp=False, acc=1e-12, L1_wt=0)),
        (1, glm.fit_regularized(alpha=c / 400, L1_wt=1)),
        (0, glm.fit_regularized(alpha=2 * c / 400, L1_wt=0)),
    ]:
        downhill = scores.T @ (admitted - fit.predict(design))
        assert misses(downhill, fit.params[1:], 10, mix).max() < 0.05


def test_sample_weights_act_as_repeated_rows_and_their_sum_replaces_n():
    w = np.random.default_rng(0).integers(1, 4, n)
    repeated = np.repeat(X, w, axis=0), np.repeat(y, w)
    for mix, model in {
        0: Ridge(300),
        0.5: ElasticNet(**elastic_net_arguments(300, 0.5, w.sum()), tol=1e-12),
        1: Lasso(lasso_alpha(300, w.sum()), tol=1e-12),
    }.items():
        ours = ElasticNetRegression(300, mix).fit(*repeated)
        assert_allclose(model.fit(X, y, sample_weight=w).coef_, ours.coef_, atol=1e-8)


def test_doubled_weights_halve_the_logistic_penalty():
    doubled = LogisticRegression(**logistic_arguments(50)).fit(*applicants(0), np.full(400, 2))
    halved = LogisticRegression(**logistic_arguments(25)).fit(*applicants(0))
    assert_allclose(doubled.coef_, halved.coef_, atol=1e-6)


@each_mix
def test_poisson_strength_is_divided_by_n(mix):
    c, columns = 100, X[:, :3]
    counts = np.random.default_rng(0).poisson(np.exp(0.4 * y))
    alpha, ratio = c * (2 - mix) / n, mix / (2 - mix)
    model = PoissonRegressor(alpha=alpha, l1_ratio=ratio, tol=1e-10).fit(columns, counts)
    residual = counts - model.predict(columns)
    assert misses(columns.T @ residual, model.coef_, c, mix).max() / c < 1e-5
    glm = sm.GLM(counts, sm.add_constant(columns), family=sm.families.Poisson())
    fit = glm.fit_regularized(alpha=np.array([0] + [alpha] * 3), L1_wt=ratio, zero_tol=0)
    assert_allclose(fit.params[1:], model.coef_, atol=1e-3)


@each_mix
def test_the_logistic_conversion_holds_for_three_classes(mix):
    classes = np.digitize(y, [-0.5, 0.5])
    model = LogisticRegression(**logistic_arguments(30, mix), tol=1e-10).fit(X, classes)
    residual = np.eye(3)[classes] - model.predict_proba(X)
    assert misses(X.T @ residual, model.coef_.T, 30, mix).max() / 30 < 1e-4
    if mix == 1:
        assert np.isin(np.count_nonzero(model.coef_, axis=0), [1, 2]).any()


def test_default_grids():
    assert RidgeCV().alphas == (0.1, 1, 10)
    assert RidgeCV().cv is None
    assert ElasticNetCV().l1_ratio == 0.5
    search = LassoCV().fit(X, y)
    largest = lasso_alpha(2 * np.abs(X.T @ y).max(), n)
    assert_allclose(search.alphas_, np.geomspace(largest, largest / 1000, 100))
    assert search.mse_path_.shape == (100, 5)
