"""Fills the instructor's guide with each section's results, the mistakes and the model answers."""

from itertools import pairwise
from pathlib import Path

from coursekit.casestudy.answer_key import Key
from coursekit.casestudy.checks import EXERCISES
from coursekit.casestudy.grading.submission import MEMBERS, PROMPT
from coursekit.casestudy.lessons import Findings
from coursekit.casestudy.simulator import (
    COPY_OF,
    EFFECTS,
    HUGE_UNIT_IRRELEVANT,
    IRRELEVANT,
    TINY_UNIT_DRIVER,
)
from coursekit.casestudy.source import activity_file, fill, read_cells
from regcourse.course import Course

TEMPLATE_NAME = "_loan_desk_guide.md"


def write_guide(
    course: Course, findings: dict[str, Findings], keys: dict[str, Key], path: Path
) -> None:
    guide = fill(
        activity_file(TEMPLATE_NAME).read_text(encoding="utf-8"),
        course=f"{course.name}, {course.session}, {course.long_date}",
        truth=_truth(),
        results="\n\n".join(_results(*item) for item in findings.items()),
        mistakes=_mistakes(keys),
        answers=_model_answers(),
    )
    path.write_text(guide, encoding="utf-8")


def _table(*rows: tuple[str, ...]) -> str:
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def _truth() -> str:
    roles = {name: f"driver: {effect:+g} points per SD" for name, effect in EFFECTS.items()}
    roles |= {copy: f"near-copy of {driver}; no effect" for copy, driver in COPY_OF.items()}
    roles |= dict.fromkeys(IRRELEVANT, "irrelevant")
    roles[TINY_UNIT_DRIVER] += "; tiny numbers"
    roles[HUGE_UNIT_IRRELEVANT] += "; huge numbers"
    return _table(("attribute", "role"), *roles.items())


def _results(section: str, found: Findings) -> str:
    def weight(value: float) -> str:
        return f"{value:.2f}" if value else "dropped"

    sums = "; ".join(f"{pair}, {swing:.2f}" for pair, swing in found.sum_swings.items())
    extras = [name for name in IRRELEVANT if found.standardized[name]]
    table = _table(
        ("attribute", "SD over resamples (1b)", "lasso (2b)", "unstandardized (2b)", "kept (3b)"),
        *(
            (
                name,
                f"{found.swings[name]:.2f}",
                weight(found.standardized[name]),
                weight(found.forgetful[name]),
                f"{found.frequency[name]:.0%}",
            )
            for name in found.swings.index
        ),
    )
    return (
        f"### Section {section}\n\n"
        f"- κ is {found.kappa_raw:,.0f} raw and {found.kappa_standardized:.0f} standardized.\n"
        f"- SD of each pair's sum over the resamples: {sums}.\n"
        f"- Cross-validation picks c = {found.best_c:.0f}, which keeps {len(extras)} of the "
        f"{len(IRRELEVANT)} irrelevant attributes.\n"
        f"- The short list: {', '.join(found.short_list)}.\n\n{table}"
    )


def _mistakes(keys: dict[str, Key]) -> str:
    return _table(
        ("exercise", "what the check says", "credit"),
        *(
            (EXERCISES[exercise], advice, "half" if credit else "none")
            for exercise, key in keys.items()
            for credit, advice, _ in key["mistakes"]
        ),
    )


def _model_answers() -> str:
    answers = []
    for question, answer in pairwise(read_cells()):
        prompt = PROMPT.search(question.text)
        if prompt and prompt[1] != MEMBERS:
            quoted = answer.solved.replace("\n", "\n> ")
            answers.append(f"{question.text[prompt.start() :]}\n\n> {quoted}")
    return "\n\n".join(answers)
