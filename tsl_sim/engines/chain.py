"""A scene as a Markov chain over its positions, discovered as probability reaches them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.positions import Positions
from tsl_sim.engines.splitting import Branch, Rows, Splitting
from tsl_sim.engines.watching import between_turns
from tsl_sim.language import state
from tsl_sim.language.log import Entry, Tally
from tsl_sim.language.state import Field
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.decisions import Policy
from tsl_sim.rules.table import Table

Weights = NDArray[np.float64]

NEGLIGIBLE = 1e-17  # what is less likely than this is dropped, and the sum of it is reported
COUNTED = tuple(field for field in state.COUNTERS if field is not state.TURNS)  # each stage is one turn


class Weighted(Splitting):
    """Carries each row's probability, and tallies events by the row from which it sprang."""

    def __init__(self, max_states: int, listening: bool) -> None:
        super().__init__(max_states)
        self.listening = listening
        self.begin(np.ones(1), by_origin=False)

    def begin(self, weights: Weights, by_origin: bool) -> None:
        self.weights, self.origins = weights, len(weights) if by_origin else 1
        self.origin = Column.measured(np.arange(len(weights)), self.register) if by_origin else NO
        self.tallies: dict[Tally, Weights] = {}
        self.dropped = np.zeros(self.origins)

    def note(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        if tally := entry.tally():
            (here,) = self.flags(rows).nonzero()
            expected = self._by_origin(here, self.weights[here] * amount.array(self.rows)[here])
            self.tallies[tally] = self.tallies.get(tally, 0) + expected

    def _by_origin(self, rows: Rows, weights: Weights) -> Weights:
        return summed(weights, self.origin.array(self.rows)[rows], self.origins)

    def _on_split(self, branches: list[Branch]) -> Rows | None:
        self.weights = np.concatenate([self.weights[parents] * chance for parents, _, chance in branches])
        unlikely = self.weights < min(NEGLIGIBLE, self.weights.max())
        if not unlikely.any():
            return None
        parents = np.concatenate([branch.parents for branch in branches])
        self.dropped += self._by_origin(parents[unlikely], self.weights[unlikely])
        self.weights = self.weights[~unlikely]
        return (~unlikely).nonzero()[0]

    def _on_merge(self, merged_into: Rows) -> None:
        self.weights = summed(self.weights, merged_into)


def summed(weights: Weights, sets: Rows, length: int = 0) -> Weights:
    return np.bincount(sets, weights, length).astype(np.float64, copy=False)


class Spread(NamedTuple):
    """Where the probability lies. Counters are kept one by one, since only each one's own distribution is wanted."""

    positions: Rows
    counts: dict[Field, tuple[int, Weights]]  # the lowest value, and a row for each position by value from there

    @property
    def weights(self) -> Weights:
        weights: Weights = min((by_value for _, by_value in self.counts.values()), key=np.size).sum(axis=1)
        return weights

    def where(self, mask: NDArray[np.bool_]) -> "Spread":
        counts = {key: (lowest, by_value[mask]) for key, (lowest, by_value) in self.counts.items()}
        return Spread(self.positions[mask], counts)


class _Played(NamedTuple):
    positions: Rows
    dropped: Weights
    tallies: dict[Tally, Weights]


class Chain:
    def __init__(self, cast: Cast, policy: Policy, max_states: int, listening: bool) -> None:
        self.positions, self.engine = Positions(cast, policy), Weighted(max_states, listening)
        self._played: list[_Played] = []
        # By position. Its outcomes lie together in the arrays below.
        self._visits: Weights = np.zeros(1)
        self._first: Rows = np.zeros(1, np.intp)
        self._outcomes: Rows = np.zeros(1, np.intp)
        self._reached, self._chances = np.zeros(0, np.int32), np.zeros(0)
        self._gains: dict[Field, NDArray[np.integer]] = dict.fromkeys(COUNTED, np.zeros(0, np.int8))

    def advance(self, spread: Spread, stage: Callable[[Table], None]) -> Spread:
        between_turns()
        if len(new := spread.positions[self._outcomes[spread.positions] == 0]):
            self._play(new, stage)
        self._visits[spread.positions] += spread.weights
        ends = np.concatenate([[0], (sizes := self._outcomes[spread.positions]).cumsum()])
        edges = np.arange(ends[-1]) + (self._first[spread.positions] - ends[:-1]).repeat(sizes)
        width = sum(by_value.shape[1] for _, by_value in spread.counts.values())
        is_reached = np.zeros(len(self.positions), np.bool_)
        is_reached[reached := self._reached[edges]] = True
        gains = {key: self._gains[key][edges] for key in spread.counts}
        widening = max(int(each.max()) - int(each.min()) for each in gains.values())
        # In rows' worth of memory and of time, as measured.
        cells = int(is_reached.sum()) * width
        self.engine.charge(
            (cells + int(is_reached.sum()) * widening) / 20, effort=len(edges) * (0.3 + width / 100) + cells / 8
        )
        rows, chances = (is_reached.cumsum() - 1)[reached], self._chances[edges]
        counts = {key: _carried(*count, gains[key], chances, rows, ends) for key, count in spread.counts.items()}
        return Spread(is_reached.nonzero()[0], counts)

    def _play(self, positions: Rows, stage: Callable[[Table], None]) -> None:
        engine = self.engine
        table = self.positions.table(positions, engine)
        engine.begin(np.ones(len(positions)), by_origin=True)
        stage(table)
        reached, gains = self.positions.reached(table, engine)
        order = (origins := engine.origin.array(engine.rows)).argsort(kind="stable")
        more = (0, len(self.positions) - len(self._visits))
        self._visits, self._first = np.pad(self._visits, more), np.pad(self._first, more)
        self._outcomes = np.pad(self._outcomes, more)
        self._outcomes[positions] = sizes = np.bincount(origins)
        self._first[positions] = len(self._reached) + sizes.cumsum() - sizes
        self._reached = np.concatenate([self._reached, reached[order]], dtype=np.int32)
        self._chances = np.concatenate([self._chances, engine.weights[order]])
        for field, known in self._gains.items():
            # A counter that something reads is part of the position instead.
            added = gains[field][order] if field in gains else np.zeros(len(order), np.int8)
            self._gains[field] = np.concatenate([known, added])
        self._played.append(_Played(positions, engine.dropped, engine.tallies))

    def dropped(self) -> float:
        return sum(float((self._visits[each.positions] * each.dropped).sum()) for each in self._played)

    def tallies(self) -> Counter[Tally]:
        """Each event's expected count: how often a position is visited, times what one visit brings."""
        sums = Counter[Tally]()
        for positions, _, tallies in self._played:
            visits = self._visits[positions]
            sums.update({tally: float((visits * each).sum()) for tally, each in tallies.items()})
        return sums


def _carried(
    lowest: int, by_value: Weights, gains: NDArray[np.integer], chances: Weights, rows: Rows, ends: Rows
) -> tuple[int, Weights]:
    """One counter's distribution at each position reached. `ends` says which edges leave which position."""
    least = gains.min()  # what every edge gains only shifts the distribution, however large it is
    lowest, gains = lowest + int(least), gains - least
    steps, reached, width = np.bincount(gains).nonzero()[0], rows.max() + 1, by_value.shape[1]
    targets = rows + reached * steps.searchsorted(np.arange(steps[-1] + 1))[gains] if len(steps) > 1 else rows
    after, sizes = np.zeros((width + steps[-1], reached)), np.diff(ends)
    for value, weights in enumerate(by_value.T):
        moved = summed(weights.repeat(sizes) * chances, targets, reached * len(steps))
        after[value + steps] += moved.reshape(len(steps), reached)
    after = after.T
    totals = after.sum(axis=0)
    (kept,) = (totals > totals.max() * NEGLIGIBLE**1.5).nonzero()  # the rest is far below rounding error
    return lowest + int(kept[0]), after[:, kept[0] : kept[-1] + 1]
