"""The scalar reference, carried from scene to scene."""

from collections import Counter

from .solve import every_turn
from .state import Table, opening_state


def repeated(scenario, sessions, scenes):
    """Mean totals when the scene is played `scenes` times a session, against the same foes, with no recovery."""
    states, means = {opening_state(scenario): 1.0}, Counter()
    for _ in range(sessions):
        for number in range(scenes):
            states = _play(scenario, _reopened(scenario, states, new_session=number == 0), means)
    means["conditions"] = sum(p * Table(scenario, state).final_metrics()["conditions"] for state, p in states.items())
    return means


def _reopened(scenario, states, new_session):
    reopened, fresh = Counter(), Table(scenario, opening_state(scenario))
    for state, p in states.items():
        table = Table(scenario, state)
        table.next_seat = 0
        if new_session:
            table.generic_strings = fresh.generic_strings
        for character, at_first in zip(table.party + table.foes, fresh.party + fresh.foes, strict=True):
            character.out, character.harm = at_first.out, 0
        reopened[table.frozen()] += p
    return reopened


def _play(scenario, states, means):
    for _ in range(scenario["max_turns"]):
        following = Counter()
        for state, p in states.items():
            ended = Table(scenario, state).ending() != "unresolved"
            for after, tally, chance in [(state, {}, 1)] if ended else every_turn(scenario, state):
                following[after] += p * chance
                means.update({name: gain * p * chance for name, gain in tally.items()})
        states = following
    return states
