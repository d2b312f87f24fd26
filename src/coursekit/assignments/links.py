"""Where the student notebooks are published, and the links to them."""

from datetime import date

from coursekit.assignments.assignment import Assignment
from regcourse.course import PUBLISHED_BRANCH, Course, long_date

NOTEBOOK_FOLDER = "notebooks"


def notebook_name(assignment: str, section: str) -> str:
    return f"{assignment}-{section}.ipynb"


def notebook_links(assignment: Assignment, course: Course, today: date) -> str:
    """Markdown for the assignment's handout."""
    if not course.is_released(assignment.date_key, today):
        day = course.release_dates.get(assignment.date_key)
        when = f"on {long_date(day)}" if day else "when your instructor sets the date"
        return f"The notebooks go live here {when}."
    lines = []
    for section in course.sections:
        name = notebook_name(assignment.name, section)
        path = f"{NOTEBOOK_FOLDER}/{name}"
        # Otherwise Quarto takes the notebook for a page's source, and warns that it is missing.
        attributes = f'download="{name}" data-noresolveinput="true"'
        links = [f"[download the notebook]({path}){{{attributes}}}"]
        if course.repository:
            blob = f"{course.repository}/blob/{PUBLISHED_BRANCH}/activities/{path}"
            links.append(f"[open in Colab](https://colab.research.google.com/github/{blob})")
            links.append(f"[view on GitHub](https://github.com/{blob})")
        label = section.replace("_", r"\_")
        lines.append(f"- **Section {label}:** {' · '.join(links)}")
    return "\n".join(lines)
