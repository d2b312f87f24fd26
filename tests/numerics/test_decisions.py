import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.experiments.decisions import COST_RATIOS, break_even, mistakes, relative_costs
from regcourse.penalties import logistic_arguments

TENTHS = st.integers(0, 10).map(lambda tenths: tenths / 10)


@pytest.fixture(scope="module")
def rare():
    """One column, its true probabilities of a rare event, and the outcomes."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50_000, 1))
    truth = expit(1.2 * x[:, 0] - 3)
    return x, truth, rng.random(len(x)) < truth


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.booleans(), TENTHS), min_size=1), TENTHS)
def test_mistakes_match_the_confusion_matrix_even_with_ties(rows, threshold):
    y, probability = map(np.array, zip(*rows, strict=True))
    matrix = confusion_matrix(y, probability > threshold, labels=[False, True])
    assert mistakes(y, probability, [threshold]).iloc[0].tolist() == [matrix[0, 1], matrix[1, 0]]


def test_costs_are_relative_to_flagging_nothing():
    costs = relative_costs([1, 1, 0, 0, 0], [0.4, 0.05, 0.3, 0.2, 0.02])
    assert costs.loc[1 / 11, 10] == pytest.approx((2 + 10) / 20)
    assert (costs.iloc[-1] == 1).all()


def test_for_true_probabilities_the_break_even_threshold_is_the_cheapest(rare):
    _, truth, y = rare
    costs = relative_costs(y, truth)
    for ratio in COST_RATIOS:
        assert costs.loc[float(break_even(ratio)), ratio] < costs[ratio].min() + 0.01


def test_a_class_weight_multiplies_the_odds(rare):
    x, truth, y = rare
    weighted = LogisticRegression(class_weight={False: 1, True: 10}).fit(x, y)
    shift = weighted.decision_function(x) - logit(truth)
    assert shift == pytest.approx(np.log(10), abs=0.2)


def test_scaling_without_centring_gives_the_same_probabilities():
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.2, size=(300, 8)).astype(float)
    y = rng.random(300) < expit(counts[:, 0] - 1)

    def probabilities(X, with_mean):
        logistic = LogisticRegression(**logistic_arguments(20), tol=1e-10)
        model = make_pipeline(StandardScaler(with_mean=with_mean), logistic)
        return model.fit(X, y).predict_proba(X)

    uncentred = probabilities(sparse.csr_array(counts), with_mean=False)
    assert uncentred == pytest.approx(probabilities(counts, with_mean=True), abs=1e-6)
