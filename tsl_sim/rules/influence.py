"""Spending Strings on a total after the dice: the players, then the GM, until neither spends."""

from collections.abc import Sequence
from dataclasses import dataclass

from tsl_sim.language.events import I_SPEND_STRING, THEY_SPEND_STRING
from tsl_sim.language.game import TEMPT
from tsl_sim.language.habits import USE
from tsl_sim.language.steps import Rider
from tsl_sim.rules.cast import Person
from tsl_sim.rules.columns import NO, YES, Column, total
from tsl_sim.rules.decisions import YES_OR_NO, Carry, Lines, decide
from tsl_sim.rules.formulas import value
from tsl_sim.rules.people import is_among
from tsl_sim.rules.strings import POOL, react_to_spending, spend, spend_generic
from tsl_sim.rules.table import Layer, Moment, Use, riders_among

_SPEND = "spend_strings"


@dataclass(eq=False)
class Payer:
    person: Person
    on: Person
    able: Column  # the rows in which she has her one String still to spend
    lines: dict[int, Column]  # the rows in which she would spend it over each floor
    generic: bool = False
    worth: Column = YES  # of her String
    riders: tuple[Moment, ...] = ()  # those that set its worth
    spent: Column = NO  # kept only if someone could react


def influence(use: Use, layers: Sequence[Layer], spent_before: Column) -> None:
    """`spent_before` marks the rows in which the roller has already spent her one String."""
    at = layers[0].at
    sides = [_players(use, at, spent_before), _rival(use, at) + _gm(use, at)]
    for rider, here in riders_among(layers):
        _set_worths(rider, here, sides[0])
    asking = [at.rows.unless(use.is_critical)] * 2
    side = 0
    while asking[0].any() or asking[1].any():
        spent = _carry(use, sides[side], at.over(asking[side]), upward=side == 0)
        # A side that declined is asked again only once the total has moved.
        asking[side] = spent if any(len(payer.lines) > 1 for payer in sides[side]) else NO
        side = 1 - side
        asking[side] |= spent
    # Reactions wait for the bidding to end, since they could take a String that someone has counted on.
    for payer in (*sides[0], *sides[1]):
        if payer.spent.high:
            react_to_spending(at.between(payer.person, payer.on, payer.spent), (TEMPT,))


def _set_worths(rider: Rider, at: Moment, payers: Sequence[Payer]) -> None:
    if not rider.string_worth:
        return
    worth = value(rider.string_worth, at).at_least(0)
    for payer in payers:
        hers = at.over(is_among(rider.spent_by, payer.person, at))
        payer.worth = hers.rows.choose(worth, payer.worth)
        payer.riders += (hers.where(~worth.equals(1)),)
        worthless = hers.where(payer.able & worth.equals(0))
        worthless.sign()
        payer.able = payer.able.unless(worthless.rows)


def _lines(person: Person, use: Use, at: Moment) -> dict[int, Column]:
    return decide(Lines(_SPEND, at.between(person, at.me, YES), use.floors))


def _players(use: Use, at: Moment, spent_before: Column) -> list[Payer]:
    table, roller, payers = at.table, at.me, []
    friends = [pc for pc in table.cast.party if pc is not roller and not (use.contested and pc is at.them)]
    for pc in (roller, *friends):
        on = at.them if pc is roller else roller
        held = table.strings(pc, on)
        if held.high and (lines := _lines(pc, use, at)):
            able = (held > 0).unless(spent_before) if pc is roller else (held > 0) & table.standing(pc)
            payers.append(Payer(pc, on, able, lines))
    for ally in table.cast.allies:  # she helps wherever the roller would help herself
        if (held := table.strings(ally, roller)).high and (lines := _lines(roller, use, at)):
            payers.append(Payer(ally, roller, (held > 0) & table.standing(ally), lines))
    return payers


def _rival(use: Use, at: Moment) -> list[Payer]:
    """In a duel between PCs, the other one spends her String to hinder."""
    lines = _lines(at.them, use, at) if use.contested else {}
    return [Payer(at.them, at.me, at.table.strings(at.them, at.me) > 0, lines)] if lines else []


def _gm(use: Use, at: Moment) -> list[Payer]:
    table, roller = at.table, at.me
    lines = _lines(table.cast.bystander, use, at)
    if not lines:
        return []
    own, generic, pool = [], [], table[POOL]
    for foe in table.cast.foes:
        own.append(Payer(foe, roller, table.standing(foe) & (table.strings(foe, roller) > 0), lines))
        able = (table.standing(foe) & (pool > 0)).unless(own[-1].able)
        generic.append(Payer(foe, roller, able, lines, generic=True))
        if foe is not table.cast.foes[-1]:
            pool = (pool - able).within(0, None)
    return [payer for payer in own + generic if payer.able.high]


def _carry(use: Use, payers: list[Payer], at: Moment, upward: bool) -> Column:
    """Carry the total across the nearest line that the side has in mind, where it can afford to. Gives those rows."""
    if not at.rows.any():
        return NO
    rows, spent, start = at.rows, NO, use.total
    lines = sorted({line for payer in payers for line in payer.lines}, reverse=not upward)
    for line in lines:
        willing = [payer for payer in payers if line in payer.lines]
        gap = use.total_for(line) - start if upward else start - (use.total_for(line) - 1)
        facing = rows & (gap > 0)
        if not facing.any():
            continue
        means = _means(willing, line)
        going = facing.unless(gap > means)
        if line != lines[-1]:
            rows = rows.unless(facing & (means > 0))
        going = decide(Carry(_SPEND, at.between(willing[0].person, at.me, going), YES_OR_NO, {})).get(USE, NO)
        if going.any():
            owed = (gap * going).within(0, means.high)
            moved = owed + _pay(willing, line, owed, at.over(going), upward)
            use.total = use.total + moved if upward else use.total - moved
            spent |= going
    return spent


def _means(payers: list[Payer], line: int) -> Column:
    return total((payer.able & payer.lines[line]) * payer.worth for payer in payers)


def _pay(payers: list[Payer], line: int, owed: Column, at: Moment, upward: bool) -> Column:
    """Gives what is paid beyond that, since a String cannot be split."""
    owing, beyond, events = at.rows, NO, at.table.cast.events
    for payer in payers:
        pays = payer.able & payer.lines[line] & owing
        if pays.any():
            payer.able = payer.able.unless(pays)
            for rider in payer.riders:
                rider.where(pays).sign()
            purpose = f"{'+' if upward else '-'}{payer.worth.low}" if payer.worth.is_constant else "a bonus"
            (spend_generic if payer.generic else spend)(at.between(payer.person, payer.on, pays), purpose)
            if I_SPEND_STRING in events or THEY_SPEND_STRING in events:
                payer.spent |= pays
            paid = pays * payer.worth
            if payer.worth.high > 1:
                beyond += (paid - owed).at_least(0)
                paid = paid.at_most(owed)
            if payer is not payers[-1]:
                owed = (owed - paid).within(0, None)
                owing = owed > 0
    return beyond
