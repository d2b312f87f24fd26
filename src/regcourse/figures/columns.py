"""Two columns in the plane, and the detour that their coefficients make to reach y."""

from collections.abc import Sequence

import numpy as np

from regcourse.arrays import Array
from regcourse.experiments.conditioning import NARROW_COLUMN, TwoColumns
from regcourse.figures.explorable import GAP, Explorable, State, moving_line
from regcourse.figures.style import GOLD, INK, WINE, new_figure
from regcourse.page import num

ORIGIN = np.zeros(2)


def explore_angle(solutions: Sequence[TwoColumns]) -> Explorable:
    figure, (axes,) = new_figure(3.2, phone_height=2.2)
    axes.set(xlim=(-4.7, 18.3), ylim=(-0.5, 8.74), aspect="equal")
    axes.set_axis_off()
    v, y = solutions[0].v, solutions[0].y
    for vector, name, colour, offset in ((v, "v", GOLD, (0.3, -0.3)), (y, "y", INK, (-0.8, -0.2))):
        axes.plot(*_arrow(vector).T, color=colour, linewidth=3, solid_capstyle="round")
        axes.annotate(
            name, tuple(vector + offset), color=colour, fontsize="large", fontweight="bold"
        )
    out, back = moving_line(axes, WINE, 1.6, ls="--"), moving_line(axes, GOLD, 1.6, ls="--")
    u_arrow = moving_line(axes, WINE, 3)
    u_label = axes.text(0, 0, "u", color=WINE, fontsize="large", fontweight="bold")
    legs = ["go out along u, β₁ times", "come back along v, β₂ times"]
    axes.legend(
        [out, back], legs, loc="upper right", bbox_to_anchor=(1, 0.1), labelcolor="linecolor"
    )

    states = []
    for solution in solutions:
        u, (first, second) = solution.u, solution.beta
        turn = first * u
        states.append(
            State(
                f"{num(solution.degrees)}°",
                f"β₁ = {num(first, 2)}, β₂ = {num(second, 2)}, κ = {num(solution.kappa, 1)}. "
                "The fit reaches y exactly.",
                {
                    out: [ORIGIN, turn],
                    back: [turn, y],
                    u_arrow: _arrow(u),
                    u_label: u + 0.3 * np.array([-u[1], u[0]]) - [0.3, 0.2],
                },
            )
        )
    return Explorable(
        "angle",
        figure,
        states,
        start=int(np.argmin([np.linalg.norm(each.u - NARROW_COLUMN) for each in solutions])),
        control="Angle between u and v",
        prompt="Open the angle to 90°, then close it. Which numbers grow as the columns close in, "
        "and does the fit get any worse?",
        alt="Arrows u and v start from one point, and a third arrow, y, points away from both. "
        "A dashed route reaches y by going out along u and back along v. "
        "The narrower the angle between u and v, the longer the detour.",
    )


def _arrow(tip: Array) -> Array:
    along = 0.4 * tip / np.linalg.norm(tip)
    across = 0.45 * np.array([-along[1], along[0]])
    return np.array([ORIGIN, tip, GAP, tip - along + across, tip, tip - along - across])
