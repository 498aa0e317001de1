"""Whose turn it is. The game has no turn order, so this is a habit of the table."""

from collections.abc import Mapping, Sequence

from tsl_sim.language import state
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import by_weight
from tsl_sim.rules.columns import NO, Column, total
from tsl_sim.rules.people import first
from tsl_sim.rules.table import Moment
from tsl_sim.rules.variants import ByVariant

_SEAT = state.SEAT.of()


def in_order(party: Sequence[Person], step: int | None, at: Moment) -> dict[Person, Column]:
    table = at.table
    if step is not None or len(party) == 1:
        pc = party[(step or 0) % len(party)]
        return {pc: at.rows & table.standing(pc)}
    # Twice round the table, so that a row whose next PC is out passes on to the one after.
    seats = [(pc, table.standing(pc) & (table[_SEAT] <= seat)) for seat, pc in enumerate([*party, *party])]
    spotlight = dict.fromkeys(party, NO)
    for pc, rows in first(seats, at.rows):
        spotlight[pc] |= rows
    table[_SEAT] = total(spotlight[pc] * (seat % len(party)) for seat, pc in enumerate(party, 1))
    return spotlight


def at_random(
    party: Sequence[Person], weights: ByVariant[Mapping[Person, float]], step: int | None, at: Moment
) -> dict[Person, Column]:
    """Each seat costs a pass over all the rows. So where rows keep in step, they draw a seat and wait for its step."""
    table, out = at.table, {pc: ~at.table.standing(pc) for pc in party}
    if step is None:
        return by_weight(("spotlight",), weights, out, at)
    drawn = by_weight(("spotlight",), weights, out, at.where(table[_SEAT].equals(0)))  # seats count from 1 here
    seats = table[_SEAT] + total(rows * (party.index(pc) + 1) for pc, rows in drawn.items())
    seat = step % len(party)
    rows = at.rows & seats.equals(seat + 1)
    table[_SEAT] = (seats * ~rows).within(0, len(party))
    return {party[seat]: rows}
