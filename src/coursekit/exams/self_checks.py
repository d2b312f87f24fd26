"""The lessons' multiple-choice self-checks, read from their source."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from coursekit.exams.programs import quarto, run_lua
from coursekit.exams.questions import Group, Option, Question
from regcourse.page import plain

SECTION = "Self-checks (answers are on the site)"


def read_self_checks(root: Path, lessons: Sequence[Path], site: str | None = None) -> list[Group]:
    """A group for each lesson that has any. A lesson is run only if its questions need that."""
    sources = {lesson: lesson.read_text(encoding="utf-8-sig") for lesson in lessons}
    groups = []
    for lesson, found in zip(lessons, _parse(root, sources, sources), strict=True):
        code = json.dumps(found["checks"])
        if "{python}" in code or "``` python" in code or "{{< include" in sources[lesson]:
            (found,) = _parse(root, {lesson: _executed(lesson)}, sources)
        # A self-check may lean on its lesson's examples, so it says where they are.
        title = plain(found["title"])
        name = f"[{title}]({site}lectures/{quote(lesson.stem)}.html)" if site else title
        opening = f"*From the lesson “{name}”.*\n\n"
        questions = [
            Question(opening + check["text"], [Option(**option) for option in check["options"]])
            for check in found["checks"]
        ]
        if questions:
            # Their answers are published, so they earn nothing unless the instructor says so.
            groups.append(
                Group(SECTION, found["title"], f"Self-check: {found['title']}", questions, points=0)
            )
    return groups


def _parse(root: Path, markdown: Mapping[Path, str], sources: Mapping[Path, str]) -> Any:
    request = {
        "parser": str(root / "_extensions/course/questions/parse.lua"),
        "bibliography": str(root / "references.bib"),
        "lessons": [
            {"file": lesson.name, "markdown": text, "source": sources[lesson]}
            for lesson, text in markdown.items()
        ],
    }
    return run_lua("self_checks.lua", request)


def _executed(lesson: Path) -> str:
    """The Markdown that Quarto would hand to the site's filters, made without touching _site/."""
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(lesson.parent, Path(scratch, lesson.parent.name))
        options = ["--to", "html", "--metadata", "keep-md:true", "--no-execute-daemon"]
        quarto("render", lesson.name, *options, "--execute-dir", lesson.parent, folder=folder)
        return (folder / f"{lesson.stem}.html.md").read_text(encoding="utf-8")
