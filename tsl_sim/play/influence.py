"""Spending Strings on a total after the dice: the players, then the GM, until neither spends."""

from dataclasses import dataclass

from tsl_sim.model.habits import SKIP, USE
from tsl_sim.play.cast import GENERIC_STRINGS, Person
from tsl_sim.play.choices import is_solved_for, pick
from tsl_sim.play.columns import NO, Column, column, total
from tsl_sim.play.strings import spend, spend_generic
from tsl_sim.play.table import Moment, Table, Use


@dataclass(eq=False)
class Payer:
    person: Person
    on: Person
    able: Column  # the rows in which she has her one String still to spend
    lines: tuple[int, ...]
    generic: bool = False


def influence(use: Use, at: Moment, spent_before: Column) -> None:
    """`spent_before` marks the rows in which the roller has already spent her one String."""
    sides = [_players(use, at, spent_before), _rival(use, at) + _gm(use, at)]
    asking = [at.rows, at.rows]
    side = 0
    while asking[0].any() or asking[1].any():
        spent = _carry(use, sides[side], at.over(asking[side]), upward=side == 0)
        # A side that declined is asked again only once the total has moved.
        asking[side] = spent if any(len(payer.lines) > 1 for payer in sides[side]) else NO
        side = 1 - side
        asking[side] |= spent


def _lines(person: Person, floors: tuple[int, ...], table: Table) -> tuple[int, ...]:
    habit = person.habits.spend_strings
    if table.engine.decides_for == person.side or habit in ("to_improve", "to_worsen"):
        return floors
    return () if habit == "never" else floors[:1]


def _players(use: Use, at: Moment, spent_before: Column) -> list[Payer]:
    table, roller, payers = at.table, at.me, []
    for pc in (roller, *(pc for pc in table.cast.party if pc not in (roller, use.contested and at.them))):
        on = at.them if pc is roller else roller
        if (lines := _lines(pc, use.floors, table)) and table.strings(pc, on).high:
            able = table.strings(pc, on) > 0
            payers.append(
                Payer(pc, on, able.unless(spent_before) if pc is roller else able & table.standing(pc), lines)
            )
    return payers


def _rival(use: Use, at: Moment) -> list[Payer]:
    """In a duel between PCs, the other one spends her String to hinder."""
    lines = _lines(at.them, use.floors, at.table) if use.contested else ()
    return [Payer(at.them, at.me, at.table.strings(at.them, at.me) > 0, lines)] if lines else []


def _gm(use: Use, at: Moment) -> list[Payer]:
    table, roller = at.table, at.me
    if not (lines := _lines(table.cast.bystander, use.floors, table)):
        return []
    own, generic, pool = [], [], table[GENERIC_STRINGS]
    for foe in table.cast.foes:
        own.append(Payer(foe, roller, table.standing(foe) & (table.strings(foe, roller) > 0), lines))
        able = (table.standing(foe) & (pool > 0)).unless(own[-1].able)
        generic.append(Payer(foe, roller, able, lines, generic=True))
        if foe is not table.cast.foes[-1]:
            pool = (pool - able).within(0, None)
    return [payer for payer in own + generic if payer.able.high]


def _carry(use: Use, payers: list[Payer], at: Moment, upward: bool) -> Column:
    """Carry the total across the nearest line where the side can afford to. Returns those rows."""
    rows, spent, start = at.rows, NO, use.total
    lines = sorted({line for payer in payers for line in payer.lines}, reverse=not upward)
    for line in lines if rows.any() else ():
        willing = [payer for payer in payers if line in payer.lines]
        gap = column(line) - start if upward else start - (line - 1)
        facing = rows & (gap > 0)
        going = facing.unless(gap > total(payer.able for payer in willing))
        if is_solved_for(deciding := at.between(willing[0].person, at.me, going)):
            going = pick((), {USE: NO, SKIP: NO}, deciding).get(USE, NO)
        if going.any():
            owed = (gap * going).within(0, len(willing))
            use.total = use.total + owed if upward else use.total - owed
            _pay(willing, owed, going, at, "+1" if upward else "-1")
            spent |= going
        if line != lines[-1]:
            rows = rows.unless(facing)
    return spent


def _pay(payers: list[Payer], owed: Column, owing: Column, at: Moment, purpose: str) -> None:
    for payer in payers:
        if (pays := payer.able & owing).any():
            payer.able = payer.able.unless(pays)
            (spend_generic if payer.generic else spend)(at.between(payer.person, payer.on, pays), purpose)
            if payer is not payers[-1]:
                owed = (owed - pays).within(0, None)
                owing = owed > 0
