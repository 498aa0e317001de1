"""Playing scenes with their log kept, so that one of them, or one session, can be told."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.blocks import Run
from tsl_sim.engines.campaigns import pauses, staged
from tsl_sim.engines.counting import in_trial_order
from tsl_sim.engines.drawing import EPOCH, Drawing, keys_of
from tsl_sim.engines.watching import between_turns
from tsl_sim.language.log import Entry
from tsl_sim.language.metrics import METRICS
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column
from tsl_sim.rules.metrics import close_scene
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import LIVE, open_scene, step
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule

Metrics = dict[str, NDArray[Any]]
Choice = Callable[[Metrics], int]  # names one trial, by every trial's metrics
Log = list[tuple[Entry, int]]  # each with its amount


class Told(NamedTuple):
    scene: Scenario
    log: Log
    metrics: dict[str, int]
    conditions: dict[str, int]  # everyone's, as it closes
    afterwards: Log  # until the next scene, or the end of the session


class _Recorder:
    """Listens to one trial."""

    def __init__(self) -> None:
        self.told: list[Told] = []
        self._log: Log = []

    def hear(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        if rows.any():
            is_over = any(table.cast.scenario is each.scene for each in self.told)
            (self.told[-1].afterwards if is_over else self._log).append((entry, _only(amount)))

    def close(self, table: Table, metrics: dict[str, Column]) -> None:
        conditions = {each.name: _only(table.conditions(each)) for each in (*table.cast.party, *table.cast.npcs)}
        numbers = {name: _only(column) for name, column in metrics.items()}
        self.told.append(Told(table.cast.scenario, self._log, numbers, conditions, []))
        self._log = []


def _only(column: Column) -> int:
    return int(column.array(1)[0])


def tell(scenario: Scenario, seed: int, among: int, choose: Choice) -> Told:
    """Play `among` scenes, and play the chosen one again to record it."""
    trial, recorder = choose(play_through(scenario, Drawing(keys_of(seed, range(among)), (seed, 0)))), _Recorder()
    engine = Drawing(keys_of(seed, range(trial, trial + 1)), (seed, trial // EPOCH), recorder.hear)
    recorder.close(*_played(scenario, engine))
    return recorder.told[0]


def tell_a_session(schedule: Schedule, seed: int, among: int, choose: Choice) -> list[Told]:
    """The same for the one session that the schedule plays. It is chosen by its scenes' metrics, summed."""
    casts, policies = staged([schedule])
    run, sums = Run(1, range(among), seed), {name: np.zeros(among, np.int64) for name in METRICS}
    for pause in pauses(casts, policies, [schedule], run, *run.fresh(whole=True)):
        if pause.position is not None:
            (metrics,) = in_trial_order([(pause.metrics, pause.places)], run)
            sums = {name: so_far + metrics[name].array(among) for name, so_far in sums.items()}
    trial, recorder = choose(sums), _Recorder()
    run = Run(1, range(trial, trial + 1), seed, recorder.hear)
    for pause in pauses(casts, policies, [schedule], run, *run.fresh(whole=True)):
        if pause.position is not None:
            recorder.close(pause.table, pause.metrics)
    return recorder.told


def play_through(scenario: Scenario, engine: Drawing) -> Metrics:
    """Each row's metrics. The rows keep their places."""
    _, metrics = _played(scenario, engine)
    return {name: column.array(engine.rows).astype(np.int64) for name, column in metrics.items()}


def _played(scenario: Scenario, engine: Drawing) -> tuple[Table, dict[str, Column]]:
    table = Table(Cast(scenario), engine, Habits(scenario))
    engine.begin("opening")
    open_scene(table)
    for number in count():
        if not table[LIVE].any():
            break
        engine.begin(number)
        between_turns()
        step(table, number)
    engine.begin("closing")
    return table, close_scene(table)
