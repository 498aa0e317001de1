"""One PC using certain moves in a given way, which may differ from row to row. All else goes by habit."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tsl_sim.language import state
from tsl_sim.language.formulas import Formula
from tsl_sim.language.state import Field
from tsl_sim.policies import actions
from tsl_sim.policies.caution import tests_before_making
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.actions import aims
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import happens
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.decisions import Act, Decision, Manner, Offer, Pick, Plan, add_rows
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.reactions import triggered
from tsl_sim.rules.table import Moment
from tsl_sim.rules.variants import Group
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T", bound=Hashable)

WAY = state.WAY.of()
TURNS_GIVEN = state.TALLY.of(None, None, "turns given")  # to the moves that she is told how to use


@dataclass(frozen=True)
class Usage:
    """When she makes a move or takes what it offers, and what she picks first."""

    move: str
    scenes: tuple[str, ...] | None = None  # by name; None is all of them
    test: Formula | None = None  # in place of the move's own `use_if`
    share: float = 1  # of the turns on which she could make it
    favourite: str | None = None


class Using(Habits):
    """The first PC follows the usages of her row's way, trying the moves that take a turn in that order."""

    def __init__(self, ways: Sequence[Sequence[Usage]], *variants: Scenario) -> None:
        super().__init__(*variants)
        self._ways, self._scene, self._her = len(ways), variants[0].name, variants[0].party[0]
        self._by_move: dict[str, list[tuple[int, Usage]]] = defaultdict(list)
        for way, usages in enumerate(ways):
            for usage in usages:
                self._by_move[usage.move].append((way, usage))
        self._favourites = {usage.favourite for usages in ways for usage in usages}
        self._members: dict[tuple[str, str], dict[Any, tuple[int, ...]]] = {}

    @property
    def reads(self) -> frozenset[Field]:
        return super().reads | {state.TOTAL}

    def actions_of(self, person: Person) -> list[Group[tuple[actions.Line, ...]]]:
        """Without the moves of her own that she is told how to use."""
        told = self._by_move.keys() - rulebook.basic_moves().keys() if person.name == self._her.name else ()
        groups = super().actions_of(person)
        return [Group(tuple(line for line in lines if line.move not in told), members) for lines, members in groups]

    def act(self, decision: Act) -> dict[Plan, Column]:
        turn, answer = decision.at, dict[Plan, Column]()
        if turn.me.name == self._her.name:
            moves = turn.table.cast.moves
            for name in sorted(self._by_move, key=lambda name: name in rulebook.basic_moves()):
                if moves[name].is_action and not moves[name].free:
                    add_rows(answer, taken := dict(self._plans(name, turn)))
                    turn = turn.over(turn.rows.unless(any_of(taken.values())))
            turn.table[TURNS_GIVEN] += any_of(answer.values())
        if turn.rows.any():
            add_rows(answer, super().act(replace(decision, at=turn)))
        return answer

    def choose(self, decision: Decision[Any]) -> dict[Any, Column]:
        if decision.at.me.name == self._her.name:
            if isinstance(decision, Offer) and decision.name in self._by_move:
                return self._offered(decision)
            if isinstance(decision, Pick) and not self._favourites.isdisjoint(decision.options):
                return self._picked(decision)
        return super().choose(decision)

    def _plans(self, name: str, turn: Moment) -> Iterator[tuple[Plan, Column]]:
        move = turn.table.cast.moves[name]
        in_mind = any_of(here.rows for _, here in self._by_test(name, turn))
        for at in aims(name, None, turn.over(in_mind)):
            at = at.over(any_of(holds(test or move.use_if, here) for test, here in self._by_test(name, at)))
            for test in tests_before_making(move, self._her, turn.table.cast.game):
                at = at.over(holds(test, at))
            by_share = self._among(name, "share", at)
            rows = any_of(happens(("thinks of", name), (share,), here) for share, here in by_share)
            yield Plan(name, at.them, Manner(bool(move.string_bonus))), triggered(name, at.over(rows))

    def _offered(self, offer: Offer) -> dict[str, Column]:
        answer: dict[str, Column] = {}
        told = any_of(here.rows for _, here in self._among(offer.name, "move", offer.at))
        untold = offer.at.over(offer.at.rows.unless(told))
        for test, here in (*self._by_test(offer.name, offer.at), (None, untold)):
            if here.rows.any():
                add_rows(answer, super().choose(replace(offer, at=here, use_if=test or offer.use_if)))
        return answer

    def _picked(self, pick: Pick[Any]) -> dict[Any, Column]:
        answer: dict[Any, Column] = {}
        closed = self._careful(pick).options
        for name in self._moves_that_list(pick):
            for favourite, here in self._among(name, "favourite", pick.at):
                if favourite in closed:
                    add_rows(answer, {favourite: here.rows.unless(closed[favourite] | any_of(answer.values()))})
        rest = pick.at.over(pick.at.rows.unless(any_of(answer.values())))
        if rest.rows.any():
            add_rows(answer, super().choose(replace(pick, at=rest)))
        return answer

    def _moves_that_list(self, pick: Pick[Any]) -> Iterator[str]:
        """The move whose list it is, and those whose riders add to that."""
        moves = pick.at.table.cast.moves
        own = moves[pick.name].options if pick.name in moves else {}
        for name in self._by_move:
            added = (option for rider in moves[name].modifies for option in rider.options)
            if name == pick.name or any(option in pick.options and option not in own for option in added):
                yield name

    def _by_test(self, name: str, at: Moment) -> Iterator[tuple[Formula | None, Moment]]:
        """Over the rows in which she uses it in this scene at all."""
        in_this_scene = NO
        for scenes, here in self._among(name, "scenes", at):
            if scenes is None or self._scene in scenes:
                in_this_scene |= here.rows
        return self._among(name, "test", at.over(in_this_scene))

    def _among(self, name: str, key: str, at: Moment) -> Iterator[tuple[Any, Moment]]:
        """Each value that the usages of a move give this key, over the rows that have it."""
        if (name, key) not in self._members:
            ways = defaultdict(set)
            for way, usage in self._by_move[name]:
                ways[getattr(usage, key)].add(way)
            every = range(self._ways)
            self._members[name, key] = {value: tuple(int(way in ways[value]) for way in every) for value in ways}
        for value, members in self._members[name, key].items():
            if at.rows.any() and (here := at.where(at.table[WAY].look_up(members))).rows.any():
                yield value, here
