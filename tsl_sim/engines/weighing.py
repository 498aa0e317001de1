"""The expected results of a short stretch of play in which both sides pick what is best for them.

Every split, merge and event is logged once. Reading the log backwards then settles it at any set of prices.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.splitting import Branch, Rows, Splitting
from tsl_sim.language.log import Entry, Side
from tsl_sim.rules.columns import Column
from tsl_sim.rules.table import Table

Values = NDArray[np.float64]


class _Heard(NamedTuple):
    account: int
    amounts: Values


class _Split(NamedTuple):
    order: Rows  # the new rows, sorted by parent
    parents: Rows  # in that order
    starts: Rows
    chances: Values
    side: Side | None = None  # who decides, unless chance does


class Weighing(Splitting):
    listening = True

    def __init__(self, account_for: Callable[[Entry], Sequence[Hashable]], max_states: int) -> None:
        """`account_for` names the accounts under which an event is counted."""
        super().__init__(max_states)
        self.account_for = account_for
        self.accounts: dict[Hashable, int] = {}  # all that any line of play touches, taken or not
        self.log: list[_Heard | _Split | Rows] = []

    def note(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        for account in self.account_for(entry):
            if (amounts := (rows * amount).array(self.rows)).any():
                self.log.append(_Heard(self.accounts.setdefault(account, len(self.accounts)), amounts.astype(float)))

    def branch(self, side: Side, closed: Sequence[Column], rows: Column) -> Column:
        position = self.every_option(closed, rows)
        if isinstance(split := self.log[-1], _Split):
            self.log[-1] = split._replace(side=side)
        return position

    def _on_split(self, branches: list[Branch]) -> None:
        parents = np.concatenate([branch.parents for branch in branches])
        chances = np.concatenate([np.full(len(branch.parents), branch.chance) for branch in branches])
        order = parents.argsort(kind="stable")
        starts = parents[order].searchsorted(np.arange(self.rows))
        self.log.append(_Split(order, parents[order], starts, chances[order]))

    def _on_merge(self, merged_into: Rows) -> None:
        self.log.append(merged_into)

    def settle(self, prices: Mapping[Hashable, float], deciding: Sequence[Side] = ("players", "gm")) -> Values:
        """The expected sum of each account, for each starting row.

        The players seek the highest total price and the GM the lowest. A side that is not `deciding` picks at random.
        """
        price = np.array([prices.get(account, 0.0) for account in self.accounts])
        sums = np.zeros((self.rows, len(price)))
        for entry in reversed(self.log):
            if isinstance(entry, _Heard):
                sums[:, entry.account] += entry.amounts
            elif not isinstance(entry, _Split):
                sums = sums[entry]
            elif entry.side in deciding:
                loss = np.einsum("ij,j", sums, price)[entry.order] * (-1 if entry.side == "players" else 1)
                sums = sums[entry.order[np.lexsort((loss, entry.parents))[entry.starts]]]
            else:
                sums = np.add.reduceat(sums[entry.order] * entry.chances[:, None], entry.starts)
        return sums
