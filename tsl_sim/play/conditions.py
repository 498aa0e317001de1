"""Marking and clearing Conditions, Defeat, and the other ways in and out of a scene."""

from tsl_sim.model.characters import Foe
from tsl_sim.model.terms import CONDITIONS
from tsl_sim.play.cast import CLEARED, Person
from tsl_sim.play.choices import habit_for, happens, pick
from tsl_sim.play.columns import NO, Column, total
from tsl_sim.play.people import first
from tsl_sim.play.reactions import allies_react, react, they_react, uncancelled
from tsl_sim.play.running import Landing, handles, run
from tsl_sim.play.table import Moment, Pending, Table


def clearable(table: Table, person: Person) -> Column:
    """The rows in which she has a Condition that a move can clear."""
    return table.conditions(person) > total(table["locked", person.name, each] for each in CONDITIONS)


@handles("mark_condition", "inflict_condition")
def _mark(landing: Landing) -> None:
    inflicted = landing.at.me is not landing.source.me
    for at in landing.times():
        at = at.where(at.table.standing(at.me))
        if at.me.foe:
            _mark_foe(at.me.foe, at, inflicted)
        elif at.me.pc:
            _mark_pc(_after_interrupts(at, inflicted), landing, inflicted)
        else:
            at.note("mark")


def _after_interrupts(at: Moment, inflicted: bool) -> Moment:
    if not at.table.cast.events:
        return at
    at = uncancelled("would_mark_condition", at)
    if inflicted:
        allies_react("ally_would_mark_condition", at, pending=(pending := Pending(at.rows)))
        at = at.over(pending.rows)
    return at.where(at.table.standing(at.me))


def _mark_pc(at: Moment, landing: Landing, inflicted: bool) -> None:
    table, name = at.table, at.me.name
    sixth = at.where(table.conditions(at.me) >= len(CONDITIONS))
    take_out(sixth, "defeated")
    if not (at := at.over(at.rows.unless(sixth.rows))).rows.any():
        return
    marked = {condition: table["marked", name, condition] for condition in CONDITIONS}
    for condition, rows in _which("mark", landing.effect.condition, marked, at).items():
        table["marked", name, condition] |= rows
        if landing.effect.locked:
            table["locked", name, condition] |= rows
        at.over(rows).note("mark", condition)
    table["conditions", name] = (table.conditions(at.me) + at.rows).within(0, len(CONDITIONS))
    react("i_mark_condition", at)
    if inflicted:
        they_react("i_inflict_condition", at)


def _which(decision: str, named: str | None, closed: dict[str, Column], at: Moment) -> dict[str, Column]:
    """The named Condition where it is open, and elsewhere the one that she picks."""
    if named is None:
        return pick(habit_for(decision, at), closed, at)
    picks = pick(habit_for(decision, at), closed, at.where(closed[named])) if decision == "mark" else {}
    return picks | {named: at.rows.unless(closed[named])}


def _mark_foe(foe: Foe, at: Moment, inflicted: bool) -> None:
    table = at.table
    table["conditions", foe.name] = count = (table.conditions(at.me) + at.rows).within(0, foe.threshold)
    at.note("mark")
    take_out(fallen := at.where(count >= foe.threshold), "defeated")
    if inflicted:
        they_react("i_inflict_condition", at)
    if not (foe.on_condition and inflicted) and not foe.at:
        return
    rows = at.rows if table.cast.rulings.defeated_foe_reacts else at.rows.unless(fallen.rows)
    reacting = at._replace(rows=rows, lead=[(at.me, rows)], move="", receipt=None, pending=None)
    if inflicted:
        run(foe.on_condition, reacting)
    for level, effects in foe.at.items():
        reached = (rows & count.equals(level)).unless(table["reached", foe.name, level])
        table["reached", foe.name, level] |= reached
        run(effects, reacting.over(reached))


def take_out(at: Moment, how: str) -> None:
    if at.rows.any():
        at.table["standing", at.me.name] = at.table.standing(at.me).unless(at.rows)
        if how != "defeated":  # the usual way out needs no column of its own
            at.table[how, at.me.name] |= at.rows
        at.note(how)


@handles("clear_condition")
def _clear(landing: Landing) -> None:
    table, person = landing.at.table, landing.at.me
    for at in landing.times():
        at = at.where(table.standing(person) & clearable(table, person))
        if person.pc:
            stuck = {c: ~table["marked", person.name, c] | table["locked", person.name, c] for c in CONDITIONS}
            cleared = NO
            for condition, rows in _which("clear", landing.effect.condition, stuck, at).items():
                unmark(condition, at.over(rows))
                cleared |= rows
            react("i_clear_condition", at.over(cleared))
        elif person.foe:
            table["conditions", person.name] = (table.conditions(person) - at.rows).within(0, None)
            at.note("clear")


def unmark(condition: str, at: Moment) -> None:
    """Clear a Condition that `me` has marked in all these rows, locked or not."""
    table, name = at.table, at.me.name
    for kind in ("marked", "locked"):
        table[kind, name, condition] = table[kind, name, condition].unless(at.rows)
    table["conditions", name] = (table.conditions(at.me) - at.rows).within(0, None)
    table[CLEARED] += at.rows
    at.note("clear", condition)


@handles("leave_scene", "win_over")
def _leave(landing: Landing) -> None:
    won_over = landing.effect.word == "win_over"
    for at in landing.times():
        if at.me.foe or (at.me.pc and not won_over):
            take_out(at.where(at.table.standing(at.me)), "won_over" if won_over else "helpless")


def sway(cause: str, at: Moment) -> None:
    """`cause`, a move or a String Advance, wins `them` over as often as their entry says."""
    if at.them.foe and (chance := at.them.foe.won_over_by.get(cause)):
        rows = happens(chance, at.where(at.table.standing(at.them)))
        take_out(at.between(at.them, at.me, rows), "won_over")


@handles("reinforce")
def _reinforce(landing: Landing) -> None:
    table = landing.at.table
    foes = [foe for foe in table.cast.foes if landing.effect.name in (None, foe.name)]
    for at in landing.times():
        for foe, rows in first([(foe, table["waiting", foe.name]) for foe in foes], at.rows):
            table["waiting", foe.name] = table["waiting", foe.name].unless(rows)
            table["standing", foe.name] |= rows
            at.between(foe, at.me, rows).note("arrives")
