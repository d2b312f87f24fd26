"""Quarto runs this before every render, to hand the settings to `{{< setting NAME >}}`.

Quarto's own `{{< var NAME >}}` would read the file a second way, in which 18.650 is 18.65.
"""

import json
import sys

from regcourse.course import SettingsError, load_course, project_root
from regcourse.files import write_atomically


def write_settings() -> None:
    course = load_course()
    path = project_root() / ".quarto" / "settings.json"
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, json.dumps({"course": course.name, "session": course.session}))


if __name__ == "__main__":
    try:
        write_settings()
    except SettingsError as error:
        sys.exit(f"ERROR: {error}")
