"""The lessons' coding exercises, one TOML file each, and their check.

The same code checks an answer in a render, in a notebook and in the reader's browser. The browser
gets this folder alone, so it imports nothing but NumPy and the standard library.
"""

from regcourse.exercises.checking import Verdict, check, run
from regcourse.exercises.exercise import NAMES, Exercise, Mistake, load

__all__ = ["NAMES", "Exercise", "Mistake", "Verdict", "check", "load", "run"]
