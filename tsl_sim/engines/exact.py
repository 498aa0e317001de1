"""Exact answers: every state that a scene can reach, each with its probability."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from tsl_sim import limits
from tsl_sim.engines.splitting import Branch, Rows, Splitting, equal_rows
from tsl_sim.engines.totals import Totals
from tsl_sim.model.scenario import Scenario
from tsl_sim.play.cast import CLEARED, LIVE, SPENT, XP, Cast, State
from tsl_sim.play.columns import Column
from tsl_sim.play.outcomes import close_scene, is_measured
from tsl_sim.play.requests import Event
from tsl_sim.play.table import Table
from tsl_sim.play.turns import open_scene, step

Weights = NDArray[np.float64]

_NEGLIGIBLE = 1e-17  # rows less likely than this are dropped, and their sum is reported
_NEGLIGIBLE_IN_ALL = 1e-13
_UNREAD = (XP, SPENT, CLEARED)  # counters that no rule reads
_ORIGIN = ("origin",)
_WORTH_SHARING = 2  # rows to a position


class Exact(Splitting):
    def __init__(self, totals: Totals, max_states: int, listening: bool = False) -> None:
        super().__init__(max_states)
        self.totals, self.listening = totals, listening
        self.weights: Weights = np.ones(1)

    def note(self, table: Table, event: Event, rows: Column, amount: Column) -> None:
        if tallies := event.tallies():
            expected = float(np.einsum("i,i", self.weights, (rows * amount).array(self.rows)))
            self.totals.sums.update(dict.fromkeys(tallies, expected))

    def adopt(self, state: State, rows: Rows, weights: Weights) -> State:
        """Carry on with just these rows of `state`, which have these weights."""
        self.weights = weights
        return self.restart(state, rows)

    def likely(self, weights: Weights) -> NDArray[np.bool_]:
        """Which rows are worth keeping. The likeliest always is, so that the table is never empty."""
        keep = weights >= min(_NEGLIGIBLE, weights.max())
        self.totals.dropped += float(weights[~keep].sum())
        return keep

    def _on_split(self, branches: list[Branch]) -> Rows | None:
        weights = np.concatenate([self.weights[parents] * chance for parents, _, chance in branches])
        (kept,) = self.likely(weights).nonzero()
        self.weights = weights[kept]
        return kept

    def _on_merge(self, merged_into: Rows) -> None:
        self.weights = _summed(self.weights, merged_into)


def _summed(weights: Weights, sets: Rows) -> Weights:
    return np.bincount(sets, weights).astype(np.float64, copy=False)


def work_out(scenario: Scenario, max_states: int = limits.STATES, details: bool = True) -> Totals:
    """Raises TooLargeError when the scene has too many states."""
    cast, totals = Cast(scenario), Totals(tallied_scenes=float(details))
    engine, closer = Exact(totals, max_states, details), Exact(totals, max_states, details)
    open_scene(table := Table(cast, engine))
    for number in count():
        live = engine.flags(table[LIVE])
        if not live.all():
            measured = {key: column for key, column in table.state.items() if is_measured(key, cast)}
            ended = Table(cast, closer, closer.adopt(measured, (~live).nonzero()[0], engine.weights[~live]))
            closer.merge()
            totals.count(close_scene(ended), closer.rows, closer.weights)
        if (left := float(engine.weights[live].sum())) < _NEGLIGIBLE_IN_ALL:
            totals.dropped += left
            break
        table = Table(cast, engine, engine.adopt(table.state, live.nonzero()[0], engine.weights[live]))
        engine.merge()
        _step(table, engine, number)
    return totals


def _step(table: Table, engine: Exact, number: int) -> None:
    """Where many rows differ only in their counters, play their position once and share out the results."""
    position = {key: column for key, column in table.state.items() if key not in _UNREAD}
    firsts, position_of = equal_rows(list(position.values()), engine.rows)
    if len(firsts) * _WORTH_SHARING > engine.rows:
        del position
        step(table, number)
        return
    counters, weights = {key: table[key].array(engine.rows) for key in _UNREAD}, engine.weights
    table.state = engine.adopt(position, firsts, shared := _summed(weights, position_of))
    table[_ORIGIN] = Column.measured(np.arange(engine.rows), engine.register)
    step(table, number)
    engine.merge()

    origins = table.state.pop(_ORIGIN).array(engine.rows)
    rows, outcomes = _pairs(position_of, origins, len(firsts), engine)
    weights = weights[rows] * (engine.weights / shared[origins])[outcomes]
    keep = engine.likely(weights)
    rows, outcomes, weights = rows[keep], outcomes[keep], weights[keep]
    sums = {
        key: Column.measured(before[rows] + table[key].array(engine.rows).astype(np.int32)[outcomes])
        for key, before in counters.items()
    }
    position = {key: column for key, column in table.state.items() if key not in _UNREAD}
    reached = Column.measured(equal_rows(list(position.values()), engine.rows)[1][outcomes])
    firsts, sets = equal_rows([reached, *sums.values()], len(rows))
    table.state = engine.adopt(position, outcomes[firsts], _summed(weights, sets))
    table.state |= {key: column.take(firsts, engine.register) for key, column in sums.items()}


def _pairs(position_of: Rows, origins: Rows, positions: int, engine: Exact) -> tuple[Rows, Rows]:
    """Each row with each outcome of its position."""
    sizes = np.bincount(origins, minlength=positions)
    each = sizes[position_of]
    engine.charge(int(each.sum()) // 4)  # these rows are narrow
    rows = np.arange(len(position_of)).repeat(each)
    offsets = (sizes.cumsum() - sizes)[position_of] - (each.cumsum() - each)
    return rows, origins.argsort()[np.arange(len(rows)) + offsets[rows]]
