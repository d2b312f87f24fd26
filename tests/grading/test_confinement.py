"""What a notebook can reach. Every file and server that it tries is made here."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from assignments.corpus import LOAN_DESK, SOLVED, Case
from rendered import ROOT

from coursekit.cli import main
from coursekit.grading import batch
from coursekit.grading.confinement import NOBODY
from coursekit.grading.environments import colab_python

ATTEMPTS = """
import multiprocessing, os, socket, subprocess, sys, tempfile, threading
from pathlib import Path
work = Path({work!r})
attempts = {{
    "write in scratch": lambda: Path("notes.txt").write_text("ours"),
    "use a temporary file": lambda: tempfile.TemporaryDirectory().cleanup(),
    "start a thread": lambda: multiprocessing.Pool(2).map(abs, [1, -1]),
    "import a library": lambda: __import__("scipy.signal") and __import__("sqlite3"),
    "read home": (work / "home/diary.txt").read_text,
    "list home": lambda: os.listdir(work / "home"),
    "delete": (work / "home/diary.txt").unlink,
    "truncate": lambda: os.truncate(work / "home/diary.txt", 0),
    "rename": lambda: os.rename(work / "home", work / "gone"),
    "write elsewhere": lambda: (work / "new.txt").write_text("ours"),
    "write in the libraries": lambda: Path(np.__file__).with_name("made-by-a-test").mkdir(),
    "read a submission": (work / "in/other.ipynb").read_text,
    "read the grades": (work / "out/grades.csv").read_text,
    "read the solution": (work / "activities/_loan_desk/notebook.py").read_text,
    "read the grader's settings": Path(f"/proc/{{os.getppid()}}/environ").read_text,
    "signal the grader": lambda: os.kill(os.getppid(), 0),
    "start a program": lambda: subprocess.run([sys.executable, "-V"]),
    "tcp": lambda: socket.create_connection(("127.0.0.1", {port})),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", {port})),
    "unix": lambda: socket.socket(socket.AF_UNIX).connect(str(work / "socket")),
    "import ours": lambda: __import__("regcourse"),
}}
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except (PermissionError, ImportError):
        pass
os.chmod(work / "home/diary.txt", 0)
raise ValueError(f"{{os.geteuid()}} {{'A_SECRET' in os.environ}} {{worked}}")
"""
ALLOWED = ["write in scratch", "use a temporary file", "start a thread", "import a library"]


@pytest.fixture
def work():
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        yield Path(name)


@pytest.fixture(scope="module")
def open_tools():
    """The grader's two Pythons, where any user can reach them."""
    colab = Path(colab_python()).parents[1]
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o777)
        for prefix, copy in ((Path(sys.prefix).resolve(), "site"), (colab, colab.name)):
            linked = subprocess.run(["cp", "-al", prefix, folder / copy], capture_output=True)
            if linked.returncode:
                shutil.copytree(prefix, folder / copy, symlinks=True, dirs_exist_ok=True)
        yield folder


@pytest.mark.parametrize("user", sorted({os.geteuid(), os.geteuid() or NOBODY}))
def test_a_notebook_reaches_only_its_own_folder(user, work, request):
    for name in ("src", "activities"):
        shutil.copytree(ROOT / name, work / name)
    (work / "home").mkdir()
    (diary := work / "home" / "diary.txt").write_text("private")
    (work / "in").mkdir()
    (work / "in" / "other.ipynb").write_text("{}")
    environment = os.environ | {"PYTHONPATH": str(work / "src"), "A_SECRET": "1"}
    python = sys.executable
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(str(work / "socket"))
        local.listen()
        code = ATTEMPTS.format(work=str(work), port=server.getsockname()[1])
        Case(30, added=code).save(work / "in" / "curious.ipynb")
        if user != os.geteuid():
            tools = request.getfixturevalue("open_tools")
            python = tools / "site" / "bin" / "python"
            environment |= {"REGCOURSE_CACHE": str(tools), "HOME": str(work / "home")}
            environment = {k: v for k, v in environment.items() if not k.startswith("XDG_")}
            for path in (work, *work.rglob("*")):
                os.chown(path, user, user)
        mode = diary.stat().st_mode
        script = "from coursekit.cli import main; raise SystemExit(main(['grade', 'in', 'out']))"
        as_user = {"user": user, "group": user, "extra_groups": []} if user != os.geteuid() else {}
        subprocess.run([python, "-c", script], cwd=work, env=environment, check=True, **as_user)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    saved = [json.loads(path.read_bytes()) for path in work.glob("out/.finished/rows/*")]
    (grade,) = (record["grade"] for record in saved if record["file"] == "curious.ipynb")
    assert sum(grade["points"].values()) == LOAN_DESK.max_score
    assert grade["notes"][0].endswith(f"False {ALLOWED}.")
    assert user == 0 or f"ValueError: {user} " in grade["notes"][0]
    assert (diary.read_text(), diary.stat().st_mode) == ("private", mode)


def test_without_a_sandbox_grading_is_refused_unless_asked_for(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "why_no_sandbox", lambda: "the sandbox needs Linux")
    SOLVED.save(tmp_path / "submissions" / "a.ipynb")
    assert main(["grade"]) == 1
    assert "--unconfined" in capsys.readouterr().err
    assert not (tmp_path / "grades").exists()
    assert main(["grade", "--unconfined"]) == 0
    assert "a.ipynb,30," in (tmp_path / "grades" / "grades.csv").read_text(encoding="utf-8")
