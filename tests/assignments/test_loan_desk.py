import numpy as np
import pandas as pd
import pytest
from _loan_desk.simulator import ATTRIBUTES, COPY_OF, EFFECTS, OUTCOMES, simulate
from assignments.corpus import LOAN_DESK

from coursekit.assignments.source import run_solution


def test_each_lesson_holds_on_nine_draws_in_ten():
    held = pd.DataFrame(LOAN_DESK.lessons(run_solution(LOAN_DESK, f"S{n}")) for n in range(200))
    assert len(held) == 200
    assert held.mean().min() >= 0.9, held.mean()
    assert held.all(axis=1).mean() >= 0.9


def test_a_seed_fixes_the_draw():
    assert simulate(1).equals(simulate(1))
    assert not simulate(1).equals(simulate(2))
    assert list(simulate(1).columns) == [*ATTRIBUTES, *OUTCOMES]


def test_a_large_draw_shows_the_stated_truth():
    applicants = simulate(0, rows=100_000, copy_correlation=0.5)
    X = applicants[list(ATTRIBUTES)]
    y = applicants["review_score"]
    weights = np.linalg.lstsq((X - X.mean()) / X.std(), y - y.mean())[0]
    assert weights == pytest.approx([EFFECTS.get(name, 0) for name in ATTRIBUTES], abs=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_applicants_are_plausible(seed):
    applicants = simulate(seed)
    assert (applicants[list(ATTRIBUTES)] > 0).all(axis=None)
    assert applicants["credit_score"].between(300, 850).all()
    assert 0.4 < applicants["approved"].mean() < 0.7
    for copy, driver in COPY_OF.items():
        assert applicants[copy].corr(applicants[driver]) > 0.99


@pytest.mark.parametrize("arguments", [{"rows": 0}, {"copy_correlation": 1.5}])
def test_impossible_settings_are_refused(arguments):
    with pytest.raises(ValueError, match="simulate needs"):
        simulate(0, **arguments)
