"""Names at the ends of lines, spaced afresh for whatever size the panel has when it is drawn."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Bbox

GAP_INCHES = 0.13


class EndLabels(Artist):
    def __init__(self, axes: Axes, labels: Sequence[tuple[str, float, str]], side: str) -> None:
        super().__init__()
        self.set_clip_on(False)
        self._panel = axes
        self._edge, self._outward, align = (1, 1, "left") if side == "right" else (0, -1, "right")
        names, self._ends, colours = zip(*sorted(labels, key=lambda label: label[1]), strict=True)
        self._texts = [
            Text(text=name, color=colour, ha=align, va="center")
            for name, colour in zip(names, colours, strict=True)
        ]
        self._leaders = [Line2D([], [], color=colour, linewidth=0.6) for colour in colours]
        for artist in (*self._texts, *self._leaders):
            artist.set(figure=axes.figure, transform=axes.transAxes)

    def _place(self) -> None:
        axes, edge = self._panel, self._edge
        to_share = (axes.transData + axes.transAxes.inverted()).transform
        wanted = np.array([to_share((axes.get_xlim()[1], y))[1] for y in self._ends])
        line_height = 1.25 * float(self._texts[0].get_fontsize()) / 72 * axes.figure.dpi
        line_height /= axes.bbox.height
        steps = line_height * np.arange(len(wanted))
        pushed_up = np.maximum.accumulate(wanted - steps)
        pushed_down = np.minimum.accumulate((wanted - steps)[::-1])[::-1]
        placed = np.clip((pushed_up + pushed_down) / 2, 0, max(1 - steps[-1], 0)) + steps
        x = edge + self._outward * GAP_INCHES * axes.figure.dpi / axes.bbox.width
        for text, leader, end, y in zip(self._texts, self._leaders, wanted, placed, strict=True):
            text.set_position((x, y))
            leader.set_data([edge, edge + 0.8 * (x - edge)], [end, y])
            leader.set_visible(abs(end - y) > line_height / 8)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        self._place()
        return Bbox.union([text.get_window_extent(renderer) for text in self._texts])

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            self._place()
            for artist in (*self._texts, *self._leaders):
                artist.draw(renderer)
