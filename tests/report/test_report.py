import csv
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from rendered import ROOT

from regcourse.report import make_report, read_table
from regcourse.report.__main__ import main
from regcourse.report.fitting import MODELS
from regcourse.report.folder import PACKAGE
from regcourse.report.lessons import LESSONS
from regcourse.report.study import Study

FILES = ["columns.csv", "report.html", "scores.csv"]


def report_on(table, outcome="amount", **roles):
    return make_report(table, outcome, progress=False, **roles)


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


@pytest.fixture
def file(loans, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loans.to_csv("loans.csv", index=False)
    return "loans.csv"


def test_the_memo_follows_from_the_results(loans):
    report = report_on(loans)
    keep, copies, accuracy, cost, caveat = report.memo
    gain = report.scores.set_index("model")["gain"]
    assert list(gain.index) == list(MODELS)
    assert sorted(report.short_list) == ["income", "owner", "rate"]
    assert keep.startswith("To predict amount, keep 3 of the 6 usable columns")
    assert copies.startswith("income is largely interchangeable with turnover")
    assert f"has {gain[['ridge', 'lasso', 'elastic net']].max():.0%} less squared error" in accuracy
    assert f"has {gain['short list']:.0%} less" in cost and re.search(
        "costs (between )?nothing", cost
    )
    assert "need not cause" in caveat
    columns = report.columns.set_index("column")
    assert columns.loc["turnover"].tolist() == [columns.loc["income", "group"], 1, "no"]


def test_when_nothing_beats_the_mean_no_column_is_named(loans):
    report = report_on(loans.assign(amount=np.random.default_rng(0).permutation(loans["amount"])))
    assert len(report.memo) == 5 and "nothing clearly beats" in report.memo[0]
    assert not re.search("|".join(loans.columns[:-1]), " ".join(report.memo))
    assert set(report.columns["short_list"]) == {"no"} and "Dummy" in report.script


def test_many_faint_columns_are_not_passed_off_as_a_short_list():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(300, 80))).add_prefix("x")
    report = report_on(X.assign(amount=X.sum(axis=1) + rng.normal(0, 6, 300)))
    assert "keep every column" in report.memo[0] and "'x79'" in report.script


def test_near_copies_whose_difference_matters_are_both_kept():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 1000))
    report = report_on(pd.DataFrame({"a": a, "b": a + b / 2, "amount": 2 * a + b / 2 + noise / 2}))
    assert sorted(report.short_list) == ["a", "b"] and "not interchangeable" in report.memo[1]


def test_the_caveat_names_a_giveaway_or_a_wild_row(loans):
    assert "fee all but gives" in report_on(loans.assign(fee=loans["amount"] / 50)).memo[4]
    loans.loc[17, "amount"] = 999_999
    assert "row 17 alone" in " ".join(report_on(loans).memo)


def test_the_effects_are_in_the_tables_units(loans):
    page = BeautifulSoup(report_on(loans)._repr_html_(), "html.parser")
    effects = {row.th.text: row.td.text for row in page.select("table")[-1].select("tbody tr")}
    sizes = {name: float(re.match(r"\+([\d.]+)", text)[1]) for name, text in effects.items()}
    assert sizes == pytest.approx({"income": 100, "rate": 70, "owner": 400}, rel=0.1)
    assert "each 10,000 more" in effects["income"] and "from “no” to “yes”" in effects["owner"]


@pytest.mark.parametrize("chosen", [model for model in MODELS if model != "no penalty"])
@pytest.mark.parametrize("outcome", ["amount", "approved"])
def test_the_script_reproduces_the_chosen_model(loans, approvals, outcome, chosen, monkeypatch):
    monkeypatch.setattr(Study, "chosen", chosen)
    table = loans if outcome == "amount" else approvals
    report, names = report_on(table, outcome), {"data": table}
    exec(report.script, names)
    model, final = names["model"], report.study.final
    score = report.study.problem.inputs.times(final.coefficients[:, MODELS.index(chosen)])
    rows = read_table(table.drop(columns=outcome))
    theirs = model.predict(rows) if outcome == "amount" else model.predict_proba(rows)[:, 1]
    np.testing.assert_allclose(
        final.model.prediction(score), theirs, atol=0.01 * final.model.spread
    )


def test_names_and_values_stay_text(loans, tmp_path):
    names = ["=1+1 <img src=x>", "a'\"\\\nimport os #", "{{ 7*7 }} {0} $x$ </style>", "<b>y"]
    table = loans.rename(
        columns=dict(zip(["income", "rate", "owner", "amount"], names, strict=True))
    )
    table[names[2]] = table[names[2]].map({"yes": "<script>1</script>", "no": "@x"})
    table.to_csv(tmp_path / "it's.csv", index=False)
    report = report_on(tmp_path / "it's.csv", names[3])
    page = BeautifulSoup(report.save(tmp_path / "out").read_text(encoding="utf-8"), "html.parser")
    assert not page.select("img, script") and "“<script>1</script>”" in page.text
    assert {bold.text for bold in page.select(".memo b")} >= set(names)
    with (tmp_path / "out/columns.csv").open(encoding="utf-8-sig", newline="") as saved:
        assert [row["column"] for row in csv.DictReader(saved)][:3] == ["'" + names[0], *names[1:3]]
    exec(page.pre.text, script := {})
    assert script["numbers"] == names[:2] and "os" not in script


def test_the_page_stands_alone_and_each_step_has_a_picture_and_a_lesson(approvals, tmp_path):
    path = report_on(approvals, "approved", site="https://example.org/unit").save(tmp_path)
    html = path.read_text(encoding="utf-8")
    steps = html.split("<h2")[1:]
    assert len(steps) == 6 and not re.search(r"src=|url\(|@import|<script", html)
    assert all("<figure" in s and '"https://example.org/unit/lectures/' in s for s in steps)


@pytest.mark.parametrize("address", [address for address, _ in LESSONS.values()])
def test_each_linked_lesson_exists(address):
    page, _, anchor = address.partition("#")
    source = (ROOT / "lectures" / page).with_suffix(".qmd").read_text(encoding="utf-8")
    assert not anchor or f"{{#{anchor}}}" in source


@pytest.mark.parametrize("seed", range(12))
def test_any_small_odd_table_gets_a_whole_report(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(24, 60))
    x = rng.normal(size=rows)
    odd = {
        "x": x,
        "copy": x,
        "huge": 1e15 + 1e6 * rng.normal(size=rows),
        "once": np.arange(rows) == 3,
        "spike": 1.0 * (np.arange(rows) == 5),
        "ticked": np.where(x > 0, 1, np.nan),
        "level": rng.choice(["a", "b", None], rows),
    }
    table = pd.DataFrame(odd).sample(int(rng.integers(1, 8)), axis=1, random_state=rng)
    table["y"] = [x, x > np.median(x), rng.normal(size=rows)][seed % 3]
    roles = [{}, {"group": "k"}, {"time": "k"}, {}][seed % 4]
    report = report_on(table.assign(k=np.argsort(np.argsort(x)) // 4), "y", **roles)
    assert len(report.memo) == 5 and not re.search(r"\b(nan|inf)\b", report._repr_html_())


def test_the_command_writes_the_same_three_files_every_time(file, tmp_path, capsys):
    main([file, "--outcome", "Amount", "--ignore", "noise, region"])
    first = contents(tmp_path / "report")
    assert list(first) == FILES and "keep 3 of the 4" in capsys.readouterr().out
    assert first["columns.csv"].startswith(b"column,group,frequency,short_list")
    main([file, "--outcome", "rate"])
    assert contents(tmp_path / "report") != first
    again = [sys.executable, "-m", "regcourse.report", file, "--outcome=amount"]
    subprocess.run([*again, "--ignore=region,noise"], check=True, capture_output=True)
    assert contents(tmp_path / "report")["scores.csv"] == first["scores.csv"]
    main([file, "--outcome", "Amount", "--ignore", "noise, region"])
    assert contents(tmp_path / "report") == first


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_file_that_is_not_ours_is_never_overwritten(file, tmp_path, name, was_ours):
    if was_ours:
        main([file, "--outcome=amount"])
    (tmp_path / "report").mkdir(exist_ok=True)
    with (tmp_path / "report" / name).open("a") as theirs:
        theirs.write("my notes")
    before = contents(tmp_path / "report")
    with pytest.raises(SystemExit, match=f"{name} is not from an earlier report"):
        main([file, "--outcome=rate"])
    assert contents(tmp_path / "report") == before


@pytest.mark.parametrize(
    ("out", "cause"),
    [("_site/r", "public"), (PACKAGE / "r", "public"), ("loans.csv", "must be a folder")],
)
def test_a_wrong_folder_is_refused(file, out, cause):
    with pytest.raises(SystemExit, match=cause):
        main([file, "--outcome=amount", f"--out={out}"])


def test_make_passes_names_as_they_are(loans, tmp_path):
    name = "cost in $(US) `k` \"'"
    loans.rename(columns={"amount": name}).to_csv(tmp_path / "my $loans.csv", index=False)
    settings = {"DATA": tmp_path / "my $loans.csv", "OUTCOME": name, "OUT": tmp_path / "o ut"}
    command = ["make", "report", "IGNORE=noise,region", *(f"{k}={v}" for k, v in settings.items())]
    environment = os.environ | {"GROUP": "staff", "TIME": "%e"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert f"To predict {name}, keep 3 of the 4" in done.stdout, done.stderr
    assert list(contents(tmp_path / "o ut")) == FILES


def test_a_new_row_gets_the_same_prediction_alone_and_however_its_levels_are_spelt(tmp_path):
    rng = np.random.default_rng(0)
    levels = {"area": ["02134", "10001"], "side": ["North", "South", None], "owns": ["Yes", "No"]}
    data = pd.DataFrame({name: rng.choice(each, 300) for name, each in levels.items()})
    y = sum(3 * (data[name] == each[1]) for name, each in levels.items())
    names = {"data": data.assign(y=y + rng.normal(size=300))}
    exec(make_report(names["data"], "y", progress=False).script, names)
    for row, expected in {"10001,south,N": 9, "10001,,true": 3, "02134,NORTH,y": 0}.items():
        (tmp_path / "new.csv").write_text(f"area,side,owns\n{row}\n")
        for source in (tmp_path / "new.csv", pd.read_csv(tmp_path / "new.csv", dtype=str)):
            (predicted,) = names["model"].predict(read_table(source, like=names["table"]))
            assert predicted == pytest.approx(expected, abs=0.5)
