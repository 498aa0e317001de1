"""Leaving one side's decisions open, for an engine that tries every option and keeps the best."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from tsl_sim.language import state
from tsl_sim.language.log import Side
from tsl_sim.language.moves import Move
from tsl_sim.language.state import Field
from tsl_sim.policies.actions import is_always_open
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.actions import targets
from tsl_sim.rules.cast import Part, Person
from tsl_sim.rules.chance import one_of_the_open
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.decisions import Act, Decision, Lines, Manner, Pick, Plan, Policy
from tsl_sim.rules.people import or_bystander, people
from tsl_sim.rules.reactions import allowed, triggered, usable
from tsl_sim.rules.table import Moment
from tsl_sim.scenario import rulebook

T = TypeVar("T")
Branch = Callable[[Side, Sequence[Column], Column], Column]  # splits rows into every option that is not closed

_GROUP_AIMED_AT = {"foe": "foes", "anyone": "foes", "ally": "allies"}


class Solver(Policy):
    """The other side keeps its habits. So does the spotlight, which is nobody's to choose."""

    def __init__(self, side: Side, branch: Branch, habits: Habits, listed_moves_only: bool = False) -> None:
        self.side, self.branch, self.habits, self.listed_moves_only = side, branch, habits, listed_moves_only

    @property
    def reads(self) -> frozenset[Field]:
        return self.habits.reads | ({state.FOES_STRINGS} if self.side == "gm" else set())

    def considers(self, occasion: str) -> bool:
        return self.habits.considers(occasion)

    def choose(self, decision: Decision[Any]) -> dict[Any, Column]:
        at = decision.at
        if at.me.side == self.side and isinstance(decision, Pick):
            return every_option(self.branch, decision.options, at)
        if at.me.side == self.side and isinstance(decision, Lines):
            return dict.fromkeys(decision.options, at.rows)
        return self.habits.choose(decision)

    def act(self, decision: Act) -> dict[Plan, Column]:
        if self.side != "players":
            return self.habits.act(decision)
        taken = every_option(self.branch, dict(self._every_plan(decision)), decision.at)
        return {plan: rows for plan, rows in taken.items() if plan}

    def _every_plan(self, decision: Act) -> Iterator[tuple[Plan | None, Column]]:
        """Each thing that she could do, with the rows in which she cannot. She may pass if her habits do."""
        turn, table, me = decision.at, decision.at.table, decision.at.me
        ((habitual, _),) = self.habits.actions_of(me)
        listed = [line for line in habitual if line.chance is None]
        for name in moves_to_try([line.move for line in listed], me.moves, table.cast.moves, self.listed_moves_only):
            move, lines = table.cast.moves[name], [line for line in listed if line.move == name]
            able = turn.over(triggered(name, turn.over(usable(name, turn))))
            stat = lines[0].manner.stat if lines else None
            for target, rows in _every_target({move.target, *(line.aim for line in lines if line.aim)}, able).items():
                rows = allowed(Part(name), move, turn.between(me, target, rows))
                yield Plan(name, target, Manner(False, stat)), ~rows
                if move.string_bonus:
                    yield Plan(name, target, Manner(True, stat)), ~(rows & (table.strings(me, target) > 0))
        if not any(is_always_open(line, table.cast.moves[line.move]) for line in listed):
            yield None, ~turn.rows


def every_option(branch: Branch, closed: Mapping[T, Column], at: Moment) -> dict[T, Column]:
    ever_open = {option: mask for option, mask in closed.items() if not mask.low}
    return one_of_the_open(ever_open, at.rows, lambda masks, rows: branch(at.me.side, masks, rows) if masks[1:] else NO)


def moves_to_try(listed: Sequence[str], held: Sequence[str], moves: Mapping[str, Move], listed_only: bool) -> list[str]:
    """Her listed moves; and unless she keeps to those, her own that take a turn and the basic ones that are rolled."""
    own = [name for name in held if moves[name].is_action and not moves[name].free]
    basic = [name for name in rulebook.basic_moves() if moves[name].roll]
    return list(dict.fromkeys(listed if listed_only else [*listed, *own, *basic]))


def _every_target(aims: set[str], turn: Moment) -> dict[Person, Column]:
    found: dict[Person, Column] = {}
    for aim in sorted(aims):
        among = people(_GROUP_AIMED_AT[aim], turn) if aim in _GROUP_AIMED_AT else targets(aim, turn)
        if aim == "anyone":
            among = or_bystander(turn.table, among, turn.rows)
        for person, rows in among:
            found[person] = found.get(person, NO) | rows
    return found
