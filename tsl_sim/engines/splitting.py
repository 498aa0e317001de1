"""Answering a request with every outcome at once: each row splits, and equal rows merge again."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.errors import InputError
from tsl_sim.rules.cast import State
from tsl_sim.rules.columns import Column, Register, width_for
from tsl_sim.rules.engine import Engine, Odds, Purpose

Rows = NDArray[np.intp]

USUAL_COLUMNS = 40  # wider rows count for more
_REQUEST_COST = 1_500  # the fixed cost of one split, in rows
_UNASKED_COST = 0.4  # a row that is only copied
_WORTH_MERGING = 1.5


class TooLargeError(InputError):
    """The scene has more states than the engine may hold or visit."""


class Branch(NamedTuple):
    parents: Rows
    outcome: int
    chance: float | NDArray[np.float64]


class Splitting(Engine):
    work_a_state = 16  # rows that may be handled in all, for each one that may be held at once

    def __init__(self, max_states: int) -> None:
        self.max_states, self.work = max_states, 0.0
        self.register: Register = []
        self.rows = self._rows_when_merged = 1

    def draw(self, purpose: Purpose, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        here = self._prepare(rows, len(outcomes))
        parents, whole = here.nonzero()[0], sum(weights)
        return self._split(here, [Branch(parents, o, w / whole) for o, w in zip(outcomes, weights, strict=True)])

    def draw_open(self, purpose: Purpose, odds: Odds, closed: Sequence[Column], rows: Column) -> Column:
        if odds.case.is_constant and not any(mask.high for mask in closed):
            return self.draw(purpose, tuple(range(len(closed))), odds.cases[odds.case.low], rows)
        here = self._prepare(rows, len(closed))
        weights = np.array(odds.cases, np.float64).T.take(odds.case.array(self.rows), axis=1)
        weights *= [here & ~self.flags(mask) for mask in closed]
        whole = weights.sum(axis=0)
        parents = [each.nonzero()[0] for each in weights]
        return self._split(here, [Branch(m, i, weights[i, m] / whole[m]) for i, m in enumerate(parents)])

    def every_option(self, closed: Sequence[Column], rows: Column) -> Column:
        return self.draw_open((), Odds(((1,) * len(closed),)), closed, rows)

    def flags(self, mask: Column) -> NDArray[np.bool_]:
        return mask.flags(self.rows)

    def columns(self) -> list[Column]:
        """Every column still in use that differs between rows."""
        alive = [(weak, column) for weak in self.register if (column := weak()) is not None]
        self.register[:] = [weak for weak, column in alive if not column.is_constant]
        return [column for _, column in alive if not column.is_constant]

    def restart(self, state: State, rows: Rows) -> State:
        """Carry on with just these rows of `state`. Every other column is forgotten."""
        self.register = []
        self.rows = self._rows_when_merged = len(rows)
        return {key: column.take(rows, self.register) for key, column in state.items()}

    def merge(self) -> None:
        firsts, merged_into = equal_rows(self.columns(), self.rows)
        self._on_merge(merged_into)
        self._regather(firsts)
        self._rows_when_merged = self.rows

    def charge(self, rows: float, effort: float | None = None) -> None:
        """Hold this many rows, for this effort. Rows, unlike seconds, make the limit the same on every machine."""
        self.work += (rows if effort is None else effort) + _REQUEST_COST
        if rows > self.max_states or self.work > self.max_states * self.work_a_state:
            raise TooLargeError(
                f"this scene is too large to work out exactly within {self.max_states:,} states; "
                "sample it instead by leaving out --exact, or raise --max-states"
            )

    def _regather(self, rows: Rows) -> None:
        for column in self.columns():
            column.values = column.values.take(rows, mode="clip")
        self.rows = len(rows)

    def _prepare(self, rows: Column, ways: int) -> NDArray[np.bool_]:
        if self.rows > self._rows_when_merged * _WORTH_MERGING:
            self.merge()
        here, width = self.flags(rows), max(1, len(self.columns()) / USUAL_COLUMNS)
        asked = int(np.count_nonzero(here))
        self.charge((self.rows + asked * (ways - 1)) * width, (self.rows * _UNASKED_COST + asked * ways) * width)
        return here

    def _split(self, here: NDArray[np.bool_], branches: list[Branch]) -> Column:
        low, high = branches[0].outcome, branches[-1].outcome
        branches = [Branch((~here).nonzero()[0], low, 1.0), *branches]
        parents = np.concatenate([branch.parents for branch in branches])
        outcomes = np.array([branch.outcome for branch in branches], width_for(low, high))
        outcomes = outcomes.repeat([len(branch.parents) for branch in branches])
        if (kept := self._on_split(branches)) is not None:
            parents, outcomes = parents[kept], outcomes[kept]
        self._regather(parents)
        return Column(outcomes, low, high, self.register)

    @abstractmethod
    def _on_split(self, branches: list[Branch]) -> Rows | None:
        """The new rows are these branches in order, first the rows not asked. Gives those to keep, if not all."""

    @abstractmethod
    def _on_merge(self, merged_into: Rows) -> None: ...


def equal_rows(columns: Sequence[Column], rows: int) -> tuple[Rows, Rows]:
    """One row of each set of equal rows, and for every row the number of its set."""
    keys = _keys(columns, rows)
    order = keys.argsort()
    keys = keys[order]
    starts = np.ones(rows, np.bool_)
    starts[1:] = keys[1:] != keys[:-1]
    sets = np.empty(rows, np.intp)
    sets[order] = starts.cumsum() - 1
    return order[starts], sets


def _keys(columns: Sequence[Column], rows: int) -> NDArray[np.int64]:
    """Each row as one integer. Columns are packed into bytes first, where arithmetic is fastest."""
    lanes: list[tuple[NDArray[Any], int]] = []
    for column in columns:
        if column.is_constant:
            continue
        if (size := column.high - column.low + 1) > 127 or column.values.itemsize > 1:
            lanes.append((np.subtract(column.values, column.low, dtype=np.int64), size))
            continue
        digits = column.values - column.low if column.low else column.values
        if lanes and lanes[-1][1] * size <= 128 and lanes[-1][0].itemsize == 1:
            packed, room = lanes.pop()
            digits, size = packed * size + digits, room * size
        lanes.append((digits, size))
    keys, room = np.zeros(rows, np.int64), 1
    for digits, size in lanes:
        if room * size >= 2**62:
            distinct, keys = np.unique(keys, return_inverse=True)
            room = len(distinct)
        keys *= size
        keys += digits
        room *= size
    return keys
