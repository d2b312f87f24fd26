"""Grading against `otter run`, on the same notebooks and cores: grading.py [FEW MANY MOST]."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import nbformat
import psutil

from coursekit.assignments.assignment import all_assignments
from coursekit.assignments.notebooks import NotebookBuilder
from coursekit.grading.environments import colab_python
from regcourse.course import load_course, project_root

LOAN_DESK = all_assignments()["loan-desk"]
CORES = len(os.sched_getaffinity(0))
OTTER = project_root() / ".tools" / "otter" / "bin"
# As many trials as our grader makes, and one BLAS thread, as ours has.
OTTER_TEST = """from otter.test_files import test_case
OK_FORMAT = False
name = "{exercise}"

@test_case(points=5)
def test_it(env):
    assert env["check"](env["{exercise}"])
"""
OTTER_ENVIRONMENT = os.environ | {
    "PATH": f"{OTTER}{os.pathsep}{os.environ['PATH']}",
    "OPENBLAS_NUM_THREADS": "1",
}


class Run(NamedTuple):
    seconds: float  # start-up included
    megabytes: float  # at the peak, with shared pages counted once


def measure(few: int = 12, many: int = 120, most: int = 600) -> Iterator[tuple[str, float, str]]:
    course = load_course()
    notebook = NotebookBuilder(LOAN_DESK, course).build(course.sections[0], solved=True)
    solved = nbformat.writes(notebook)
    # A mistake sends a notebook through the second set of libraries too.
    slip = solved.replace("c / (2 * len(y))", "c")
    colab_python()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _build_otter_autograder(work)
        classes = {n: _hand_in(work / f"class-of-{n}", solved, n) for n in (1, few, many, most)}
        runs = {count: _run_ours(folder) for count, folder in classes.items()}
        for count in (few, many):
            speedup = _run_otter(classes[count]) / runs[count].seconds
            yield f"grading {count} submissions: throughput ÷ otter run's", speedup, "≥ 4"
        again = _run_ours(classes[most])
        unconfined = _run_ours(_hand_in(work / "unconfined", solved, many), "--unconfined")
        one, several = (
            _run_ours(_hand_in(work / f"slip-{n}", slip, n), score=25) for n in (1, few)
        )
    slowdown = runs[many].seconds / unconfined.seconds
    yield f"grading {many}: time confined ÷ unconfined", slowdown, "≤ 1.1"
    for small, large in ((few, many), (many, most)):
        growth = (runs[large].seconds / large) / (runs[small].seconds / small)
        yield f"grading: time per submission, {large} ÷ {small}", growth, "≤ 1.1"
    yield f"grading {most}: a second run ÷ the first", again.seconds / runs[most].seconds, ""
    growth = runs[many].megabytes / runs[few].megabytes
    yield f"grading: peak memory, {many} ÷ {few}", growth, "≤ 1.1"
    yield "grading one submission: peak MB of all processes", runs[1].megabytes, "< 500"
    yield "grading one with a mistake: peak MB of all processes", one.megabytes, "< 500"
    yield f"grading {few} with a mistake: peak MB of all processes", several.megabytes, ""


def _hand_in(folder: Path, notebook: str, count: int) -> Path:
    """A notebook for each student, named as Canvas names it, and Canvas's roster beside them."""
    folder.mkdir()
    roster = ["Student,ID,SIS User ID"]
    for number, letters in enumerate(islice(product(ascii_lowercase, repeat=3), count), 1000):
        name = "".join(letters)
        roster.append(f'"{name}, Student",{number},U{number}')
        own = notebook.replace("Model solution", f"Student {name}")
        (folder / f"{name}student_{number}_{number}_work.ipynb").write_text(own, encoding="utf-8")
    folder.with_suffix(".csv").write_text("\n".join(roster), encoding="utf-8")
    return folder


def _run_ours(folder: Path, *options: str, score: float = 30) -> Run:
    out, program = folder.with_suffix(".grades"), Path(sys.executable).with_name("regcourse")
    roster = f"--roster={folder.with_suffix('.csv')}"
    command = [str(program), "grade", str(folder), str(out), roster, *options]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                tree = (run, *run.children(recursive=True))
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))
            time.sleep(0.2)
    elapsed = time.perf_counter() - started
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        _expect_scores([float(row[LOAN_DESK.title]) for row in csv.DictReader(file)], folder, score)
    return Run(elapsed, peak / 2**20)


def _build_otter_autograder(work: Path) -> None:
    (work / "tests").mkdir()
    for exercise in LOAN_DESK.exercises:
        (work / "tests" / f"{exercise}.py").write_text(OTTER_TEST.format(exercise=exercise))
    _otter(work, "generate")


def _run_otter(folder: Path) -> float:
    def grade(notebook: Path) -> float:
        out = folder.with_suffix(".otter") / notebook.stem
        out.mkdir(parents=True)
        _otter(folder.parent, "run", "--output-dir", str(out), str(notebook))
        tests = json.loads((out / "results.json").read_bytes())["tests"]
        return float(sum(test.get("score", 0) for test in tests))

    started = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        _expect_scores(list(pool.map(grade, list(folder.glob("*.ipynb")))), folder)
    return time.perf_counter() - started


def _otter(work: Path, *arguments: str) -> None:
    command = [str(OTTER / "otter"), *arguments]
    done = subprocess.run(command, cwd=work, env=OTTER_ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"otter {arguments[0]} failed:\n{done.stderr}")


def _expect_scores(scores: list[float], folder: Path, score: float = 30) -> None:
    if scores != [score] * len(list(folder.glob("*.ipynb"))):
        raise RuntimeError(f"the notebook should score {score} every time, and scored {scores}")


if __name__ == "__main__":
    for what, value, target in measure(*map(int, sys.argv[1:])):
        print(f"{what}: {value:.2f} (target {target})", flush=True)
