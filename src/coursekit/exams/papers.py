"""Each version's paper and key, set by Typst."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

from coursekit.bank import Draw
from coursekit.exams import PRIVATE_MARK
from coursekit.exams.programs import quarto
from coursekit.exams.questions import Question, as_question, converted
from coursekit.exams.selection import Exam, short_answer
from regcourse.course import Course
from regcourse.files import write_atomically


def papers_and_keys(exam: Exam, course: Course) -> dict[str, bytes]:
    questions = {letter: list(map(as_question, draws)) for letter, draws in exam.papers.items()}
    as_typst = converted((each for paper in questions.values() for each in paper), "typst")
    files = {}
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as typesetters:
        folder = Path(scratch)
        shutil.copy(Path(__file__).with_name("paper.typ"), folder)
        for letter, draws in exam.papers.items():
            pairs = zip(draws, questions[letter], strict=True)
            problems = [_problem(draw, question, as_typst, folder) for draw, question in pairs]
            # Pairs a paper with its key, without printing the seed for students.
            code = hashlib.sha256(json.dumps(problems).encode()).hexdigest()[:4].upper()
            content = {
                "course": course.name,
                "version": letter,
                "code": code,
                "seed": str(exam.seed),
            }
            content_json = json.dumps({**content, "mark": PRIVATE_MARK, "problems": problems})
            (folder / f"{letter}.json").write_text(content_json, encoding="utf-8")
            for kind in ("paper", "key"):
                files[f"{kind}-{letter}.pdf"] = typesetters.submit(_typeset, folder, kind, letter)
    return {name: pdf.result() for name, pdf in files.items()}


def _typeset(folder: Path, kind: str, version: str) -> bytes:
    pdf = folder / f"{kind}-{version}.pdf"
    options = ["--ignore-system-fonts", f"--input=kind={kind}", f"--input=version={version}"]
    quarto("typst", "compile", *options, "paper.typ", pdf.name, folder=folder)
    return pdf.read_bytes()


def _problem(
    draw: Draw, question: Question, as_typst: Mapping[str, str], folder: Path
) -> dict[str, Any]:
    picture = None
    if drawing := question.drawing:
        write_atomically(folder / drawing.name, drawing.png)
        picture = {"file": drawing.name, "alt": drawing.picture.alt, "inches": drawing.inches}
    options = [
        {
            "label": letter if draw.choices else option.text,
            "text": as_typst[option.text],
            "is_right": option.is_right,
            "feedback": as_typst[option.feedback],
        }
        for letter, option in zip(ascii_uppercase, question.options, strict=False)
    ]
    return {
        "topic": draw.template.topic.title,
        "title": draw.template.title,
        "text": as_typst[question.text],
        "picture": picture,
        "has_choices": bool(draw.choices),
        "options": options,
        "answer": short_answer(draw) if draw.choices else question.answer.text,
        "working": as_typst[question.working],
    }
