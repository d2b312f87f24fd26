"""A figure's layouts as one light SVG that can sit inside a page and take the page's typeface."""

import io
import itertools
import re
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Callable

from matplotlib.figure import Figure

from regcourse.figures.panels import layouts

SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
COORDINATES = ("d", "x", "y", "width", "height")
PIXELS_PER_POINT = 4 / 3
_drawings = itertools.count()


def to_svg(figure: Figure, amend: Callable[[ET.Element], None] = lambda layout: None) -> str:
    """Alone, the SVG shows the wide layout. A page's stylesheet can show the narrow one instead.

    `amend` is handed each layout while the figure is still arranged that way.
    """
    root = ET.Element("svg", {"class": "drawing", "xmlns": SVG, "stroke-linejoin": "round"})
    root.set("font-family", "DejaVu Sans, Helvetica, Arial, sans-serif")
    ratios = []
    for name in layouts(figure):
        layout = _draw(figure)
        amend(layout)
        # The count starts again with a notebook's kernel, while its earlier outputs stay on show.
        _lighten(layout, prefix=f"d{next(_drawings)}-{zlib.crc32(ET.tostring(layout)):x}")
        width, height = 72 * figure.get_size_inches()
        layout.attrib = {"class": name, "viewBox": f"0 0 {width:g} {height:g}"}
        ratios.append(f"--{name}:{width / height:.4f}")
        if name == "wide":
            root.set("width", f"{width * PIXELS_PER_POINT:.0f}")
            root.set("height", f"{height * PIXELS_PER_POINT:.0f}")
        else:
            layout.set("display", "none")
        root.append(layout)
    root.set("style", ";".join([*ratios, "max-width:100%"]))
    return ET.tostring(root, encoding="unicode")


def _draw(figure: Figure) -> ET.Element:
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_gid("axis")
            axis.label.set_gid("axis-name")
    buffer = io.BytesIO()
    figure.savefig(
        buffer, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )
    root = ET.fromstring(buffer.getvalue())
    # Its one rule would restyle every drawing on the page.
    root.remove(root.findall(f"{{{SVG}}}defs/{{{SVG}}}style/..")[0])
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG}}}")
        if XLINK_HREF in element.attrib:
            element.set("href", element.attrib.pop(XLINK_HREF))
    return root


def _lighten(root: ET.Element, prefix: str) -> None:
    """Drop what no reader would miss, and give ids that no other drawing on the page has."""
    for group in root.iter("g"):
        if (name := group.attrib.pop("id", "")) in ("axis", "axis-name"):
            group.set("class", name)
    _ungroup(root)
    ids = {
        element.attrib["id"]: f"{prefix}-{number}"
        for number, element in enumerate(root.findall(".//*[@id]"))
    }
    for element in root.iter():
        element.tail = None
        if element.tag not in ("text", "tspan"):
            element.text = None
        for key, value in list(element.attrib.items()):
            if key in COORDINATES:
                element.set(key, " ".join(re.sub(r"-?\d+\.\d+", _rounded, value).split()))
            elif key in ("id", "href", "clip-path"):
                element.set(key, re.sub(r"[\w-]+", lambda word: ids.get(word[0], word[0]), value))
            elif key == "style":
                style = (
                    re.sub(r"font-family: [^;]*;?", "", value) if element.tag == "text" else value
                )
                element.set(key, re.sub(r"([:;]) +", r"\1", style))
            elif key == "transform" and value.startswith("rotate(-0 "):
                del element.attrib[key]


def _ungroup(parent: ET.Element) -> None:
    for child in parent:
        _ungroup(child)
    parent[:] = [
        kept
        for child in parent
        for kept in (child if child.tag == "g" and not child.attrib else [child])
    ]


def _rounded(number: re.Match[str]) -> str:
    value = float(number[0])
    return f"{round(value, 1 if abs(value) >= 10 else 2):g}"
