"""The package against values that were computed independently of it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regcourse.data import AMES_PAIRS, load_admissions, load_ames
from regcourse.experiments import admissions, ames, conditioning, shrinkage
from regcourse.experiments.sweeps import sweep
from regcourse.paths import ridge_path

HOUSES = load_ames()


def test_longley_condition_numbers():
    expected = [[1.211e8, 61.53], [4.859e9, 110.5]]
    assert_allclose(conditioning.longley_condition_numbers(), expected, rtol=5e-4)


@pytest.mark.parametrize(("u", "beta"), [((1, 2), (1.60, -1.25)), ((2, 1), (5.60, -3.65))])
def test_nearly_parallel_columns(u, beta):
    assert_allclose(conditioning.two_columns(np.array(u)).beta, beta)


def test_ames_column_sums_and_pairs():
    X, y = HOUSES
    assert X.sum().tolist() == [8905, 2878051, 2212577, 9516, 2580, 690551, 1697435, 1543847]
    assert (len(X), y.sum()) == (1460, 264144946)
    assert [round(X[a].corr(X[b]), 2) for a, b in AMES_PAIRS] == [0.83, 0.88, 0.82]


def test_ames_drop_order():
    assert list(ames.drop_penalties(*HOUSES).round(1).items()) == [
        ("TotRmsAbvGrd", 4.0),
        ("YearBuilt", 522.7),
        ("GarageArea", 779.0),
        ("1stFlrSF", 924.8),
        ("TotalBsmtSF", 1064.4),
        ("GarageCars", 1100.8),
        ("GrLivArea", 1718.8),
        ("OverallQual", 2309.7),
    ]


def test_the_first_four_drops_rarely_recur():
    first_four = list(ames.drop_penalties(*HOUSES).index[:4])
    assert (ames.bootstrap_drop_orders(*HOUSES).iloc[:, :4] == first_four).all(axis=1).sum() == 5


def test_ames_ridge_sweep():
    ridge = sweep(*HOUSES, ridge_path)
    assert ridge.penalties[ridge.best] == pytest.approx(56.2, abs=0.05)
    assert_allclose(ridge.mean_r2[[0, ridge.best]], [0.7365, 0.7462], atol=5e-5)
    assert ridge.mean_r2[-1] == pytest.approx(0.157, abs=5e-4)


def test_ridge_without_the_large_houses():
    ordinary, scarce = ames.sweeps_without_large_houses(*HOUSES)
    assert_allclose(ordinary.mean_r2[[0, ordinary.best]], [0.8051, 0.8058], atol=5e-5)
    assert_allclose(scarce.mean_r2[[0, scarce.best]], [0.753, 0.774], atol=5e-4)
    assert scarce.training_rows == 43


def test_a_ridge_coefficient_crosses_zero():
    path = ames.ridge_coefficients(*HOUSES, np.array([0, 1000]))
    assert_allclose(path["TotRmsAbvGrd"], [-0.008, 0.089], atol=5e-4)


def test_the_standardized_lasso_ignores_units():
    assert np.ptp(ames.change_units(*HOUSES).standardized, axis=0).max() < 1e-9


def test_twins_share_under_ridge_and_not_under_the_lasso():
    weights = shrinkage.twins().coefficients
    assert weights.iloc[0]["B"] > 0.75 * weights.iloc[0]["A"]
    assert_allclose(weights.iloc[-1], [0.70 - 30 / (2 * 100), 0])


def test_admissions_coefficients():
    data = load_admissions()
    expected = [
        [0.265, 0.295, -0.528],
        [0.263, 0.292, -0.521],
        [0.148, 0.148, -0.233],
        [0.103, 0.102, -0.153],
    ]
    weights = admissions.penalized_coefficients(data.applicants)
    assert weights["C"].tolist() == [np.inf, 1, 0.01, 0.005]
    tolerance = 0.005 if data.is_synthetic else 0.0005
    assert_allclose(weights[admissions.FEATURES], expected, atol=tolerance)
