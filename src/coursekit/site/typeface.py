"""The site's one text face: Adobe's Source Serif 4, cut down to three styles and few letters."""

import base64
import hashlib
import io
import logging
import shutil
import tempfile
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from coursekit.cache import cache_folder

PACKAGE = "fontpkg_source_serif_4"
# The licence reserves the original name for unaltered files.
FAMILY = "Course Serif"
STYLES = (("normal", 400), ("italic", 400), ("normal", 600))
OPTICAL_SIZE = 14
# What nearly every page uses. It travels inside the stylesheet, so no text waits or jumps.
COMMON = (
    "20-7E,A0,B0-B3,B7,B9,D7,E9,177,3B2,3BA,3BB,3C3,"
    "2013-2014,2018-201D,2026,203A,2070-2082,2212,221E"
)
# The rest of Latin and Greek, and symbols: fetched only by a page that needs one of them.
RARE = "A1-17F,218-21B,370-3FF,2010-206F,2083-22FF"


def write_typeface(site: Path) -> None:
    """Cutting takes seconds, so the result is kept beside the toolchain for later renders."""
    recipe = hashlib.sha256(Path(__file__).read_bytes() + version(PACKAGE).encode()).hexdigest()
    cache = cache_folder()
    kept = cache / f"typeface-{recipe[:12]}"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (folder := Path(scratch, "typeface")).mkdir()
            _cut_all(folder)
            with suppress(OSError):  # another render got there first
                folder.rename(kept)
    shutil.copytree(kept, site / "site_libs" / "typeface", dirs_exist_ok=True)


def _cut_all(folder: Path) -> None:
    rules = []
    for style, weight in STYLES:
        font = _instance(style, weight)
        name = f"rare-{style}-{weight}.woff2"
        (folder / name).write_bytes(_woff2(font, RARE))
        common = f"data:font/woff2;base64,{base64.b64encode(_woff2(font, COMMON)).decode()}"
        # Where the ranges overlap, a browser tries the later rule first.
        for address, characters in ((name, RARE), (common, COMMON)):
            rules.append(
                f'@font-face{{font-family:"{FAMILY}";font-style:{style};font-weight:{weight};'
                f"font-display:swap;unicode-range:U+{characters.replace(',', ',U+')};"
                f"src:url({address})}}\n"
            )
    (folder / "typeface.css").write_text("".join(rules), encoding="ascii")
    (folder / "LICENSE.txt").write_bytes((files(PACKAGE) / "LICENSE").read_bytes())


def _instance(style: str, weight: int) -> bytes:
    name = f"SourceSerif4{'-Italic' if style == 'italic' else ''}[opsz,wght].ttf"
    font = _subset((files(PACKAGE) / "files" / name).read_bytes(), f"{COMMON},{RARE}")
    instantiateVariableFont(font, {"wght": weight, "opsz": OPTICAL_SIZE}, inplace=True)
    _rename(font, f"{FAMILY}-{style}-{weight}")
    return _saved(font)


def cut_font(data: bytes, letters: set[str]) -> bytes:
    """One of KaTeX's fonts, whose licence reserves its name too, with these letters only."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on their dates
    font = _subset(data, ",".join(f"{ord(letter):X}" for letter in letters))
    _rename(font, str(font["name"].getDebugName(6)).replace("KaTeX_", "CourseMath"))
    return _saved(font)


def _rename(font: TTFont, name: str) -> None:
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = name.replace(" ", "")


def _woff2(data: bytes, characters: str) -> bytes:
    font = _subset(data, characters)
    font.flavor = "woff2"
    return _saved(font)


def _subset(data: bytes, characters: str) -> TTFont:
    font = TTFont(io.BytesIO(data), recalcTimestamp=False)
    options = subset.Options(layout_features=["kern", "liga"], hinting=False)
    options.drop_tables += ["STAT"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    return font


def _saved(font: TTFont) -> bytes:
    buffer = io.BytesIO()
    font.save(buffer)
    return buffer.getvalue()
