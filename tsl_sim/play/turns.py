"""The course of a scene: how it opens, whose turn it is, and when it ends."""

from collections.abc import Iterator
from functools import partial

from tsl_sim.play.actions import Plan, free_moves, plans
from tsl_sim.play.cast import GENERIC_STRINGS, LIVE, TURNS, Person
from tsl_sim.play.choices import by_weight, happens
from tsl_sim.play.columns import NO, YES, Column, any_of, total
from tsl_sim.play.conditions import take_out
from tsl_sim.play.duels import answer_to, duel
from tsl_sim.play.formulas import holds, viewpoints
from tsl_sim.play.making import make
from tsl_sim.play.people import first, first_standing, or_bystander, present
from tsl_sim.play.reactions import react
from tsl_sim.play.reads import TEMPT
from tsl_sim.play.running import run
from tsl_sim.play.table import Moment, Table

SEAT = ("seat",)
GET_CLOSE = "defy_disaster"
NEED_CLOSENESS = frozenset({"fight", "entice"})


def open_scene(table: Table) -> None:
    scenario = table.cast.scenario
    for pc in table.cast.party:
        for name in pc.moves:
            if scenario.moves[name].scene_chance is not None:
                table["idle", pc.name, name] = ~happens(scenario.fiction[name], moment_of(table, pc, YES))
    announce(table, "scene_starts")
    _check_the_end(table)


def announce(table: Table, event: str) -> None:
    """An event that comes to every PC in every row."""
    for pc in table.cast.party:
        if event in pc.reactions:
            for at in _facing_the_lead(moment_of(table, pc, YES)):
                react(event, at)


def step(table: Table, number: int) -> None:
    """One turn in each live row, unless the seat that this step comes to is empty there."""
    party, file = table.cast.party, table.cast.scenario.file
    if table.cast.scenario.file.passes_in_order:
        pc = party[number % len(party)]
        take_turns(table, {pc: table[LIVE] & table.standing(pc)})
    else:
        weights = {pc: file.spotlight_weights.get(pc.name, 1.0) for pc in party}
        out = {pc: ~table.standing(pc) for pc in party}
        take_turns(table, by_weight(weights, out, Moment(table, table[LIVE], party[0], party[0])))


def next_turn(table: Table) -> None:
    """One turn in each row, for an engine whose rows do not keep in step: each remembers whose turn is next."""
    party = table.cast.party
    if not table.cast.scenario.file.passes_in_order or len(party) == 1:
        step(table, 0)
        return
    # Twice round the table, so that a row whose next PC is out passes on to the one after.
    seats = [(pc, table.standing(pc) & (table[SEAT] <= seat)) for seat, pc in enumerate(party * 2)]
    spotlight = dict.fromkeys(party, NO)
    for pc, rows in first(seats, table[LIVE]):
        spotlight[pc] |= rows
    table[SEAT] = total(spotlight[pc] * (seat % len(party)) for seat, pc in enumerate(party, 1))
    del seats
    take_turns(table, spotlight)


def forget_the_fallen(table: Table) -> None:
    """Strings between a PC and a foe who is out cannot matter again in this scene, unless a formula reads them."""
    cast = table.cast
    for foe in cast.foes if len(cast.foes) > 1 and not cast.reads.absent_strings else ():
        here = table.standing(foe) | table["waiting", foe.name]
        for pc in cast.party:
            for key in (("strings", pc.name, foe.name), ("strings", foe.name, pc.name)):
                table[key] *= here


def take_turns(table: Table, spotlight: dict[Person, Column]) -> None:
    while spotlight:
        pc = next(iter(spotlight))
        if (rows := spotlight.pop(pc)).any():
            _take_turn(moment_of(table, pc, rows))
    _check_the_end(table)


def moment_of(table: Table, pc: Person, rows: Column) -> Moment:
    """`pc` in the spotlight, with the foe who now stands first to make the GM's moves."""
    table.effects_this_turn = 0
    cast = table.cast
    lead = or_bystander(table, first_standing(table, cast.foes, rows), rows)
    return Moment(table, rows, pc, cast.bystander, roller=pc, lead=lead)


def _facing_the_lead(turn: Moment) -> Iterator[Moment]:
    for foe, rows in turn.lead:
        yield turn.between(turn.me, foe, turn.rows & rows)


def _take_turn(turn: Moment) -> None:
    table, pc = turn.table, turn.me
    table[TURNS] += turn.rows
    if not table.cast.scenario.file.passes_in_order:
        table["acted", pc.name] |= turn.rows
    turn.note("turn")
    ready = _before_her_move(turn)
    waiting = plans(ready)[::-1] if ready.rows.any() else []
    while waiting:
        plan, rows = waiting.pop()
        table.effects_this_turn = 0  # no row follows two plans
        turn.between(pc, plan.target, rows).apart(partial(_carry_out, plan))
    for at in _facing_the_lead(turn) if table.cast.scenario.file.each_turn else ():
        run(table.cast.scenario.file.each_turn, at)


def _before_her_move(turn: Moment) -> Moment:
    """Keeps the rows in which she can still act, and still has someone to act against."""
    table, chance = turn.table, turn.table.cast.scenario.gm.tempt_chance
    standing = {person: table.standing(person) for person in (turn.me, *table.cast.foes)}
    for at in _facing_the_lead(turn) if chance or "my_turn" in turn.me.reactions else ():
        if chance and at.them.foe:
            can_pay = (table.strings(at.them, at.me) > 0) | (table[GENERIC_STRINGS] > 0)
            for foe, rows in present([(at.them, happens(chance, at.where(can_pay)))]):
                make(TEMPT, at.between(foe, at.me, rows))
        react("my_turn", at)
    free_moves(turn)
    if all(table.standing(person) is before for person, before in standing.items()):
        return turn
    opposed = any_of(map(table.standing, table.cast.foes)) if table.cast.foes else YES
    return turn.where(table.standing(turn.me) & opposed)


def _carry_out(plan: Plan, at: Moment) -> None:
    table, target, rows = at.table, plan.target, at.rows
    if target.foe and target.foe.daunting and NEED_CLOSENESS.intersection(table.cast.family_of(plan.move)):
        close = ("close", at.me.name, target.name)
        far, at = at.over(rows.unless(table[close])), at.where(table[close])
        if far.rows.any():
            arrived = make(GET_CLOSE, far).hit
            table[close] |= far.rows & arrived
    if not at.rows.any():
        return
    if answer := answer_to(plan.move, at):
        duel(plan.move, answer, at, plan.manner)
    else:
        make(plan.move, at, plan.manner)


def _let_followers_yield(table: Table) -> None:
    cast = table.cast
    followers = [(foe, cast.by_name[foe.foe.yields_with]) for foe in cast.foes if foe.foe and foe.foe.yields_with]
    while followers:  # until none yields, since a follower may have followers
        yielding = present(
            (foe, table.standing(foe).unless(table.standing(leader) | table["waiting", leader.name]))
            for foe, leader in followers
        )
        if not yielding:
            return
        for foe, rows in yielding:
            take_out(Moment(table, rows, foe, cast.bystander), "helpless")


def _check_the_end(table: Table) -> None:
    cast, live = table.cast, table[LIVE]
    _let_followers_yield(table)
    for name, ending in cast.scenario.file.endings.items():
        ended = any_of(holds(ending.if_, Moment(table, live, *pair)) for pair in viewpoints(ending.if_, cast))
        table["ended", name] |= ended
        live = live.unless(ended)
    for side in filter(None, (cast.party, cast.foes)):
        live &= any_of(table.standing(person) for person in side)
    table[LIVE] = live & (table[TURNS] < cast.scenario.file.max_turns)
