"""What one submission may use. Gradescope's defaults are 10 minutes, 768 MB and half a CPU."""

from dataclasses import dataclass

MEGABYTE = 2**20

NOTEBOOK_MB = 20
CODE_CELLS = 500
CODE_CHARACTERS = 300_000

MEMORY_MB = 300  # on top of the imported libraries
OUTPUT_MB = 5  # from one cell
FILE_MB = 20
PROCESSES = 2000  # and threads, of all kernels together


@dataclass(frozen=True)
class Seconds:
    cell: int = 10
    call: int = 20
    all_cells: int = 120  # after this, only definitions are run
    notebook: int = 420
