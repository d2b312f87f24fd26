"""A figure with a slider. Python computes every state; the page's script only swaps them in."""

import html
import json
import os
import re
import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from numpy.typing import ArrayLike

from regcourse.figures.svg import to_svg

GAP = (np.nan, np.nan)
SCRIPT = Path(__file__).with_suffix(".js")
# A state is stored once for all layouts, in steps across and up its panel.
STEPS = 1000


@dataclass(frozen=True)
class State:
    """One position of the slider: where each moving line or label is, in data coordinates.

    A line is a list of points, broken by GAP. A point on its own is drawn as a dot.
    """

    setting: str
    readout: str
    positions: Mapping[Any, ArrayLike]


@dataclass(frozen=True, repr=False)
class Explorable:
    """`start` is the state that shows first, without JavaScript and in print."""

    name: str
    figure: Figure
    states: Sequence[State]
    start: int
    control: str
    prompt: str
    alt: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # Quarto answers any HTML output by loading jQuery and RequireJS from another host.
        if "QUARTO_FIG_WIDTH" in os.environ:
            opening = f'::: {{.with-slider data-alt="{html.escape(self.alt)}"}}'
            return {"text/markdown": f"{opening}\n```{{=html}}\n{self.to_html()}\n```\n:::"}
        return {"text/html": self.to_html()}

    def to_html(self) -> str:
        """The script comes along, so that the slider also works in a notebook."""
        name, still = self.name, self.states[self.start]
        for number, artist in enumerate(still.positions):
            artist.set_gid(f"moving-{number}")
        drawing = to_svg(self.figure, self._place_start)
        states = [[state.setting, state.readout, *self._shapes(state)] for state in self.states]
        data = json.dumps(states, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        widest = max(len(state.setting) for state in self.states)
        # Without autocomplete="off", Back and reload restore the handle but not the picture.
        return f"""<div class="explorable" id="explore-{name}">
<div class="explorable-drawing" role="img" aria-label="{html.escape(self.alt)}">{drawing}</div>
<div class="explorable-control">
<label for="{name}-slider">{html.escape(self.control)}</label>
<input id="{name}-slider" type="range" max="{len(states) - 1}" value="{self.start}" \
autocomplete="off" data-prevent-swipe hidden>
<span class="explorable-setting" style="min-width:{widest}ch">{html.escape(still.setting)}</span>
</div>
<output for="{name}-slider">{html.escape(still.readout)}</output>
<p class="explorable-prompt" hidden><strong>Try this.</strong> {html.escape(self.prompt)}</p>
<script type="application/json">{data}</script>
<script>{SCRIPT.read_text(encoding="utf-8")}</script>
</div>"""

    def _shapes(self, state: State) -> list[str]:
        """For each artist, the SVG attribute that places it: a line's d, a label's transform."""
        shapes = []
        for artist in self.states[self.start].positions:
            to_share = artist.get_transform() - artist.axes.transAxes
            points = STEPS * to_share.transform(np.reshape(state.positions[artist], (-1, 2)))
            if (np.abs(points - STEPS / 2) > STEPS / 2 + 0.5).any():
                raise ValueError(
                    f'The figure "{self.name}" runs outside its axes at {state.setting}. '
                    "Widen the axis limits."
                )
            # A point halfway between its neighbours adds bytes and changes nothing.
            needed = np.ones(len(points), dtype=bool)
            needed[1:-1] = ~(np.abs(np.diff(points, 2, axis=0)) < 1e-6).all(axis=1)
            text = " ".join(f"{x:.0f},{y:.0f}" for x, y in np.abs(points[needed]).tolist())
            strokes = [stroke.strip() for stroke in text.split("nan,nan") if stroke.strip()]
            is_label = isinstance(artist, Text)
            shapes.append(f"translate({text})" if is_label else "".join(f"M{s}h0" for s in strokes))
        return shapes

    def _place_start(self, layout: ET.Element) -> None:
        still = self.states[self.start]
        for number, (artist, shape) in enumerate(
            zip(still.positions, self._shapes(still), strict=True)
        ):
            group = layout.findall(f".//*[@id='moving-{number}']")[0]
            element, key = (group, "transform") if isinstance(artist, Text) else (group[0], "d")
            frame = self._frame(artist)
            element.set(key, _in_frame(shape, *frame))
            element.set("data-shape", str(number))
            element.set("data-frame", " ".join(f"{value:.5g}" for value in frame))

    def _frame(self, artist: Any) -> tuple[float, float, float, float]:
        """In SVG units: the panel's lower left corner, and the size of a step across and up.

        A label is moved by a translation, so its corner is measured from where it was drawn.
        """
        is_label = isinstance(artist, Text)
        x, y = (
            artist.get_transform().transform(artist.get_position())
            if is_label
            else (0, self.figure.bbox.height)
        )
        panel, unit = artist.axes.bbox, 72 / self.figure.dpi
        step = unit / STEPS
        return (panel.x0 - x) * unit, (y - panel.y0) * unit, panel.width * step, panel.height * step


def _in_frame(shape: str, left: float, bottom: float, across: float, up: float) -> str:
    def place(point: re.Match[str]) -> str:
        return f"{left + int(point[1]) * across:.1f},{bottom - int(point[2]) * up:.1f}"

    return re.sub(r"(\d+),(\d+)", place, shape)


def moving_line(axes: Axes, colour: str, width: float = 2, **style: Any) -> Line2D:
    """A line that states will place. With round ends, a wide one draws dots."""
    line = Line2D([1], [1], color=colour, linewidth=width, **{"solid_capstyle": "round", **style})
    axes.add_artist(line)
    # A dot on the panel's edge is drawn whole.
    line.set(clip_on=False, in_layout=False)
    return line
