"""The whole site's render, against a plain Quarto site with as many pages."""

import resource
import sys

from benchmarks.project import MAKE_SITE, Figures, plain_site, render, scratch_project


def measure() -> Figures:
    with scratch_project() as ours, plain_site(len(list(ours.rglob("[!_]*.qmd")))) as plain:
        for project in (ours, plain):
            render(project, "index.qmd")  # compiles the theme, which Quarto then keeps
        site, floor = render(ours, command=MAKE_SITE), render(plain)
        yield f"make site / a plain site ({site:.0f} s, {floor:.0f} s)", site / floor, "≤ 1"

        # Unlike forked kernels, these are our descendants, so that their memory is counted.
        render(ours)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        yield "peak memory of one process in a render, MB", megabytes, "< 600"
