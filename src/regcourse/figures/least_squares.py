"""Least squares as residuals, as a projection, and one coefficient at a time."""

from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from regcourse.experiments.least_squares import Line
from regcourse.figures.style import GOLD, GREY, INK, LIGHT_GREY, WINE, dots, label_point, new_figure
from regcourse.page import num


def plot_residuals(line: Line, every: int = 50) -> Figure:
    """The line through all the houses, with a few of them and their residuals."""
    figure, (axes,) = new_figure(3.3)
    x, y, fitted = line.x[::every], line.y[::every], line.fitted[::every]
    axes.vlines(x, fitted, y, color=GOLD, linewidth=1.3)
    axes.plot(x, fitted, color=WINE)
    axes.plot(x, y, "o", color=INK, markersize=4)
    longest = (y - fitted).argmax()
    middle = (y[longest] + fitted[longest]) / 2
    label_point(axes, "residual", (x[longest], middle), (-3, 0), GOLD, ha="right")
    label_point(axes, "fit", (x.max(), fitted.max()), (4, 0), WINE, va="center")
    axes.set(xlabel="Living area (sq ft)", ylabel="Price ($1,000s)")
    return figure


def plot_projection() -> Figure:
    """A sketch in perspective, so its coordinates are places on the page."""
    figure, (axes,) = new_figure(3.0, phone_height=1.8)
    axes.set(xlim=(-2.3, 9.3), ylim=(-1.5, 3.5), aspect="equal")
    axes.set_axis_off()
    axes.fill([-1.9, 6.6, 9, 0.5], [-1.3, -1.3, 1.3, 1.3], color=LIGHT_GREY, alpha=0.25, lw=0)
    fitted, y, other = (4.6, 0.0), (4.6, 3.1), (6.8, 0.5)
    for tip, colour in (((2.2, -0.8), GREY), ((2.6, 0.85), GREY), (fitted, WINE), (y, INK)):
        arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tip, (0, 0), arrowprops=arrow)
    axes.plot(*zip(fitted, y, strict=True), color=GOLD)
    axes.plot([4.3, 4.3, 4.6], [0, 0.3, 0.3], color=GOLD, linewidth=1)
    axes.plot(*zip(other, y, strict=True), "o:", color=GREY, linewidth=1.3, markevery=[0])
    for x, height, text, colour in (
        (2.3, -0.95, "x₁", GREY),
        (2.7, 0.8, "x₂", GREY),
        (3.9, 3.1, "y", INK),
        (4.3, -0.55, "ŷ, the fit", WINE),
        (4.7, 0.7, "residual", GOLD),
        (5.95, 1.9, "any other fit is\nfarther from y", GREY),
        (-1.45, -1.15, "all possible fits", GREY),
    ):
        axes.text(x, height, text, color=colour)
    return figure


def plot_holding_fixed(alone: Line, adjusted: Line) -> Figure:
    """Price against rooms, before and after living area is taken out of both."""
    figure, panels = new_figure(3.4, columns=2)
    for axes, line in zip(panels, (alone, adjusted), strict=True):
        dots(axes, line.x, line.y)
        ends = [line.x.argmin(), line.x.argmax()]
        axes.plot(line.x[ends], line.fitted[ends], color=WINE)
        slope = f"slope {num(line.slope, 1)}"
        axes.text(0.03, 0.98, slope, color=WINE, va="top", transform=axes.transAxes)
    panels[0].set(title="Rooms alone", xlabel="Rooms", ylabel="Price ($1,000s)")
    panels[0].locator_params(axis="x", integer=True)
    panels[1].set(
        title="With area held fixed",
        xlabel="Rooms beyond those expected",
        ylabel="Price beyond that expected",
        ylim=(-500, 450),
    )
    return figure


def plot_fan(fitted: ArrayLike, residuals: ArrayLike) -> Figure:
    figure, (axes,) = new_figure(3.0)
    dots(axes, fitted, residuals)
    axes.axhline(0, color=WINE, linewidth=1.3)
    axes.set(xlabel="Fitted price ($1,000s)", ylabel="Residual ($1,000s)")
    return figure
