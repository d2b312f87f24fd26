"""Prints every figure of docs/performance.md. Name parts to run only those."""

import importlib
import sys

PARTS: tuple[str, ...] = ("sweeps", "weight", "rendering", "preview", "grading", "chance")
PARTS += ("report_right", "report_glmnet", "report_scale", "commands", "first_run", "testing")

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"There is no benchmark {part!r}. Choose from: {' '.join(PARTS)}")
    for what, value, target in importlib.import_module(f"benchmarks.{part}").measure():
        print(f"{what:<78}{value:>9.3g}   {target}", flush=True)
