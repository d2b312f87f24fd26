"""Publishes `_site/`, for `make publish` and the workflow.

The daily run asks `due` before any tool is installed, so this imports nothing beyond PyYAML.
"""

import argparse
import os
import sys
import zoneinfo
from contextlib import AbstractContextManager
from pathlib import Path

from coursekit.site.published_branch import (
    DeployKey,
    GitError,
    PublishedBranch,
    PublishError,
    open_branch,
)
from regcourse.course import (
    PUBLISHED_BRANCH,
    SETTINGS_FILE,
    Course,
    SettingsError,
    load_course,
    project_root,
    today,
)

# Which release dates had come when the branch was written: one settings key a line.
RECORD = "released.txt"
CUSTOM_DOMAIN = "CNAME"
OUR_PAGE = "lectures/regularization.html"
STARTER_FILES = {CUSTOM_DOMAIN, ".nojekyll", "README.md"}
HELP = "See docs/publishing.md"


def due(course: Course) -> None:
    """Tells the workflow whether to go on: always, except on a schedule with nothing to release."""
    _check_time_zone()
    if not remote_address(course):
        print(f"::notice::Nothing was published: {SETTINGS_FILE} names no repository.")
        publish = False
    else:
        with _open(course) as branch:
            # The branch is asked, and not the calendar, so that a missed day is made up.
            changed = set(branch.read(RECORD).split()) ^ set(_released(course))
        print(f"Due on {today()}: {', '.join(sorted(changed)) or 'no release'}.")
        publish = bool(changed) or os.environ.get("GITHUB_EVENT_NAME") != "schedule"
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with Path(outputs).open("a", encoding="utf-8") as file:
            print(f"publish={str(publish).lower()}", file=file)


def check(course: Course) -> None:
    """Fails as `push` would, before minutes are spent on a render."""
    with _open(course) as branch:
        _require_ours(branch)


def push(course: Course) -> None:
    site = project_root() / "_site"
    if not (site / "index.html").is_file():
        raise PublishError(f"{site} has no home page; run `make publish`, which renders it first")
    released = _released(course)
    with _open(course) as branch:
        _require_ours(branch)
        added = {".nojekyll": "", RECORD: "".join(f"{key}\n" for key in released)}
        if CUSTOM_DOMAIN in branch.files and not (site / CUSTOM_DOMAIN).exists():
            added[CUSTOM_DOMAIN] = branch.read(CUSTOM_DOMAIN)
        branch.replace(site, added)
    print(f"Published {course.site_address or 'the site'} as of {today()}.")
    for key, day in course.release_dates.items():
        print(f"  {key}: {day}, {'released' if key in released else 'still withheld'}")


def _released(course: Course) -> list[str]:
    return [key for key in course.release_dates if course.is_released(key, today())]


def _require_ours(branch: PublishedBranch) -> None:
    if branch.files - STARTER_FILES and not branch.files & {RECORD, OUR_PAGE}:
        raise PublishError(
            f"the {PUBLISHED_BRANCH} branch holds another site, which publishing would erase. "
            "Name an empty repository, or delete that branch"
        )


def remote_address(course: Course) -> str | None:
    host = "git@github.com:" if os.environ.get("PUBLISH_KEY") else "https://github.com/"
    return os.environ.get("PUBLISH_REMOTE") or (
        course.repository and f"{host}{course.repository}.git"
    )


def _open(course: Course) -> AbstractContextManager[PublishedBranch]:
    if not (remote := remote_address(course)):
        raise PublishError(f"{SETTINGS_FILE} names no repository to publish to. {HELP}")
    return open_branch(remote, _deploy_key())


def _deploy_key() -> DeployKey | None:
    """None on an instructor's machine, where git has their own credentials."""
    key = os.environ.get("PUBLISH_KEY")
    if not key:
        if os.environ.get("GITHUB_ACTIONS"):
            raise PublishError(f"the Actions secret PUBLISH_KEY is not set. {HELP}")
        return None
    if "PRIVATE KEY-----" not in key:
        raise PublishError(f"PUBLISH_KEY must be the whole private key, not the .pub file. {HELP}")
    return DeployKey(key, os.environ.get("PUBLISH_HOST_KEY", ""))


def _check_time_zone() -> None:
    # The clock takes a zone that it does not know for UTC, without a word.
    zone = os.environ.get("TZ") or "UTC"
    if zone not in zoneinfo.available_timezones():
        raise PublishError(f"COURSE_TIME_ZONE is {zone!r}; write a name such as America/New_York")


def main() -> None:
    commands = {command.__name__: command for command in (due, check, push)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    command = commands[parser.parse_args().command]
    try:
        command(load_course())
    except GitError as error:
        sys.exit(
            f"{error}\nERROR: nothing was published. Check that the repository exists, "
            f"and that your key or account may write to it. {HELP}"
        )
    except (OSError, PublishError, SettingsError) as error:
        sys.exit(f"ERROR: {error}")


if __name__ == "__main__":
    main()
