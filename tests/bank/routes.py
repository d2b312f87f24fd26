"""Each problem solved again from what the student is shown, by a real fit where there is one.

A route has its template's name. It is given the draw and then each number in the statement.
"""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
from scipy.linalg import hadamard
from scipy.optimize import brentq
from scipy.special import expit
from scipy.stats import sem, zscore
from sklearn import config_context
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge, lars_path
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

NUMBER = r"-?\d+(?:\.\d+)?"
ROTATION = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
PERPENDICULAR = hadamard(8)[:, 1:] / np.sqrt(8)  # centred columns of length 1
METRES = {"millimetres": 0.001, "centimetres": 0.01, "metres": 1}


@config_context(assume_finite=True, skip_parameter_validation=True)
def solve(draw):
    text = draw.statement.replace("{,}", "")
    formulas = re.findall(r"\$([^$]+)\$", text)
    stated = rf"(?:^|= )\(?({NUMBER}(?:,\\ {NUMBER})*)\)?(?:\\,x_1)?$"
    found = [match[1] for formula in formulas if (match := re.search(stated, formula))]
    found += re.findall(rf"`\w+=({NUMBER})`", text)
    values = [float(value) for each in found for value in re.findall(NUMBER, each)]
    return globals()[draw.template.name.replace("-", "_")](draw, *values)


def ridge(X, y, c):
    return Ridge(alpha=c, fit_intercept=False).fit(X, y).coef_


def lasso(X, y, c):
    return Lasso(alpha=c / (2 * len(y)), fit_intercept=False, tol=1e-10).fit(X, y).coef_


def column(s):
    return PERPENDICULAR[:, :1] * np.sqrt(s)


def correlated(r):
    return PERPENDICULAR[:, :2] @ [[1, r], [0, np.sqrt(1 - r**2)]]


def balancing_c(x, y, beta, is_ridge):
    """The c at which the slope of our one-column objective is zero at this coefficient."""
    assert 0.01 < beta / (x @ y / (x @ x)) < 0.9999, "the penalty must bite, and leave something"
    return 2 * x @ (y - beta * x) / (2 * beta if is_ridge else 1)


def exact_copies(draw, multiple, first, second, other_first):
    x = np.arange(1.0, 5)
    X = np.column_stack([x, multiple * x])
    return np.linalg.lstsq(X[:, 1:], X @ [first, second] - other_first * x)[0][0]


def condition_number(draw, *values):
    matrix = ROTATION @ np.diag(values) @ ROTATION.T
    if "eigenvalues" in draw.statement:
        return np.linalg.cond(np.linalg.cholesky(matrix))
    return np.linalg.cond(matrix.T @ matrix)


def read_kappa(draw, raw, scaled):
    r = brentq(lambda r: np.linalg.cond(correlated(r)) - scaled, 0, 1 - 1e-9)
    is_serious = 1 / (1 - r**2) > 10  # the usual rule for a VIF
    words = f"serious, and ${scaled:g}$" if is_serious else "mild"
    (choice,) = [choice for choice in draw.choices if words in choice]
    return choice


def inflation(draw, explained, alone):
    before, after = (np.linalg.inv(X.T @ X)[0, 0] for X in map(correlated, [0, explained**0.5]))
    return alone * (after / before) ** (0.5 if "standard error" in draw.statement else 1)


def objective(draw, intercept, b1, b2, b3, misfit, c):
    return misfit + c * np.linalg.norm([b1, b2, b3]) ** 2


def shrink(draw, s, estimate, c):
    return ridge(column(s), column(s) @ [estimate], c)[0]


def ridge_twins(draw, s, product, c):
    return ridge(np.tile(column(s), 2), column(s) @ [product / s], c)[0]


def bias_and_variance(draw, s, beta, noise_variance, c):
    # The fit is linear in y, so any noise with this mean and covariance gives the exact answer.
    noise = np.sqrt(noise_variance) * np.hstack([hadamard(8), -hadamard(8)])
    return np.mean((ridge(column(s), column(s) * beta + noise, c) - beta) ** 2)


def degrees_of_freedom(draw, s1, s2, s3, c):
    X = PERPENDICULAR[:, :3] * [s1, s2, s3] @ ROTATION
    return np.trace(X @ ridge(X, np.eye(8), c).T)


def prior_width(draw, noise, mean, width):
    x = np.array([1.0, 2, -3])
    covariance_of_y = width**2 * np.outer(x, x) + noise**2 * np.eye(3)
    mode = mean + width**2 * x @ np.linalg.solve(covariance_of_y, x)
    return balancing_c(x, x, mode, is_ridge=True)


def soft_threshold(draw, s, estimate, c):
    return lasso(column(s), column(s) @ [estimate], c)[0]


def lasso_size(draw, n, b1, b2, b3, c):
    X = PERPENDICULAR[:, :3] * np.sqrt(n)
    return np.abs(lasso(X, X @ [b1, b2, b3], c)).sum()


def empty_model(draw, n, *products):
    X = np.sqrt(n) * np.column_stack([correlated(0.4), PERPENDICULAR[:, 2]])
    y = X @ np.linalg.solve(X.T @ X, products)
    return 2 * len(y) * lars_path(X, y, method="lasso")[0][0]


def read_path(draw, c):
    bends, paths = draw.picture.draw.args
    drawn = np.array(list(paths.values()), dtype=float)
    gram, (i, j) = np.eye(5), draw.given["twins"]
    gram[i, j] = gram[j, i] = 0.8 * np.sign(drawn[i, 0] * drawn[j, 0])
    X = np.sqrt(500) * PERPENDICULAR[:, :5] @ np.linalg.cholesky(gram).T
    fit = lasso(X, X @ drawn[:, 0], c)
    assert np.allclose(fit, [np.interp(c, np.array(bends, float), p) for p in drawn], atol=1e-6)
    kept = [str(j + 1) for j in np.flatnonzero(fit)]
    told = re.findall(r"x(\d) starts at \S+ and reaches zero at c = (\d+)", draw.picture.alt)
    assert [name for name, drop in told if float(drop) > c] == kept
    (choice,) = [choice for choice in draw.choices if re.findall(r"\d", choice) == kept]
    return choice


def elastic_net(draw, s, product, c, mix):
    l1, l2 = c * mix / 16, c * (1 - mix) / 8
    model = ElasticNet(alpha=l1 + l2, l1_ratio=l1 / (l1 + l2), fit_intercept=False)
    return model.fit(column(s), column(s) @ [product / s]).coef_[0]


def _change_of_unit(draw, c):
    old, new = (METRES[unit] for unit in re.findall(r"\w*metres", draw.statement))
    is_ridge, x = "fit ridge" in draw.statement, column(c)
    (beta,) = (ridge if is_ridge else lasso)(x, x[:, 0], c)
    return old / new, x[:, 0], beta, is_ridge


def column_units(draw, c):
    factor, x, beta, is_ridge = _change_of_unit(draw, c)
    return balancing_c(x * factor, x, beta / factor, is_ridge)


def outcome_units(draw, c):
    factor, x, beta, is_ridge = _change_of_unit(draw, c)
    return balancing_c(x, x * factor, beta * factor, is_ridge)


def new_row(draw, intercept, slope, mean, sd, test_mean, test_sd, area):
    pipeline = make_pipeline(StandardScaler(), Ridge(alpha=2))
    pipeline.fit([[mean - sd], [mean + sd]], [intercept - 2 * slope, intercept + 2 * slope])
    assert np.allclose([pipeline[-1].intercept_, *pipeline[-1].coef_], [intercept, slope])
    return pipeline.predict([[area]])[0]


def described(picture):
    """The points that a figure's alt text lists, a row each."""
    points = picture.alt.split(" At ")[1:]
    return np.array([re.findall(NUMBER, point) for point in points], dtype=float)


def read_curve(draw):
    c, _, scores = described(draw.picture).T
    errors = -scores if "R^2" in draw.statement else scores
    assert np.sort(errors)[1] - errors.min() > np.ptp(errors) / 25, "the best must stand out"
    return c[errors.argmin()]


def one_standard_error(draw):
    grid, means = described(draw.picture).T
    error = float(re.search(rf"plus and minus ({NUMBER})", draw.picture.alt)[1])
    assert np.abs(means - means.min() - error).min() > error / 3, "no mean may be borderline"
    within = grid[means <= means.min() + error]
    return within.min() if "`C`" in draw.statement else within.max()


def error_limit(draw, folds, mean, sd):
    errors = mean + sd * zscore(np.arange(folds), ddof=1)
    return errors.mean() + sem(errors)


def _customers(test_seed):
    def rows(rng, shift, shares):
        X = pd.DataFrame({"age": rng.uniform(20, 90, 40) + shift})
        X["pay"] = rng.uniform(2e4, 8e4, 40) + 1000 * shift
        X["town"] = rng.choice(["Ames", "Boone", "Perry"], 40, p=shares)
        X["y"] = X["age"] + X["pay"] / 1000 + rng.normal(0, 5, 40)
        X["debt"] = rng.uniform(0, 1e4, 40) + 200 * shift
        X["calls"] = rng.integers(0, 30, 40) + shift
        X["plan"] = rng.choice(["basic", "plus", "gold"], 40, p=shares)
        X.loc[::5, ["age", "debt"]] = np.nan
        return X

    training = rows(np.random.default_rng(0), 0, [0.5, 0.3, 0.2])
    test = rows(
        np.random.default_rng(test_seed), 10 * test_seed, np.roll([0.8, 0.1, 0.1], test_seed)
    )
    table = pd.concat([training, test], ignore_index=True)
    return table.drop(columns="y"), table["y"]


@cache
def _leaks(line):
    """Run the script with this line as its only suspect. Do other test rows change the model?"""

    def predictions(test_seed):
        X, y = _customers(test_seed)
        names = globals() | {"X": X, "y": y}
        if is_step := line.startswith("X["):
            exec(line, names)
        X = X.select_dtypes(["number", "bool"]).astype(float)
        pipe = make_pipeline(SimpleImputer(), StandardScaler(), Ridge())
        search = GridSearchCV(pipe, {"ridge__alpha": [1]}, cv=2)
        names |= {"X": X, "X_train": X[:40], "y_train": y[:40], "search": search}
        exec("search.fit(X_train, y_train)" if is_step else line, names)
        return search.predict(X[:40])

    return not np.allclose(predictions(1), predictions(2))


def find_leak(draw):
    lines = dict(re.findall(r"(?m)^(\d)\. `(.*)`$", draw.statement))
    suspects = [choice for choice in draw.choices if choice.startswith("Line")]
    (answer,) = [choice for choice in suspects if _leaks(lines[choice[-1]])] or ["None of them"]
    return answer


@cache
def _c_of(call, alpha, n):
    x = np.resize([1.0, -1.0], int(n))
    y = 3 * (1 + alpha) * x
    model = {"Ridge": Ridge, "Lasso": Lasso}[call](alpha=alpha, fit_intercept=False)
    return balancing_c(x, y, model.fit(x[:, None], y).coef_[0], call == "Ridge")


def sklearn_alpha(draw, c, n):
    call, alpha = re.search(r"`(\w+)`\?", draw.statement)[1], float(draw.answer)
    assert (call == "Lasso") == (r"\|_1" in draw.statement)
    return alpha * c / _c_of(call, alpha, n)


def book_lambda(draw, n, weight):
    x = np.resize([1.0, -1.0], int(n))
    theirs = re.search(r"\$(.*?)\$", draw.statement)[1]
    misfit_weight = 1 / (2 * n if "{2n}" in theirs else n)
    weight /= 2 if r"\tfrac{\lambda}{2}" in theirs else 1
    power = 1 if theirs.endswith("_1") else 2

    def their_objective(b):
        return misfit_weight * np.sum((x * b - 2 * x) ** 2) + weight * abs(b) ** power

    beta = brentq(lambda b: their_objective(b + 0.01) - their_objective(b - 0.01), 0.02, 2)
    return balancing_c(x, 2 * x, beta, power == 2)


def more_rows(draw, n, rows, alpha):
    return _c_of("Lasso", alpha, rows)


@cache
def _c_of_logistic(C, is_l1):
    x = np.repeat([1.0, -1.0], 4) / (C if is_l1 else np.sqrt(C))
    y = np.array([1, 1, 1, 0, 0, 0, 0, 1])
    strength = {"alpha": 1 / C} if "alpha" in LogisticRegression().get_params() else {"C": C}
    options = {"solver": "saga", "tol": 1e-10, "max_iter": 10_000, "random_state": 0}
    model = LogisticRegression(l1_ratio=int(is_l1), fit_intercept=False, **strength, **options)
    beta = model.fit(x[:, None], y).coef_.item()
    return x @ (y - expit(beta * x)) / (1 if is_l1 else 2 * beta)


def logistic_c(draw, *_):
    known = float(Fraction(re.search(r"(?:c = |C=)([\d./]+)[$`]", draw.statement)[1]))
    is_l1 = "L1" in draw.statement
    if "Which `C`" in draw.statement:
        return float(draw.answer) * _c_of_logistic(float(draw.answer), is_l1) / known
    return _c_of_logistic(known, is_l1)


def cost_threshold(draw, refusing, accepting, low, high):
    return brentq(lambda q: q * accepting - (1 - q) * refusing, low, high)
