"""Quarto runs this before every render, to hand the settings to the filters and shortcodes.

Quarto's own `{{< var NAME >}}` would read the file a second way, in which 18.650 is 18.65.
"""

import json
import os
import sys

from coursekit.site.downloads import WHEEL, check_package_is_current
from regcourse.course import Course, load_course, project_root
from regcourse.files import write_atomically


def check_dates(course: Course) -> None:
    # Importing the assignments takes a second, which a preview should not wait for.
    if "QUARTO_PROJECT_RENDER_ALL" in os.environ and any(course.further_dates.values()):
        from coursekit.assignments.assignment import all_assignments

        course.check_release_keys({each.date_key for each in all_assignments().values()})


def write_settings(course: Course) -> None:
    path = project_root() / ".quarto" / "settings.json"
    path.parent.mkdir(exist_ok=True)
    shown = {"course": course.name, "session": course.session}
    write_atomically(
        path, json.dumps(shown | {"address": course.site_address or "", "wheel": WHEEL})
    )


if __name__ == "__main__":
    try:
        check_package_is_current()
        check_dates(course := load_course())
        write_settings(course)
    except ValueError as error:
        sys.exit(f"ERROR: {error}")
