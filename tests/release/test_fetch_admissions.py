"""`make data`, against a server on this machine. The real rows are not in the project, so synthetic
rows and their own fit stand in for UCLA's."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import statsmodels.formula.api as smf
from rendered import ROOT

from coursekit.site import fetch_admissions as fetching
from coursekit.site.fetch_admissions import fetch_admissions
from regcourse.data import DataError, load_admissions
from regcourse.data.admissions import synthetic_applicants

ROWS = synthetic_applicants(seed=1)


def saved(rows):
    return rows.to_csv(index=False, lineterminator="\r\n").encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        moved = self.path == "/moved"
        self.send_response(301 if moved else self.server.status)
        self.send_header("Location", "/binary.csv")
        self.end_headers()
        self.wfile.write(b"" if moved else self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.body, server.requests = 200, saved(ROWS), 0
        server.address = f"http://127.0.0.1:{server.server_port}/moved"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    fit = smf.logit("admit ~ gre + gpa + C(rank)", ROWS).fit(disp=0).params.round(6)
    monkeypatch.setattr(fetching, "PUBLISHED_FIT", fit.iloc[[0, 4, 5, 1, 2, 3]].tolist())
    return tmp_path / "data"


def test_the_file_is_saved_as_it_came_and_downloaded_once(host, folder):
    assert fetch_admissions(folder, host.address).startswith("Saved")
    assert [path.read_bytes() for path in folder.iterdir()] == [host.body]
    assert load_admissions(folder).note.endswith("data/binary.csv.")
    host.requests = 0
    assert "already here" in fetch_admissions(folder, host.address)
    assert host.requests == 0


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, b"", "404"),
        (200, b"<html><body>Please sign in</body></html>", "not the table"),
        (200, b"", "not the table"),
        (200, saved(ROWS[:399]), "399 rows"),
        (200, saved(ROWS.assign(gre=ROWS["gre"] - 10 * (ROWS.index == 7))), "do not reproduce"),
        (200, saved(ROWS.assign(admit=1 * (ROWS["gre"] > 600))), "do not reproduce"),
        (200, saved(ROWS.assign(rank=ROWS["rank"].clip(1, 2))), "do not reproduce"),
        (200, saved(ROWS) * 20, "too large"),
    ],
    ids=["gone", "page", "empty", "short", "one cell", "separable", "two ranks", "huge"],
)
def test_anything_else_is_refused_and_leaves_no_file(host, folder, status, body, cause):
    host.status, host.body = status, body
    with pytest.raises(DataError, match=f"{cause}.*Nothing was saved"):
        fetch_admissions(folder, host.address)
    assert not folder.exists()


def test_a_host_that_never_answers_is_given_up(folder, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.1)
    with HTTPServer(("127.0.0.1", 0), Handler) as idle, pytest.raises(DataError, match="timed out"):
        fetch_admissions(folder, f"http://127.0.0.1:{idle.server_port}/")


def test_ones_own_file_is_never_replaced(host, folder):
    folder.mkdir()
    (folder / "binary.csv").write_bytes(saved(ROWS[:50]))
    with pytest.raises(DataError, match=r"binary\.csv: it has 50 rows.*Move it away"):
        fetch_admissions(folder, host.address)
    assert (folder / "binary.csv").read_bytes() == saved(ROWS[:50]) and host.requests == 0


def test_make_data_refuses_rows_that_only_resemble_the_real_ones(host, tmp_path):
    for name in ("toolchain", "src", ".tools"):
        (tmp_path / name).symlink_to(ROOT / name)
    command = ["make", "-f", ROOT / "Makefile", "data", "SITE_TOOLS=", f"DATA_URL={host.address}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode != 0 and "do not reproduce UCLA's published fit" in result.stderr
    assert "Traceback" not in result.stderr and not (tmp_path / "data").exists()


@pytest.mark.parametrize("name", ["binary.csv", "Binary.CSV", "binary (1).csv", "binary.csv.txt"])
def test_the_file_is_read_under_its_own_name(tmp_path, name):
    (tmp_path / name).write_bytes(saved(ROWS))
    data = load_admissions(tmp_path)
    assert data.applicants["gre"].tolist() == ROWS["gre"].tolist()
    assert not data.is_synthetic and name in data.note


def test_two_copies_must_agree(tmp_path):
    ROWS.to_excel(tmp_path / "admissions.xlsx", index=False)
    (tmp_path / "binary.csv").write_bytes(saved(ROWS))
    assert len(load_admissions(tmp_path).applicants) == 400
    (tmp_path / "binary.csv").write_bytes(saved(ROWS[1:]))
    with pytest.raises(DataError, match=r"admissions\.xlsx and binary\.csv differ; keep one"):
        load_admissions(tmp_path)
