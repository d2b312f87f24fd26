import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regcourse.data.sheets import DataError, read_sheet
from regcourse.files import spreadsheet_csv, write_atomically

HEADER = ["Student", "SIS ID", "Mark"]
ROWS = [["Núñez, José", "00123", "7,5"], ["Li, Wei", "04560", ""], ["Roe, Al", "00007", "9"]]


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def read(folder, content, names=(), file="table.csv"):
    (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sheet(folder / file, names)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("names", [(), ("mark", "sis  id")])
@pytest.mark.parametrize(
    "titles", [[], [["Marks, autumn", "", ""], []], [["sep=;"]], [["Sorted by", "Mark"]]]
)
def test_rows_come_as_saved_from_under_any_titles(tmp_path, separator, names, titles):
    rows = [*titles, HEADER, ROWS[0], ["", "", ""], *ROWS[1:]]
    sheet = read(tmp_path, "\ufeff" + saved(rows, separator), names)
    assert (sheet.header, sheet.separator) == (HEADER, separator)
    assert [row.cells for row in sheet.rows] == ROWS
    assert [row.line - len(titles) for row in sheet.rows] == [2, 4, 5]


def test_a_single_column_and_short_rows(tmp_path):
    one = read(tmp_path, "id\n007\n008\n")
    assert (one.header, one.separator, one.rows) == (["id"], ",", [(2, ["007"]), (3, ["008"])])
    assert read(tmp_path, "a;b;c\n1;2\n3\n4;5;6").rows[1].cells == ["3", "", ""]


def test_a_workbook_gives_the_text_that_its_cells_show(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "none"])
    page = book.create_sheet()
    for row in [["Marks"], [], HEADER, ["Li", 123, 7.5], ["Roe", "007", datetime.date(2026, 3, 1)]]:
        page.append(row)
    page["B4"].number_format = "00000"
    book.save(tmp_path / "marks.XLSX")
    sheet = read_sheet(tmp_path / "marks.XLSX", ["Mark"])
    assert sheet.rows == [(4, ["Li", "00123", "7.5"]), (5, ["Roe", "007", "2026-03-01"])]


@pytest.mark.parametrize(
    ("content", "file", "cause"),
    [
        (saved([HEADER, *ROWS]).encode("cp1252"), "t.csv", "line 2 .* not UTF-8"),
        (saved([HEADER, *ROWS]).encode("utf-16"), "t.csv", "not UTF-8"),
        ('Student,Mark\nLi,1\n"Roe,2\nWu,3\n', "t.csv", "line 3 .* quotation mark"),
        ("Student,Marks,Note\nLi,1,\n", "t.csv", "nearest names are 'Marks'"),
        ("Student,Mark given\nLi,1\n", "t.csv", "nearest names are 'Mark given'"),
        ("Student,Mark\nLi,1\n", "t.xlsx", "damaged"),
        ("Student,Mark\nLi,1\n", "t.xls", "save it as"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(tmp_path, content, file, cause):
    with pytest.raises(DataError, match=f"{file}: .*{cause}"):
        read(tmp_path, content, ["Mark"], file)


cells = st.text(st.sampled_from("ab1é ,;|\t\"'\n."), max_size=6).map(str.strip)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(cells, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t|"))
def test_what_we_write_we_read_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "round trip.csv"
    write_atomically(path, spreadsheet_csv([HEADER, *rows], separator))
    assert [row.cells for row in read_sheet(path, HEADER).rows] == list(filter(any, rows))


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    written = spreadsheet_csv([["=1+1", " @x", "-2+A1", "-2", "-", -2, "é"]])
    assert written.encode() == b"\xef\xbb\xbf'=1+1,' @x,'-2+A1,-2,-,-2,\xc3\xa9\r\n"


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError):
        write_atomically(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
