"""Going down a PC's list of actions to the first that she can take."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tsl_sim.language.formulas import Formula, Read
from tsl_sim.language.game import WINS_STRINGS, Game
from tsl_sim.language.habits import OWN_MOVES
from tsl_sim.language.moves import Move
from tsl_sim.policies.caution import tests_before_making
from tsl_sim.rules.actions import aims
from tsl_sim.rules.chance import by_weight, happens
from tsl_sim.rules.columns import Column, any_of
from tsl_sim.rules.decisions import Manner, Plan, add_rows
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.reactions import triggered
from tsl_sim.rules.table import Moment
from tsl_sim.rules.variants import ByVariant, Group, by_variant, grouped
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Foe

_ALWAYS_THERE = ("foe", "anyone", "self")


class Line(NamedTuple):
    """One line of her list, for one move."""

    move: str
    aim: str | None
    manner: Manner
    tests: tuple[Formula, ...]  # all of which must hold
    weights: ByVariant[float] | None
    chance: float | None = None  # that she thinks of it at all


def lines_of(pc: PC, held: Sequence[str], moves: Mapping[str, Move], game: Game) -> tuple[Line, ...]:
    """Her actions with `own_moves` written out. A move that she does not list by name waits for its `use_if`."""
    named = {action.move for action in pc.actions}
    own = [name for name in held if name not in named and not moves[name].free]
    lines: list[Line] = []
    for action in pc.actions:
        manner = Manner(action.use_string_bonus, action.stat)
        for name in own if action.move == OWN_MOVES else [action.move]:
            unbidden = () if name in named else (moves[name].use_if, *tests_before_making(moves[name], pc, game))
            tests = (action.if_, *unbidden)
            if moves[name].is_action:
                liking = pc.favours.get(name, 1) * pc.leans ** _stat_for(moves[name], pc, game, action.stat)
                weights = None if action.weight is None else (action.weight * liking,)
                lines.append(Line(name, action.target, manner, tuple(filter(None, tests)), weights))
    return tuple(lines)


def is_always_open(line: Line, move: Move) -> bool:
    """Whether it gives her something to do on every turn."""
    has_a_gate = line.tests or line.chance is not None or move.if_ or move.once or move.stated_chance is not None
    return not has_a_gate and line.weights != (0,) and (line.aim or move.target) in _ALWAYS_THERE


def talking(
    pc: PC, held: Sequence[str], moves: Mapping[str, Move], foes: Sequence[Foe], game: Game
) -> tuple[Line, ...]:
    """A line for each way of winning a foe over, the surest first. She tries one as often as it seems worth it."""
    ways = []
    for foe in foes:
        for cause, chance in foe.won_over_by.items():
            # It takes several Enticings to come to a String Advance.
            name, chance = (WINS_STRINGS, chance / 3) if cause == "string_advance" else (cause, chance)
            if name in (*held, *rulebook.basic_moves()) and moves[name].is_action and not moves[name].free:
                promise = chance * (pc.leans ** (_stat_for(moves[name], pc, game) - 1) if moves[name].roll else 1)
                ways.append((moves[name].roll != (), -promise, name, foe.name))
    lines = (
        Line(name, foe, Manner(), (), None, min(1.0, -promise * pc.talks)) for _, promise, name, foe in sorted(ways)
    )
    return tuple(line for line in lines if line.chance)


def _stat_for(move: Move, pc: PC, game: Game, called_for: str | None = None) -> int:
    """The best that her sheet has among those that the move names, as far as the game's own range goes."""
    names = [called_for] if called_for else [each.tree.fact for each in move.roll if isinstance(each.tree, Read)]
    best = max((pc.stats[name] for name in names if name in pc.stats), default=0)
    return min(max(best, game.lowest_stat), game.highest_stat)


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
        if line.chance is not None:
            at = at.over(happens(("talk", line.move, at.them.name), (line.chance,), at))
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
