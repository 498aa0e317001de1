"""A record of every split and merge in a stretch of play, to be read backwards by whoever seeks the best decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.splitting import Branch, Rows, Splitting
from tsl_sim.language.log import Side
from tsl_sim.rules.columns import Column

Values = NDArray[np.float64]


class Families(NamedTuple):
    """The rows after a split, sorted by the row that each came from."""

    order: Rows
    parents: Rows
    starts: Rows  # where each parent's children begin
    chances: Values


@dataclass
class Split:
    rows: int  # before it
    branches: Sequence[Branch]  # first the rows that were not asked
    side: Side | None = None  # who decides, unless chance does

    @cached_property
    def families(self) -> Families:
        parents, chances = edges_of(self.branches)
        order = parents.argsort(kind="stable")
        return Families(order, parents[order], parents[order].searchsorted(np.arange(self.rows)), chances[order])


class Merge(NamedTuple):
    into: Rows  # the row that each row became


class Heard(NamedTuple):
    """Something that happened, and is counted under an account."""

    account: int
    amounts: Values


Tape = list[Split | Merge | Heard]


def edges_of(branches: Sequence[Branch]) -> tuple[Rows, Values]:
    """Each new row's parent, and its chance."""
    parents = np.concatenate([branch.parents for branch in branches])
    chances = np.concatenate([np.broadcast_to(branch.chance, len(branch.parents)) for branch in branches])
    return parents, chances


class Taped(Splitting):
    """Splits at decisions as well as at dice, and keeps the tape."""

    def __init__(self, max_states: int) -> None:
        super().__init__(max_states)
        self.tape: Tape = []

    def branch(self, side: Side, closed: Sequence[Column], rows: Column) -> Column:
        position = self.every_option(closed, rows)
        latest = self.tape[-1]
        if isinstance(latest, Split):
            latest.side = side
        return position

    def _on_split(self, branches: list[Branch]) -> None:
        self.tape.append(Split(self.rows, branches))

    def _on_merge(self, merged_into: Rows) -> None:
        self.tape.append(Merge(merged_into))
