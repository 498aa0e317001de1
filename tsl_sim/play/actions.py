"""Which move a PC makes on her turn, and on whom."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tsl_sim.model import rulebook
from tsl_sim.model.habits import OWN_MOVES, Action
from tsl_sim.model.moves import TARGETS, Move
from tsl_sim.play.cast import Cast, Part, Person
from tsl_sim.play.choices import agrees, by_weight, is_solved_for, pick
from tsl_sim.play.columns import NO, Column, any_of
from tsl_sim.play.formulas import holds
from tsl_sim.play.making import Manner, make
from tsl_sim.play.people import or_bystander, people, present
from tsl_sim.play.reactions import allowed, triggered, usable
from tsl_sim.play.table import Among, Moment


class Plan(NamedTuple):
    move: str
    target: Person
    manner: Manner


def plans(turn: Moment) -> list[tuple[Plan, Column]]:
    """Her plan in each row. Rows with none pass the turn."""
    if is_solved_for(turn):
        closed = dict(_every_plan(turn))
        return list(pick((), closed, turn).items())
    chosen: list[tuple[Plan, Column]] = []
    for weighted, entries in groupby(_actions_of(turn.me, turn.table.cast), lambda a: a.weight is not None):
        for group in [list(entries)] if weighted else ([entry] for entry in entries):
            taken = _drawn(group, turn) if weighted else _open(group[0], turn)
            chosen += taken
            if not (turn := turn.over(turn.rows.unless(any_of(rows for _, rows in taken)))).rows.any():
                return chosen
    return chosen


def free_moves(turn: Moment) -> None:
    """Make the moves that cost no turn, unless her actions give them one."""
    cast, me = turn.table.cast, turn.me
    for name in me.moves:
        move = cast.moves[name]
        if move.free and move.is_action and all(action.move != name for action in _actions_of(me, cast)):
            standing = turn.where(turn.table.standing(me))
            for plan, rows in _open(Action.model_construct(move=name), standing):
                at = turn.between(me, plan.target, rows)
                at.over(agrees(name, holds(move.use_if, at), at)).apart(partial(make, name))


def _actions_of(person: Person, cast: Cast) -> Sequence[Action]:
    if (key := ("actions", person.name)) not in cast.plans:
        listed = person.pc.actions if person.pc else ()
        named = {action.move for action in listed}
        own = [name for name in person.moves if name not in named and _takes_a_turn(cast.moves[name])]
        cast.plans[key] = [
            action.model_copy(update={"move": name})
            for action in listed
            for name in (own if action.move == OWN_MOVES else [action.move])
            if cast.moves[name].is_action
        ]
    actions: Sequence[Action] = cast.plans[key]
    return actions


def _takes_a_turn(move: Move) -> bool:
    return move.is_action and not move.free


def _open(action: Action, turn: Moment) -> list[tuple[Plan, Column]]:
    """The rows in which she has the move, it has a target and its conditions hold."""
    move, found = turn.table.cast.moves[action.move], []
    turn = turn.over(usable(action.move, turn))
    by_habit = not turn.me.pc or all(listed.move != action.move for listed in turn.me.pc.actions)
    for target, rows in _targets(action.target or move.target, turn) if turn.rows.any() else ():
        at = turn.between(turn.me, target, rows)
        at = at.over(holds(action.if_, at.over(allowed(Part(action.move), move, at))))
        if by_habit and not move.free:
            at = at.over(holds(move.use_if, at))
        if (rows := triggered(action.move, at)).any():
            found.append((Plan(action.move, target, Manner(action.use_string_bonus, action.stat)), rows))
    return found


def _targets(target: str, turn: Moment) -> Among:
    # The words come first, so that a PC called "foe" does not draw every blow.
    if target in TARGETS or (named := turn.table.cast.by_name.get(target)) is None:
        return people(target, turn)
    return present([(named, turn.rows & turn.table.standing(named))]) if named is not turn.me else []


def _drawn(group: Sequence[Action], turn: Moment) -> list[tuple[Plan, Column]]:
    options = [_open(action, turn) for action in group]
    closed = {i: turn.rows.unless(any_of(rows for _, rows in option)) for i, option in enumerate(options)}
    for mask in closed.values():
        mask.any()  # lets a mask that is empty become a constant, which draws faster
    picks = by_weight({i: action.weight or 0 for i, action in enumerate(group)}, closed, turn)
    taken = [(plan, rows & picks[i]) for i in picks for plan, rows in options[i]]
    return [(plan, rows) for plan, rows in taken if rows.any()]


def _moves_to_solve(person: Person, cast: Cast, listed_only: bool) -> list[str]:
    """Her listed moves; and unless the engine keeps to those, her own and the basic ones that are rolled."""
    basic = [name for name in rulebook.basic_moves() if cast.moves[name].roll]
    own = [name for name in person.moves if _takes_a_turn(cast.moves[name])]
    listed = [action.move for action in _actions_of(person, cast)]
    return list(dict.fromkeys(listed if listed_only else listed + own + basic))


def _every_plan(turn: Moment) -> Iterator[tuple[Plan, Column]]:
    """Each thing that she could do, with the rows in which she cannot."""
    table, me = turn.table, turn.me
    for name in _moves_to_solve(me, table.cast, table.engine.listed_moves_only):
        move = table.cast.moves[name]
        able = turn.over(triggered(name, turn.over(usable(name, turn))))
        entries = [action for action in _actions_of(me, table.cast) if action.move == name]
        stat = entries[0].stat if entries else None
        for target, rows in _every_target({move.target, *(a.target for a in entries if a.target)}, able):
            rows = allowed(Part(name), move, turn.between(me, target, rows))
            yield Plan(name, target, Manner(False, stat)), ~rows
            if move.string_bonus:
                yield Plan(name, target, Manner(True, stat)), ~(rows & (table.strings(me, target) > 0))


def _every_target(kinds: set[str], turn: Moment) -> Among:
    found: dict[Person, Column] = {}
    for kind in sorted(kinds):
        group = {"foe": "foes", "anyone": "foes", "ally": "allies"}.get(kind)
        targets = people(group, turn) if group else _targets(kind, turn)
        for person, rows in or_bystander(turn.table, targets, turn.rows) if kind == "anyone" else targets:
            found[person] = found.get(person, NO) | rows
    return list(found.items())
