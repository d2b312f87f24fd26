"""What one submission may use. Gradescope's defaults are 10 minutes, 768 MB and half a CPU."""

import math
from dataclasses import dataclass

MEGABYTE = 2**20

NOTEBOOK_MB = 200  # with its outputs
CELLS = 1000
CHARACTERS = 500_000  # of code and text
PICTURES = 40
ZIP_FILES = 10_000
ZIP_MB = 2000  # unpacked
ZIP_DEPTH = 2  # an export that holds the students' zips

MEMORY_MB = 300  # on top of the imported libraries
RESULT_MB = 5
FILE_MB = 20
PROCESSES = 500  # and threads, of all notebooks together


@dataclass(frozen=True)
class Seconds:
    """CPU time, so that a busy or suspended machine changes no grade."""

    statement: float = 10
    call: float = 20
    statements: float = 60  # after this, only definitions are run
    notebook: float = 200
    idle: float = 60  # wall-clock time for which one step may wait, using no CPU
    deadline: float = math.inf  # on `time.monotonic()`'s clock, where the service sets one
