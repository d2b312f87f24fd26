"""Finds everyone on a class list whom a typed name, an id or an address could mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from coursekit.grading.uploaders import Person

SEPARATORS = re.compile(r"[,;&+/\n，、]|\band\b", re.IGNORECASE)
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")


def words(name: str) -> list[str]:
    """Without accents, case or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name).casefold())
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))


def split_names(typed: str) -> list[str]:
    return [name.strip() for name in SEPARATORS.split(typed) if words(name)]


class ClassList:
    def __init__(self, people: Mapping[int, Person]) -> None:
        self.people: dict[int, Person] = {}
        self._by: dict[tuple[str, str], set[int]] = defaultdict(set)
        for number, person in people.items():
            self.add(number, person)

    def add(self, number: int, person: Person) -> None:
        self.people[number] = person
        for key in [*_keys(person), *(("word", word) for word in words(person.name))]:
            self._by[key].add(number)

    def find(self, person: Person) -> set[int]:
        """By the surest thing known of them. A name does not outweigh another id."""
        for key in _keys(person):
            found = self._by.get(key, set())
            if key[0] == "name":
                found = {n for n in found if not _differ(person, self.people[n])}
            if found:
                return found
        return set()

    def find_typed(self, typed: str) -> set[int]:
        parts = words(EMAIL.sub("", typed))
        name = [part for part in parts if not re.search(r"\d", part)]
        clues = [Person(email=email) for email in EMAIL.findall(typed)]
        numbers = [part for part in [typed, *parts] if re.search(r"\d", part)]
        clues += [*(Person(id=n) for n in numbers), *(Person(lms_id=n) for n in numbers)]
        for clue in [*clues, Person(name=typed), Person(name=" ".join(name))]:
            if found := self.find(clue):
                return found
        # Part of a name: no middle name, or only the first.
        with_word = [self._by.get(("word", word), set()) for word in name]
        return set.intersection(*with_word) if with_word else set()

    def find_all_typed(self, typed: str) -> dict[str, set[int]]:
        names, found = split_names(typed), {}
        while names:
            # "Last, First" is one name.
            pair = self.find(Person(name=" ".join(names[:2]))) if len(names) > 1 else set()
            name = ", ".join(names[:2]) if pair else names[0]
            found[name] = pair or self.find_typed(name)
            del names[: 2 if pair else 1]
        return found


def _keys(person: Person) -> list[tuple[str, str]]:
    last, _, first = person.name.partition(",")
    keys = [
        ("lms", person.lms_id),
        # A spreadsheet may have dropped the zeros from one of them.
        ("id", person.id.casefold().lstrip("0")),
        ("email", person.email.casefold()),
        ("name", " ".join(sorted(words(person.name)))),
        # Canvas names a download "lastfirst".
        ("name", "".join(words(last) + words(first)) if first else _last_first(person.name)),
    ]
    return [key for key in keys if key[1]]


def _last_first(name: str) -> str:
    parts = words(name)
    return "".join(parts[-1:] + parts[:-1])


def _differ(one: Person, other: Person) -> bool:
    ids = [(one.id.lstrip("0"), other.id.lstrip("0")), (one.lms_id, other.lms_id)]
    return any(ours and theirs and ours.casefold() != theirs.casefold() for ours, theirs in ids)
