"""A weight during training, under an L2 penalty and under weight decay."""

import numpy as np
from matplotlib.figure import Figure

from regcourse.experiments.weight_decay import Training
from regcourse.figures.style import RIDGE, WINE, new_figure


def plot_training(training: Training) -> Figure:
    """The second weight, whose column is the larger."""
    figure, panels = new_figure(3.0, columns=2, share_y=True, phone_height=2.3)
    for axes, optimizer in zip(panels, ("SGD", "Adam"), strict=True):
        for method, colour, width, linestyle, offset in (
            ("L2 penalty", RIDGE, 1.4, "-", 0.09),
            ("weight decay", WINE, 3.0, ":", -0.16),
        ):
            weight = training.weights[optimizer, method][:, 1]
            steps = np.arange(0, len(weight), 20)
            axes.plot(steps, weight[steps], color=colour, linewidth=width, linestyle=linestyle)
            axes.text(len(weight), weight[-1] + offset, method, color=colour, ha="right")
        axes.set(title=optimizer, xlabel="Step", xlim=(0, steps[-1]), ylim=(0, 1.2))
    panels[0].set_ylabel("Second weight, β₂")
    return figure
