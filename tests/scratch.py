"""Real renders, in a copy of the project."""

import os
import shutil
import site
import subprocess
import venv
from pathlib import Path

from rendered import ROOT

# Quarto's analysis of the theme, filed under the hash of its text. It takes half of a short render.
THEME_CACHE = ".quarto/project-cache"


def copy_project(parent):
    """Its path has a space and an accent. It has no lessons, which Quarto would index."""
    folder = parent / "cours d'été"
    for name in ("_extensions", "src", "lectures"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("[!_]*.qmd"))
    for name in ("_environment", "_quarto.yml", "_variables.yml", "references.bib"):
        shutil.copy(ROOT / name, folder)
    if (ROOT / THEME_CACHE).is_dir():
        shutil.copytree(ROOT / THEME_CACHE, folder / THEME_CACHE)
    # So that a render of one page is not taken for the whole site, whose links must all resolve.
    (folder / "lectures/other.qmd").write_text(titled(""))
    return folder


def render(project, page="lectures/trial", body=None, options=(), **environment):
    """Renders a page with this body, or else the real page of this name."""
    path = project / f"{page}.qmd"
    path.write_bytes(body.encode() if body else (ROOT / f"{page}.qmd").read_bytes())
    return quarto_render(project, f"{page}.qmd", *options, **environment)


def quarto_render(project, *arguments, **environment):
    result = subprocess.run(
        ["quarto", "render", *arguments, "--no-execute-daemon"],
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


def student_python(home):
    """Runs cells in a student's Python, which has pip and the libraries but not the checkout."""
    venv.create(home, with_pip=True, symlinks=True)
    (packages,) = home.glob("lib/python*/site-packages")
    for library in Path(site.getsitepackages()[0]).iterdir():
        if "course" not in library.name and not (packages / library.name).exists():
            (packages / library.name).symlink_to(library)

    def run(*cells, **environment):
        (home / "cells.ipy").write_text("\n".join(cells), encoding="utf-8")
        offline = {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
        return subprocess.check_output(
            [home / "bin/python", "-m", "IPython", "cells.ipy"],
            cwd=home,
            env=os.environ | offline | {"no_proxy": "127.0.0.1"} | environment,
            encoding="utf-8",
        )

    return run
