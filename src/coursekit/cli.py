"""The `regcourse` command."""

import argparse
import os
import sys
from pathlib import Path


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # The matrices are small, and the parallelism is across notebooks.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        print(arguments.run(arguments))
    except (OSError, RuntimeError, ValueError) as error:
        print(f"regcourse: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("regcourse: interrupted. Run the same command to go on.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regcourse", description="Tools for the case study.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    grade = commands.add_parser("grade", help="grade a folder of notebooks")
    grade.add_argument(
        "folders",
        nargs="*",
        metavar="FOLDER",
        help="SUBMISSIONS then OUT (default: submissions, grades), or SUBMISSIONS=DIR OUT=DIR",
    )
    grade.add_argument("--submissions", metavar="DIR", help="the folder of notebooks")
    grade.add_argument("-o", "--out", metavar="DIR", help="where the grades go")
    grade.add_argument("-j", "--jobs", type=int, default=_cores(), help="notebooks at a time")
    grade.set_defaults(run=_grade)

    instructor = commands.add_parser("instructor", help="write solutions, autograder and guide")
    instructor.set_defaults(run=_instructor)
    return parser


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _grade_folders(arguments: argparse.Namespace) -> tuple[Path, Path]:
    named = {"SUBMISSIONS": arguments.submissions, "OUT": arguments.out}
    unnamed = []
    for word in arguments.folders:
        name, equals, folder = word.partition("=")
        if equals and name in named:
            named[name] = folder
        else:
            unnamed.append(word)
    submissions, out = (
        Path(folder or (unnamed.pop(0) if unnamed else default)).expanduser()
        for folder, default in zip(named.values(), ("submissions", "grades"), strict=True)
    )
    if unnamed:
        raise ValueError("grade takes two folders, SUBMISSIONS and OUT. Quote names with spaces")
    return submissions, out


def _grade(arguments: argparse.Namespace) -> str:
    submissions, out = _grade_folders(arguments)
    if arguments.jobs < 1:
        raise ValueError("--jobs must be 1 or more")
    if os.name != "posix":
        raise RuntimeError("grading needs Linux or macOS; on Windows, use WSL")
    from coursekit.casestudy.grading.batch import grade_folder
    from coursekit.casestudy.grading.reports import ANSWERS_FILE, GRADES_FILE

    grades = grade_folder(submissions, out, arguments.jobs)
    return f"{len(grades)} graded: see {out / GRADES_FILE} and {out / ANSWERS_FILE}"


def _instructor(_: argparse.Namespace) -> str:
    from regcourse.course import load_course, project_root

    course = load_course()
    from coursekit.casestudy.instructor import write_kit

    folder = project_root() / "_instructor"
    write_kit(course, folder)
    return f"Wrote {folder}. Start with guide.md, and keep the folder private."
