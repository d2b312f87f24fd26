import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.report_tables import simulate
from regcourse.data import AMES_PAIRS, load_ames, load_longley
from regcourse.penalties import elastic_net_arguments
from regcourse.report import DataError, make_report
from regcourse.report.collinearity import conditioning
from regcourse.report.features import DenseFeatures, Features
from regcourse.report.fitting import PENALTIES, fit_all
from regcourse.report.folds import halves, plan_folds
from regcourse.report.inputs import as_inputs
from regcourse.report.models import Linear, Logistic, Penalties, without_intercept
from regcourse.report.study import pose, solve

NUMBERS, CATEGORIES = ["income", "rate", "noise", "turnover"], ["owner", "region"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PENALTIES)
def test_a_fold_predicts_as_a_pipeline_fitted_to_its_rows_alone(loans, name, seed):
    train = np.random.default_rng(seed).permutation(len(loans))[:200]
    inputs, y = as_inputs(loans, NUMBERS + CATEGORIES, CATEGORIES), loans["amount"].to_numpy()
    model = Linear(Features(inputs.take(train)), y[train])
    ours = inputs.times(model.features.on_inputs(model.fit(PENALTIES[name])))
    c, mix = model.course_penalties(PENALTIES[name])
    encode = OneHotEncoder(min_frequency=10, drop="if_binary", sparse_output=False)
    prepare = make_column_transformer(
        (SimpleImputer(add_indicator=True), NUMBERS), (encode, CATEGORIES)
    )
    for k in (5, 12, 20):
        net = ElasticNet(**elastic_net_arguments(c[k], mix, 200), tol=1e-10, max_iter=10**5)
        theirs = make_pipeline(prepare, StandardScaler(), net if mix else Ridge(c[k]))
        theirs.fit(loans.iloc[train], y[train])
        np.testing.assert_allclose(ours[:, k], theirs.predict(loans), atol=0.01 * y.std())


@pytest.mark.parametrize("seed", [1, 3, 7])
@pytest.mark.parametrize("name", PENALTIES)
def test_a_logistic_path_meets_the_optimality_conditions(name, seed):
    problem = pose(simulate(seed).table, "y")
    features, y = Features(problem.inputs), problem.outcome.y
    model = Logistic(features, y)
    path, (l1, l2) = model.fit(PENALTIES[name]), model.weights(PENALTIES[name])
    pull = features.averages(y[:, None] - model.prediction(features.times(path)))
    slopes, centred = path[1:], pull[1:] - np.outer(features.mean[1:], pull[0])
    miss = np.where(slopes, centred - l2 * slopes - l1 * np.sign(slopes), np.abs(centred) - l1)
    assert np.abs(pull[0]).max() < 5e-4
    assert np.where(slopes, np.abs(miss), miss).max() < 5e-4


@pytest.mark.parametrize("seed", [4, 7])
@pytest.mark.parametrize("name", PENALTIES)
def test_more_features_than_rows_give_the_fits_of_the_same_rows_repeated(name, seed):
    problem = pose(simulate(seed).table, "y")
    rows = np.arange(16)
    features, y = Features(problem.inputs.take(rows)), problem.outcome.y[rows]
    assert len(features.mean) > len(rows)
    matrix = features.times(np.eye(len(features.mean)))
    tall = problem.kind(DenseFeatures(np.tile(matrix, (9, 1)), features.mean), np.tile(y, 9))
    wide = problem.kind(features, y)
    ours, theirs = (wide.prediction(matrix @ each.fit(PENALTIES[name])) for each in (wide, tall))
    np.testing.assert_allclose(ours, theirs, atol=0.01 * y.std())


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_lasso_does_not_depend_on_its_guess(seed):
    problem = pose(simulate(seed).table.drop(columns="a twin"), "y")
    model = problem.kind(Features(problem.inputs), problem.outcome.y)
    whole = model.fit(Penalties(1, np.array([0.04])))[:, 0]
    for guess in (model.constant(), model.fit(Penalties(1, np.array([0.005])))[:, 0]):
        quick = model.lasso_near(0.04, model.features.on_inputs(guess))
        np.testing.assert_allclose(quick, whole, atol=5e-3)


@pytest.mark.parametrize("roles", [{}, {"group": "g"}, {"time": "t"}, {"group": "g", "time": "t"}])
def test_a_held_out_row_has_no_say_in_how_the_others_are_predicted(loans, roles):
    table = loans.assign(**{name: np.arange(300) // 3 % 70 for name in roles.values()})
    table = table.assign(t=np.arange(300.0)) if "time" in roles else table
    problem = pose(table, "amount", **roles)
    y, test = problem.outcome.y.copy(), problem.folds.scored[0].test
    before = fit_all(Linear, problem.inputs, y, problem.folds).scores[: len(test)]
    y[test] = -5 * y[test]
    problem.inputs.numbers[test[0], 1:] += 50
    after = fit_all(Linear, problem.inputs, y, problem.folds).scores[: len(test)]
    np.testing.assert_array_equal(before[1:], after[1:])


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.integers(20, 200), st.sampled_from([0, 5, 30]), st.sampled_from([0, 3, 50]), st.integers(0)
)
def test_no_split_parts_a_group_or_trains_on_the_future(rows, groups, times, seed):
    rng = np.random.default_rng(seed)
    group, time = (pd.Series(rng.integers(k, size=rows)) if k else None for k in (groups, times))
    try:
        folds = plan_folds(np.zeros(rows), group, time, rng)
    except DataError:
        assume(False)
    tested = np.concatenate([fold.test for fold in folds.scored])
    assert len(set(tested)) == len(tested) and (times or len(tested) == rows)
    for fold in [*folds.scored, folds.final]:
        assert all({*inner.train, *inner.test} <= set(fold.train) for inner in fold.inner)
        for split in [*fold.inner, *([fold] if len(fold.test) else [])]:
            assert not set(split.train) & set(split.test)
            assert not groups or not set(group[split.train]) & set(group[split.test])
            assert not times or time[split.train].max() < time[split.test].min()
    one, other = halves(folds.unit, 2, rng)
    assert sorted([*one, *other]) == list(range(rows))
    assert not groups or not set(group[one]) & set(group[other])


def test_a_group_stops_a_model_from_being_rewarded_for_remembering():
    rng = np.random.default_rng(0)
    shops = pd.DataFrame(rng.normal(size=(30, 26)), columns=[*"abcdefghijklmnopqrstuvwxz", "y"])
    visits = shops.assign(shop_id=range(30)).loc[np.repeat(range(30), 10)]
    naive = make_report(visits, "y", progress=False)
    assert naive.scores["gain"].max() > 0.5 and "shop_id" in naive.memo[4]
    assert make_report(visits, "y", group="shop_id", progress=False).short_list == []


def test_kappa_and_vifs_are_the_lectures():
    X, _ = load_longley()
    features = Features(as_inputs(X, list(X), ()))
    found = conditioning(features, without_intercept(features.gram()))
    assert found.kappa == pytest.approx(61.53, abs=0.005)
    np.testing.assert_allclose(list(found.vif.values()), np.diag(np.linalg.inv(X.corr())))


def test_the_near_copies_of_ames_are_the_lectures_pairs_even_with_gaps():
    X, y = load_ames()
    X = X.mask(np.random.default_rng(0).random(X.shape) < 0.1)
    groups = solve(pose(X.assign(y=np.asarray(y)), "y")).groups
    assert {frozenset(g) for g in groups if len(g) > 1} == set(map(frozenset, AMES_PAIRS))


def test_the_standard_error_is_the_spread_of_the_score():
    def score(seed):
        x, noise = np.random.default_rng(seed).normal(size=(2, 200))
        return solve(pose(pd.DataFrame({"x": x, "y": x + noise}), "y")).scores.gain("ridge")

    gains = [score(seed) for seed in range(20)]
    spread = np.std([gain.value for gain in gains], ddof=1)
    assert np.mean([gain.standard_error for gain in gains]) == pytest.approx(spread, rel=0.35)


def test_short_lists_hold_the_drivers_and_no_noise_and_shuffling_empties_them():
    """The first ten of the benchmark's 200 tables."""
    right = empty = 0
    for seed in range(10):
        world = simulate(seed)
        right += world.is_right(solve(pose(world.table, "y", world.group)).short_list)
        empty += not solve(pose(world.shuffled(seed), "y", world.group)).short_list
    assert right >= 9 and empty == 10
