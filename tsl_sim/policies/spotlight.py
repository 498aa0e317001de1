"""Whose turn it is. The game has no turn order, so this is a habit of the table."""

from tsl_sim.language import state
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import by_weight
from tsl_sim.rules.columns import NO, Column, total
from tsl_sim.rules.decisions import Spotlight
from tsl_sim.rules.people import first
from tsl_sim.scenario.scenes import Scene

_SEAT = state.SEAT.of()


def next_up(scene: Scene, decision: Spotlight) -> dict[Person, Column]:
    at, party = decision.at, decision.options
    table = at.table
    if not scene.passes_in_order:
        weights = {pc: scene.spotlight_weights.get(pc.name, 1.0) for pc in party}
        return by_weight(weights, {pc: ~table.standing(pc) for pc in party}, at)
    if decision.step is not None or len(party) == 1:
        pc = party[(decision.step or 0) % len(party)]
        return {pc: at.rows & table.standing(pc)}
    # Twice round the table, so that a row whose next PC is out passes on to the one after.
    seats = [(pc, table.standing(pc) & (table[_SEAT] <= seat)) for seat, pc in enumerate([*party, *party])]
    spotlight = dict.fromkeys(party, NO)
    for pc, rows in first(seats, at.rows):
        spotlight[pc] |= rows
    table[_SEAT] = total(spotlight[pc] * (seat % len(party)) for seat, pc in enumerate(party, 1))
    return spotlight
