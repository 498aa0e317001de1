"""Deciding as a file's habits say. None of this is a rule of the game."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

from tsl_sim.language import state
from tsl_sim.language.habits import SKIP, USE, GmHabits, Habit, PlayerHabits
from tsl_sim.language.state import Field
from tsl_sim.policies import actions, spotlight
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import by_weight, happens
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.decisions import (
    Act,
    Carry,
    Decision,
    FreeMoves,
    Lines,
    Offer,
    Pick,
    Plan,
    Policy,
    Spotlight,
    Target,
    Tempt,
)
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.people import first_standing, highest
from tsl_sim.rules.table import Among, Moment
from tsl_sim.rules.turns import can_tempt
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")

_LINES_IN_MIND = {"never": 0, "to_hit": 1, "to_miss": 1, "to_improve": None, "to_worsen": None}  # from the lowest


class Habits(Policy):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._of_pcs = {pc.name: pc for pc in scenario.party}
        self._actions: dict[Person, tuple[actions.Line, ...]] = {}

    @property
    def reads(self) -> frozenset[Field]:
        gm = self.scenario.gm
        return frozenset({state.FOES_STRINGS} if gm.spend_strings != "never" or gm.tempt_chance else ())

    def of(self, person: Person) -> PlayerHabits | GmHabits:
        return self._of_pcs[person.name] if person.pc else self.scenario.gm

    def actions_of(self, person: Person) -> tuple[actions.Line, ...]:
        if person not in self._actions:
            self._actions[person] = actions.lines_of(self._of_pcs[person.name], person.moves, self.scenario.moves)
        return self._actions[person]

    def habit_for(self, decision: Pick[Any]) -> Habit:
        """Her own entry, else what the move prefers, else nothing."""
        own = self.of(decision.at.me).choices.get(decision.name)
        if own is not None:
            return own
        move = self.scenario.moves.get(decision.name)
        return move.prefer if move and move.prefer and not isinstance(decision, Offer) else ()

    def act(self, decision: Act) -> dict[Plan, Column]:
        return actions.first_that_is_open(self.actions_of(decision.at.me), decision.at)

    def choose(self, decision: Decision[Any]) -> dict[Any, Column]:
        at = decision.at
        match decision:
            case Carry():
                return {USE: at.rows}
            case Offer():
                return self._offer(decision)
            case Pick():
                return by_habit(self.habit_for(decision), decision.options, at)
            case Lines():
                return dict.fromkeys(decision.options[: _LINES_IN_MIND[self.of(at.me).spend_strings]], at.rows)
            case Target():
                return dict(self._target(decision.options, at))
            case Tempt():
                chance = self.scenario.gm.tempt_chance
                return {USE: happens(chance, at.where(can_tempt(at)))} if chance else {}
            case FreeMoves():
                listed = {line.move for line in self.actions_of(at.me)}  # these take her turn instead
                return {name: at.rows for name in decision.options if name not in listed}
            case Spotlight():
                return spotlight.next_up(self.scenario.file, decision)
        raise TypeError(f"habits do not cover {type(decision).__name__}")

    def _offer(self, decision: Offer) -> dict[str, Column]:
        habit = self.habit_for(decision)
        if USE in habit or SKIP in habit:
            return by_habit(habit, decision.options, decision.at)
        return {USE: holds(decision.use_if, decision.at)}

    def _target(self, foes: Sequence[Person], at: Moment) -> Among:
        table, habits = at.table, self.of(at.me)

        def threshold(foe: Person) -> Column:
            return table[state.THRESHOLD.of(foe.name)]

        match habits.targeting if isinstance(habits, PlayerHabits) else "first":
            case "focus":
                return highest(table, foes, lambda foe: table.conditions(foe) - threshold(foe), at.rows)
            case "spread":
                return highest(table, foes, lambda foe: NO - table.conditions(foe), at.rows)
            case "minions_first":
                return first_standing(table, sorted(foes, key=lambda foe: threshold(foe).low), at.rows)
            case _:
                return first_standing(table, foes, at.rows)


def by_habit(
    habit: Sequence[Hashable] | Mapping[Any, float], closed: Mapping[T, Column], at: Moment
) -> dict[T, Column]:
    """By weight or in order of preference. Where none of those options is open, the first that is."""
    rows, picks = at.rows, dict[T, Column]()
    if isinstance(habit, Mapping):
        picks = by_weight(habit, closed, at)
        if any(habit.get(option) and not mask.high for option, mask in closed.items()):
            return picks
        rows, habit = rows.unless(any_of(picks.values())), ()
    preferred: list[Any] = [option for option in habit if option in closed]
    for option in dict.fromkeys((*preferred, *closed)):
        taken = rows.unless(closed[option])
        if taken.any():
            picks[option] = picks.get(option, NO) | taken
            rows = rows & closed[option]
            if not rows.any():
                break
    return picks
