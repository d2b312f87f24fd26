import os
import subprocess
import sys
import zipfile

from rendered import ROOT

from coursekit.site.downloads import WHEEL, write_wheel
from regcourse.course import Course


def test_the_public_wheel_alone_writes_a_report_that_links_to_its_site(loans, tmp_path):
    (tmp_path / WHEEL).parent.mkdir()
    write_wheel(tmp_path, Course("C", "S", None, ("A1",), "org/unit"))
    zipfile.ZipFile(tmp_path / WHEEL).extractall(tmp_path / "installed")
    loans.to_excel(tmp_path / "loans.xlsx", index=False)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "PATH": ""}
    command = [sys.executable, "-X", "importtime", "-m", "regcourse.report", "loans.xlsx"]
    done = subprocess.run(
        [*command, "--outcome=amount"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "keep 3 of the 6" in done.stdout, done.stderr
    assert "coursekit" not in done.stderr and "matplotlib" not in done.stderr
    page = (tmp_path / "report/report.html").read_text(encoding="utf-8")
    assert 'href="https://org.github.io/unit/lectures/' in page and str(ROOT) not in page
