"""Exact answers: the probability of every position, carried forward a turn at a time until none is left in play."""

from itertools import count

import numpy as np

from tsl_sim import limits
from tsl_sim.engines.chain import COUNTED, NEGLIGIBLE, Chain, Spread
from tsl_sim.engines.positions import UNOPENED
from tsl_sim.figures.totals import Totals
from tsl_sim.language import state
from tsl_sim.language.metrics import METRICS
from tsl_sim.language.state import Field
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column
from tsl_sim.rules.metrics import close_scene, is_measured
from tsl_sim.rules.turns import TURNS, open_scene, step
from tsl_sim.scenario.scenario import Scenario

_NEGLIGIBLE_IN_ALL = 1e-13
_MAIN = state.CLEARED  # the log of a closing scene reads it


def work_out(scenario: Scenario, max_states: int = limits.STATES, details: bool = True) -> Totals:
    """Raises TooLargeError when the scene has too many states."""
    chain = Chain(Cast(scenario), Habits(scenario), max_states, details)
    spread = chain.advance(Spread(UNOPENED, dict.fromkeys(COUNTED, (0, np.ones((1, 1))))), open_scene)
    ended, dropped = [], 0.0
    for turns in count():
        live, weights = chain.positions.live[spread.positions] & (turns < scenario.file.max_turns), spread.weights
        ended.append(spread.where(~live))
        likely = live & (weights >= NEGLIGIBLE) & (weights[live].sum() >= _NEGLIGIBLE_IN_ALL)
        dropped += float(weights[live & ~likely].sum())
        if not likely.any():
            break
        spread = chain.advance(spread.where(likely), step)
    totals = Totals(dropped=dropped + chain.dropped(), tallied_scenes=float(details), sums=chain.tallies())
    for counter in COUNTED:
        _close(chain, ended, counter, totals)
    totals.scenes = 1  # each pass counted the same scenes
    return totals


def _close(chain: Chain, ended: list[Spread], counter: Field, totals: Totals) -> None:
    """Close the scenes that ended after each number of turns, knowing this one counter, and measure what it decides.

    The main pass also measures all that depends on no counter.
    """
    parts = []
    for turns, spread in enumerate(ended):
        lowest, by_value = spread.counts[counter]
        rows, values = by_value.nonzero()
        parts.append((spread.positions[rows], np.full(len(rows), turns), values + lowest, by_value[rows, values]))
    positions, lengths, values, weights = map(np.concatenate, zip(*parts, strict=True))
    engine, cast, is_main = chain.engine, chain.positions.cast, counter is _MAIN
    table = chain.positions.table(positions, engine, lambda key: is_measured(key, cast))
    table[TURNS] = Column.measured(lengths, engine.register)
    table[counter.of()] += Column.measured(values, engine.register)
    engine.begin(weights, by_origin=False)
    engine.listening = is_main and bool(totals.tallied_scenes)
    engine.merge()
    metrics = close_scene(table)
    decided = {name: each for name, each in metrics.items() if _counter_behind(name) is counter}
    totals.count(decided, engine.rows, engine.weights)
    totals.sums.update({tally: float(expected[0]) for tally, expected in engine.tallies.items()})


def _counter_behind(metric: str) -> Field:
    reads = METRICS[metric].reads if metric in METRICS else ()
    return next((field for field in COUNTED if field in reads), _MAIN)
