"""The data sets of the lectures. Nothing here uses the network."""

from regcourse.data.admissions import load_admissions
from regcourse.data.ames import AMES_PAIRS, load_ames
from regcourse.data.longley import load_longley
from regcourse.data.reading import DataError
from regcourse.data.real_tables import load_ames_full, load_concrete, load_lending_club
from regcourse.data.tecator import load_tecator

__all__ = [
    "AMES_PAIRS",
    "DataError",
    "load_admissions",
    "load_ames",
    "load_ames_full",
    "load_concrete",
    "load_lending_club",
    "load_longley",
    "load_tecator",
]
