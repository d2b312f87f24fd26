"""What the lessons prove, checked on random problems. No data could make these false."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, RidgeCV

from regcourse.arrays import standardize
from regcourse.estimators import ElasticNetRegression, RidgeRegression
from regcourse.estimators.descent import descend
from regcourse.penalties import logistic_arguments

N, P, C = 40, 4, 7.0


@pytest.fixture(params=range(3))
def problem(request):
    rng = np.random.default_rng(request.param)
    X = standardize(rng.normal(size=(N, P)) + rng.normal(size=(N, 1)))
    return X, standardize(X @ [2, 1, -1, 0] + rng.normal(size=N))


def test_a_standard_error_is_the_noise_over_the_length_of_the_leftover(problem):
    X, y = problem
    fit, leftover = sm.OLS(y, X).fit(), sm.OLS(X[:, 0], X[:, 1:]).fit().resid
    assert_allclose(fit.bse**2, fit.scale * np.diag(np.linalg.inv(X.T @ X)))
    assert_allclose(fit.bse[0], np.sqrt(fit.scale) / np.linalg.norm(leftover))


def test_ridge_is_a_filter_and_one_fit_gives_every_leave_one_out_error(problem):
    X, y = problem
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    factors = sigma**2 / (sigma**2 + C)
    beta = Vt.T @ (factors * (U.T @ y) / sigma)
    held_out = (y - X @ beta) / (1 - 1 / N - U**2 @ factors)
    assert_allclose(beta, Ridge(C).fit(X, y).coef_)
    assert_allclose(held_out[0], y[0] - Ridge(C).fit(X[1:], y[1:]).predict(X[:1]))
    assert_allclose(np.mean(held_out**2), -RidgeCV([C]).fit(X, y).best_score_)


def test_duplicate_columns_share_their_weight_evenly(problem):
    X, y = problem
    once, twice = (RidgeRegression(0).fit(Z, y).coef_ for Z in (X, X[:, [*range(P), 0]]))
    assert_allclose(twice[[0, -1]], once[0] / 2)


def test_the_gap_between_two_kept_columns_follows_the_formula(problem):
    X, y = problem[0][:, :2], problem[1]
    a, b = ElasticNetRegression(C, 0.3).fit(X, y).coef_
    r_a, r_b = X.T @ y / N
    assert_allclose(a - b, (r_a - r_b) / (1 - X[:, 0] @ X[:, 1] / N + C * 0.7 / N))


def test_the_elastic_net_is_a_lasso_on_enlarged_data(problem):
    X, y = problem
    tall = np.vstack([X, np.sqrt(C / 2) * np.eye(P)]), np.append(y, np.zeros(P))
    assert_allclose(descend(*tall, C / 2, mix=1)[0], descend(X, y, C, mix=0.5)[0], atol=1e-9)


def test_one_sweep_solves_perpendicular_columns(problem):
    X, y = problem
    assert descend(np.linalg.qr(X)[0], y, 2, 0.5, start=np.ones(P))[1] == 1


def test_repeating_the_rows_halves_the_penalty_of_ridge_and_not_of_lasso(problem):
    X, y = problem
    for twice, once in ((Ridge(C), Ridge(C / 2)), (Lasso(0.1), Lasso(0.1))):
        twice.fit(np.vstack([X, X]), np.tile(y, 2))
        assert_allclose(twice.coef_, once.fit(X, y).coef_)


def test_the_logistic_model_empties_at_c_max(problem):
    X, y = problem[0], problem[1] > 0
    c_max = np.abs(X.T @ (y - y.mean())).max()
    fits = [LogisticRegression(**logistic_arguments(k * c_max, 1)).fit(X, y) for k in (0.9, 1.1)]
    assert [fit.coef_.any() for fit in fits] == [True, False]
