"""Going down a PC's list of actions to the first that she can take."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tsl_sim.language.formulas import Formula
from tsl_sim.language.habits import OWN_MOVES
from tsl_sim.language.moves import Move
from tsl_sim.rules.actions import aims
from tsl_sim.rules.chance import by_weight
from tsl_sim.rules.columns import Column, any_of
from tsl_sim.rules.decisions import Manner, Plan, add_rows
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.reactions import triggered
from tsl_sim.rules.table import Moment
from tsl_sim.rules.variants import ByVariant, Group, by_variant, grouped
from tsl_sim.scenario.characters import PC


class Line(NamedTuple):
    """One line of her list, for one move."""

    move: str
    aim: str | None
    manner: Manner
    tests: tuple[Formula, ...]  # all of which must hold
    weights: ByVariant[float] | None


def lines_of(pc: PC, held: Sequence[str], moves: Mapping[str, Move]) -> tuple[Line, ...]:
    """Her actions with `own_moves` written out. A move that she does not list by name waits for its `use_if`."""
    named = {action.move for action in pc.actions}
    own = [name for name in held if name not in named and not moves[name].free]
    lines: list[Line] = []
    for action in pc.actions:
        manner = Manner(action.use_string_bonus, action.stat)
        weights = None if action.weight is None else (action.weight,)
        for name in own if action.move == OWN_MOVES else [action.move]:
            tests = (action.if_, None if name in named else moves[name].use_if)
            if moves[name].is_action:
                lines.append(Line(name, action.target, manner, tuple(filter(None, tests)), weights))
    return tuple(lines)


def blended(lists: Sequence[tuple[Line, ...]]) -> list[Group[tuple[Line, ...]]]:
    """Each variant's lines, where those that differ only in their weights are one list with weights by variant."""
    outlines = [tuple(line._replace(weights=line.weights and (1,)) for line in lines) for lines in lists]
    groups = []
    for outline, members in grouped(outlines):
        alike = [
            lines if each == outline else lists[outlines.index(outline)]
            for lines, each in zip(lists, outlines, strict=True)
        ]
        groups.append(Group(tuple(map(_blend, zip(*alike, strict=True))), members))
    return groups


def _blend(versions: Sequence[Line]) -> Line:
    weights = [line.weights[0] for line in versions if line.weights]
    return versions[0]._replace(weights=by_variant(weights) if weights else None)


def first_that_is_open(lines: Sequence[Line], turn: Moment) -> dict[Plan, Column]:
    """Neighbouring lines with weights count as one, and are drawn among."""
    chosen: dict[Plan, Column] = {}
    for group in _groups(lines):
        taken = _open(group[0], turn) if group[0].weights is None else _drawn(group, turn)
        add_rows(chosen, taken)
        turn = turn.over(turn.rows.unless(any_of(taken.values())))
        if not turn.rows.any():
            break
    return chosen


def _groups(lines: Sequence[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for weighted, run in groupby(lines, lambda line: line.weights is not None):
        neighbours = list(run)
        groups += [neighbours] if weighted else [[line] for line in neighbours]
    return groups


def _open(line: Line, turn: Moment) -> dict[Plan, Column]:
    found = {}
    for at in aims(line.move, line.aim, turn):
        for test in line.tests:
            at = at.over(holds(test, at))
        rows = triggered(line.move, at)
        if rows.any():
            found[Plan(line.move, at.them, line.manner)] = rows
    return found


def _drawn(group: Sequence[Line], turn: Moment) -> dict[Plan, Column]:
    options = [_open(line, turn) for line in group]
    closed = {i: turn.rows.unless(any_of(option.values())) for i, option in enumerate(options)}
    for mask in closed.values():
        mask.any()  # lets a mask that is empty become a constant, which draws faster
    weights = [line.weights or (0,) for line in group]
    cases = tuple(
        {i: each[variant % len(each)] for i, each in enumerate(weights)} for variant in range(max(map(len, weights)))
    )
    taken: dict[Plan, Column] = {}
    for i, drawn in by_weight(("action",), cases, closed, turn).items():
        add_rows(taken, {plan: rows & drawn for plan, rows in options[i].items()})
    return taken
