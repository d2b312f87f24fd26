"""Grading against `otter run`, on the same solved notebook and cores: grading.py [FEW MANY]."""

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
from pathlib import Path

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


def measure(few: int = 12, many: int = 120) -> Iterator[tuple[str, float, str]]:
    course = load_course()
    notebook = NotebookBuilder(LOAN_DESK, course).build(course.sections[0], solved=True)
    colab_python()
    seconds, megabytes = {}, {}
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _build_otter_autograder(work)
        for count in (1, few, many):
            folder = work / f"class-of-{count}"
            folder.mkdir()
            for number in range(count):
                nbformat.write(notebook, folder / f"{number}.ipynb")
            seconds[count], megabytes[count] = _run_ours(folder)
            if count > 1:
                speedup = _run_otter(folder) / seconds[count]
                yield f"grading {count} submissions: throughput ÷ otter run's", speedup, "≥ 4"
        unconfined, _ = _run_ours(folder, "--unconfined")
        # A mistake sends the notebook through the second set of libraries too.
        (mistaken := work / "mistaken").mkdir()
        slip = nbformat.writes(notebook).replace("c / (2 * len(y))", "c")
        (mistaken / "0.ipynb").write_text(slip, encoding="utf-8")
        _, with_mistake = _run_ours(mistaken, score=25)
    yield f"grading {many}: time confined ÷ unconfined", seconds[many] / unconfined, "≤ 1.1"
    growth = (seconds[many] / many) / (seconds[few] / few)
    yield f"grading: time per submission, {many} ÷ {few}", growth, "≤ 1.1"
    yield f"grading: peak memory, {many} ÷ {few}", megabytes[many] / megabytes[few], "≤ 1.1"
    yield "grading one submission: peak MB of all processes", megabytes[1], "< 500"
    yield "grading one with a mistake: peak MB of all processes", with_mistake, "< 500"


def _run_ours(folder: Path, *options: str, score: float = 30) -> tuple[float, float]:
    """Seconds, start-up included, and peak megabytes with shared pages counted once."""
    out = folder.with_suffix(f".grades{len(options)}")
    command = [str(Path(sys.executable).with_name("regcourse")), "grade", str(folder), str(out)]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [*command, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                tree = (run, *run.children(recursive=True))
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))
            time.sleep(0.2)
    elapsed = time.perf_counter() - started
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        _expect_scores([float(row["score"]) for row in csv.DictReader(file)], folder, score)
    return elapsed, peak / 2**20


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
