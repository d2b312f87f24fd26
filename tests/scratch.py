"""Real renders, in a copy of the project."""

import os
import shutil
import subprocess

from rendered import ROOT


def copy_project(parent):
    """Its path has a space and an accent."""
    folder = parent / "cours d'été"
    for name in ("_extensions", "src", "lectures"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("_quarto.yml", "_variables.yml", "references.bib"):
        shutil.copy(ROOT / name, folder)
    return folder


def render(project, page="lectures/trial", body=None, options=(), **environment):
    if body is not None:
        (project / f"{page}.qmd").write_text(body, encoding="utf-8")
    result = subprocess.run(
        ["quarto", "render", f"{page}.qmd", "--no-execute-daemon", *options],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project / "src"), **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return result.returncode, result.stdout


def titled(body):
    return f"---\ntitle: Trial\n---\n\n## Somewhere\n\n{body}\n"


def cell(code):
    return f"```{{python}}\n{code}\n```"
