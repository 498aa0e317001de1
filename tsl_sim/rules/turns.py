"""The course of a scene: how it opens, what a turn holds, and when it ends."""

from collections.abc import Iterator
from functools import partial

from tsl_sim.language import events, log, state
from tsl_sim.language.events import Event
from tsl_sim.language.game import GET_CLOSE, NEED_CLOSENESS, SUPPORT, TEMPT
from tsl_sim.rules.actions import free_moves, plans
from tsl_sim.rules.allies import let_allies_support
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import happens
from tsl_sim.rules.columns import YES, Column, any_of, total
from tsl_sim.rules.conditions import take_out
from tsl_sim.rules.decisions import TO_TEMPT, WHEN_IGNORED, Plan, Spotlight, decide
from tsl_sim.rules.duels import answer_to, duel
from tsl_sim.rules.effects import run
from tsl_sim.rules.foes import Ignoring, ignored_in, let_the_ignored_act, tempt
from tsl_sim.rules.formulas import holds, viewpoints
from tsl_sim.rules.moves import make
from tsl_sim.rules.narrowing import apart
from tsl_sim.rules.people import first_standing, or_bystander, present
from tsl_sim.rules.reactions import react
from tsl_sim.rules.rest import as_recovered_as_can_be, given_up, is_a_rest
from tsl_sim.rules.strings import POOL
from tsl_sim.rules.table import Moment, Table
from tsl_sim.rules.tracks import set_off_what_is_due

LIVE = state.LIVE.of()
TURNS = state.TURNS.of()


def open_scene(table: Table) -> None:
    if table.cast.schedule:
        _take_up_the_campaign(table)
    _pick_up_midway(table)
    table[state.BROUGHT_IN.of()] = total(table.conditions(pc) for pc in table.cast.party)
    for pc in table.cast.party:
        for name in pc.moves:
            if table.cast.moves[name].scene_chance is not None:
                comes_up = happens(("scene", pc.name, name), table.cast.fiction[name], moment_of(table, pc, YES))
                table[state.IDLE.of(pc.name, None, name)] = ~comes_up
    if any(track.at for track in table.cast.track_rules.values()):
        for pc in table.cast.party:
            for at in _facing_the_lead(moment_of(table, pc, YES)):
                set_off_what_is_due(at)
    announce(table, events.SCENE_STARTS)
    _check_the_end(table, YES)
    _cut_off(table)


def _take_up_the_campaign(table: Table) -> None:
    """The pool lasts the session. An NPC's ties are as her first scene states them, and then as play left them."""
    cast = table.cast
    table[POOL] = (table[POOL] - table[state.GENERIC_SPENT.of()]).at_least(0)
    for npc in cast.npcs:
        for pc in cast.party:
            for slot in (npc.strings_on(pc.name), state.SMITTEN.of(npc.name, pc.name)):
                table[slot] = table[slot]
        _bring_her_wounds(Moment(table, YES, npc, cast.bystander))
    for pc in cast.party if table.engine.listening else ():
        table[state.ARRIVED_WITH.of(pc.name)] = table.conditions(pc)
    table[state.UNDER_WAY.of()] = YES


def _bring_her_wounds(at: Moment) -> None:
    """The file's own entry tells how a foe stands in the first scene, and an ally in the first of hers."""
    table, npc = at.table, at.me
    is_outdated = table[state.UNDER_WAY.of() if npc.foe else state.MET.of(npc.name)]
    if (healed := table[state.OLD_WOUNDS.of(npc.name)] * is_outdated).high:
        table[npc.conditions] -= healed
    left_with = total(table[field.of(npc.name)] for field in state.LEFT_WITH.values())
    short_of_defeat = (table[state.THRESHOLD.of(npc.name)] - 1).at_least(0)
    if (kept := left_with.at_most(short_of_defeat) * table[state.KEEPS_CONDITIONS.of(npc.name)]).high:
        table[npc.conditions] = table.conditions(npc).at_least(kept)
        at.where(kept > 0).note(log.STILL_HURT, amount=table.conditions(npc))


def _pick_up_midway(table: Table) -> None:
    """Whoever has already fallen is out, and a phase that a foe's Conditions have passed does not come again."""
    for pc in table.cast.party:
        if table[state.ALREADY_OUT.of(pc.name)].high:
            table[pc.standing] = ~table[state.ALREADY_OUT.of(pc.name)]
    for npc in table.cast.npcs:
        marked = table.conditions(npc)
        if not marked.high:
            continue
        table[npc.standing] &= marked < table[state.THRESHOLD.of(npc.name)]
        for level in dict.fromkeys(level for group in npc.answers for level in group.value[1]):
            table[state.REACHED.of(npc.name, None, level)] = marked >= level


def announce(table: Table, event: Event) -> None:
    """An event that comes to every PC in every row."""
    for pc in table.cast.party:
        if event in pc.reactions:
            for at in _facing_the_lead(moment_of(table, pc, YES)):
                react(event, at)


def step(table: Table, number: int | None = None) -> None:
    """At most one turn in each live row. With no `number`, for rows that do not keep in step, exactly one."""
    party, gm = table.cast.party, table.cast.bystander
    spotlight = decide(Spotlight("spotlight", Moment(table, table[LIVE], gm, gm), party, number))
    moved = any_of(spotlight.values()) if table.cast.scenario.file.endings else YES
    unanswered = []
    while spotlight:  # emptied as it goes, so that rows can merge
        pc = next(iter(spotlight))
        rows = spotlight.pop(pc)
        if rows.any():
            unanswered += _take_turn(moment_of(table, pc, rows))
    _check_the_end(table, moved)
    if unanswered:
        _check_the_end(table, let_the_ignored_act(unanswered, table[LIVE]))
    _cut_off(table)


def moment_of(table: Table, pc: Person, rows: Column) -> Moment:
    """`pc` in the spotlight, with the foe who now stands first to make the GM's moves."""
    table.effects_this_turn = 0
    cast = table.cast
    lead = or_bystander(table, first_standing(table, cast.foes, rows), rows)
    return Moment(table, rows, pc, cast.bystander, roller=pc, lead=lead)


def _facing_the_lead(turn: Moment) -> Iterator[Moment]:
    for foe, rows in turn.lead:
        yield turn.between(turn.me, foe, turn.rows & rows)


def _take_turn(turn: Moment) -> list[Ignoring]:
    """Gives whom she leaves alone, where the GM might make something of that."""
    table, pc, file = turn.table, turn.me, turn.table.cast.scenario.file
    table[TURNS] += turn.rows
    if not table[state.IN_ORDER.of()].low:
        table[state.ACTED.of(pc.name)] |= turn.rows
    turn.note(log.TURN)
    ready = _before_her_move(turn).afresh()  # what she learns as she chooses her move holds while she makes it
    waiting = plans(ready) if ready.rows.any() else {}
    ignoring = ignored_in(turn, waiting) if table.policy.considers(WHEN_IGNORED) else []
    while waiting:  # emptied as it goes, so that rows can merge
        plan = next(iter(waiting))
        table.effects_this_turn = 0  # no row follows two plans
        apart(partial(_carry_out, plan), ready.between(pc, plan.target, waiting.pop(plan)))
    if file.each_turn:
        for at in _facing_the_lead(turn):
            run(file.each_turn, at)
    if table.cast.allies and SUPPORT not in table.cast.game.without:
        let_allies_support(turn)
    return ignoring


def _before_her_move(turn: Moment) -> Moment:
    """Keeps the rows in which she can still act, and still has someone to act against."""
    table = turn.table
    standing = {person: table.standing(person) for person in (turn.me, *table.cast.foes)}
    for at in _facing_the_lead(turn):
        if at.them.foe and table.policy.considers(TO_TEMPT) and TEMPT not in table.cast.game.without:
            tempt(at.between(at.them, at.me, at.rows))
        react(events.MY_TURN, at)
    free_moves(turn)
    if all(table.standing(person) is before for person, before in standing.items()):
        return turn
    opposed = any_of(map(table.standing, table.cast.foes)) if table.cast.foes else YES
    return turn.where(table.standing(turn.me) & opposed)


def _carry_out(plan: Plan, at: Moment) -> None:
    table, target, rows = at.table, plan.target, at.rows
    daunting = table[state.DAUNTING.of(target.name)]
    is_in_the_way = daunting.high and GET_CLOSE not in table.cast.game.without
    if is_in_the_way and NEED_CLOSENESS.intersection(table.cast.family_of(plan.move)):
        close = state.CLOSE.of(at.me.name, target.name)
        far = at.over((rows & daunting).unless(table[close]))
        at = at.over(rows.unless(far.rows))
        if far.rows.any():
            use = make(GET_CLOSE, far)
            arrived = use.hit if use.floors else YES  # a hack's version may have no roll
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
            (foe, table.standing(foe).unless(table.standing(leader) | table[state.WAITING.of(leader.name)]))
            for foe, leader in followers
        )
        if not yielding:
            return
        for foe, rows in yielding:
            take_out(Moment(table, rows, foe, cast.bystander), log.HELPLESS)


def _check_the_end(table: Table, moved: Column) -> None:
    """An ending may read the fiction, so it is put only to the rows that have `moved` since it last was."""
    cast, live = table.cast, table[LIVE]
    _let_followers_yield(table)
    now = Moment(table, YES, cast.bystander, cast.bystander).afresh()
    for name, ending in cast.scenario.file.endings.items():
        ended = any_of(holds(ending.if_, now.between(*pair, live & moved)) for pair in viewpoints(ending.if_, cast))
        if is_a_rest(cast):
            ended |= as_recovered_as_can_be(ending.if_, table, live & moved)
        table[state.ENDED.of(None, None, name)] |= ended
        live = live.unless(ended)
    if is_a_rest(cast):
        live = live.unless(given_up([each.if_ for each in cast.scenario.file.endings.values()], table, live))
    for side in filter(None, (cast.party, cast.foes)):
        live &= any_of(table.standing(person) for person in side)
    table[LIVE] = live


def _cut_off(table: Table) -> None:
    table[LIVE] &= table[TURNS] < table[state.MAX_TURNS.of()]
