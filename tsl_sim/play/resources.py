"""XP, forward and ongoing, tracks, and questions."""

from functools import partial

from tsl_sim.play.cast import XP
from tsl_sim.play.columns import NO, Column
from tsl_sim.play.people import people
from tsl_sim.play.reactions import uncancelled
from tsl_sim.play.running import Landing, handles, run
from tsl_sim.play.table import Moment


def mark_xp(at: Moment, amount: Column, source: str) -> None:
    if at.me.pc:
        at.table[XP] += (gained := at.rows * amount)
        if at.table.cast.in_campaign:
            at.table["xp", at.me.name, source] += gained
        at.note("xp", source, amount)


@handles("mark_xp")
def _mark_xp(landing: Landing) -> None:
    mark_xp(landing.at, landing.amount.at_least(0), "move")


@handles("ask")
def _ask(landing: Landing) -> None:
    landing.at.note("ask", amount=landing.amount.at_least(0))


@handles("forward", "ongoing")
def _add_bonus(landing: Landing) -> None:
    effect, at, table = landing.effect, landing.at, landing.at.table
    if not at.me.pc:
        return
    aims = people(effect.against, landing.source.over(at.rows)) if effect.against else [(None, at.rows)]
    for against, rows in aims:
        key = (effect.word, at.me.name, effect.for_, against and against.name)
        table[key] += rows * landing.amount
        table.bonuses[at.me.name][key] = None
    at.note(effect.word, amount=landing.amount)


def take_bonuses(family: tuple[str, ...], at: Moment) -> Column:
    """All her forward and ongoing that apply to this roll. The forward is used up."""
    table, bonus = at.table, NO
    for key in table.bonuses[at.me.name]:
        kind, _, moves, against = key
        if against in (None, at.them.name) and (not moves or set(moves) & set(family)):
            bonus += table[key]
            if kind == "forward" and (table[key].low or table[key].high):
                table[key] *= ~at.rows
    return bonus


@handles("raise", "lower", "set")
def _move_track(landing: Landing) -> None:
    effect, at, table, name = landing.effect, landing.at, landing.at.table, landing.effect.track or ""
    track, key = table.cast.scenario.tracks[name], table.cast.track_key(at.me, name)
    if key[1] == table.cast.bystander.name:
        return

    def heading(rows: Column) -> Column:
        if effect.word == "set":
            return rows.choose(landing.amount.at_least(0).at_most(track.max), table[key])
        moved = table[key] - rows * landing.amount if effect.word == "lower" else table[key] + rows * landing.amount
        return moved.at_least(0).at_most(track.max)

    rows = at.rows
    if "would_lower_track" in at.me.reactions:
        falling = at.over(heading(rows) < table[key])
        rows = rows.unless(falling.rows) | uncancelled("would_lower_track", falling, (name,)).rows
    before = table[key]
    table[key] = after = heading(rows)
    if table.engine.listening:
        at.where(~after.equals(before)).note("track", name, after)
    for level, effects in track.at.items():
        reached = (before < level) & (after >= level) if level else (before > 0).unless(after > 0)
        if reached.any():
            at._replace(rows=reached, move=table.cast.home_of_track(name)).apart(partial(run, effects))
