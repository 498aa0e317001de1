"""Exact answers: the probability of every position, carried forward a turn at a time until none is left in play."""

from itertools import count

import numpy as np

from tsl_sim import limits
from tsl_sim.engines.chain import COUNTED, NEGLIGIBLE, Chain, Spread
from tsl_sim.engines.positions import UNOPENED
from tsl_sim.engines.totals import Totals
from tsl_sim.model.scenario import Scenario
from tsl_sim.play.cast import CLEARED, TURNS, Cast, Key
from tsl_sim.play.columns import Column
from tsl_sim.play.outcomes import COUNTERS, close_scene, is_measured
from tsl_sim.play.turns import next_turn, open_scene

_NEGLIGIBLE_IN_ALL = 1e-13


def work_out(scenario: Scenario, max_states: int = limits.STATES, details: bool = True) -> Totals:
    """Raises TooLargeError when the scene has too many states."""
    chain = Chain(Cast(scenario), max_states, details)
    spread = chain.advance(Spread(UNOPENED, dict.fromkeys(COUNTED, (0, np.ones((1, 1))))), open_scene)
    ended, dropped = [], 0.0
    for turns in count():
        live, weights = chain.positions.live[spread.positions] & (turns < scenario.file.max_turns), spread.weights
        ended.append(spread.where(~live))
        likely = live & (weights >= NEGLIGIBLE) & (weights[live].sum() >= _NEGLIGIBLE_IN_ALL)
        dropped += float(weights[live & ~likely].sum())
        if not likely.any():
            break
        spread = chain.advance(spread.where(likely), next_turn)
    totals = Totals(dropped=dropped + chain.dropped(), tallied_scenes=float(details), sums=chain.tallies())
    for counter in COUNTED:
        _close(chain, ended, counter, totals)
    totals.scenes = 1  # each pass counted the same scenes
    return totals


def _close(chain: Chain, ended: list[Spread], counter: Key, totals: Totals) -> None:
    """Close the scenes that ended after each number of turns, knowing this one counter, and measure what it decides.

    The pass that knows the Conditions cleared also measures all that depends on no counter.
    """
    parts = []
    for turns, spread in enumerate(ended):
        lowest, by_value = spread.counts[counter]
        rows, values = by_value.nonzero()
        parts.append((spread.positions[rows], np.full(len(rows), turns), values + lowest, by_value[rows, values]))
    positions, lengths, values, weights = map(np.concatenate, zip(*parts, strict=True))
    engine, cast, is_main = chain.engine, chain.positions.cast, counter == CLEARED
    table = chain.positions.table(positions, engine, lambda key: is_measured(key, cast))
    table[TURNS], table[counter] = (Column.measured(each, engine.register) for each in (lengths, values))
    engine.begin(weights, by_origin=False)
    engine.listening = is_main and bool(totals.tallied_scenes)
    engine.merge()
    metrics = close_scene(table)
    apart = {name: key for name, key in COUNTERS.items() if key in COUNTED}
    totals.count(
        {n: each for n, each in metrics.items() if apart.get(n, CLEARED) == counter}, engine.rows, engine.weights
    )
    totals.sums.update({tally: float(expected[0]) for tally, expected in engine.tallies.items()})
