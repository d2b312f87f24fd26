"""Quarto runs this before every render, to hand the settings to the filters and shortcodes.

Quarto's own `{{< var NAME >}}` would read the file a second way, in which 18.650 is 18.65.
"""

import json
import sys

from coursekit.site.downloads import WHEEL, check_package_is_current
from regcourse.course import load_course, project_root
from regcourse.files import write_atomically


def write_settings() -> None:
    course = load_course()
    path = project_root() / ".quarto" / "settings.json"
    path.parent.mkdir(exist_ok=True)
    shown = {"course": course.name, "session": course.session}
    write_atomically(
        path, json.dumps(shown | {"address": course.site_address or "", "wheel": WHEEL})
    )


if __name__ == "__main__":
    try:
        check_package_is_current()
        write_settings()
    except ValueError as error:
        sys.exit(f"ERROR: {error}")
