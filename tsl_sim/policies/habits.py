"""Deciding as a file's habits say. None of this is a rule of the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from tsl_sim.language import state
from tsl_sim.language.habits import SKIP, USE, PlayerHabits
from tsl_sim.language.state import Field
from tsl_sim.policies import actions, spotlight
from tsl_sim.policies.caution import is_left_to_her_style, without_her_defeat, without_waste
from tsl_sim.policies.cues import cues_among
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import by_weight, happens
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.decisions import (
    TO_TEMPT,
    WHEN_HURT,
    WHEN_IGNORED,
    YES_OR_NO,
    Act,
    Carry,
    Decision,
    FreeMoves,
    Initiative,
    Lines,
    Offer,
    Pick,
    Plan,
    Policy,
    Spotlight,
    Target,
    add_rows,
)
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.people import first_standing, highest
from tsl_sim.rules.reactions import usable
from tsl_sim.rules.table import Among, Moment
from tsl_sim.rules.variants import ByVariant, Group, by_variant, grouped
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")

_LINES_IN_MIND = {"never": 0, "to_hit": 1, "to_miss": 1, "to_improve": None, "to_worsen": None}  # from the lowest


class Habits(Policy):
    """With several variants this is a family of rival habits, and each row follows those of its own variant."""

    def __init__(self, *variants: Scenario) -> None:
        self.variants = variants
        self._groups: dict[object, list[Group[Any]]] = {}
        self._unstated: dict[object, ByVariant[int]] = {}
        self._initiative = {
            occasion: by_variant(getattr(each.gm, occasion) for each in variants)
            for occasion in (TO_TEMPT, WHEN_IGNORED, WHEN_HURT)
        }
        spends = any(each.gm.spend_strings != "never" or each.allies for each in variants)
        self._reads = frozenset({state.FOES_STRINGS} if spends or self.considers(TO_TEMPT) else ())

    @property
    def reads(self) -> frozenset[Field]:
        return self._reads

    def considers(self, occasion: str) -> bool:
        return any(self._initiative[occasion])

    def act(self, decision: Act) -> dict[Plan, Column]:
        answer: dict[Plan, Column] = {}
        for lines, at in decision.at.among(self.actions_of(decision.at.me)):
            add_rows(answer, actions.first_that_is_open(lines, at))
        return answer

    def choose(self, decision: Decision[Any]) -> dict[Any, Column]:
        if isinstance(decision, Carry):
            return {USE: decision.at.rows}
        if isinstance(decision, Initiative):
            return {USE: happens((decision.name, decision.at.me.name), self._initiative[decision.name], decision.at)}
        answer: dict[Any, Column] = {}
        if isinstance(decision, Pick) and decision.effects and decision.at.me.pc:
            careful = self._careful(decision)
            answer = self._cued(careful)
            decision = replace(careful, at=careful.at.over(careful.at.rows.unless(any_of(answer.values()))))
        for habit, at in decision.at.among(self.habits_for(decision)):
            add_rows(answer, _follow(habit, decision, at))
        return answer

    def actions_of(self, person: Person) -> list[Group[tuple[actions.Line, ...]]]:
        if person not in self._groups:
            moves = {name: move for each in self.variants for name, move in each.moves.items()}
            lists = []
            for each in self.variants:
                pc = _pc_in(each, person)
                lists.append(
                    actions.talking(pc, person.moves, moves, each.foes, each.game)
                    + actions.lines_of(pc, person.moves, moves, each.game)
                )
            self._groups[person] = actions.blended(lists)
        return self._groups[person]

    def habits_for(self, decision: Decision[Any]) -> list[Group[Any]]:
        """The distinct habits that bear on a decision. Those that are weights count as one, with weights by variant."""
        key = (type(decision), decision.name, decision.at.me)
        if key not in self._groups:
            self._groups[key] = self._gather(decision)
        return self._groups[key]

    def _gather(self, decision: Decision[Any]) -> list[Group[Any]]:
        if isinstance(decision, FreeMoves):
            listed = self.actions_of(decision.at.me)
            return [Group({line.move for line in lines}, members) for lines, members in listed]
        habits = [_habit(each, decision) for each in self.variants]
        weights = Weights(by_variant(habit if isinstance(habit, Mapping) else {} for habit in habits))
        return grouped(weights if isinstance(habit, Mapping) else habit for habit in habits)

    def _careful(self, decision: Pick[T]) -> Pick[T]:
        """The same decision, without the options that it is her habit to avoid."""
        if isinstance(decision, Offer):
            thrifty = self._unless_stated(decision, "avoids_waste", lambda pc: pc.avoids_waste)
            decision = cast(Pick[T], without_waste(decision, thrifty))
        return without_her_defeat(decision, self._unless_stated(decision, "avoids_defeat", lambda pc: pc.avoids_defeat))

    def _cued(self, decision: Pick[T]) -> dict[T, Column]:
        """The rows in which she picks an option to set off a move of hers, going by her habit for using that move."""
        answer: dict[T, Column] = {}
        at = decision.at
        for move, option in () if isinstance(decision, Offer) else cues_among(decision):
            has_a_habit = self._unless_stated(decision, move, partial(_has_a_habit_of_using, move))
            able = usable(move, at.where(has_a_habit.unless(decision.options[option])))
            if able.any():
                taken = self.choose(Offer(move, at.over(able), YES_OR_NO, {}, None)).get(USE, NO)
                add_rows(answer, {option: taken})
                at = at.over(at.rows.unless(taken))
        return answer

    def _unless_stated(self, decision: Pick[Any], habit: str, has_it: Callable[[PC], bool]) -> Column:
        """The rows in which she has this habit, and her file says nothing about the decision itself."""
        me, key = decision.at.me, (habit, decision.name, decision.at.me)
        if key not in self._unstated:
            self._unstated[key] = by_variant(
                int(has_it(_pc_in(each, me)) and is_left_to_her_style(each, me.name, decision.name))
                for each in self.variants
            )
        return decision.at.table.setting(self._unstated[key])


@dataclass(frozen=True)
class Weights:
    by_variant: ByVariant[Mapping[Any, float]]


def _pc_in(variant: Scenario, person: Person) -> PC:
    return next(pc for pc in variant.party if pc.name == person.name)


def _has_a_habit_of_using(move: str, pc: PC) -> bool:
    return USE in pc.choices.get(move, ())


def _habit(variant: Scenario, decision: Decision[Any]) -> object:
    """What one variant's file says about a decision."""
    me = decision.at.me
    habits = _pc_in(variant, me) if me.pc else variant.gm
    match decision:
        case Offer():
            habit = habits.choices.get(decision.name, ())
            return habit if USE in habit or SKIP in habit else ()
        case Pick():
            move = decision.at.table.cast.moves.get(decision.name)
            return habits.choices.get(decision.name, (move and move.prefer) or ())
        case Lines():
            return habits.spend_strings
        case Target():
            return habits.targeting if isinstance(habits, PlayerHabits) else "first"
        case Spotlight() if variant.players.spotlight == "random":
            return {pc: variant.spotlight_weights.get(pc.name, 1.0) for pc in decision.options}
        case Spotlight() if variant.players.spotlight == "uneven":
            return variant.players.skips
    return ()


def _follow(habit: Any, decision: Decision[Any], at: Moment) -> Mapping[Any, Column]:
    match decision:
        case Offer() if not habit:
            return {USE: holds(decision.use_if, at.over(at.rows.unless(decision.options[USE])))}
        case Pick() if isinstance(habit, Weights):
            return _by_weight(habit, decision, at)
        case Pick():
            return _by_preference(habit, decision.options, at.rows)
        case Lines():
            return dict.fromkeys(decision.options[: _LINES_IN_MIND[habit]], at.rows)
        case Target():
            return dict(_target(habit, decision.options, at))
        case FreeMoves():
            return {name: at.rows for name in decision.options if name not in habit}  # those take her turn instead
        case Spotlight() if isinstance(habit, Weights):
            return spotlight.at_random(decision.options, habit.by_variant, decision.step, at)
        case Spotlight() if isinstance(habit, float) and len(decision.options) > 1:
            return spotlight.unevenly(decision.options, habit, decision.step, at)
        case Spotlight():
            return spotlight.in_order(decision.options, decision.step, at)
    raise TypeError(f"habits do not cover {type(decision).__name__}")


def _target(targeting: str, foes: Sequence[Person], at: Moment) -> Among:
    table = at.table

    def threshold(foe: Person) -> Column:
        return table[state.THRESHOLD.of(foe.name)]

    match targeting:
        case "focus":
            return highest(table, foes, lambda foe: table.conditions(foe) - threshold(foe), at.rows)
        case "spread":
            return highest(table, foes, lambda foe: NO - table.conditions(foe), at.rows)
        case "minions_first":
            return highest(table, foes, lambda foe: NO - threshold(foe), at.rows)
        case _:
            return first_standing(table, foes, at.rows)


def _by_weight(habit: Weights, decision: Pick[T], at: Moment) -> dict[T, Column]:
    """Where no option with any weight is open, the first that is."""
    closed = decision.options
    picks = by_weight(("pick", decision.name, at.me.side), habit.by_variant, closed, at)
    if not any(all(each.get(option) for each in habit.by_variant) for option in closed if not closed[option].high):
        add_rows(picks, _by_preference((), closed, at.rows.unless(any_of(picks.values()))))
    return picks


def _by_preference(order: Sequence[Any], closed: Mapping[T, Column], rows: Column) -> dict[T, Column]:
    """The first that is open, going on to the others in written order."""
    picks = {}
    for option in dict.fromkeys((*order, *closed)):
        if option not in closed:
            continue
        taken = rows.unless(closed[option])
        if taken.any():
            picks[option] = taken
            rows = rows & closed[option]
            if not rows.any():
                break
    return picks
