import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import log_ndtr, softmax
from scipy.stats import laplace, multivariate_normal, norm
from sklearn.linear_model import BayesianRidge, Ridge, RidgeCV
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.arrays import standardize
from regcourse.data import load_ames
from regcourse.experiments import priors
from regcourse.experiments.priors import GRID, WIDTHS

seeded = settings(derandomize=True, deadline=None, max_examples=20)
estimates = st.floats(-1, 4)


@pytest.fixture(scope="module")
def split():
    return train_test_split(*load_ames(), train_size=priors.HOUSES, random_state=0)


@seeded
@given(estimates)
def test_the_penalized_estimate_is_the_peak_of_likelihood_times_prior(estimate):
    for update, prior in ((priors.normal_beliefs, norm), (priors.laplace_beliefs, laplace)):
        beliefs = update(estimate)
        product = norm.pdf(estimate, GRID) * prior.pdf(GRID, scale=WIDTHS[:, None])
        assert_allclose(beliefs.posteriors, product / product.max(axis=1)[:, None], atol=1e-12)
        assert_allclose(beliefs.modes, GRID[product.argmax(axis=1)], atol=0.006)


@seeded
@given(estimates)
def test_posterior_means_agree_with_their_closed_forms(estimate):
    normal = priors.normal_beliefs(estimate)
    assert_allclose(normal.means, normal.modes, atol=1e-4)
    # On each side of zero, the Laplace posterior is a normal curve moved by 1/γ.
    pull, side = 1 / WIDTHS, np.array([[1], [-1]])
    weights = softmax(log_ndtr(side * estimate - pull) - side * estimate * pull, axis=0)
    expected = estimate - pull * (weights[0] - weights[1])
    assert_allclose(priors.laplace_beliefs(estimate).means, expected, atol=1e-4)


def test_bayesian_ridge_is_ridge_at_the_peak_of_the_marginal_likelihood(split):
    X, y = standardize(split[0]), standardize(split[2])

    def loss(logs):
        noise, prior = np.exp(logs)
        return -multivariate_normal(cov=prior * X @ X.T + noise * np.eye(len(X))).logpdf(y)

    noise, prior = np.exp(minimize(loss, [-1, -1]).x)
    bayes = BayesianRidge().fit(X, y)
    assert_allclose([1 / bayes.alpha_, 1 / bayes.lambda_], [noise, prior], rtol=0.01)
    c = bayes.lambda_ / bayes.alpha_
    assert_allclose(bayes.coef_, Ridge(alpha=c).fit(X, y).coef_)
    assert_allclose(bayes.sigma_, np.linalg.inv(X.T @ X + c * np.eye(8)) / bayes.alpha_)


def test_bayesian_ridge_can_stall_on_prices_in_dollars():
    houses, price = load_ames()
    widths = [
        BayesianRidge().fit(standardize(houses[rows]), price[rows]).lambda_ ** -0.5
        for rows in (slice(start, start + 40) for start in range(0, 800, 40))
    ]
    assert min(widths) < 10 and max(widths) > 10_000


def test_each_rule_is_scored_as_a_pipeline_would_be(split, monkeypatch):
    monkeypatch.setattr(priors, "SPLITS", 1)
    few, others, few_prices, other_prices = split
    found = priors.choose_penalties(*load_ames())
    rules = {"Marginal likelihood": BayesianRidge(), "Leave-one-out": RidgeCV(priors.PENALTIES)}
    for rule, model in rules.items():
        fit = make_pipeline(StandardScaler(), model).fit(few, standardize(few_prices))
        expected = fit.score(others, standardize(other_prices, few_prices))
        assert found.loc[(rule, 0), "r2"] == pytest.approx(expected)


@pytest.mark.parametrize("width", [0.5, 1, 3])
def test_coverage_agrees_with_simulation_and_averages_95_percent_over_the_prior(width):
    truths, variance = np.array([0.0, 1, -3]), 1 / (1 + width**-2)
    means = variance * np.random.default_rng(0).normal(truths, size=(50_000, 3))
    low, high = norm.interval(0.95, means, np.sqrt(variance))
    held = ((low < truths) & (truths < high)).mean(axis=0)
    assert_allclose(priors.coverage(truths, width), held, atol=0.01)
    grid = width * np.linspace(-8, 8, 1601)
    average = np.average(priors.coverage(grid, width), weights=norm.pdf(grid, scale=width))
    assert average == pytest.approx(0.95)
