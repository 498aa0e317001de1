"""The small faults that `mutants.py` puts into a copy of the tree."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Mutant(NamedTuple):
    path: Path
    place: str
    change: str
    text: Callable[[], str]  # of the whole file, with the fault in it
