"""Where the student notebooks are published, and the links to them."""

from datetime import date

from regcourse.course import PUBLISHED_BRANCH, Course

NOTEBOOK_FOLDER = "notebooks"


def notebook_name(section: str) -> str:
    return f"loan-desk-{section}.ipynb"


def is_live(course: Course, today: date) -> bool:
    return today >= course.date


def notebook_links(course: Course, today: date, prefix: str) -> str:
    """Markdown for a page from which `prefix` leads to `activities/`."""
    if not is_live(course, today):
        return f"The notebooks go live here on {course.long_date}."
    lines = []
    for section in course.sections:
        name = notebook_name(section)
        path = f"{NOTEBOOK_FOLDER}/{name}"
        # Otherwise Quarto takes the notebook for a page's source, and warns that it is missing.
        attributes = f'download="{name}" data-noresolveinput="true"'
        links = [f"[download the notebook]({prefix}{path}){{{attributes}}}"]
        if course.repository:
            blob = f"{course.repository}/blob/{PUBLISHED_BRANCH}/activities/{path}"
            links.append(f"[open in Colab](https://colab.research.google.com/github/{blob})")
            links.append(f"[view on GitHub](https://github.com/{blob})")
        label = section.replace("_", r"\_")
        lines.append(f"- **Section {label}:** {' · '.join(links)}")
    return "\n".join(lines)
