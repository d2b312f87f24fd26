"""The course's settings, read from `_variables.yml`."""

import datetime
import json
import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import yaml

SETTINGS_FILE = "_variables.yml"
PUBLISHED_BRANCH = "gh-pages"
# None has day and month both in digits before the year: 10/11/2026 is ambiguous.
DATE_SPELLINGS = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")
MARKUP = re.compile(r"[<>*`$@\\[\]{}]|\b_|_\b|~(?=.*~)|&#?\w+;")
TEXT_LINE = re.compile(r"^(course|session) *: +([^\s'\"#|>].*?|#\S.*?) *$", re.MULTILINE)
# What YAML takes for an anchor, a tag, a list, another key or no value, and a person does not.
NEEDS_QUOTES = re.compile(r"^[&!%#,]|^[-?] |:(?: |$)")
# To YAML, any " #" starts a comment. Here #14, # 14 and #IV are part of a name.
COMMENT = re.compile(r"(?: +#(?!\d|[A-Z]+\b| \d+(?: +#|$))|  +#(?!\d)).*")
SECTION_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
GITHUB_ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)?([\w-]+/[\w.-]+?)(?:\.git)?/?",
    re.IGNORECASE,
)
# The address is written into Markdown links and a `%pip` line, so it holds nothing they interpret.
WEB_ADDRESS = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?|localhost(?::\d+)?)"
    r"(?P<path>(?:/(?:[\w.~+-]|%[0-9a-f]{2})+)*?)(?:/|/index\.html?)?",
    re.IGNORECASE | re.ASCII,
)
SETTINGS = ("course", "session", "date", "sections", "repository", "site")
RELEASE_KEY = re.compile(r"[a-z][a-z0-9_]*_date")
EMPTY = ("", "~", "null")


class SettingsError(ValueError):
    """The settings file is missing or wrong."""


@dataclass(frozen=True)
class Course:
    name: str
    session: str
    date: datetime.date
    sections: tuple[str, ...]
    repository: str | None  # OWNER/NAME on GitHub
    site: str | None = None  # as set, when it is not the repository's address on GitHub Pages
    further_dates: Mapping[str, datetime.date | None] = field(default_factory=dict, hash=False)

    @property
    def long_date(self) -> str:
        return long_date(self.date)

    @property
    def release_dates(self) -> dict[str, datetime.date]:
        """By settings key: `date`, and each `NAME_date` that is filled in."""
        return {"date": self.date, **{key: day for key, day in self.further_dates.items() if day}}

    def is_released(self, key: str, today: datetime.date) -> bool:
        return key in self.release_dates and self.release_dates[key] <= today

    def check_release_keys(self, assignment_keys: Collection[str]) -> None:
        """A date that no assignment reads is a misspelling, which would withhold a release."""
        for key, day in self.further_dates.items():
            if day and key not in assignment_keys:
                raise SettingsError(
                    f"{SETTINGS_FILE}: no assignment is released by {key!r}; "
                    f"the release dates are {', '.join(sorted(assignment_keys))}"
                )

    @property
    def site_address(self) -> str | None:
        """Where students read the site, ending in a slash."""
        if self.site or self.repository is None:
            return self.site
        owner, name = self.repository.split("/")
        host = f"{owner.lower()}.github.io"
        return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def long_date(day: datetime.date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def project_root() -> Path:
    """The folder that holds the settings: the working folder or the nearest one above it."""
    here = Path.cwd()
    return next((p for p in (here, *here.parents) if (p / SETTINGS_FILE).is_file()), here)


def today() -> datetime.date:
    """The local date, or REGCOURSE_TODAY, to see the site as it will be on another day."""
    pretend = os.environ.get("REGCOURSE_TODAY")
    return _parse_date(pretend, "REGCOURSE_TODAY") if pretend else datetime.date.today()


def load_course(path: Path | None = None) -> Course:
    path = path or project_root() / SETTINGS_FILE
    try:
        return _parse_course(_read_settings(path.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        raise SettingsError(f"{path} does not exist; run this in the course's folder") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path.name}: save the file as UTF-8") from None
    except (OSError, SettingsError) as error:
        raise SettingsError(f"{path.name}: {error}") from None


def _numbered_names(text: str) -> Iterator[tuple[str, str]]:
    """The names that YAML would cut at their number sign. Any other that it misreads is refused."""
    for key, rest in TEXT_LINE.findall(text):
        typed = COMMENT.sub("", rest)
        start, number_sign, _ = typed.partition(" #")
        if NEEDS_QUOTES.search(start):
            quoted = json.dumps(typed, ensure_ascii=False)
            raise SettingsError(f"YAML would not read {key} as typed; write {key}: {quoted}")
        if number_sign:
            yield key, typed


def _read_settings(text: str) -> dict[str, object]:
    numbered = dict(_numbered_names(text))
    try:
        # BaseLoader keeps every value as text: a section named 010 or NO is not a number or false.
        settings = yaml.load(text, Loader=yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise SettingsError(f'write each line as name: "value". YAML says: {error}') from None
    if not isinstance(tree := yaml.compose(text, yaml.BaseLoader), yaml.MappingNode):
        raise SettingsError("expected lines of the form 'name: value'")
    keys = [key.value for key, _ in tree.value]
    if twice := [key for key in settings if keys.count(key) > 1]:
        raise SettingsError(f"{twice[0]!r} is set twice; keep one line")
    return dict(settings) | numbered


def _parse_course(settings: dict[str, object]) -> Course:
    for key in settings:
        if key not in SETTINGS and not RELEASE_KEY.fullmatch(key):
            raise SettingsError(
                f"unknown setting {key!r}; the settings are {', '.join(SETTINGS)}, "
                "and a further assignment's date, such as homework_date"
            )
    return Course(
        name=_parse_text(settings.get("course"), "course"),
        session=_parse_text(settings.get("session"), "session"),
        date=_parse_date(_parse_text(settings.get("date"), "date"), "date"),
        sections=_parse_sections(settings.get("sections")),
        repository=_parse_repository(settings.get("repository", "")),
        site=_parse_site(settings.get("site", "")),
        further_dates={
            key: None if value in EMPTY else _parse_date(str(value), key)
            for key, value in settings.items()
            if key not in SETTINGS
        },
    )


def _parse_text(text: object, key: str) -> str:
    if not text or not isinstance(text, str):
        raise SettingsError(f'{key!r} needs one value; write {key}: "..."')
    if mark := MARKUP.search(text):
        raise SettingsError(f"{key!r} has {mark[0]!r}, which would be read as markup; leave it out")
    return " ".join(text.split())


def _parse_date(text: str, name: str) -> datetime.date:
    for spelling in DATE_SPELLINGS:
        with suppress(ValueError):
            return datetime.datetime.strptime(text.strip(), spelling).date()
    raise SettingsError(f"{name} is {text!r}; write a real date as YYYY-MM-DD")


def _parse_sections(sections: object) -> tuple[str, ...]:
    if isinstance(sections, str):
        sections = [name.strip() for name in re.split("[,;]", sections) if name.strip()]
    if not isinstance(sections, list) or not sections:
        raise SettingsError("'sections' needs a list of names, such as [A1, B1]")
    for name in sections:
        if not isinstance(name, str) or not SECTION_NAME.fullmatch(name):
            raise SettingsError(f"section {name!r} names a file: use letters, digits, - and _")
    if len({name.casefold() for name in sections}) < len(sections):
        raise SettingsError(f"a section is listed twice in {sections}; keep one")
    return tuple(sections)


def _parse_repository(address: object) -> str | None:
    if address in EMPTY:
        return None
    match = GITHUB_ADDRESS.fullmatch(str(address).strip())
    if match is None:
        raise SettingsError(f"repository is {address!r}; write https://github.com/OWNER/NAME")
    return match[1]


def _parse_site(address: object) -> str | None:
    if address in EMPTY:
        return None
    match = WEB_ADDRESS.fullmatch(str(address).strip())
    if match is None or match["path"].endswith((".html", ".htm")):
        raise SettingsError(
            f"site is {address!r}; write the home page's address, as https://example.edu/ds701/"
        )
    if match["host"].lower().removeprefix("www.") == "github.com":
        raise SettingsError(f"site is {address!r}, which is a repository; move it to 'repository'")
    return f"{match['scheme'] or 'https://'}{match['host']}".lower() + f"{match['path']}/"
