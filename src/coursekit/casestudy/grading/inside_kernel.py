"""The kernel that a submission runs in. It holds nothing secret, and nothing it says is trusted."""

import builtins
import gc
import importlib
import io
import json
import sys
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from ipykernel.kernelapp import IPKernelApp
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from matplotlib.figure import Figure

from coursekit.casestudy.grading.limits import MEGABYTE, OUTPUT_MB
from coursekit.casestudy.grading.spellings import accept_every_spelling

for _library in ("pandas", "psutil", "sklearn.model_selection", "sklearn.pipeline"):
    importlib.import_module(_library)
accept_every_spelling()
# Keeps the collector from touching, and so copying, the memory that kernels share.
gc.freeze()


class _CountedOutput(io.TextIOBase):
    """Discards what is printed, and stops a cell that prints without end."""

    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > OUTPUT_MB * MEGABYTE:
            raise OSError(f"printed more than {OUTPUT_MB} MB")
        return len(text)

    def start_cell(self, _: object) -> None:
        self.written = 0


def serve(on_ready: Callable[[], None]) -> None:
    app = IPKernelApp.instance(connection_file="./kernel.json", capture_fd_output=False)
    app.initialize(["--HistoryManager.enabled=False", "--InteractiveShell.xmode=Minimal"])
    shell: Any = app.shell

    def skip(*_: object, **__: object) -> list[str]:
        return []

    # A notebook's `!pip install` must not change the libraries that grade the next one.
    shell.system = shell.getoutput = skip
    for magic in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib"):
        shell.register_magic_function(skip, "line", magic)
    for magic in ("bash", "sh", "shell"):
        shell.register_magic_function(skip, "cell", magic)
    # These end the kernel a moment later, which would be blamed on the next cell.
    shell.ask_exit = shell.kernel.do_shutdown = skip
    vars(plt)["show"] = lambda *_, **__: plt.close("all")
    # Nobody sees the figures, and laying out text needs font files that may be out of reach.
    for drawing in ("draw", "savefig", "tight_layout"):
        setattr(Figure, drawing, skip)
    vars(builtins)["_call_for_grader"] = _call
    sys.stdout = sys.stderr = output = _CountedOutput()
    shell.events.register("pre_run_cell", output.start_cell)
    on_ready()
    app.start()


def _call(name: str, encoded_arguments: str) -> None:
    shell: Any = get_ipython()
    if not callable(function := shell.user_ns.get(name)):
        raise NameError(f"no function is named {name}. Keep that name, and make sure its cell runs")
    result = function(*map(_decode, json.loads(encoded_arguments)))
    text = json.dumps(result, default=_encode)
    publish_display_data({"text/x-result": text})


def _decode(argument: Any) -> Any:
    if isinstance(argument, dict):
        return np.random.default_rng(argument["seed"])
    return np.array(argument) if isinstance(argument, list) else argument


def _encode(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") else type(value).__name__
