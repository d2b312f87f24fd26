"""Builds a section's notebook, blank or solved, from the one solved source."""

import importlib.util
import json
import re
from pathlib import Path
from typing import Any

import nbformat

from coursekit.casestudy.answer_key import answer_keys
from coursekit.casestudy.checks import EXAMPLE_SEED
from coursekit.casestudy.source import Cell, fill, read_cells, run_solution
from regcourse.course import Course

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# Colab folds a form cell; Jupyter and VS Code fold a hidden source.
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


class NotebookBuilder:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.cells = read_cells()
        self.example_keys = answer_keys(run_solution(analyses=False), EXAMPLE_SEED)

    def build(self, section: str, *, solved: bool = False) -> Any:
        cells = [
            {"id": f"cell-{number}", **self._notebook_cell(cell, section, solved)}
            for number, cell in enumerate(self.cells)
        ]
        metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
        notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
        return nbformat.from_dict(notebook)

    def _notebook_cell(self, cell: Cell, section: str, solved: bool) -> dict[str, Any]:
        text = fill(
            cell.solved.replace("REVEAL = False", "REVEAL = True") if solved else cell.blank,
            course=self.course.name,
            session=self.course.session,
            section=section,
            date=self.course.long_date,
        )
        if cell.kind == "markdown":
            return {"cell_type": "markdown", "metadata": {}, "source": text}
        embedded = cell.kind == "embed"
        return {
            "cell_type": "code",
            "metadata": FOLDED if embedded else {},
            "source": self._embedded(cell) if embedded else text,
            "execution_count": None,
            "outputs": [],
        }

    def _embedded(self, cell: Cell) -> str:
        spec = importlib.util.find_spec(cell.module)
        assert spec and spec.origin
        code = Path(spec.origin).read_text(encoding="utf-8")
        code = re.sub(r"^from coursekit\b.*\n\n?", "", code, flags=re.MULTILINE)
        if "EXAMPLE_KEYS" in code:
            for name, key in self.example_keys.items():
                code += f'\nEXAMPLE_KEYS["{name}"] = {json.dumps(key, ensure_ascii=False)}'
        return f"# @title {cell.title}\n{code.rstrip()}"
