import json

import pytest
from casestudy.corpus import SOLVED, UNTOUCHED, code_cell

from coursekit.casestudy.grading.submission import (
    UnreadableNotebook,
    find_files,
    is_notebook,
    prompts,
    read_submission,
    without_strays,
)


def as_colab_saves_it(notebook):
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")}
        cell["source"] = cell["source"].splitlines(keepends=True)
    notebook.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    return json.dumps(notebook, indent=2).encode()


def as_vs_code_saves_it_on_windows(notebook):
    notebook["metadata"]["kernelspec"] = {"name": "my-env", "display_name": ".venv"}
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n")
    return json.dumps(notebook, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode()


def stripped(notebook):
    cells = [{key: cell[key] for key in ("cell_type", "source")} for cell in notebook["cells"]]
    return json.dumps({"cells": cells}).encode()


def with_byte_order_mark(notebook):
    return json.dumps(notebook, ensure_ascii=False).encode("utf-8-sig")


@pytest.mark.parametrize(
    "save", [as_colab_saves_it, as_vs_code_saves_it_on_windows, stripped, with_byte_order_mark]
)
def test_the_way_of_saving_changes_nothing(save, tmp_path):
    (tmp_path / "b.ipynb").write_bytes(save(SOLVED.notebook()))
    clean = read_submission(SOLVED.save(tmp_path / "a.ipynb"))
    assert read_submission(tmp_path / "b.ipynb") == clean
    assert clean.section == "A1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "cannot be read"),
        (b'{"cells": [{"cell_type": "co', "cannot be read"),
        (b"%PDF-1.7 \xe2\xe3", "cannot be read"),
        (b"[" * 100_000, "cannot be read"),
        (b"[1]", "no notebook cells"),
        (b'{"cells": [7]}', "no notebook cells"),
        (b" " * (20 * 2**20 + 1), "larger than 20 MB"),
        (json.dumps({"cells": [code_cell("1")] * 501}).encode(), "more than 500 code cells"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_a_clear_message(content, message, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(UnreadableNotebook, match=f"a.ipynb .*{message}"):
        read_submission(tmp_path / "a.ipynb")


def test_answers_are_found_wherever_they_are_typed(tmp_path):
    notebook = UNTOUCHED.notebook()
    cells = notebook["cells"]
    names, first, second, _, memo = (cell for cell in cells if cell["source"] == "*Type here.*")
    names["source"] = "Student One, Student Two"
    first["source"] += " After the placeholder."
    cells[cells.index(second) - 1]["source"] += "\nIn the question's cell."
    cells.insert(cells.index(memo) + 1, {"cell_type": "raw", "source": "In a new cell.\n\nMore."})
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    answers = read_submission(tmp_path / "a.ipynb").answers
    assert [answers[prompt] for prompt in prompts()] == [
        "Student One, Student Two",
        "After the placeholder.",
        "In the question's cell.",
        "",
        "In a new cell.\n\nMore.",
    ]


def test_the_worked_notebook_is_found_among_strays(tmp_path):
    UNTOUCHED.save(tmp_path / "loan-desk-A1.ipynb")
    SOLVED.save(tmp_path / ".ipynb_checkpoints" / "old.ipynb")
    (tmp_path / "memo.pdf").write_bytes(b"%PDF")
    (tmp_path / "empty.ipynb").touch()
    worked = SOLVED.save(tmp_path / "our work" / "Copy of loan-desk (1).ipynb.txt")
    assert without_strays(list(filter(is_notebook, find_files(tmp_path)))) == [worked]
