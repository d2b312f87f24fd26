"""The command as a TA runs it, with the real grader."""

import os
import signal
import subprocess
import sys
import time
import zipfile
from functools import partial
from pathlib import Path

import psutil
import pytest
from assignments.corpus import SOLVED, UNTOUCHED, WRONG, Case
from grading.folders import scores, table
from rendered import ROOT

from coursekit.cli import main
from coursekit.grading import batch

REGCOURSE = str(Path(sys.executable).with_name("regcourse"))


def test_make_grades_a_folder_whatever_its_name(tmp_path):
    folder, out = tmp_path / 'l\'été $HOME $(x) "A1"', tmp_path / "notes `x`; 50% #1"
    WRONG["transposed path"].save(folder / "loose.ipynb")
    (folder / "cut short.ipynb").write_text("{")
    (roster := folder / "class $(list).csv").write_text("Name,SID\nModel Solution,007\n")
    command = ["make", "grade", f"SUBMISSIONS={folder}", f"OUT={out}", f"ROSTER={roster}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    corrupt, loose = table(out / "grades.csv")
    assert "cannot be read" in corrupt["feedback"]
    assert "2a: The array is transposed" in loose.pop("feedback")
    assert list(loose.items()) == [
        *[("file", "loose.ipynb"), ("score", "27.5"), ("max_score", "30")],
        *[("members", "Model solution"), ("section", "A1")],
        *[("part_1", "10"), ("part_2", "7.5"), ("part_3", "10")],
    ]
    assert table(out / "gradebook.csv")[0]["The loan desk"] == "27.5"


def wait_until_a_notebook_sleeps(run, out):
    while not ((out / "grades.csv").exists() and scores(out)):
        assert run.poll() is None
        time.sleep(0.05)
    time.sleep(0.5)
    return psutil.Process(run.pid).children(recursive=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_keeps_its_grades_and_goes_on(stop, tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    UNTOUCHED.save(folder / "a.ipynb")
    Case(30, added="import time; time.sleep(50)").save(folder / "b.ipynb")
    command = [REGCOURSE, "grade", "-j1", folder, out]
    # A shell starts its background jobs, which may include these tests, with Ctrl-C ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as run:
        started = wait_until_a_notebook_sleeps(run, out)
        run.send_signal(stop)
        assert "Traceback" not in run.communicate()[1]
    assert scores(out) == {"a.ipynb": "0"}
    for process in psutil.wait_procs(started, timeout=10)[1]:
        assert process.status() == psutil.STATUS_ZOMBIE

    SOLVED.save(folder / "b.ipynb")
    again = subprocess.run(command, check=True, capture_output=True, text=True)
    assert scores(out) == {"a.ipynb": "0", "b.ipynb": "30"}
    assert "1/1" in again.stderr
    assert not (out / "kept").exists()


def test_a_suspended_grader_loses_no_points(tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    UNTOUCHED.save(folder / "a.ipynb")
    slow = "__import__('time').sleep(1)\nreturn np.linalg.cond(X)"
    Case(30, bodies={"condition_number": slow}).save(folder / "b.ipynb")
    script = (
        "from functools import partial; from coursekit import cli;"
        "from coursekit.grading import grader;"
        "grader.Seconds = partial(grader.Seconds, statement=5, call=5, idle=5);"
        "cli.main(['grade', '-j1', 'in', 'out'])"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as run:
        everything = [psutil.Process(run.pid), *wait_until_a_notebook_sleeps(run, out)]
        for process in everything:
            process.suspend()
        time.sleep(7)
        for process in reversed(everything):
            process.resume()
    assert scores(out)["b.ipynb"] == "30"


@pytest.mark.parametrize(
    "words",
    [["in", "out"], ["OUT=out", "SUBMISSIONS=in"], ["in", "--out", "out"], ["in", "OUT=out"]],
)
def test_the_folders_can_be_named_in_any_natural_way(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(batch, "grade_folder", lambda *given: calls.append(given[:2]))
    assert main(["grade", *words]) == 0
    assert calls == [(Path("in"), Path("out"))]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["grade", "nowhere"], "nowhere is not a folder"),
        (["grade", "."], "holds no notebook"),
        (["grade", "my", "folder", "out"], "Quote names with spaces"),
        (["grade", "-j0"], "--jobs"),
        (["grade", "ROSTER=nowhere.csv"], "nowhere.csv"),
        (["instructor"], "_variables.yml"),
    ],
)
def test_a_wrong_command_gets_one_line(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not list(tmp_path.iterdir())


def test_the_wheel_grades_with_no_checkout(tmp_path):
    # `build` makes the wheel from the sdist, so this covers both.
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    SOLVED.save(tmp_path / "submissions" / "a.ipynb")
    script = "from coursekit import cli; assert 'installed' in cli.__file__; cli.main(['grade'])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert scores(tmp_path / "grades") == {"a.ipynb": "30"}
