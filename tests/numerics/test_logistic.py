import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.arrays import standardize
from regcourse.data.admissions import synthetic_applicants
from regcourse.estimators.descent import misses
from regcourse.experiments import logistic
from regcourse.experiments.admissions import FEATURES
from regcourse.penalties import logistic_arguments


@pytest.fixture(scope="module")
def applicants():
    return synthetic_applicants()


def test_synthetic_applicants_give_nearly_the_real_coefficients(applicants):
    real = [-3.989979, 0.002264, 0.804038, -0.675443, -1.340204, -1.551464]
    fit = smf.logit("admit ~ gre + gpa + C(rank)", applicants).fit(disp=False)
    order = ["Intercept", "gre", "gpa", *(f"C(rank)[T.{rank}]" for rank in (2, 3, 4))]
    np.testing.assert_allclose(fit.params[order], real, rtol=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_row_losses_average_to_the_log_loss(seed):
    rng = np.random.default_rng(seed)
    log_odds, y = rng.normal(scale=3, size=50), rng.integers(2, size=50)
    assert logistic.row_losses(log_odds, y).mean() == pytest.approx(log_loss(y, expit(log_odds)))


def test_row_losses_survive_huge_log_odds():
    assert list(logistic.row_losses(np.array([1e4, 1e4]), np.array([1, 0]))) == [0, 1e4]


def test_separated_classes_have_a_best_slope_only_with_a_penalty():
    x, y = np.array([-2, -0.5, 0.5, 2]), np.array([0, 0, 1, 1])
    losses = logistic.loss_by_slope(x, y, c=0.1)
    slope = LogisticRegression(**logistic_arguments(0.1)).fit(x[:, None], y).coef_[0, 0]
    assert (np.diff(losses["plain"]) < 0).all()
    assert losses["penalized"].idxmin() == pytest.approx(slope, abs=0.05)


@pytest.mark.parametrize("mix", [0, 1])
def test_every_point_of_the_path_meets_the_optimality_conditions(applicants, mix):
    X, y = standardize(logistic.with_noise_columns(applicants)), applicants["admit"].to_numpy(float)
    for c, intercept, beta in zip(
        logistic.PENALTIES, *logistic.logistic_path(X, y, mix), strict=True
    ):
        residuals = y - expit(intercept + X @ beta)
        assert abs(residuals.mean()) < 1e-3
        assert misses(X.T @ residuals, beta, c, mix).max() < 1e-3 * len(y)


@pytest.mark.parametrize("mix", [0, 1])
def test_the_chosen_score_matches_a_cross_validated_pipeline(applicants, mix):
    X, y = logistic.with_noise_columns(applicants), applicants["admit"]
    tuned = logistic.tune(X, y, mix)
    model = LogisticRegression(**logistic_arguments(tuned.c, mix), solver="saga", random_state=0)
    pipeline = make_pipeline(StandardScaler(), model)
    scores = cross_val_score(pipeline, X, y, cv=logistic.FOLDS, scoring="neg_log_loss")
    assert tuned.log_loss.min() == pytest.approx(-scores.mean(), abs=1e-4)
    np.testing.assert_allclose(tuned.chosen, pipeline.fit(X, y)[-1].coef_[0], atol=1e-3)


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_lessons_of_the_paths_hold_for_other_noise(applicants, seed):
    X, y = logistic.with_noise_columns(applicants, seed), applicants["admit"]
    l1, l2 = logistic.tune(X, y, mix=1), logistic.tune(X, y, mix=0)
    for tuned in (l1, l2):
        assert logistic.PENALTIES[0] < tuned.c < logistic.PENALTIES[-1]
    assert l2.chosen.all()
    assert l1.chosen[FEATURES].all()
    assert 0 < np.count_nonzero(l1.chosen.drop(FEATURES)) < logistic.NOISE_COLUMNS
