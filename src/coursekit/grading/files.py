"""Walks a folder of submissions, and into its zips, without unpacking anything to disk."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from coursekit.grading.limits import MEGABYTE, ZIP_DEPTH, ZIP_FILES, ZIP_MB

# Damage, a password and an unknown compression are among these.
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    path: PurePosixPath  # within the folder; a zip counts as a folder
    size: int
    open: Callable[[], IO[bytes]]  # until the walk moves on
    problem: str = ""


def walk(source: Path, is_ours: Callable[[Path], bool] = lambda path: False) -> Iterator[File]:
    """Every file, without checkpoints and the other litter of editors and zips."""
    if source.is_dir():
        yield from _in_folder(source, PurePosixPath(), is_ours, ())
    else:
        yield from _opened(_on_disk(source, PurePosixPath(source.name)), ZIP_DEPTH)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "__MACOSX", "__pycache__", "~$")) or name == "Thumbs.db"


def _on_disk(path: Path, name: PurePosixPath) -> File:
    return File(name, path.stat().st_size, lambda: path.open("rb"))


def _in_folder(
    folder: Path, name: PurePosixPath, is_ours: Callable[[Path], bool], above: tuple[Path, ...]
) -> Iterator[File]:
    above = (*above, folder.resolve())
    for path in sorted(folder.iterdir()):
        if _is_litter(path.name) or is_ours(path):
            continue
        # A name that is not UTF-8 could not be written to the reports.
        inner = name / path.name.encode(errors="replace").decode()
        if path.is_dir() and path.resolve() not in above:
            yield from _in_folder(path, inner, is_ours, above)
        elif path.is_file():
            yield from _opened(_on_disk(path, inner), ZIP_DEPTH)


def _opened(file: File, depth: int) -> Iterator[File]:
    if file.path.suffix.lower() != ".zip":
        yield file
        return
    try:
        with file.open() as stream, zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if not depth or len(members) > ZIP_FILES or size > ZIP_MB * MEGABYTE:
                limits = f"{ZIP_FILES:,} files, {ZIP_MB:,} MB and one zip within another"
                yield file._replace(problem=f"is past the limits for a zip: {limits}.")
                return
            kept = [
                (parts, member)
                for member in sorted(members, key=lambda member: member.filename)
                if (
                    parts := [
                        p for p in member.filename.replace("\\", "/").split("/") if p.strip(".")
                    ]
                )
                and not (member.is_dir() or any(map(_is_litter, parts)))
            ]
            if not kept:
                yield file._replace(problem="is an empty zip.")
            for parts, member in kept:
                inner = File(
                    file.path.joinpath(*parts), member.file_size, partial(archive.open, member)
                )
                yield from _opened(inner, depth - 1)
    except (*READ_ERRORS, ValueError) as error:
        yield file._replace(problem=f"cannot be opened as a zip: {error}.")
