"""From the files that were handed in to the rows, and what each shows."""

import base64
import io
import json
import zipfile
from functools import cache

import jupytext
import nbformat
import pytest
from assignments.corpus import LOAN_DESK, SOLVED, UNTOUCHED, code_cell, released_notebook, save
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from coursekit.grading import files, uploads
from coursekit.grading.files import walk
from coursekit.grading.handout import Handout
from coursekit.grading.notebook_file import UnreadableNotebook, read_notebook
from coursekit.grading.uploads import collect
from coursekit.grading.writing import CODE, UNASSIGNED, find_writing, typed_names

NAMES = "Student A, Étudiante B, 学生 C"


@cache
def handout():
    return Handout(LOAN_DESK)


def rows(folder):
    return {str(upload.path): upload for upload in collect(walk(folder), [handout()])}


def text_cell(source, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **more}


def written(notebook):
    writing = find_writing(read_notebook(io.BytesIO(json.dumps(notebook).encode())), handout())
    return {key: [piece.content.strip() for piece in pieces] for key, pieces in writing.items()}


def stripped(notebook):
    cells = [{key: cell[key] for key in ("cell_type", "source")} for cell in notebook["cells"]]
    return {"cells": cells}


@pytest.fixture(params=["today's", "released", "stripped"])
def blank(request):
    """An untouched notebook, its cells, and where its five answers go."""
    notebook = released_notebook() if request.param == "released" else UNTOUCHED.notebook()
    notebook = stripped(notebook) if request.param == "stripped" else notebook
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    cells = notebook["cells"]
    return notebook, cells, [i for i, cell in enumerate(cells) if cell["source"] == "*Type here.*"]


def test_an_untouched_notebook_shows_nothing(blank):
    assert written(blank[0]) == {}


def test_answers_are_found_wherever_they_are_typed(blank):
    notebook, cells, (names, first, second, third, memo) = blank
    cells.insert(memo + 1, {"cell_type": "raw", "source": "In a new cell.\n\nMore."})
    cells[third - 1]["source"] += " On the question's own line."
    cells[second - 1]["source"] += "\nIn the question's cell."
    cells[first]["source"] += " After the placeholder."
    cells[names]["source"] = NAMES
    assert written(notebook) == {
        "members": [NAMES],
        "question-1": ["After the placeholder."],
        "question-2": ["In the question's cell."],
        "question-3": ["On the question's own line."],
        "memo": ["In a new cell.\n\nMore."],
    }


def test_answers_in_code_cells_are_shown(blank):
    notebook, cells, (names, first, second, third, memo) = blank
    cells[memo] = code_cell('"""Verify five."""')
    cells[third] = code_cell("print('All the drivers.')")
    cells[second] = code_cell("Ridge shares, the lasso doesn't.")
    cells[first] = code_cell("# The units went.")
    cells[names] = code_cell(f"# Names: {NAMES}")
    found = written(notebook)
    assert found["members"] == [f"Names: {NAMES}"]
    assert [found[key] for key in list(handout().titles)[1:]] == [
        ["The units went."],
        ["Ridge shares, the lasso doesn't."],
        ["print('All the drivers.')"],
        ["Verify five."],
    ]


def test_names_under_the_title_are_the_names(blank):
    notebook, cells, (names, *_) = blank
    cells[0]["source"] = cells[0]["source"].replace("desk\n", f"desk\n- {NAMES}\n", 1)
    del cells[names]
    assert written(notebook) == {"members": [f"- {NAMES}"]}


def test_what_answers_no_question_is_unassigned(blank):
    notebook, cells, (names, *_) = blank
    for cell in cells:
        cell["source"] = cell["source"].replace("matches our $c$.", "matches our $c$ (c/2n).")
        cell["source"] = cell["source"].replace(
            'of X."""', 'of X."""\n    # Largest over smallest.'
        )
    cells.insert(names + 2, text_cell("Ask about seeds."))
    cells.append(text_cell("Q2: put last."))
    found = written(notebook)
    assert set(found) == {UNASSIGNED, CODE, "question-2"}
    assert found[UNASSIGNED][0].split("\n\n") == ["Ask about seeds.", "Largest over smallest."]
    assert "(c/2n)" in found[UNASSIGNED][1]


def test_an_answer_outlives_its_question(blank):
    notebook, cells, (_, _, second, *_) = blank
    cells[second]["source"] = "Ridge shares."
    del cells[second - 1]
    has_ids = "id" in cells[0]
    assert written(notebook) == {"question-2" if has_ids else UNASSIGNED: ["Ridge shares."]}


def test_pictures_are_kept_as_pictures(blank):
    notebook, cells, (_, first, second, third, _) = blank
    Image.new("RGB", (3000, 30), "red").save(saved := io.BytesIO(), "PNG")
    png = base64.b64encode(saved.getvalue()).decode()
    shown = [{"output_type": "display_data", "data": {"image/png": png}}]
    cells[third] = code_cell("plt.plot(1)") | {"outputs": shown}
    cells[second] = text_cell(f"![a sketch](data:image/png;base64,{png})")
    cells[first] = text_cell("![](attachment:a.png)", attachments={"a.png": {"image/png": png}})
    cells[first - 2]["outputs"] = shown  # the handed-out plot is nobody's answer
    found = written(notebook)
    assert set(found) == {"question-1", "question-2", "question-3"}
    for pieces in found.values():
        assert Image.open(io.BytesIO(base64.b64decode(pieces[-1]))).size == (1200, 12)


def test_a_picture_past_the_limit_is_still_mentioned(blank):
    notebook, cells, (_, first, _, third, _) = blank
    Image.new("RGB", (3, 3)).save(saved := io.BytesIO(), "PNG")
    shown = {"data": {"image/png": base64.b64encode(saved.getvalue()).decode()}}
    cells[first - 2]["outputs"] = [shown] * 40
    cells[third] = code_cell("plt.plot(1)") | {"outputs": [shown] * 3}
    _, picture = written(notebook)["question-3"]
    assert "see the notebook" in picture


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 42), st.booleans(), st.text("ab #\"'\n*(")), max_size=5))
def test_nothing_that_was_added_is_lost(additions):
    notebook = UNTOUCHED.notebook()
    for number, (place, is_code, noise) in enumerate(additions):
        make = code_cell if is_code else text_cell
        notebook["cells"].insert(place, make(f"{noise}word{number}{noise}"))
    everything = str(written(notebook))
    assert all(f"word{number}" in everything for number in range(len(additions)))


def as_colab_saves_it(notebook):
    for cell in notebook["cells"]:
        del cell["id"]
        cell["source"] = cell["source"].splitlines(keepends=True)
    notebook.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    return json.dumps(notebook, indent=2).encode()


def as_vs_code_saves_it_on_windows(notebook):
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n")
    return json.dumps(notebook, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode()


def by_a_cleaner(notebook):
    return json.dumps(stripped(notebook)).encode()


def with_byte_order_mark(notebook):
    return json.dumps(notebook, ensure_ascii=False).encode("utf-8-sig")


def with_large_outputs(notebook):
    notebook["cells"][-1]["outputs"] = [{"output_type": "stream", "text": ["x" * 999] * 30_000}]
    return json.dumps(notebook).encode()


@pytest.mark.parametrize(
    "saved",
    [
        as_colab_saves_it,
        as_vs_code_saves_it_on_windows,
        by_a_cleaner,
        with_byte_order_mark,
        with_large_outputs,
    ],
)
def test_the_way_of_saving_changes_nothing(saved, tmp_path):
    SOLVED.save(tmp_path / "a.ipynb")
    (tmp_path / "b.ipynb.txt").write_bytes(saved(SOLVED.notebook()))
    clean, other = rows(tmp_path).values()
    assert (other.digest, other.section) == (clean.digest, "A1")


def as_colab_exports_it(notebook):
    parts = (c.source if c.cell_type == "code" else f'"""{c.source}\n"""' for c in notebook.cells)
    return "# -*- coding: utf-8 -*-\n" + "\n\n".join(parts)


@pytest.mark.parametrize(
    "export", [as_colab_exports_it, lambda nb: jupytext.writes(nb, "py:percent")]
)
def test_a_script_is_graded_and_its_answers_are_found(export, grader, tmp_path):
    (tmp_path / "a.py").write_text(export(nbformat.from_dict(SOLVED.notebook())), encoding="utf-8")
    (upload,) = rows(tmp_path).values()
    assert typed_names(upload.writing) == "Model solution"
    assert upload.writing["memo"][0].content.startswith("Verify five things")
    assert grader.grade(LOAN_DESK, upload.code).score == 30


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "cannot be read"),
        (b'{"cells": [{"cell_type": "co', "cannot be read"),
        (b"%PDF-1.7 \xe2\xe3", "cannot be read"),
        (b"[" * 100_000, "cannot be read"),
        (b"[1]", "no notebook cells"),
        (b'{"cells": [7]}', "no notebook cells"),
        (json.dumps({"cells": [code_cell("1")] * 1001}).encode(), "more than 1,000 cells"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_a_clear_message(content, message):
    with pytest.raises(UnreadableNotebook, match=message):
        read_notebook(io.BytesIO(content))


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_everything_handed_in_has_a_row(tmp_path):
    solved = json.dumps(SOLVED.notebook())
    answers_only = UNTOUCHED.notebook()
    answers_only["cells"][1]["source"] = NAMES
    SOLVED.save(tmp_path / "section" / "coded.ipynb")
    save(answers_only, tmp_path / "section" / "wrote.ipynb")
    SOLVED.save(tmp_path / "group 1" / "nested" / "ours.ipynb")
    SOLVED.save(tmp_path / "group 1" / ".ipynb_checkpoints" / "old.ipynb")
    UNTOUCHED.save(tmp_path / "group 1" / "nested" / "loan-desk-A1.ipynb")
    save({"cells": [code_cell("print(1)")]}, tmp_path / "another course.ipynb")
    for name in ("group 1/memo.pdf", "group 2/a/printed.pdf", "loose.pdf", "broken.zip"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"%PDF")
    zipped(tmp_path / "group 3.zip", {"../../a.ipynb": solved, "__MACOSX/._a.ipynb": "x"})
    found = rows(tmp_path)
    assert {name: bool(upload.code) for name, upload in found.items()} == {
        "another course.ipynb": False,
        "broken.zip": False,
        "group 1/nested/ours.ipynb": True,
        "group 2": False,
        "group 3.zip/a.ipynb": True,
        "loose.pdf": False,
        "section/coded.ipynb": True,
        "section/wrote.ipynb": True,
    }
    assert found["group 1/nested/ours.ipynb"].others == ["memo.pdf", "loan-desk-A1.ipynb"]
    assert all(upload.code or upload.problem for upload in found.values())


def test_what_is_past_a_limit_gets_a_row_that_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ZIP_MB", 2)
    monkeypatch.setattr(uploads, "NOTEBOOK_MB", 1)
    zipped(tmp_path / "a.zip", {"a.ipynb": " " * 3_000_000})
    zipped(tmp_path / "b.zip", {"b.ipynb": " " * 1_500_000})
    innermost = zipped(io.BytesIO(), {"c.ipynb": "{}"}).getvalue()
    zipped(tmp_path / "c.zip", {"2.zip": zipped(io.BytesIO(), {"3.zip": innermost}).getvalue()})
    too_much, too_large, too_deep = (upload.problem for upload in rows(tmp_path).values())
    assert "past the limits" in too_much and "past the limits" in too_deep
    assert "larger than 1 MB" in too_large


def test_writing_that_looks_like_something_else_is_still_found(blank):
    notebook, cells, (_, first, _, third, memo) = blank
    cells[memo] = text_cell("Members: in poor areas could be harmed.")
    cells[third] = code_cell("# @title The list\n# It was right.")
    cells[first]["source"] = "The units.\nQ2: Ridge shares,\nand the lasso picks."
    cells[first - 1]["source"] = cells[first - 1]["source"].replace(
        "remove, and", "remove (units), and"
    )
    cells[3]["source"] += "\n# We peeked."
    found = written(notebook)
    assert "(units)" in found["question-1"].pop(0)
    assert found == {
        UNASSIGNED: ["We peeked."],
        "question-1": ["The units."],
        "question-2": ["Q2: Ridge shares,\nand the lasso picks."],
        "question-3": ["@title The list\nIt was right."],
        "memo": ["Members: in poor areas could be harmed."],
    }
