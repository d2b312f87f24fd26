import pytest

from coursekit.grading import batch
from coursekit.grading.grader import Grade


@pytest.fixture
def graded(monkeypatch, tmp_path):
    """Stands in for the grader, and lists what it was given. A transposed path loses 2.5."""
    calls = []

    class Quick:
        def __init__(self, *_, **__):
            pass

        def grade(self, assignment, cells):
            calls.append(cells)
            points = dict.fromkeys(assignment.exercises, 5.0)
            points["lasso_weights"] = 2.5 if "in lassos]).T" in "".join(cells) else 5.0
            feedback = {name: f"Hint for {earned:g}." for name, earned in points.items()}
            return Grade(points, feedback, timed_out="while True" in "".join(cells))

        def close(self):
            pass

    monkeypatch.setattr(batch, "Grader", Quick)
    monkeypatch.setattr(batch, "grader_version", lambda *_: "one environment")
    monkeypatch.chdir(tmp_path)
    return calls
