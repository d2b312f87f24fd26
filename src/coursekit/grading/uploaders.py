"""Who handed a file in, as Gradescope, Canvas and Moodle record it."""

import re
from pathlib import PurePosixPath
from typing import IO, NamedTuple

import yaml

GRADESCOPE_METADATA = "submission_metadata.yml"
CANVAS_NAME = re.compile(r"([^_]+)_(?:LATE_)?(\d+)_\d{3,}_.*")
MOODLE_NAME = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")


class Person(NamedTuple):
    id: str = ""  # the institution's
    name: str = ""
    email: str = ""
    lms_id: str = ""  # Canvas's or Moodle's own


Submitters = dict[PurePosixPath, list[Person]]  # by the submission's folder or file


def read_submitters(file: IO[bytes], path: PurePosixPath) -> Submitters:
    try:
        # BaseLoader keeps every value as text, and so an id's leading zeros.
        export = yaml.load(file, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
        return {
            path.with_name(name): [
                Person(*(str(who.get(key, "")).strip() for key in (":sid", ":name", ":email")))
                for who in submission[":submitters"]
            ]
            for name, submission in export.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError):
        raise ValueError(f"{path} is not as Gradescope exports it. Download it again") from None


def uploaders(path: PurePosixPath, submitters: Submitters) -> list[Person]:
    for place in reversed([path, *path.parents]):
        if place in submitters:
            return submitters[place]
        if moodle := MOODLE_NAME.fullmatch(place.name):
            return [Person(name=moodle[1], lms_id=moodle[2])]
        if canvas := CANVAS_NAME.fullmatch(place.name):
            return [Person(name=canvas[1], lms_id=canvas[2])]
    return []
