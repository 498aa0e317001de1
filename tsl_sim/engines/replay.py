"""Playing scenes with their log kept, so that one of them can be told."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.drawing import Drawing
from tsl_sim.language.log import Entry
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column
from tsl_sim.rules.engine import Engine
from tsl_sim.rules.metrics import close_scene
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import LIVE, open_scene, step
from tsl_sim.scenario.scenario import Scenario

Metrics = dict[str, NDArray[Any]]


class Told(NamedTuple):
    log: list[tuple[Entry, int]]  # each with its amount
    metrics: dict[str, int]


class Recording(Drawing):
    """Records one row of the batch, or none."""

    def __init__(self, seed: int, rows: int, row: int | None) -> None:
        super().__init__(seed, stream=0, listening=True)
        self.rows, self.row = rows, row
        self.log: list[tuple[Entry, int]] = []

    narrowed = Engine.narrowed  # the recorded row must keep its place

    def note(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        if self.row is not None and rows.array(self.rows)[self.row]:
            self.log.append((entry, int(amount.array(self.rows)[self.row])))


def tell(scenario: Scenario, seed: int, among: int, choose: Callable[[Metrics], int]) -> Told:
    """Play `among` scenes, let `choose` name one by their metrics, and play them again to record it."""
    metrics = _play(scenario, Recording(seed, among, None))
    row = choose(metrics)
    _play(scenario, engine := Recording(seed, among, row))
    return Told(engine.log, {name: int(values[row]) for name, values in metrics.items()})


def _play(scenario: Scenario, engine: Recording) -> Metrics:
    table = Table(Cast(scenario), engine, Habits(scenario))
    open_scene(table)
    for number in count():
        if not table[LIVE].any():
            break
        step(table, number)
    return {name: column.array(engine.rows).astype(np.int64) for name, column in close_scene(table).items()}
