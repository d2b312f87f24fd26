"""Makes an exam's files, and puts them in a folder where they replace nothing."""

from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

from coursekit.bank import TEMPLATES
from coursekit.exams.canvas import canvas_package
from coursekit.exams.moodle import moodle_xml
from coursekit.exams.papers import papers_and_keys
from coursekit.exams.questions import Group, as_question
from coursekit.exams.selection import Exam
from coursekit.exams.self_checks import read_self_checks
from regcourse.course import Course
from regcourse.figures.style import use_style
from regcourse.files import write_atomically

PUBLIC_FOLDERS = ("_site", "src/regcourse")


def write_exam(exam: Exam, course: Course, root: Path, out: Path) -> Path:
    """Returns the exam's own folder, inside `out`."""
    for name in PUBLIC_FOLDERS:
        if out.resolve().is_relative_to((root / name).resolve()):
            raise ValueError(f"{name}/ is published, so it cannot hold an exam. Choose another OUT")
    if out.exists() and not out.is_dir():
        raise ValueError(f"OUT must be a folder, and {out} is a file")
    return save(exam_files(exam, course, root), out / f"exam-{exam.seed}")


def exam_files(exam: Exam, course: Course, root: Path) -> dict[str, bytes]:
    use_style()
    title = f"{course.name}: Regularization"
    groups = pool_groups(exam, root, course.site_address)
    return {
        **papers_and_keys(exam, course),
        "pool-canvas.zip": canvas_package(title, groups),
        "pool-moodle.xml": moodle_xml(title, groups),
    }


def pool_groups(exam: Exam, root: Path, site: str | None = None) -> list[Group]:
    """An exam on some of the topics takes self-checks only from the lessons that teach them."""
    groups = []
    for template, draws in exam.pool.items():
        topic = template.topic
        name = f"{topic.title} {topic.templates.index(template) + 1}"
        groups.append(Group(topic.title, template.title, name, list(map(as_question, draws))))
    lessons = set(root.glob("lectures/[!._]*.qmd"))
    if len(exam.pool) < len(TEMPLATES):
        lessons &= {root / template.lesson.partition("#")[0] for template in exam.pool}
    return groups + read_self_checks(root, sorted(lessons), site)


def save(files: Mapping[str, bytes], first_choice: Path) -> Path:
    """A paper may have been sat, or its key annotated, so a file that differs is never replaced."""
    others = (first_choice.with_name(f"{first_choice.name}-{number}") for number in count(2))
    folder = next(each for each in chain([first_choice], others) if _can_take(files, each))
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if not (folder / name).exists():
            write_atomically(folder / name, content)
    return folder


def _can_take(files: Mapping[str, bytes], folder: Path) -> bool:
    if not folder.is_dir():
        return not folder.exists()
    present = (path for path in folder.iterdir() if path.name in files)
    return all(path.is_file() and path.read_bytes() == files[path.name] for path in present)
