import copy
import os

import numpy as np
import pytest
from casestudy.corpus import BROKEN, CORRECT, ENDLESS, WRONG, Case, builder

from coursekit.casestudy.checks import diagnose, trial_arguments
from coursekit.casestudy.grading.limits import Seconds


def everything_said(grade):
    return "\n".join([*grade.feedback.values(), *grade.notes])


def with_limits(grader, **seconds):
    impatient = copy.copy(grader)
    impatient.seconds = Seconds(**seconds)
    return impatient


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_notebook_earns_everything(name, grader, tmp_path):
    grade = grader.grade(CORRECT[name].save(tmp_path / "a.ipynb"))
    assert (grade.score, grade.notes) == (30, []), everything_said(grade)


@pytest.mark.parametrize("name", WRONG | BROKEN | ENDLESS)
def test_a_fault_costs_what_depends_on_it(name, grader, tmp_path):
    case = (WRONG | BROKEN | ENDLESS)[name]
    if name in ENDLESS:
        grader = with_limits(grader, cell=4, call=6)
    grade = grader.grade(case.save(tmp_path / "a.ipynb"))
    assert grade.score == case.score, everything_said(grade)
    assert case.says in everything_said(grade)


def test_functions_are_graded_after_the_cells_use_up_their_time(grader, tmp_path):
    grade = with_limits(grader, all_cells=0).grade(Case(30).save(tmp_path / "a.ipynb"))
    assert grade.score == 30
    assert "was skipped" in everything_said(grade)


def test_nothing_runs_after_the_notebook_uses_up_its_time(grader, tmp_path):
    grade = with_limits(grader, notebook=0).grade(Case(30).save(tmp_path / "a.ipynb"))
    assert grade.score == 0
    assert "used up its 0 seconds" in everything_said(grade)


def test_a_notebook_runs_confined(grader, tmp_path):
    confined = f"""
        import os
        assert os.geteuid() == {os.geteuid() or 65534}
        assert os.getcwd() == os.path.realpath(os.environ["HOME"])
        assert "PYTEST_VERSION" not in os.environ
        !touch made-by-the-shell
        assert not os.path.exists("made-by-the-shell")
        open("notes.txt", "w").close()
        import regcourse"""
    grade = grader.grade(Case(30, added=confined).save(tmp_path / "a.ipynb"))
    (note,) = grade.notes
    assert "ModuleNotFoundError" in note


def test_no_two_recognized_results_can_be_confused(grader):
    for keys in (builder().example_keys, *grader._keys.values()):
        for exercise, key in keys.items():
            for _, advice, numbers in key["mistakes"]:
                distance = np.abs(np.subtract(numbers, key["expected"])) / key["tolerance"]
                assert distance.max() > 2, (exercise, advice)
                assert diagnose(exercise, np.reshape(numbers, key["shape"]), key)[1] == advice


def test_a_correct_bootstrap_does_not_fail_by_chance(grader):
    for draw, keys in grader._keys.items():
        Z, y, resamples, rng = trial_arguments("bootstrap_ols", *draw)
        design = np.c_[np.ones(len(y)), Z]
        rows = rng.integers(len(y), size=(5000, len(y)))
        fits = np.array([np.linalg.lstsq(design[drawn], y[drawn])[0][1:] for drawn in rows])
        for _ in range(1000):
            assert diagnose("bootstrap_ols", rng.choice(fits, resamples), keys["bootstrap_ols"])[0]
