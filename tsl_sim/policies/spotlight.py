"""Whose turn it is. The game has no turn order, so this is a habit of the table."""

from collections.abc import Mapping, Sequence

from tsl_sim.language import state
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import by_weight, happens
from tsl_sim.rules.columns import NO, Column, total
from tsl_sim.rules.decisions import add_rows
from tsl_sim.rules.engine import Odds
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


def unevenly(party: Sequence[Person], skips: float, step: int | None, at: Moment) -> dict[Person, Column]:
    """Round the table from a seat drawn at random, passing each PC over with this chance."""
    table = at.table
    if step is None:
        return _unevenly_at_once(party, skips, at)
    seat = step % len(party)
    here = at.where(table.standing(party[seat]))
    first_round = here.where(table[_SEAT].equals(0)) if step < len(party) else here.over(NO)
    still_to_come = total(table.standing(pc) for pc in party[seat:])
    rows = _taken([1 / count for count in range(1, len(party) + 1)], still_to_come, first_round)
    rows |= happens(("spotlight",), (1 - skips,), here.over(here.rows.unless(first_round.rows)))
    if step < len(party):
        table[_SEAT] = table[_SEAT].at_least(rows)  # marks that the spotlight has started on its way
    return {party[seat]: rows}


def _unevenly_at_once(party: Sequence[Person], skips: float, at: Moment) -> dict[Person, Column]:
    """One lap from the seat after the last, which ends on a PC who is standing. Seats count from 1 here."""
    table, last = at.table, at.table[_SEAT]
    alike = dict.fromkeys(party, 1.0)
    spotlight = by_weight(("spotlight",), (alike,), {pc: ~table.standing(pc) for pc in party}, at.where(last.equals(0)))
    # With so many still to come in the lap, the chance that this is the one, given that one of them is.
    chances = [(1 - skips) / (1 - skips**count) for count in range(1, len(party) + 1)]
    undecided, still_to_come = at.rows & (last > 0), total(map(table.standing, party))
    for seat, pc in enumerate([*party, *party], 1):
        comes = undecided & table.standing(pc) & (last < seat)
        add_rows(spotlight, {pc: (rows := _taken(chances, still_to_come, at.over(comes)))})
        undecided = undecided.unless(rows)
        still_to_come = (still_to_come - comes) * undecided
    table[_SEAT] = total(rows * (party.index(pc) + 1) for pc, rows in spotlight.items())
    return spotlight


def _taken(chances: Sequence[float], count: Column, at: Moment) -> Column:
    """The rows in which something happens, whose chance is the entry of `chances` for this `count`, from 1."""
    if not at.rows.any():
        return NO
    cases = tuple((max(0.0, 1 - chance), chance) for chance in chances)
    case = ((count - 1) * at.rows).within(0, len(cases) - 1)
    return at.rows & at.table.engine.draw_open(("first seat",), Odds(cases, case), (NO, NO), at.rows)
