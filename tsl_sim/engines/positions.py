"""The states in which a scene can stand between turns, each numbered once, so that each is played only once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.splitting import USUAL_COLUMNS, Rows, Splitting, equal_rows
from tsl_sim.play.cast import LIVE, TURNS, Cast, Key
from tsl_sim.play.columns import NO, Column
from tsl_sim.play.outcomes import COUNTERS, is_measured
from tsl_sim.play.table import Table
from tsl_sim.play.turns import forget_the_fallen

UNOPENED = np.zeros(1, np.intp)  # the position before the scene opens

_DIGIT = np.dtype("<i4")
_COST = 10  # of looking a position up, in rows


class Positions:
    """A position is the bytes of its columns less their starting values.

    Trailing zeros are left off, so a position keeps its bytes when play later writes to a new column.
    """

    def __init__(self, cast: Cast, keeps_turns: bool = False) -> None:
        self.cast = cast
        keeps_turns |= cast.reads.turns
        # No rule reads these, so they are kept apart, as what a turn adds.
        self.counters = [key for key in COUNTERS.values() if key != TURNS or not keeps_turns]
        self.live = np.zeros(1, np.bool_)
        self._layout: dict[Key, int] = {}
        self._bytes = [b""]
        self._numbers: dict[bytes, int] = {}

    def __len__(self) -> int:
        return len(self._bytes)

    def table(self, positions: Rows, engine: Splitting, keep: Callable[[Key], bool] = lambda _: True) -> Table:
        """A table with a row for each of these positions."""
        distinct, rows = np.unique(positions, return_inverse=True)
        width = max(1, len(self._layout))
        packed = np.array([self._bytes[number] for number in distinct.tolist()], f"S{width * _DIGIT.itemsize}")
        digits = packed.view(_DIGIT).reshape(-1, width)
        state = {
            key: Column.measured(digits[:, place] + self._start(key))
            for key, place in self._layout.items()
            if keep(key)
        }
        return Table(self.cast, engine, engine.restart(state, rows))

    def reached(self, table: Table, engine: Splitting) -> tuple[Rows, dict[Key, NDArray[np.integer]]]:
        """After a stage of play: each row's position, and what the row added to each counter."""
        gains = {key: table.state.pop(key, NO) for key in self.counters}
        forget_the_fallen(table)
        for key in [key for key in table.state if key != LIVE and not is_measured(key, self.cast)]:
            table[key] = table[LIVE].choose(table[key], self._start(key))
        engine.merge()
        firsts, sets = equal_rows(list(table.state.values()), engine.rows)
        return self._number(table, firsts, engine)[sets], {key: gain.array(engine.rows) for key, gain in gains.items()}

    def _number(self, table: Table, rows: Rows, engine: Splitting) -> Rows:
        for key in table.state:
            self._layout.setdefault(key, len(self._layout))
        width = max(1, len(self._layout) / USUAL_COLUMNS)
        engine.charge((len(self) + len(rows)) * width, effort=len(rows) * _COST * width)
        digits = np.zeros((max(1, len(self._layout)), len(rows)), _DIGIT)
        for key, column in table.state.items():
            digits[self._layout[key]] = (column - self._start(key)).array(engine.rows)[rows]
        packed: list[bytes] = digits.T.copy().view(f"S{len(digits) * _DIGIT.itemsize}").ravel().tolist()
        new = [row for row, position in enumerate(packed) if position not in self._numbers]
        self._numbers.update((packed[row], number) for number, row in enumerate(new, len(self)))
        self._bytes += (packed[row] for row in new)
        self.live = np.concatenate([self.live, engine.flags(table[LIVE])[rows[new]]])
        return np.array([self._numbers[position] for position in packed])

    def _start(self, key: Key) -> int:
        return self.cast.start.get(key, NO).low
