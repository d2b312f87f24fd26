"""How each penalty shrinks: the disc and the diamond, multiply against subtract, and twins."""

import numpy as np
from matplotlib.lines import Line2D

from regcourse.arrays import Array
from regcourse.experiments.shrinkage import OneColumn, Twins, TwoCoefficients
from regcourse.figures.explorable import GAP, Explorable, State, moving_line
from regcourse.figures.style import (
    ELASTIC_NET,
    GREY,
    INK,
    LASSO,
    LIGHT_GREY,
    RIDGE,
    label_ends,
    label_point,
    new_figure,
)
from regcourse.page import listing, num, vector

ANGLES = np.linspace(0, 2 * np.pi, 49)
DISC = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
DIAMOND = DISC[::12]


def explore_geometry(problem: TwoCoefficients) -> Explorable:
    figure, panels = new_figure(3.9, columns=2, phone_height=2.8)
    artists = []
    for axes, title, colour, path in (
        (panels[0], "Ridge: a disc", RIDGE, problem.ridge),
        (panels[1], "Lasso: a diamond", LASSO, problem.lasso),
    ):
        axes.set(xlim=(-2.7, 2.9), ylim=(-2.7, 4.2), xticks=[], yticks=[], aspect="equal")
        axes.set_title(title, color=colour, loc="center")
        axes.spines[["left", "bottom"]].set_position("zero")
        label_point(axes, "β₁", (2.9, 0), (0, -4), ha="right", va="top")
        label_point(axes, "β₂", (0, 4.2), (4, 0), va="top")
        axes.plot(*path.T, color=LIGHT_GREY)
        axes.plot(*problem.least_squares, "+", color=INK, markersize=9, markeredgewidth=2)
        artists.append(
            (moving_line(axes, GREY, 1.3), moving_line(axes, colour), moving_line(axes, colour, 9))
        )

    states = []
    for c, ridge, lasso in zip(problem.penalties, problem.ridge, problem.lasso, strict=True):
        regions = (DISC * np.linalg.norm(ridge), DIAMOND * np.abs(lasso).sum())
        positions: dict[Line2D, Array] = {}
        for (contour, edge, dot), beta, region in zip(
            artists, (ridge, lasso), regions, strict=True
        ):
            positions |= {contour: _contour(problem, beta), edge: region, dot: beta}
        corner = " The lasso sits on a corner." if lasso[0] == 0 else ""
        readout = f"Ridge β = {vector(ridge, 2)}. Lasso β = {vector(lasso, 2)}.{corner}"
        states.append(State(f"c = {num(c, 1)}", readout, positions))
    return Explorable(
        "geometry",
        figure,
        states,
        start=20,
        control="Penalty",
        prompt="Raise c from zero. Find the c at which the lasso’s β₁ reaches zero, "
        "and check whether ridge’s has too.",
        alt="Two panels in the plane of two coefficients. In each, an ellipse around the "
        "least-squares solution touches a region around the origin. It touches ridge's disc "
        "away from the axes. Once the penalty is large enough, it touches the lasso's diamond "
        "at a corner, where one coefficient is zero.",
    )


def _contour(problem: TwoCoefficients, through: Array) -> Array:
    """The ellipse of equal squared error that passes through a point."""
    root = np.linalg.cholesky(problem.gram)
    radius = np.linalg.norm((through - problem.least_squares) @ root)
    return np.asarray(problem.least_squares + radius * DISC @ np.linalg.inv(root))


def explore_threshold(problem: OneColumn) -> Explorable:
    figure, panels = new_figure(3.3, columns=2, share_y=True, phone_height=2.3)
    estimates = problem.least_squares
    marked = np.searchsorted(estimates, [0.5, 2.5])
    artists = []
    for axes, title, colour in zip(
        panels, ("Ridge multiplies", "The lasso subtracts"), (RIDGE, LASSO), strict=True
    ):
        axes.set(xlim=(-3, 3), ylim=(-3, 3), xticks=[-2, 0, 2], yticks=[-2, 0, 2])
        axes.set_xlabel("Least-squares estimate")
        axes.set_title(title, color=colour)
        axes.axhline(0, color=LIGHT_GREY, linewidth=1)
        axes.plot(estimates, estimates, color=GREY, linewidth=1, linestyle="--")
        label_point(axes, "no penalty", (2.3, 2.3), (-6, 0), GREY, ha="right")
        artists.append([moving_line(axes, colour, width) for width in (2.5, 8, 14)])
    panels[0].set_ylabel("Penalized estimate")

    states = []
    for c, ridge, lasso in zip(problem.penalties, problem.ridge, problem.lasso, strict=True):
        positions: dict[Line2D, Array] = {}
        for (line, small, large), shrunk in zip(artists, (ridge, lasso), strict=True):
            points = np.column_stack([estimates, shrunk])
            positions |= {line: points, small: points[marked[0]], large: points[marked[1]]}
        readout = (
            f"Estimates of {_both(estimates[marked])} become {_both(ridge[marked])} under ridge, "
            f"and {_both(lasso[marked])} under the lasso."
        )
        states.append(State(f"c/s = {num(c, 1)}", readout, positions))
    return Explorable(
        "threshold",
        figure,
        states,
        start=8,
        control="Penalty",
        prompt="Stop at the first setting at which the lasso takes the small dot, an estimate of "
        "0.5, to zero. Which penalty has then taken more from the large dot, at 2.5?",
        alt="Two line charts of the penalized estimate against the least-squares estimate. "
        "Ridge's is a straight line through the origin, flatter than the diagonal. "
        "The lasso's is zero in the middle and parallel to the diagonal on both sides.",
    )


def _both(values: Array) -> str:
    return listing(num(value, 2) for value in values)


def explore_twins(twins: Twins) -> Explorable:
    figure, (axes,) = new_figure(3.3)
    weights = twins.coefficients
    top = 1.1 * weights.to_numpy().max()
    axes.set(
        xlim=(0, 1),
        ylim=(-0.03, top),
        xlabel="Mix: the lasso’s share of the penalty",
        ylabel="Coefficient",
    )
    axes.set_xticks([0, 0.5, 1], ["0 (ridge)", "0.5", "1 (lasso)"])
    for name, linestyle in (("A", "-"), ("B", "--")):
        axes.plot(weights[name], color=ELASTIC_NET, linestyle=linestyle)
    label_ends(axes, [(f"twin {name}", end, ELASTIC_NET) for name, end in weights.iloc[-1].items()])
    cursor, dots = moving_line(axes, GREY, 1), moving_line(axes, ELASTIC_NET, 10)
    states = [
        State(
            f"mix = {num(mix, 2)}",
            f"A has {num(a, 2)} and B has {num(b, 2)}, together {num(a + b, 2)}.",
            {cursor: [(mix, -0.03), (mix, top)], dots: [(mix, a), GAP, (mix, b)]},
        )
        for mix, a, b in weights.itertuples()
    ]
    return Explorable(
        "twins",
        figure,
        states,
        start=len(states) // 2,
        control="From ridge to lasso",
        prompt="Start at the lasso and move left. How much ridge does it take to bring twin B "
        "back, and what happens to the twins’ total?",
        alt="Line chart of two near-identical features' coefficients against the elastic-net mix. "
        "Near ridge they share the weight almost equally. Near the lasso the lines fork: "
        "one twin takes all of it and the other falls to zero.",
    )
