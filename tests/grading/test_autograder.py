"""The zip itself, unpacked into Gradescope's layout and set up from its Python 3.10."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from assignments.corpus import COURSE, ENDLESS, EVERY_CASE, IMPATIENT, LOAN_DESK, WRONG, Case
from rendered import ROOT

from coursekit.assignments.assignment import all_assignments
from coursekit.grading.gradescope import write_autograder

# What `run_autograder` does for one submission, without starting afresh for each.
GRADE_EACH = """
import json, sys
from pathlib import Path
from coursekit.grading.gradescope import *
(assignment,) = all_assignments().values()
grader, scores = Grader(), []
for folder, seconds in json.loads(sys.argv[1]):
    grader.seconds = Seconds(**seconds)
    scores.append(grade_best_notebook(Path(folder), Handout(assignment), grader, "").score)
grader.close()
print(json.dumps(scores))
"""
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def set_up(root):
    write_autograder(LOAN_DESK, COURSE, root.with_suffix(".zip"))
    with zipfile.ZipFile(root.with_suffix(".zip")) as files:
        for entry in files.infolist():
            Path(files.extract(entry, root / "source")).chmod(entry.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    path = os.pathsep.join([str(ROOT / ".tools" / "gradescope" / "bin"), os.environ["PATH"]])
    subprocess.run([root / "source" / "setup.sh"], env=ENVIRONMENT | {"PATH": path}, check=True)


def submit(root, *cases):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for number, case in enumerate(cases):
        case.save(root / "submission" / f"{number}.ipynb")
    subprocess.run([root / "run_autograder"], cwd=root, env=ENVIRONMENT)
    return json.loads((root / "results" / "results.json").read_bytes())


def scores_of_the_corpus(root):
    jobs = [
        (
            str(case.save(root / "corpus" / str(n) / "a.ipynb").parent),
            IMPATIENT if name in ENDLESS else {},
        )
        for n, (name, case) in enumerate(EVERY_CASE.items())
    ]
    command = [root / "venv/newest/bin/python", "-c", GRADE_EACH, json.dumps(jobs)]
    environment = ENVIRONMENT | {"REGCOURSE_CACHE": str(root / "venv")}
    printed = subprocess.check_output(command, cwd=root / "source", env=environment)
    return dict(zip(EVERY_CASE, json.loads(printed), strict=True))


# One test, because set-up installs the libraries.
def test_the_zip_installs_and_gives_the_scores_that_local_grading_gives():
    with tempfile.TemporaryDirectory(dir="/tmp") as parent:
        root = Path(parent) / "autograder"
        set_up(root)
        assert (root / "venv" / "installer" / "lib" / "python3.10").is_dir()
        assert scores_of_the_corpus(root) == {name: c.score for name, c in EVERY_CASE.items()}

        Path(parent).chmod(0o755)
        access = f"""
            import contextlib, os, scipy.signal, socket, sqlite3
            reached = []
            with contextlib.suppress(PermissionError):
                reached.append(socket.socket())
            for name, mode in [
                ("source/coursekit/activities/_loan_desk/notebook.py", "r"),
                ("results/results.json", "a"),
                ("venv/new", "w"),
            ]:
                try:
                    reached.append(open("{root}/" + name, mode))
                except PermissionError:
                    pass
            raise ValueError(f"reached {{reached}}, as root: {{os.geteuid() == 0}}")"""
        transposed = Case(27.5, swaps=WRONG["transposed path"].swaps, added=access)
        results = submit(root, WRONG["C = c"], transposed)
        assert [test["score"] for test in results["tests"]] == [5, 5, 2.5, 5, 5, 5]
        assert (results["score"], results["tests"][2]["status"]) == (27.5, "failed")
        assert results["output"].startswith("Graded 1.ipynb.\n")
        assert "reached [], as root: False" in results["output"]

        if os.geteuid() == 0:
            # As in a container whose kernel has no Landlock.
            (root / "source" / "landlock.py").write_text("raise ImportError('no Landlock')")
            results = submit(root, Case(30, added=access))
            assert results["score"] == 30
            assert "reached [], as root: False" in results["output"]

        results = submit(root)
        assert results["score"] == 0
        assert "No notebook was found" in results["output"]

        shutil.rmtree(root / "venv")
        assert "not your grade" in submit(root, Case(30))["output"]


@pytest.mark.parametrize("assignment", all_assignments().values(), ids=lambda each: each.name)
def test_each_zip_holds_its_own_assignment_and_all_that_it_imports(assignment, tmp_path):
    write_autograder(assignment, COURSE, tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    script = (
        "from coursekit.grading.gradescope import *; print(*all_assignments(), SCRIPTS.parents[2])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == f"{assignment.name} {tmp_path}"
