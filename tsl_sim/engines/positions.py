"""The states in which a scene can stand between turns, each numbered once, so that each is played only once."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.splitting import USUAL_COLUMNS, Rows, Splitting, equal_rows
from tsl_sim.language import state
from tsl_sim.language.state import Field, Slot
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import NO, Column, width_for
from tsl_sim.rules.decisions import Policy
from tsl_sim.rules.metrics import is_measured
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import LIVE

UNOPENED = np.zeros(1, np.intp)  # the position before the scene opens

_COST = 10  # of looking a position up, in rows


class Positions:
    """A position is the bytes of its slots less their starting values, each as wide as its field's bounds need.

    Trailing zeros are left off, so a position keeps its bytes when play later writes to a new slot.
    """

    def __init__(self, cast: Cast, policy: Policy, also_read: Collection[Field] = ()) -> None:
        self.cast, self.policy = cast, policy
        # What nothing reads is kept apart, as what a turn adds.
        self.counters = [field for field in state.COUNTERS if field not in (*cast.needs.fields, *also_read)]
        self.live = np.zeros(1, np.bool_)
        self._layout: dict[Slot, tuple[str, np.dtype[Any]]] = {}
        self._bytes = [b""]
        self._numbers: dict[bytes, int] = {}

    def __len__(self) -> int:
        return len(self._bytes)

    def table(self, positions: Rows, engine: Splitting, keep: Callable[[Slot], bool] = lambda _: True) -> Table:
        """A table with a row for each of these positions."""
        distinct, rows = np.unique(positions, return_inverse=True)
        record = self._record()
        records = np.array([self._bytes[number] for number in distinct.tolist()], f"S{record.itemsize}").view(record)
        columns = {
            slot: Column.measured(records[name].astype(np.int64) + self._start(slot))
            for slot, (name, _) in self._layout.items()
            if keep(slot)
        }
        return Table(self.cast, engine, self.policy, engine.restart(columns, rows))

    def reached(self, table: Table, engine: Splitting) -> tuple[Rows, dict[Field, NDArray[np.integer]]]:
        """After a stage of play: each row's position, and what the row added to each counter that is kept apart."""
        gains = {field: table.state.pop(field.of(), NO) for field in self.counters}
        self._forget_the_fallen(table)
        self._forget_where_over(table)
        engine.merge()
        firsts, sets = equal_rows(list(table.state.values()), engine.rows)
        positions = self._number(table, firsts, engine)[sets]
        return positions, {field: gain.array(engine.rows) for field, gain in gains.items()}

    def _forget_the_fallen(self, table: Table) -> None:
        cast = self.cast
        if len(cast.foes) < 2:
            return  # the scene ends with her
        for foe in cast.foes:
            here = table.standing(foe) | table[state.WAITING.of(foe.name)]
            for slot in dict.fromkeys((*cast.start, *table.state)):
                is_moot = slot.field.face_to_face and slot.field not in cast.needs.of_the_absent
                if is_moot and foe.name in (slot.who, slot.other):
                    table[slot] *= here

    def _forget_where_over(self, table: Table) -> None:
        for slot in [slot for slot in table.state if slot != LIVE and not is_measured(slot, self.cast)]:
            table[slot] = table[LIVE].choose(table[slot], self._start(slot))

    def _number(self, table: Table, rows: Rows, engine: Splitting) -> Rows:
        for slot in table.state:
            if slot not in self._layout:
                low, high = self.cast.bounds_of(slot.field)
                self._layout[slot] = str(len(self._layout)), width_for(low - high, high - low)
        width = max(1, len(self._layout) / USUAL_COLUMNS)
        engine.charge((len(self) + len(rows)) * width, effort=len(rows) * _COST * width)
        records = np.zeros(len(rows), self._record())
        for slot, column in table.state.items():
            records[self._layout[slot][0]] = (column - self._start(slot)).array(engine.rows)[rows]
        packed: list[bytes] = records.view(f"S{records.itemsize}").tolist()
        new = [row for row, position in enumerate(packed) if position not in self._numbers]
        self._numbers.update((packed[row], number) for number, row in enumerate(new, len(self)))
        self._bytes += (packed[row] for row in new)
        self.live = np.concatenate([self.live, engine.flags(table[LIVE])[rows[new]]])
        return np.array([self._numbers[position] for position in packed])

    def _record(self) -> np.dtype[Any]:
        return np.dtype(list(self._layout.values()) or [("nothing", np.dtype(np.int8))])

    def _start(self, slot: Slot) -> int:
        return self.cast.starts_of(slot)[0]
