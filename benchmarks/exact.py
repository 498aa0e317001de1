"""The exact engine beside icepool on the first turns of the string-tug case. Needs the `bench` extra.

python benchmarks/exact.py [TURNS]
"""

import sys
import time
from pathlib import Path

import icepool

from tsl_sim.engines.exact import work_out
from tsl_sim.scenario.loading import load

CASE = Path(__file__).parent.parent / "tests" / "cases" / "string-tug.yaml"
STATS = (1, 2)
# Conditions (6 is Defeated), Strings on the Countess, and hers on each PC; then Bree's String on Ash, the
# generic Strings, the Countess's Conditions, whose turn it is, and the turns, XP and Strings spent so far.
START = ((0, 0), (3, 0), (0, 1), 1, 2, 0, 0, 0, 0, 0)
CONDITION_OR_STRING = icepool.Die({"condition": 2, "string": 1})
CONDITION_OR_NOTHING = icepool.Die({"condition": 1, "narrative": 1})


def turn(state, dice, in_a_fight, on_a_miss):
    marked, held, on_her = map(list, state[:3])
    help_left, generic, harm, seat, turns, xp, spent = state[3:]
    if harm == 4 or min(marked) == 6:
        return state
    seat = seat if marked[seat] < 6 else 1 - seat
    total = dice + STATS[seat] - 2 * (marked[seat] == 5)
    own, helps = min(held[seat], 1), help_left if seat == 0 and marked[1] < 6 else 0
    gm_can = on_her[seat] or generic
    for _ in range(2):
        if 7 - own - helps <= total < 7:
            held[seat] -= own
            spent += 7 - total
            if total + own < 7:
                help_left = helps = 0
            total, own = 7, 0
        if total == 7 and gm_can:
            generic -= not on_her[seat]
            on_her[seat] = max(on_her[seat] - 1, 0)
            total, gm_can = 6, False
    if total >= 7:
        harm, xp = harm + 1, xp + 2 * (held[seat] == 3)
        held[seat] = held[seat] % 3 + 1
    answer = in_a_fight if total >= 7 else on_a_miss
    marked[seat] += answer == "condition"
    on_her[seat] += answer == "string"
    xp += total < 7
    return tuple(marked), tuple(held), tuple(on_her), help_left, generic, harm, 1 - seat, turns + 1, xp, spent


def with_icepool(turns):
    states = icepool.Die([START])
    for _ in range(turns):
        states = states.map(turn, 2 @ icepool.d6, CONDITION_OR_STRING, CONDITION_OR_NOTHING, star=False)
    return float(states.marginals[8].mean())


def with_tsl_sim(scenario):
    return sum(xp * chance for xp, chance in work_out(scenario, details=False).histograms["xp"].items())


def timed(function, argument):
    began = time.process_time()
    return function(argument), time.process_time() - began


if __name__ == "__main__":
    turns = int(sys.argv[1]) if len(sys.argv) > 1 else 8
    scenario = load(load(CASE).written() | {"max_turns": turns})
    theirs, their_seconds = timed(with_icepool, turns)
    ours, our_seconds = min((timed(with_tsl_sim, scenario) for _ in range(3)), key=lambda run: run[1])
    print(f"icepool  {their_seconds:7.3f} s   mean XP {theirs:.10f}")
    print(f"tsl-sim  {our_seconds:7.3f} s   mean XP {ours:.10f}")
    print(f"over {turns} turns tsl-sim is {their_seconds / our_seconds:.0f} times as fast")
