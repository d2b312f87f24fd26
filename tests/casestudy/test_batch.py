import csv
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from bs4 import BeautifulSoup
from casestudy.corpus import ROOT, SOLVED, UNTOUCHED, WRONG, Case

from coursekit.casestudy.grading import batch
from coursekit.casestudy.grading.grader import Grade
from coursekit.casestudy.grading.reports import write_reports
from coursekit.cli import main

MAKEFILES = ["--file=toolchain/setup.mk", "--file=toolchain/casestudy.mk"]
REGCOURSE = str(Path(sys.executable).with_name("regcourse"))


def rows(out):
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def scores(out):
    return {row["file"]: row["score"] for row in rows(out)}


def test_make_grades_a_folder_whatever_its_name(tmp_path):
    folder, out = tmp_path / 'l\'été $HOME $(x) "A1"', tmp_path / "notes `x`; 50% #1"
    WRONG["transposed path"].save(folder / "loose.ipynb")
    SOLVED.save(folder / "group 1" / "nested" / "ours.ipynb")
    UNTOUCHED.save(folder / "group 1" / "nested" / "loan-desk-A1.ipynb")
    (folder / "group 2").mkdir()
    (folder / "group 2" / "printed.pdf").touch()
    (folder / "cut short.ipynb").write_text("{")
    (folder / "submission_metadata.yml").touch()
    command = ["make", *MAKEFILES, "grade", f"SUBMISSIONS={folder}", f"OUT={out}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert scores(out) == {
        "cut short.ipynb": "0",
        "group 1/nested/ours.ipynb": "30",
        "group 2": "0",
        "loose.ipynb": "27.5",
    }
    corrupt, _, missing, loose = rows(out)
    assert "cannot be read" in corrupt["feedback"]
    assert "No notebook" in missing["feedback"]
    assert list(loose.values())[2:8] == ["30", "Model solution", "A1", "10", "7.5", "10"]
    assert list(loose)[:5] == ["file", "score", "max_score", "members", "section"]
    assert "Verify five things" in (out / "answers.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_keeps_its_grades_and_goes_on(stop, tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    UNTOUCHED.save(folder / "a.ipynb")
    Case(30, added="import time; time.sleep(9)").save(folder / "b.ipynb")
    command = [REGCOURSE, "grade", "-j1", folder, out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while not ((out / "grades.csv").exists() and rows(out)):
            assert run.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        started = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
        assert "Traceback" not in run.communicate()[1]
    assert scores(out) == {"a.ipynb": "0"}
    for process in psutil.wait_procs(started, timeout=3)[1]:
        assert process.status() == psutil.STATUS_ZOMBIE

    (saved,) = (out / ".finished").iterdir()
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"section": "kept"}))
    SOLVED.save(folder / "b.ipynb")
    subprocess.run(command, check=True, capture_output=True)
    assert [(row["score"], row["section"]) for row in rows(out)] == [("0", "kept"), ("30", "A1")]


def test_students_text_stays_text(tmp_path):
    memo = "<script>alert(1)</script> & <b>bold</b>"
    answers = {"Group members": '=SUM(1,2)\n"Zoë"', "Memo to the desk": memo}
    write_reports({"@<i>.ipynb": Grade(answers=answers)}, tmp_path)
    (row,) = rows(tmp_path)
    assert (row["file"], row["members"]) == ("'@<i>.ipynb", '\'=SUM(1,2), "Zoë"')
    page = BeautifulSoup((tmp_path / "answers.html").read_bytes(), "html.parser")
    assert page.select("dd")[-1].text == memo
    assert not page.select("script, b, i")


@pytest.mark.parametrize(
    "words",
    [["in", "out"], ["OUT=out", "SUBMISSIONS=in"], ["in", "--out", "out"], ["in", "OUT=out"]],
)
def test_the_folders_can_be_named_in_any_natural_way(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(batch, "grade_folder", lambda *given: calls.append(given[:2]) or {})
    assert main(["grade", *words]) == 0
    assert calls == [(Path("in"), Path("out"))]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["grade", "nowhere"], "nowhere is not a folder"),
        (["grade", "."], "holds no notebook"),
        (["grade", "my", "folder", "out"], "Quote names with spaces"),
        (["grade", "-j0"], "--jobs"),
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
