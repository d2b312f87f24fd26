import copy

import numpy as np
import pytest
from assignments.corpus import CORRECT, ENDLESS, EVERY_CASE, IMPATIENT, LOAN_DESK, Case

from benchmarks.chance import failures
from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.checks import EXAMPLE_SEED
from coursekit.assignments.source import run_solution
from coursekit.grading.limits import Seconds
from coursekit.grading.processes import GraderError


def everything_said(grade):
    return "\n".join([*grade.feedback.values(), *grade.notes])


def with_limits(grader, **seconds):
    impatient = copy.copy(grader)
    impatient.seconds = Seconds(**seconds)
    return impatient


@pytest.mark.parametrize("name", EVERY_CASE)
def test_each_notebook_gets_the_score_that_it_deserves(name, grader):
    case = EVERY_CASE[name]
    grader = with_limits(grader, **IMPATIENT) if name in ENDLESS else grader
    grade = grader.grade(LOAN_DESK, case.code())
    assert grade.score == case.score, everything_said(grade)
    assert case.says in everything_said(grade)
    assert grade.timed_out == (name in ENDLESS and case.score < 30)
    if name in CORRECT and not case.after:
        assert grade.notes == []


def test_functions_are_graded_after_the_cells_use_up_their_time(grader):
    grade = with_limits(grader, statements=0).grade(LOAN_DESK, Case(30).code())
    assert grade.score == 30
    assert "was cut short" in everything_said(grade)


@pytest.mark.parametrize("limit", ["notebook", "deadline"])
def test_nothing_runs_after_the_notebook_uses_up_its_time(limit, grader):
    grade = with_limits(grader, **{limit: 0}).grade(LOAN_DESK, Case(30).code())
    assert (grade.score, grade.timed_out) == (0, True)
    assert "used up its time" in everything_said(grade)


def test_time_spent_off_the_processor_is_not_charged(grader):
    waiting = Case(30, bodies={"condition_number": "time.sleep(3)\nreturn np.linalg.cond(X)"})
    grade = with_limits(grader, call=4).grade(LOAN_DESK, ["import time", *waiting.code()])
    assert grade.score == 30


@pytest.mark.parametrize("assignment", all_assignments().values(), ids=lambda each: each.name)
def test_no_recognized_mistake_can_pass_for_the_answer(assignment):
    solution = run_solution(assignment, analyses=False)
    for seed in (EXAMPLE_SEED, assignment.hidden_seed):
        for name, key in assignment.keys(solution, seed).items():
            for index, (credit, advice, _) in enumerate(key[0]["outcomes"]):
                distances = [
                    np.abs(np.subtract(trial["outcomes"][index][2], trial["outcomes"][0][2]))
                    / trial["tolerance"]
                    for trial in key
                ]
                assert credit == 1 or max(map(np.max, distances)) > 2, (name, advice)


@pytest.mark.parametrize("name", ["bootstrap_ols", "selection_frequency"])
def test_correct_resampling_does_not_fail_by_chance(name):
    assert failures(name, LOAN_DESK.hidden_seed, fits=600, runs=3000) == 0


def test_a_fault_of_the_graders_own_is_never_a_score(grader, monkeypatch):
    monkeypatch.setattr(grader.scheme(LOAN_DESK), "trials_code", "import nowhere")
    with pytest.raises(GraderError, match="trials raised ModuleNotFoundError"):
        grader.grade(LOAN_DESK, Case(30).code())
