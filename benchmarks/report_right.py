"""How often the report's short list is right, on tables whose truth is known."""

import numpy as np

from benchmarks.project import Figures
from benchmarks.report_tables import simulate
from regcourse.report import make_report

TABLES = 200


def measure() -> Figures:
    right, empty, clear = [], [], []
    for seed in range(TABLES):
        world = simulate(seed)
        found, shuffled = (
            make_report(table, "y", group=world.group, progress=False).short_list
            for table in (world.table, world.shuffled(seed))
        )
        right.append(world.is_right(found))
        empty.append(not shuffled)
        clear.append(len(world.clear))
    yield f"report, clear drivers a table, over {TABLES} tables", float(np.mean(clear)), ""
    yield (
        "report, % of lists with every clear driver and no noise",
        100 * sum(right) / TABLES,
        "≥ 90",
    )
    yield "report, % of lists empty when the outcome is shuffled", 100 * sum(empty) / TABLES, "≥ 95"
