"""The rendered pages against values that were computed independently of them."""

import re

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from rendered import DECK, LECTURE, soup
from sklearn.linear_model import LogisticRegression

from regcourse.data import load_admissions
from regcourse.penalties import logistic_arguments

KAPPA = ["1.211 × 10⁸", "61.53", "4.859 × 10⁹", "110.5"]
SWEEP = ["0.7365", "0.7462", "56.2"]
GEOMETRY = ["1.60", "−1.25", "5.60", "−3.65"]
# By page and part of the page. The words around the numbers are free to change.
SHOWN = {
    (LECTURE, "#sec-longley"): KAPPA,
    (LECTURE, "#sec-geometry"): GEOMETRY,
    (LECTURE, "#sec-ames-ridge"): [
        *["0.83", "0.88", "0.82", *SWEEP, "0.157"],
        *["0.8051", "0.8058", "43", "0.753", "0.774"],
    ],
    (LECTURE, "#sec-ridge-path"): ["−0.008", "0.089"],
    (DECK, ".slides"): KAPPA + SWEEP,
    ("recap/knowledge-check", "#sec-condition"): ["1.21 × 10⁸", "61.5"],
    ("lectures/conventions", "#sec-c-inverse"): ["50.00"],
}


def numbers(page, selector):
    rows = soup(page).select(f"{selector} tbody tr")
    cells = [[cell.get_text().strip() for cell in row.select("td")] for row in rows]
    return [[cell.replace("−", "-").replace(",", "") for cell in row] for row in cells]


@pytest.mark.parametrize(("page", "part"), SHOWN)
def test_values_are_shown(page, part):
    words = " ".join(soup(page).select_one(part).get_text(" ").split())
    assert set(SHOWN[page, part]) <= set(re.findall(r"−?\d+(?:\.\d+)?(?: × 10\w+)?", words))


def test_drop_penalties_are_shown():
    shown = [float(row[-1]) for row in numbers(LECTURE, "#tbl-drops")]
    assert shown == [4.0, 522.7, 779.0, 924.8, 1064.4, 1100.8, 1718.8, 2309.7]


@pytest.mark.parametrize(("page", "table"), [(LECTURE, "#tbl-admissions"), (DECK, "#logistic")])
def test_admissions_coefficients_are_shown(page, table):
    expected = [
        [0.265, 0.295, -0.528],
        [0.263, 0.292, -0.521],
        [0.148, 0.148, -0.233],
        [0.103, 0.102, -0.153],
    ]
    shown = [[float(cell) for cell in row[3:]] for row in numbers(page, table)]
    assert_allclose(shown, expected, atol=0.005 if load_admissions().is_synthetic else 0)


def test_the_raw_admissions_fit_is_computed_and_shown():
    expected = [-3.989979, 0.002264, 0.804038, -0.675443, -1.340204, -1.551464]
    data = load_admissions()
    shown = [float(row[1]) for row in numbers("lectures/logistic-regression", "#tbl-fit")]
    X = pd.get_dummies(data.applicants, columns=["rank"], drop_first=True, dtype=float)
    y = X.pop("admit")
    fit = LogisticRegression(**logistic_arguments(0), solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(shown, [*fit.intercept_, *fit.coef_[0]], atol=5e-7)
    assert_allclose(shown, expected, rtol=0.02 if data.is_synthetic else 0)


def test_the_certified_longley_coefficients_and_the_digits_kept_are_shown():
    rows = [[float(cell) for cell in row[1:]] for row in numbers("lectures/svd", "#tbl-digits")]
    certified, lstsq, inverse = zip(*rows, strict=True)
    assert certified == (
        -3482258.63459582,
        15.0618722713733,
        -0.0358191792925910,
        -2.02022980381683,
        -1.03322686717359,
        -0.0511041056535807,
        1829.15146461355,
    )
    assert (min(lstsq), min(inverse)) == pytest.approx((11, 7), abs=1.5)
