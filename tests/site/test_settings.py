import os
import subprocess
import sys
from contextlib import suppress
from datetime import date as day

import pytest
from bs4 import BeautifulSoup
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rendered import ROOT
from scratch import render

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
        ("DS701", "DS <b>701", "'<', which would be read as markup; leave it out"),
        ("DS701", "", "'course' needs"),
        ("DS701", "DS701\nrepository: https://example.org/a/b", "github.com/OWNER/NAME"),
        ("DS701", "[DS701", "line"),
        ("DS701", "R&amp;D", "'&amp;', which would be read as markup"),
        ("DS701", "DS701\ncourse: DS702", "'course' is set twice"),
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


@pytest.mark.parametrize(
    "typed", ["18.650", "010", "1e3", "0x1F", "14:30", "NO", "null", "C# & R", "Données, l'été"]
)
@pytest.mark.parametrize("comment", ["", " # the code", " #note", "  #OLD", " # 2 sections"])
def test_a_name_is_read_as_typed(tmp_path, typed, comment):
    assert load(tmp_path, SETTINGS.replace("DS701", typed + comment)).name == typed


@pytest.mark.parametrize(
    "typed", ["Lecture #14", "Lecture # 14", "Lab #B", "Unit #IV", "Lecture #14: Ridge", "C# 101"]
)
@pytest.mark.parametrize("comment", ["", " # the code", " #note"])
def test_a_number_sign_that_numbers_is_no_comment(tmp_path, typed, comment):
    assert load(tmp_path, SETTINGS.replace("Session 14", typed + comment)).session == typed


@pytest.mark.parametrize("typed", ["#14", "Week 7: Ridge", "Week: 7 #2", "&more", "!Go on"])
@pytest.mark.parametrize("comment", ["", "  # change me"])
def test_a_name_that_yaml_would_cut_is_refused_with_a_fix_that_works(tmp_path, typed, comment):
    with pytest.raises(SettingsError) as refusal:
        load(tmp_path, SETTINGS.replace("Session 14", typed + comment))
    fix = f'session: "{typed}"'
    assert fix in str(refusal.value)
    assert load(tmp_path, SETTINGS.replace("session: Session 14", fix + comment)).session == typed


def test_a_misspelt_date_stops_the_build_before_it_renders(tmp_path):
    (tmp_path / "_variables.yml").write_text(f"{SETTINGS}homwork_date: 2026-10-28")
    result = subprocess.run(
        [sys.executable, "-m", "coursekit.site.settings"],
        cwd=tmp_path,
        env=os.environ | {"QUARTO_PROJECT_RENDER_ALL": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode and "no assignment is released by 'homwork_date'" in result.stderr


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.text("a1.#:&!%-?,|~é", min_size=1, max_size=3), min_size=1, max_size=3))
def test_any_name_is_read_as_typed_or_refused(tmp_path_factory, words):
    assume(all(word[:2] == "#1" for word in words[1:] if word[0] == "#"))  # the rest are comments
    typed = " ".join(words)
    with suppress(SettingsError):
        assert load(tmp_path_factory.getbasetemp(), SETTINGS.replace("DS701", typed)).name == typed


def test_outside_the_course_the_message_says_where_to_go(tmp_path):
    with pytest.raises(SettingsError, match="run this in the course's folder"):
        load_course(tmp_path / "_variables.yml")


def test_a_file_in_another_encoding_is_refused_with_the_fix(tmp_path):
    (tmp_path / "_variables.yml").write_text(SETTINGS.replace("DS701", "Données"), "cp1252")
    with pytest.raises(SettingsError, match="save the file as UTF-8"):
        load_course(tmp_path / "_variables.yml")


def test_a_page_shows_the_settings_as_typed(project):
    session = "1. Lecture #14 -- it's x^2^ & more..."
    load(project, SETTINGS.replace("DS701", "18.650").replace("Session 14", f'"{session}"'))
    body = '---\ntitle: Trial\nsubtitle: "{{< setting session >}}"\nengine: markdown\n---\n'
    status, output = render(project, "index", body)
    assert status == 0, output
    page = BeautifulSoup((project / "_site/index.html").read_bytes(), "html.parser")
    assert page.select_one(".sidebar-title").text.strip().startswith("18.650 ")
    assert page.select_one("footer").text.strip().startswith(f"18.650, {session}")
    assert page.select_one(".subtitle").text == session


def test_nothing_reads_the_settings_through_quarto():
    sources = [ROOT / "_quarto.yml", *ROOT.glob("*.qmd"), *ROOT.glob("[a-z]*/**/*.qmd")]
    assert not [path for path in sources if "{{< var " in path.read_text(encoding="utf-8")]
