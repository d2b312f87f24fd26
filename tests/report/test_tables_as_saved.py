import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regcourse.data.spellings import read_formatted
from regcourse.report import DataError, limits, read_table
from regcourse.report.cells import as_levels, as_times
from regcourse.report.study import pose


def saved(folder, text):
    (folder / "t.csv").write_text(text, encoding="utf-8")
    return folder / "t.csv"


def column(folder, cells, separator=";"):
    text = f"x{separator}y\n" + "".join(f'"{cell}"{separator}1\n' for cell in cells)
    return read_table(saved(folder, text), "y")["x"]


def european(table, path):
    table.to_csv(path, index=False, sep=";", decimal=",", encoding="utf-8-sig", na_rep="NA")


def formatted(table, path):
    money = table["income"].map("${:,.0f}".format)
    owner = table["owner"].where(table.index % 5 > 0, table["owner"].map({"yes": "Y", "no": "NO"}))
    table.assign(income=money, owner=owner).to_csv(path, index=False, na_rep="#N/A")


def decorated(table, path):
    header, *rows = table.to_csv(index=False).splitlines()
    foot = ["Total,,,,,,123456", "", "Exported on Monday"]
    path.write_text("\n".join(["Loans, 2026", "", header, *rows[:50], header, *rows[50:], *foot]))


def workbook(table, path):
    table.to_excel(path, index=False, startrow=2, startcol=1)


@pytest.mark.parametrize("save", [european, formatted, decorated, workbook])
def test_a_file_as_people_save_it_gives_the_clean_table(tmp_path, loans, save):
    path = tmp_path / ("t.xlsx" if save is workbook else "t.csv")
    save(loans, path)
    found, clean = (read_table(x, "Amount").reset_index(drop=True) for x in (path, loans))
    pd.testing.assert_frame_equal(found, clean)


def test_rows_survive_being_read_in_batches(tmp_path):
    table = pd.DataFrame({"x": np.arange(4005.0), "y": 1.5})
    found = read_table(saved(tmp_path, table.to_csv(index=False) + "Total,9\n"), "y")
    assert found["x"].tolist() == table["x"].tolist() and found.index[-1] == 4006


@pytest.mark.parametrize(
    ("cells", "separator", "numbers"),
    [
        (["1,250", "850"], ",", [1250, 850]),
        (["1,250", "0,5"], ";", [1.25, 0.5]),
        (["1.250", "2.000,5"], ";", [1250, 2000.5]),
        (["1.250", "2"], ";", [1.25, 2]),
        (["(€1 200.50)", "−3", "4-", "1,00,000"], ",", [-1200.5, -3, -4, 100_000]),
        (["7%", "0", "-", "none"], ",", [7, 0, np.nan, np.nan]),
        (["36 months", "60 months"], ",", [36, 60]),
    ],
)
def test_numbers_as_spreadsheets_show_them(tmp_path, cells, separator, numbers):
    np.testing.assert_array_equal(column(tmp_path, cells, separator), numbers)


@pytest.mark.parametrize(
    "cells", [["02134", "10001"], ["1_2", "3"], ["1", "2", "3+"], ["$1", "€1"]]
)
def test_codes_are_not_quantities(tmp_path, cells):
    assert column(tmp_path, cells).tolist() == cells


def test_levels_merge_only_where_case_cannot_matter():
    levels = as_levels(["north", "North", "North", "Aa", "AA", "None", "NA"])
    assert list(levels.categories) == ["North", "Aa", "AA", "None"] and levels.isna().sum() == 1


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.integers(-(10**11), 10**11), st.sampled_from([".,", ",.", ", ", ".'"]), st.text(max_size=9)
)
def test_any_amount_reads_back_and_no_text_crashes(cents, marks, text):
    shown = f"{cents / 100:,.2f} €".translate(str.maketrans(".,", marks))
    assert read_formatted(shown, marks[0]) == (cents / 100, "€")
    number, _ = read_formatted(text, marks[0])
    assert np.isnan(number) or any(character.isdigit() for character in text)


@pytest.mark.parametrize(
    "dates",
    [
        ["2025-12-31", "2026-01-02 09:00", "2026-02-01"],
        ["31/12/2025", "2/1/2026", "1/2/2026"],
        ["12/31/25", "1/2/26", "2/1/26"],
        ["01.12.2025", "02.01.2026", "01.02.2026"],
        ["Dec-2025", "2 Jan 2026", "February 1, 2026"],
        ["2025Q4", "2026Q1", "2026Q2"],
    ],
)
def test_dates_come_in_order(dates):
    assert (np.diff(as_times(pd.Series(as_levels(dates)))) > 0).all()


def with_cell(name, text):
    return lambda table: table.astype({name: object}).assign(
        **{name: lambda t: t[name].mask(t.index == 7, text)}
    )


@pytest.mark.parametrize(
    ("change", "roles", "cause"),
    [
        (lambda t: t.rename(columns={"amount": "amounts"}), {}, "nearest names are 'amounts'"),
        (lambda t: t, {"group": "regoin"}, "nearest names are 'region'"),
        (lambda t: t, {"ignore": ["nois"]}, "nearest names are 'noise'"),
        (lambda t: t, {"ignore": ["amount"]}, "is the outcome"),
        (with_cell("income", "about 5"), {}, "income: line 9 has 'about 5' among numbers"),
        (with_cell("income", "inf"), {}, "income: line 9 has 'inf'"),
        (lambda t: t.assign(amount=t["region"]), {}, "number or have two values, but amount has 5"),
        (with_cell("income", "1.79e308"), {}, "largest number in income"),
        (lambda t: t.assign(amount=3), {}, "same value"),
        (lambda t: t.assign(amount=t.index < 4), {}, "in 4 rows; each .* at least 10"),
        (lambda t: t[:10], {}, "in 10 rows; at least 20"),
        (lambda t: t[["amount"]].assign(k=1), {}, r"no column is left .* k \(a constant\)"),
        (lambda t: t.rename(columns={"noise": "rate"}), {}, "two columns are named 'rate'"),
        (lambda t: t, {"group": "owner"}, "at least 5 groups"),
        (lambda t: t, {"group": "region"}, r"region is empty at line \d+"),
        (lambda t: t, {"time": "owner"}, "owner: line 2 .* as 2026-10-21"),
        (
            lambda t: t.assign(t=["1/2/2026", "2/1/2026", "3/3/2026"] * 100),
            {"time": "t"},
            "day first",
        ),
    ],
)
def test_a_table_that_will_not_do_is_refused_with_the_cause(tmp_path, loans, change, roles, cause):
    with pytest.raises(DataError, match=cause):
        pose(saved(tmp_path, change(loans).to_csv(index=False)), "amount", **roles)


def test_a_comma_that_could_be_either_mark_is_not_guessed(tmp_path):
    with pytest.raises(DataError, match="line 3 has '1,250'"):
        column(tmp_path, ["850", "1,250"])


def test_a_table_past_the_limit_is_refused_before_it_is_parsed(tmp_path):
    rows = "1,2\n" * 300 + "1,2,3\n" + "1,2\n" * limits.MAX_ROWS
    with pytest.raises(DataError, match="limit of 500,000 rows"):
        read_table(saved(tmp_path, "x,y\n" + rows), "y")
    with pytest.raises(DataError, match="limit of 1,000 columns"):
        read_table(pd.DataFrame(np.zeros((2, 1001))), "0")


def test_so_is_a_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 300)
    monkeypatch.delattr("regcourse.report.table._from_sheet")
    pd.DataFrame({"x": "a", "y": range(301)}).to_excel(tmp_path / "t.xlsx", index=False)
    with pytest.raises(DataError, match="limit of 300 rows"):
        read_table(tmp_path / "t.xlsx", "y")


def test_what_is_done_with_each_column(loans):
    rows = np.arange(len(loans))
    table = loans.assign(
        row=rows + 1000,
        renumbered=np.where(rows == 1, 99_999, rows),
        customerId=rows // 3,
        store_id=rows % 4,
        name=[f"Firm{k}" for k in rows],
        remarks=[f"called back on day {k}" for k in rows],
        country="UK",
        blank=np.nan,
        opened=pd.date_range("2026-01-01", periods=len(rows)),
        size=[f"<{k}" if k % 4 == 0 else str(k / 2) for k in rows],
        fee=np.exp(loans["amount"] / 100),
    )
    found = {column.name: column for column in pose(table, "amount", ignore=["noise"]).columns}
    expected = {
        "income": "number: ",
        "rate": "number: gaps filled",
        "region": "category: 5 levels; 2 rare ones pooled",
        "store_id": "category: 4 levels",
        "noise": "left out: as you asked",
        "row": "left out: an id",
        "renumbered": "left out: an id",
        "customerId": "left out: an id",
        "name": "left out: an id",
        "remarks": "left out: free text",
        "country": "left out: a constant",
        "blank": "left out: empty",
        "opened": "left out: a date",
        "size": "left out: numbers mixed with text",
    }
    for name, start in expected.items():
        assert f"{found[name].kind}: {found[name].note}".startswith(start)
    assert [name for name in found if found[name].gives_away] == ["fee"]


def test_a_yes_or_no_is_given_away_by_a_level_an_order_or_a_gap(approvals, loans):
    is_yes = approvals["approved"] == "yes"
    table = approvals.assign(
        status=np.where(is_yes, "open", "closed"),
        score=loans["amount"],
        paid=loans["noise"].where(is_yes),
    )
    flagged = [column.name for column in pose(table, "approved").columns if column.gives_away]
    assert flagged == ["status", "score", "paid"]
