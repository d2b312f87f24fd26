"""One look for every figure: palette, type, size and direct labels."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from IPython.core.getipython import get_ipython
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, NullLocator
from matplotlib_inline.backend_inline import set_matplotlib_formats
from numpy.typing import ArrayLike

from regcourse.figures.end_labels import EndLabels
from regcourse.figures.palette import ELASTIC_NET as ELASTIC_NET
from regcourse.figures.palette import GOLD as GOLD
from regcourse.figures.palette import GREY as GREY
from regcourse.figures.palette import INDIGO as INDIGO
from regcourse.figures.palette import INK as INK
from regcourse.figures.palette import LASSO as LASSO
from regcourse.figures.palette import LIGHT_GREY as LIGHT_GREY
from regcourse.figures.palette import RIDGE as RIDGE
from regcourse.figures.palette import WINE as WINE
from regcourse.figures.panels import Panels
from regcourse.figures.svg import to_svg
from regcourse.page.inline import SUPERSCRIPTS


def use_style(slides: bool = False) -> None:
    """Call once, in a page's first cell. Slides get larger text, and no layout for phones."""
    Panels.for_phones = not slides
    set_matplotlib_formats("svg", bbox_inches=None, metadata={"Date": None, "Creator": None})
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.formatters["image/svg+xml"].for_type(Panels, to_svg)
    mpl.rcParams.update(
        {
            "axes.edgecolor": GREY,
            "axes.facecolor": "none",
            "axes.labelcolor": INK,
            "axes.prop_cycle": cycler(color=[INK, WINE, GOLD, INDIGO, GREY]),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlesize": "medium",
            "axes.titleweight": "bold",
            "figure.facecolor": "none",
            # Laid out in matplotlib's own font, which is wider than any that replaces it.
            "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
            "font.size": 16 if slides else 10,
            "legend.frameon": False,
            "lines.linewidth": 2,
            "svg.fonttype": "none",
            "svg.hashsalt": "regcourse",
            "text.color": INK,
            "xtick.color": GREY,
            "ytick.color": GREY,
        }
    )


def new_figure(
    height: float = 3.6,
    rows: int = 1,
    columns: int = 1,
    *,
    share_y: bool = False,
    phone_columns: int = 1,
    phone_height: float | None = None,
) -> tuple[Panels, list[Axes]]:
    """A figure and its panels, row by row. Heights are in inches, and `phone_height` is a panel's.

    On a phone the panels stack, column by column, so each needs its own title and axis names.
    With `share_y`, name the y axis of a row's first panel, and the others get it when stacked.
    """
    figure = Panels(height, rows, columns, share_y, phone_columns, phone_height)
    return figure, figure.axes


def log_axis(axes: Axes, which: str = "x") -> None:
    """A log scale whose ticks are plain text: mathtext is slow to lay out and heavy in SVG."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    axis.set_major_formatter(FuncFormatter(_power_of_ten))
    axis.set_minor_locator(NullLocator())


def _power_of_ten(value: float, _position: int) -> str:
    power = round(np.log10(value))
    return f"{value:g}" if -2 <= power <= 3 else f"10{str(power).translate(SUPERSCRIPTS)}"


def label_ends(axes: Axes, labels: Sequence[tuple[str, float, str]], side: str = "right") -> Artist:
    """Write (text, y, colour) labels beside the panel, moved apart where they would collide."""
    return axes.add_artist(EndLabels(axes, labels, side))


def label_point(
    axes: Axes,
    text: str,
    point: tuple[float, float],
    offset: tuple[float, float],
    colour: str = INK,
    **style: Any,
) -> Annotation:
    """Write near a point. The offset is in points of type, so it holds at any size of panel."""
    return axes.annotate(text, point, offset, textcoords="offset points", color=colour, **style)


def dots(axes: Axes, x: ArrayLike, y: ArrayLike, colour: str = GREY, size: float = 2.2) -> None:
    """A scatter plot as one path of very short strokes, which weighs far less than markers do."""
    xs, ys = np.repeat(np.asarray(x, dtype=float), 3), np.repeat(np.asarray(y, dtype=float), 3)
    xs[1::3] += 1e-4 * np.ptp(xs)
    xs[2::3] = np.nan
    axes.plot(xs, ys, color=colour, linewidth=size, solid_capstyle="round", snap=False)
