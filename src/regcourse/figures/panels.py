"""A figure that can be laid out twice: wide, and with its panels stacked for a phone."""

import math
from collections.abc import Iterator

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine

# The stylesheet of the explorables extension switches between the two by these widths.
WIDE_INCHES = 6.8
NARROW_INCHES = 3.7
TALLEST_PHONE_PANEL = 2.9


class Panels(Figure):
    """`when_stacked` holds labels that panels side by side can share, and stacked ones cannot."""

    for_phones = True

    def __init__(
        self,
        height: float,
        rows: int,
        columns: int,
        share_y: bool,
        phone_columns: int,
        phone_height: float | None,
    ) -> None:
        super().__init__(figsize=(WIDE_INCHES, height))
        self.when_stacked: list[Artist] = []
        self._grid = self.subplots(rows, columns, sharey="row" if share_y else False, squeeze=False)
        self._share_y = share_y
        self._height = height
        self._phone_columns = phone_columns
        self._phone_height = phone_height or min(height / rows, TALLEST_PHONE_PANEL)

    def arrange(self, narrow: bool = False) -> None:
        if narrow:
            panels, columns = self._grid.T.ravel(), self._phone_columns
            rows = math.ceil(len(panels) / columns)
            self.set_size_inches(NARROW_INCHES, rows * self._phone_height)
        else:
            panels, (rows, columns) = self._grid.ravel(), self._grid.shape
            self.set_size_inches(WIDE_INCHES, self._height)
        grid = self.add_gridspec(rows, columns)
        for place, axes in enumerate(panels):
            axes.set_subplotspec(grid[place])
        for artist in self.when_stacked:
            artist.set_visible(narrow)
        if self._share_y:
            self._label_leftmost()
        TightLayoutEngine(pad=0.4, h_pad=1.2, w_pad=1.2).execute(self)

    def _label_leftmost(self) -> None:
        for row in self._grid:
            for axes in row:
                is_leftmost = axes.get_subplotspec().is_first_col()
                axes.set_ylabel(row[0].get_ylabel(), visible=is_leftmost)
                axes.tick_params(labelleft=is_leftmost)


def layouts(figure: Figure) -> Iterator[str]:
    """Put the figure into each of its layouts in turn, and yield that layout's name."""
    if not isinstance(figure, Panels):
        yield "wide"
        return
    for name in ("wide", "narrow") if figure.for_phones else ("wide",):
        figure.arrange(narrow=name == "narrow")
        yield name
