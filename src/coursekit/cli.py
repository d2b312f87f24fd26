"""The `regcourse` command."""

import argparse
import os
import secrets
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
    parser = argparse.ArgumentParser(prog="regcourse", description="Tools for teaching the unit.")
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
    grade.add_argument("--roster", metavar="FILE", help="the class list, as the LMS exports it")
    grade.add_argument(
        "--unconfined", action="store_true", help="run students' code with your own rights"
    )
    grade.add_argument("-j", "--jobs", type=int, default=_cores(), help="notebooks at a time")
    grade.set_defaults(run=_grade)

    instructor = commands.add_parser("instructor", help="write solutions, autograder and guide")
    instructor.set_defaults(run=_instructor)

    exam = commands.add_parser("exam", help="write exam papers, their keys and question pools")
    exam.add_argument("--versions", metavar="N", help="how many papers (default: 3)")
    exam.add_argument("--seed", metavar="N", help="fixes the numbers (default: a new one)")
    exam.add_argument("--topics", metavar="A,B", default="", help="default: all of them")
    exam.add_argument("--questions", metavar="N", help="on each paper (default: every problem)")
    exam.add_argument("-o", "--out", metavar="DIR", help="default: _instructor")
    exam.set_defaults(run=_exam)
    return parser


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _grade_paths(arguments: argparse.Namespace) -> tuple[Path, Path, Path | None]:
    named = {"SUBMISSIONS": arguments.submissions, "OUT": arguments.out, "ROSTER": arguments.roster}
    unnamed = []
    for word in arguments.folders:
        name, equals, path = word.partition("=")
        if equals and name in named:
            named[name] = path
        else:
            unnamed.append(word)
    submissions, out = (
        Path(named[name] or (unnamed.pop(0) if unnamed else default)).expanduser()
        for name, default in (("SUBMISSIONS", "submissions"), ("OUT", "grades"))
    )
    if unnamed:
        raise ValueError("grade takes two folders, SUBMISSIONS and OUT. Quote names with spaces")
    return submissions, out, Path(named["ROSTER"]).expanduser() if named["ROSTER"] else None


def _grade(arguments: argparse.Namespace) -> str:
    submissions, out, roster = _grade_paths(arguments)
    if arguments.jobs < 1:
        raise ValueError("--jobs must be 1 or more")
    if os.name != "posix":
        raise RuntimeError("grading needs Linux or macOS; on Windows, use WSL")
    from coursekit.grading.batch import grade_folder

    return grade_folder(submissions, out, arguments.jobs, roster, not arguments.unconfined)


def _instructor(_: argparse.Namespace) -> str:
    from regcourse.course import load_course, project_root

    course = load_course()
    from coursekit.assignments.assignment import all_assignments
    from coursekit.assignments.instructor import write_kit
    from coursekit.grading.gradescope import write_autograder

    folder, assignments = project_root() / "_instructor", all_assignments().values()
    course.check_release_keys({assignment.date_key for assignment in assignments})
    for assignment in assignments:
        write_kit(assignment, course, folder / assignment.kit_folder)
        write_autograder(assignment, course, folder / assignment.kit_folder / "autograder.zip")
    return f"Wrote {folder}. Start with guide.md, and keep the folder private."


def _exam(arguments: argparse.Namespace) -> str:
    seed, versions, questions = (
        _whole_number(name, getattr(arguments, name)) for name in ("seed", "versions", "questions")
    )
    from regcourse.course import load_course, project_root

    course, root = load_course(), project_root()
    from coursekit.exams.selection import draw_exam
    from coursekit.exams.writing import write_exam

    exam = draw_exam(
        secrets.randbelow(10**9) if seed is None else seed,
        3 if versions is None else versions,
        arguments.topics.lower().replace(",", " ").split(),
        questions,
    )
    out = Path(arguments.out).expanduser() if arguments.out else root / "_instructor"
    folder = write_exam(exam, course, root, out)
    return (
        f"Wrote {folder}, with SEED={exam.seed}. Keep it private.\n"
        f"Versions: {', '.join(exam.papers)}. Questions on each: {len(exam.papers['A'])}."
    )


def _whole_number(name: str, text: str | None) -> int | None:
    if text and not (text.strip().isdecimal() and len(text) <= 18):
        raise ValueError(f"{name.upper()} must be a whole number of up to 18 digits; got {text!r}")
    return int(text) if text else None
