from datetime import date as day

import pytest

from regcourse.course import SettingsError, load_course

SETTINGS = "course: DS701\nsession: Session 14\ndate: 2026-10-21\nsections: [A1, 010, NO]\n"


def load(folder, text):
    (folder / "_variables.yml").write_text(text, encoding="utf-8")
    return load_course(folder / "_variables.yml")


def test_settings_stay_text(tmp_path):
    course = load(tmp_path, "\ufeff" + SETTINGS.replace("\n", "\r\n"))
    assert course.sections == ("A1", "010", "NO")
    assert course.long_date == "Wednesday 21 October 2026"
    assert course.repository is None and course.site_address is None


@pytest.mark.parametrize("date", ["2026/10/21", "21 Oct 2026", "October 21, 2026"])
def test_an_unambiguous_date_in_another_spelling(tmp_path, date):
    assert load(tmp_path, SETTINGS.replace("2026-10-21", date)) == load(tmp_path, SETTINGS)


@pytest.mark.parametrize(
    "address",
    ["https://github.com/Org/unit", "github.com/Org/unit/", "git@github.com:Org/unit.git"],
)
def test_a_repository_in_any_usual_spelling(tmp_path, address):
    course = load(tmp_path, f"{SETTINGS}repository: {address}")
    assert (course.repository, course.site_address) == ("Org/unit", "https://org.github.io/unit/")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026-10-21", "10/11/2026", "YYYY-MM-DD"),
        ("2026-10-21", "2026-02-30", "real date"),
        ("010", "../up", "names a file"),
        ("010", "a1", "listed twice"),
        ("[A1, 010, NO]", "[]", "needs a list"),
        ("sections", "section", "unknown setting 'section'"),
        ("DS701", "DS <b>701", "'<', which Quarto would read as markup"),
        ("DS701", "", "'course' needs"),
        ("DS701", "DS701\nrepository: https://example.org/a/b", "github.com/OWNER/NAME"),
        ("DS701", "[DS701", "line"),
        ("DS701", "DS701\nhomework_date: next week", "homework_date is .*YYYY-MM-DD"),
        ("DS701", "DS701\nhomework-date: 2026-10-28", "unknown setting.*homework_date"),
        ("DS701", "DS701\nsite: https://example.edu/a b", "home page"),
        ("DS701", "DS701\nsite: https://example.edu/$(id)", "home page"),
        ("DS701", "DS701\nsite: https://example.edu/lectures/svd.html", "home page"),
        ("DS701", "DS701\nsite: https://github.com/Org/unit", "move it to 'repository'"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, old, new, cause):
    with pytest.raises(SettingsError, match=f"(?s)_variables.yml.*{cause}"):
        load(tmp_path, SETTINGS.replace(old, new))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("https://cs.example.edu/~lee/DS701", "https://cs.example.edu/~lee/DS701/"),
        ("Example.edu/ds701/index.html", "https://example.edu/ds701/"),
        ("https://ds701.example.edu/", "https://ds701.example.edu/"),
        ("http://127.0.0.1:8000", "http://127.0.0.1:8000/"),
    ],
)
@pytest.mark.parametrize("repository", ["", "Org/unit"])
def test_a_site_address_of_ones_own(tmp_path, typed, address, repository):
    course = load(tmp_path, f"{SETTINGS}repository: {repository}\nsite: {typed}")
    assert course.site_address == address


def test_a_further_assignment_is_released_from_its_own_date(tmp_path):
    course = load(tmp_path, f"{SETTINGS}homework_date: 28 Oct 2026")
    assert course.release_dates == {"date": day(2026, 10, 21), "homework_date": day(2026, 10, 28)}
    assert not course.is_released("homework_date", day(2026, 10, 27))
    assert course.is_released("homework_date", day(2026, 10, 28))


@pytest.mark.parametrize("line", ["", "homework_date:", 'homework_date: ""', "homework_date: ~"])
def test_an_assignment_without_a_date_is_never_released(tmp_path, line):
    assert not load(tmp_path, SETTINGS + line).is_released("homework_date", day.max)


def test_a_date_that_no_assignment_reads_is_refused(tmp_path):
    course = load(tmp_path, f"{SETTINGS}homwork_date: 2026-10-28")
    course.check_release_keys({"date", "homwork_date"})
    with pytest.raises(SettingsError, match=r"'homwork_date'.*date, homework_date"):
        course.check_release_keys({"date", "homework_date"})
