"""Each conversion, judged by whether the library's fit minimizes the course's objective."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge, lasso_path

from regcourse import penalties
from regcourse.arrays import standardize
from regcourse.estimators.descent import misses

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=10)
seeds = st.integers(0, 2**32 - 1)
weights = st.floats(0.5, 12)
each_mix = pytest.mark.parametrize("mix", [0, 0.3, 0.8, 1])


def sample(seed):
    rng = np.random.default_rng(seed)
    X = standardize(rng.normal(size=(rng.integers(80, 150), 4)))
    y = X @ [2, -1.5, 1, 0] + rng.normal(size=len(X))
    return X, y - y.mean()


def assert_optimal(downhill, beta, c, mix):
    assert beta.any() and misses(downhill, beta, c, mix).max() < 1e-4


def assert_least_squares_optimal(X, y, beta, c, mix):
    assert_optimal(2 * X.T @ (y - X @ beta), beta, c, mix)


@seeded
@given(seed=seeds, c=weights)
def test_ridge_takes_c_as_it_is(seed, c):
    X, y = sample(seed)
    assert_least_squares_optimal(X, y, Ridge(alpha=c).fit(X, y).coef_, c, 0)


@seeded
@given(seed=seeds, c=weights)
def test_lasso_alpha(seed, c):
    X, y = sample(seed)
    alpha = penalties.lasso_alpha(c, len(y))
    assert_least_squares_optimal(X, y, Lasso(alpha=alpha, tol=1e-12).fit(X, y).coef_, c, 1)
    assert_least_squares_optimal(X, y, lasso_path(X, y, alphas=[alpha], tol=1e-12)[1][:, 0], c, 1)


@each_mix
@seeded
@given(seed=seeds, c=weights)
def test_elastic_net_arguments(mix, seed, c):
    X, y = sample(seed)
    model = ElasticNet(**penalties.elastic_net_arguments(c, mix, len(y)), tol=1e-12)
    assert_least_squares_optimal(X, y, model.fit(X, y).coef_, c, mix)


@each_mix
@seeded
@given(seed=seeds, c=weights)
def test_statsmodels_arguments(mix, seed, c):
    X, y = sample(seed)
    arguments = penalties.statsmodels_arguments(c, mix, len(y))
    # By default statsmodels never revisits a coefficient that has reached zero.
    fit = sm.OLS(y, X).fit_regularized(**arguments, zero_tol=0)
    assert_least_squares_optimal(X, y, fit.params, c, mix)


@each_mix
@seeded
@given(seed=seeds, c=weights)
def test_logistic_arguments(mix, seed, c):
    X, score = sample(seed)
    y = score > 0.5
    model = LogisticRegression(
        **penalties.logistic_arguments(c, mix),
        solver="saga",
        tol=1e-10,
        max_iter=10_000,
        random_state=0,
    ).fit(X, y)
    residual = y - expit(model.decision_function(X))
    assert_optimal(X.T @ residual, model.coef_[0], c, mix)
    assert residual.sum() == pytest.approx(0, abs=1e-4)


def test_logistic_arguments_without_a_penalty_give_maximum_likelihood():
    X, score = sample(0)
    model = LogisticRegression(**penalties.logistic_arguments(0), tol=1e-10).fit(X, score > 0)
    reference = sm.Logit(score > 0, sm.add_constant(X)).fit(disp=False)
    assert_allclose(model.coef_[0], reference.params[1:], atol=1e-5)


@pytest.mark.parametrize(
    ("default_penalty", "c", "mix", "expected"),
    [
        ("deprecated", 50, 0, {"C": 0.01, "l1_ratio": 0}),
        ("deprecated", 50, 1, {"C": 0.02, "l1_ratio": 1}),
        ("deprecated", 0, 0, {"C": math.inf, "l1_ratio": 0}),
        ("l2", 50, 0, {"C": 0.01}),
        ("l2", 50, 1, {"C": 0.02, "penalty": "l1"}),
        ("l2", 50, 0.5, {"C": 1 / 75, "l1_ratio": 1 / 3, "penalty": "elasticnet"}),
        ("l2", 0, 0, {"penalty": None}),
    ],
)
def test_older_versions_get_their_own_spelling(monkeypatch, default_penalty, c, mix, expected):
    monkeypatch.setattr(LogisticRegression, "get_params", lambda _: {"penalty": default_penalty})
    assert penalties.logistic_arguments(c, mix) == expected


@pytest.mark.parametrize("c", [-1, math.nan, math.inf])
def test_lasso_alpha_refuses_a_bad_penalty(c):
    with pytest.raises(ValueError, match="penalty c must be"):
        penalties.lasso_alpha(c, 10)


@pytest.mark.parametrize(
    "convert",
    [
        lambda c, mix: penalties.elastic_net_arguments(c, mix, 10),
        lambda c, mix: penalties.statsmodels_arguments(c, mix, 10),
        penalties.logistic_alpha,
        penalties.logistic_arguments,
    ],
)
@pytest.mark.parametrize(("c", "mix", "message"), [(-1, 0, "penalty c must"), (1, 2, "mix must")])
def test_conversions_refuse_a_bad_penalty_or_mix(convert, c, mix, message):
    with pytest.raises(ValueError, match=message):
        convert(c, mix)
