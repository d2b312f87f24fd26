"""Where the lessons that explain each step are."""

from contextlib import suppress
from importlib.metadata import PackageNotFoundError, metadata

from regcourse.course import SettingsError, load_course, project_root

LESSONS = {
    "meaning": ("trusting-a-short-list.html#sec-meaning", "What “dropped” and “kept” mean"),
    "columns": ("a-real-table.html#sec-recipe", "One pipeline for every column"),
    "condition": ("regularization.html#sec-condition", "The condition number"),
    "nested": ("trusting-a-short-list.html#sec-nested", "An honest score"),
    "groups": ("a-real-table.html#sec-groups", "Rows that are not independent"),
    "decisions": ("decisions.html", "From probabilities to decisions"),
    "lasso": ("regularization.html#sec-lasso", "The lasso"),
    "stability": ("trusting-a-short-list.html#sec-stability", "Would you get the same list again?"),
    "conventions": ("conventions.html#sec-sklearn", "Each library’s spelling of the penalty"),
}


def site_address() -> str | None:
    """The site that the wheel came from. In a checkout, the published site or the rendered one."""
    with suppress(PackageNotFoundError):
        for entry in metadata("regcourse-lessons").get_all("Project-URL") or []:
            return str(entry).removeprefix("Lessons, ")
    with suppress(SettingsError):
        return load_course().site_address or f"{(project_root() / '_site').as_uri()}/"
    return None
