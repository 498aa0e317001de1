"""XP, forward and ongoing, tracks, and questions."""

from collections.abc import Collection
from functools import partial
from typing import cast

from tsl_sim.language import events, log, state
from tsl_sim.language.effects import Effect, Effects
from tsl_sim.language.state import Slot
from tsl_sim.rules.cast import Part, Person
from tsl_sim.rules.columns import NO, YES, Column, any_of
from tsl_sim.rules.effects import Landing, handles, prices, run
from tsl_sim.rules.formulas import value
from tsl_sim.rules.narrowing import apart
from tsl_sim.rules.people import people
from tsl_sim.rules.reactions import uncancelled
from tsl_sim.rules.table import Moment


def mark_xp(at: Moment, amount: Column, source: str) -> None:
    if not at.me.pc:
        return
    gained = at.rows * amount
    at.table[state.XP.of()] += gained
    if at.table.keeps(state.EARNED):
        at.table[state.EARNED.of(at.me.name, None, source)] += gained
    at.note(log.XP, source, amount)


@handles("mark_xp")
def _mark_xp(landing: Landing) -> None:
    at = landing.at
    if landing.effect.once and at.me.pc:
        had = xp_had(at)
        at = at.over(at.rows.unless(at.table[had]))
        at.table[had] |= at.rows
    mark_xp(at, landing.amount.at_least(0), "move")


def xp_had(at: Moment) -> Slot:
    """Whether `me` has marked the XP that this move gives once a scene."""
    return state.USED[state.SCENE].of(at.me.name, None, Part(at.move, "xp"))


@handles("ask")
def _ask(landing: Landing) -> None:
    landing.at.note(log.ASK, amount=landing.amount.at_least(0))


@handles("forward", "ongoing")
def _add_bonus(landing: Landing) -> None:
    effect, at, table = landing.effect, landing.at, landing.at.table
    if not at.me.pc:
        return
    (field,), (line,) = effect.record.writes, effect.record.logs
    aims = people(effect.against, landing.source.over(at.rows)) if effect.against else [(None, at.rows)]
    for against, rows in aims:
        slot = field.of(at.me.name, against.name if against else None, effect.for_)
        table[slot] += rows * landing.amount
        table.bonuses[at.me.name][slot] = None
    at.note(line, amount=landing.amount)


def take_bonuses(family: tuple[str, ...], at: Moment) -> Column:
    """All her forward and ongoing that apply to this roll. The forward is used up."""
    table, bonus = at.table, NO
    for slot in table.bonuses[at.me.name]:
        moves = cast(Collection[str], slot.detail)
        if slot.other in (None, at.them.name) and (not moves or set(moves) & set(family)):
            bonus += table[slot]
            if slot.field is state.FORWARD and (table[slot].low or table[slot].high):
                table[slot] *= ~at.rows
    return bonus


@handles("raise", "lower", "set")
def _move_track(landing: Landing) -> None:
    effect, at, table, name = landing.effect, landing.at, landing.at.table, landing.effect.track or ""
    track, slot = table.cast.track_rules[name], table.cast.track_of(at.me, name)
    if slot.who == table.cast.bystander.name:
        return

    def heading(rows: Column) -> Column:
        if effect.word == "set":
            return rows.choose(landing.amount.at_least(0).at_most(track.max), table[slot])
        change = rows * landing.amount
        moved = table[slot] - change if effect.word == "lower" else table[slot] + change
        return moved.at_least(0).at_most(track.max)

    rows = at.rows
    if events.WOULD_LOWER_TRACK in at.me.reactions:
        falling = at.over(heading(rows) < table[slot])
        rows = rows.unless(falling.rows) | uncancelled(events.WOULD_LOWER_TRACK, falling, (name,)).rows
    before = table[slot]
    table[slot] = after = heading(rows)
    if table.engine.listening:
        at.where(~after.equals(before)).note(log.TRACK, name, after)
    for level in track.at:
        reached = (before < level) & (after >= level) if level else (before > 0).unless(after > 0)
        _set_off(name, level, at.over(reached))


def _set_off(track: str, level: int, at: Moment) -> None:
    cast = at.table.cast
    if at.rows.any():
        if cast.tracks[track].owner == "table":
            at.comes_up("track", track, level)
        apart(partial(run, cast.track_rules[track].at[level]), at._replace(move=cast.home_of_track(track)))


def set_off_what_is_due(at: Moment) -> None:
    """As a scene opens: a track that her sheet has at its top, or that stands where it cannot stay."""
    table, me = at.table, at.me
    for name, track in table.cast.track_rules.items():
        slot = table.cast.track_of(me, name)
        for level, effects in track.at.items():
            due = table[state.AT_ITS_TOP.of(me.name, None, name)] if level == track.max else NO
            if _sends_it_back(name, effects) and (level or track.start):
                due |= _keeps(name, at)
            _set_off(name, level, at.where(due & table[slot].equals(level) & table.standing(me)))


def _sends_it_back(track: str, effects: Effects) -> bool:
    certain = (effect for effect in effects if effect.if_ is None and effect.chance is None)
    return any(effect.track == track and effect.lands_on == "me" for effect in certain)


def _keeps(track: str, at: Moment) -> Column:
    """Where the track is the table's, or that of a move of hers."""
    cast = at.table.cast
    if cast.tracks[track].owner == "table":
        return YES
    homes = (name for name, move in cast.moves.items() if track in move.tracks)
    return any_of(at.table[state.KNOWS.of(at.me.name, None, name)] for name in homes)


@prices("lower")
def _can_lower(price: Effect, payer: Person, at: Moment) -> Column:
    return at.rows & (at.table[at.table.cast.track_of(payer, price.track or "")] >= value(price.amount, at))
