"""The zip itself, unpacked into Gradescope's layout and set up on Python 3.10."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from casestudy.corpus import CORRECT, ROOT, SOLVED, WRONG, Case


def set_up(archive, root):
    with zipfile.ZipFile(archive) as files:
        for entry in files.infolist():
            Path(files.extract(entry, root / "source")).chmod(entry.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    path = os.pathsep.join([str(ROOT / ".tools" / "gradescope" / "bin"), os.environ["PATH"]])
    subprocess.run([root / "source" / "setup.sh"], env=os.environ | {"PATH": path}, check=True)


def submit(root, *cases):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for number, case in enumerate(cases):
        case.save(root / "submission" / f"{number}.ipynb")
    subprocess.run([root / "run_autograder"], cwd=root)
    return json.loads((root / "results" / "results.json").read_bytes())


# One test, because set-up installs the libraries.
def test_the_zip_installs_and_grades(kit):
    with tempfile.TemporaryDirectory(dir="/tmp") as parent:
        root = Path(parent) / "autograder"
        set_up(kit / "autograder.zip", root)
        assert (root / "venv" / "lib" / "python3.10").is_dir()

        # The parent is private, like /root, and this notebook imports modules of its own.
        lazy = "import scipy.signal, sklearn.ensemble, sqlite3, xml.dom.minidom"
        results = submit(root, Case(30, bodies=CORRECT["other solvers"].bodies, added=lazy))
        assert (results["score"], results["output"]) == (30, "Graded 0.ipynb.")

        Path(parent).chmod(0o755)
        access = f"""
            import os
            may_read = os.access("{root}/source/coursekit/casestudy/_loan_desk.py", os.R_OK)
            may_write = [os.access("{root}/" + name, os.W_OK) for name in ("", "results", "venv")]
            raise ValueError(may_read or any(may_write))"""
        transposed = Case(27.5, swap=WRONG["transposed path"].swap, added=access)
        results = submit(root, WRONG["C = c"], transposed)
        assert [test["score"] for test in results["tests"]] == [5, 5, 2.5, 5, 5, 5]
        assert results["score"] == 27.5
        assert results["tests"][2]["status"] == "failed"
        # Only root, which Gradescope is, can run the notebook as another user.
        assert f"ValueError: {os.geteuid() != 0}" in results["output"]

        results = submit(root)
        assert results["score"] == 0
        assert "No notebook was found" in results["output"]

        shutil.rmtree(root / "venv")
        assert "not your grade" in submit(root, SOLVED)["output"]


def test_the_guide_is_filled_in(kit):
    guide = (kit / "guide.md").read_text(encoding="utf-8")
    for expected in ("### Section A1", "### Section B1", "| 39–40 |", "> Verify five things"):
        assert expected in guide
    assert "{{" not in guide
