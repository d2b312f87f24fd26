"""What the practice page prints: the published draws for its filter, and a list of problems."""

import html
import json
from typing import Any

from coursekit.bank import TEMPLATES, TOPICS, Draw, Picture
from regcourse.figures.svg import to_svg
from regcourse.page.inline import Markdown


def practice_block() -> Markdown:
    """A raw block, which `course/practice` takes out of the page, and which search never reads."""
    templates = [
        {
            "name": template.name,
            "title": template.title,
            "topic": template.topic.title,
            "lesson": template.lesson.replace(".qmd", ".html"),
            "draws": [_record(draw) for draw in template.published],
        }
        for template in TEMPLATES
    ]
    return Markdown(f"```{{=practice}}\n{json.dumps(templates)}\n```")


def problem_list() -> Markdown:
    """Its links put every template's lesson under the site's link check."""
    return Markdown(
        "\n".join(
            f"- **{topic.title}.** "
            + " ".join(f"[{template.title}](../{template.lesson})." for template in topic.templates)
            for topic in TOPICS
        )
    )


def _record(draw: Draw) -> dict[str, Any]:
    def value(answer: Any) -> float:
        return draw.choices.index(answer) if draw.choices else float(answer)

    return {
        "statement": draw.statement,
        "picture": _drawing(draw.picture) if draw.picture else "",
        "choices": draw.choices,
        "answer": value(draw.answer),
        "tolerance": draw.tolerance,
        "mistakes": [
            {"answer": value(mistake.answer), "text": f"{mistake.name} {mistake.why}"}
            for mistake in draw.mistakes
        ],
        "working": f"{draw.working}\n\n**Answer:** {draw.answer_text}",
    }


def _drawing(picture: Picture) -> str:
    return f'<div role="img" aria-label="{html.escape(picture.alt)}">{to_svg(picture.draw())}</div>'
