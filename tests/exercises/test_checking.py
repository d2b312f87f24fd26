"""What the check says to answers as students write them."""

from dataclasses import replace

import pytest

from regcourse.exercises import NAMES, Mistake, check, load, run
from regcourse.exercises.proving import prove

THRESHOLD = load("lasso_one_column")


def verdict_on(*body, after=""):
    lines = ["def lasso_one_column(b, c, s):", *(f"    {line}" for line in body), after]
    return run(THRESHOLD, "\n".join(lines))


@pytest.mark.parametrize(
    "body",
    [
        ["return b - np.clip(b, -c / 2 / s, c / 2 / s)"],
        ["t = c / (2 * s)", "return [e - t if e > t else e + t if e < -t else 0 for e in b]"],
        ["b -= b.clip(-c / 2 / s, c / 2 / s)", "return b"],
    ],
)
def test_any_right_answer_passes(body):
    assert verdict_on(*body).passed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return b - np.clip(b, -c, c)", "You subtracted c."),
        ("return np.clip(abs(b) - c / s, 0, None)", "c/(2s). Also: Negative estimates"),
        ("return b - c if b > c else 0", "one number at a time"),
        ("return b * s / (s + c)", "before you began"),
        ("print(b)", "`return` missing"),
        ("return 0", "is a single number, and should be an array of shape `(5,)`"),
        ("return b[:, None]", "shape `(5, 1)`"),
        ("return 'zero'", "a `str`"),
        ("return [b, 1]", "a `list`"),
        ("return b * np.nan", "differ"),
        ("return np.array([2.5, 0, 0, 0, -1])", "c=3, s=5"),
    ],
)
def test_a_wrong_answer_is_told_why(line, words):
    verdict = verdict_on(line)
    assert not verdict.passed and words in str(verdict)


@pytest.mark.parametrize(
    ("body", "after", "line", "words"),
    [
        (["x = 1", "return (b"], "", 3, "SyntaxError: '(' was never closed"),
        (["x = 1", "  return b"], "", 3, "IndentationError"),
        (["size = 1", "return sise"], "", 3, "Did you mean: 'size'"),
        (["return np.linalg.inv(b)"], "", 2, "LinAlgError"),
        (["return lasso_one_column(b, c, s)"], "", 2, "RecursionError"),
        (["raise SystemExit"], "", 2, "SystemExit"),
        (["return b"], "1 / 0", 3, "ZeroDivisionError"),
        (["return max(b, 0)"], "lasso_one_column(np.ones(2), 1, 1)", 2, "`np.maximum` compares"),
    ],
)
def test_an_error_points_at_the_students_line(body, after, line, words):
    verdict = verdict_on(*body, after=after)
    assert verdict.heading == f"Error on line {line}." and words in str(verdict)


def test_an_error_outside_the_function_is_not_blamed_on_a_mistake():
    assert verdict_on("return b - np.clip(b, -c, c)", after="oops").message == ""


@pytest.mark.parametrize("source", ["", "def other(): pass", "lasso_one_column = 3"])
def test_a_missing_function_is_named(source):
    assert "a function named `lasso_one_column`" in run(THRESHOLD, source).message


def test_only_the_students_own_calls_print(capsys):
    verdict_on("print(c)", after="lasso_one_column(0, 77, 1)")
    assert capsys.readouterr().out == "77\n"


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_cell_runs_its_example_and_leaves_the_lessons_names_alone(name, capsys):
    names = {}
    exec(load(name).notebook_cell, names)
    assert {key for key in names if key[0] != "_"} == {"np", "check", "example", name}
    assert capsys.readouterr().out.index("Not yet.") > 0


def test_a_notebook_gets_the_same_verdict(capsys):
    def deal_fold(n, k, fold):
        return list(range(n)), list(range(fold, n, k))

    check(deal_fold)
    assert capsys.readouterr().out.startswith("Not yet. The held-out rows are among the training")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"solution": THRESHOLD.solution.replace("size,", "sise,")}, "solution gives NameError"),
        ({"starter": THRESHOLD.solution}, "the starter must run, and be wrong"),
        ({"example": "oops"}, "the starter must run"),
        ({"calls": []}, "at least one call"),
        ({"mistakes": [Mistake("absent", "c", "?")]}, "has no 'absent'"),
        ({"mistakes": [Mistake("2 * s", "s * 2", "?")]}, "gets the verdict: Correct"),
        ({"mistakes": [Mistake("2 * s", "t", "?")]}, "NameError"),
        ({"mistakes": [Mistake("2", "3", "One."), Mistake("2", "3.0", "Two.")]}, "Not yet. One."),
    ],
)
def test_an_unsound_exercise_is_refused(fields, words):
    with pytest.raises(ValueError, match=f"(?s)^lasso_one_column.toml: .*{words}"):
        prove(replace(THRESHOLD, **fields))
