"""Moves, playbooks and styles that were written for one game, as another plays them.

Rules change only their words and tiers. Habits also keep their sense: "four Conditions" is "nearly Defeated".
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from statistics import fmean
from typing import Any, TypeVar

from tsl_sim.dice.tiers import Tier
from tsl_sim.language.book import BOOK
from tsl_sim.language.dice import MoveDice
from tsl_sim.language.formulas import Apply, Formula, Node, Read, rewritten
from tsl_sim.language.game import EVERY_ROLL, GM_MOVES, Game
from tsl_sim.language.habits import WHICH_CONDITION, Habit
from tsl_sim.language.ids import in_words
from tsl_sim.language.moves import Move
from tsl_sim.language.references import NOT_OF_A_SHEET, ZERO
from tsl_sim.language.rewording import Rewording
from tsl_sim.language.steps import Steps, are_the_books
from tsl_sim.language.values import Described

T = TypeVar("T")

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@dataclass(frozen=True)
class Adapting:
    old: Game
    new: Game
    is_a_habit: bool = False
    keeps_its_tiers: bool = False  # as a move with dice of its own does

    def __call__(self, value: T) -> T:
        changed: T = value if self.old == self.new else self.changed(value, "")
        return changed

    def changed(self, value: Any, field: str) -> Any:
        if isinstance(value, Described):
            return self._description(value)
        if isinstance(value, Formula):
            return rewritten(value, self._node)
        if isinstance(value, MoveDice):
            return value.with_size(self)
        if isinstance(value, dict):
            return self._mapping(value, field)
        if isinstance(value, tuple):
            return self._list(value, field)
        if isinstance(value, str) and field in ("text", "about"):
            return self._wording(value)
        if isinstance(value, str) and field in ("stat", "condition", "track", "for_", "only", "cannot_roll"):
            return self.word(value) or (value if field != "stat" and field != "condition" else None)
        return value

    def _description(self, value: Described) -> Described:
        inner = replace(self, keeps_its_tiers=True) if isinstance(value, Steps) and value.dice else self
        changes = {}
        for field in value.model_fields_set:
            within = replace(inner, is_a_habit=True) if field in ("use_if", "actions") else inner
            if (changed := within.changed(getattr(value, field), field)) != getattr(value, field):
                changes[field] = changed
        return value.model_copy(update=changes) if changes else value

    def _mapping(self, value: dict[Any, Any], field: str) -> dict[Any, Any]:
        if field in ("stats", "columns"):
            return self.stats(value)
        if field == "choices":
            return {decision: self._habit(decision, habit) for decision, habit in value.items()}
        changed = {key: self.changed(each, "") for key, each in value.items()}
        return {self.tier(tier): each for tier, each in changed.items()} if field == "tiers" else changed

    def _list(self, value: tuple[Any, ...], field: str) -> tuple[Any, ...]:
        if field in ("roll", "must_roll") and value:
            return tuple(self(stat) for stat in value if not self.lacks_its_stat(stat)) or (ZERO,)
        if field == "actions":
            value = tuple(action for action in value if action.move not in self.new.without)
        return tuple(self.changed(each, field) for each in value)

    # Stats and Conditions

    def word(self, word: str) -> str | None:
        """None for a stat or Condition that the new game lacks."""
        if word not in (*self.old.stats, *self.old.conditions):
            return word
        same = self.new.renamed(self.old.in_the_book(word))
        return same if same in (self.new.stats if word in self.old.stats else self.new.conditions) else None

    def lacks_its_stat(self, formula: Formula) -> bool:
        return (
            isinstance(formula.tree, Read) and formula.tree.fact in self.old.stats and not self.word(formula.tree.fact)
        )

    def stats(self, sheet: Mapping[str, int]) -> dict[str, int]:
        """Stats that are new take over the values of those that are gone, in order."""
        kept = {self.word(stat): sheet.get(stat, 0) for stat in self.old.stats}
        spare = iter([sheet.get(stat, 0) for stat in self.old.stats if not self.word(stat)])
        values = {stat: kept[stat] if stat in kept else next(spare, 0) for stat in self.new.stats}
        low, high = self.new.lowest_stat, self.new.highest_stat
        return {stat: min(max(value, low), high) for stat, value in values.items()} if sheet else {}

    def line(self, line: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.stats(dict(zip(self.old.stats, line, strict=True))).values())

    def like(self, condition: str) -> list[str]:
        """The new game's Conditions that penalise what it did. A rule takes its namesake first."""
        same, penalised = self.word(condition), self.old.penalises[condition]
        if same and (not self.is_a_habit or set(penalised) & set(self.new.penalises[same])):
            return [same]
        return self.new.hampering(penalised)

    def _habit(self, decision: str, habit: Habit) -> Habit:
        if decision in WHICH_CONDITION:
            return self._which_condition(decision, habit)
        gone = self.new.without if decision == GM_MOVES else ()
        if isinstance(habit, Mapping):
            return {option: weight for option, weight in habit.items() if option not in gone}
        return tuple(option for option in habit if option not in gone)

    def _which_condition(self, decision: str, habit: Habit) -> Habit:
        """Each is as welcome as the least welcome of those that it is like. One that costs nothing is marked first."""
        by_cost = replace(self, is_a_habit=True)
        likes = {new: [old for old in habit if new in by_cost.like(old)] for new in self.new.conditions}
        if isinstance(habit, Mapping):
            return {new: fmean(habit[old] for old in olds or habit) for new, olds in likes.items()}
        mildest_first = habit if decision == "mark" else habit[::-1]

        def dread(new: str) -> float:
            if not (self.new.penalises[new] and self.new.penalty_of(new)):
                return -1
            unlike_any = len(habit) if EVERY_ROLL in self.new.penalises[new] else len(habit) / 2
            return max(map(mildest_first.index, likes[new]), default=unlike_any)

        return tuple(sorted(self.new.conditions, key=dread, reverse=decision == "clear"))

    def _count(self, conditions: int) -> int:
        """As near to Defeat. Having any at all is the same in every game."""
        scaled = int(conditions * len(self.new.conditions) / len(self.old.conditions) + 0.5)
        return conditions if conditions <= 1 else max(scaled, 1)

    # Tiers

    def floor(self, floor: int) -> int:
        (mixed, up), (new_mixed, new_up) = self.old.floors, self.new.floors
        if self.keeps_its_tiers:
            return floor
        return new_up + floor - up if floor >= up else min(new_mixed + floor - mixed, new_up - 1)

    def tier(self, tier: Tier) -> Tier:
        if tier.sixes:
            return tier
        floor = None if tier.floor is None else self.floor(tier.floor)
        return Tier(floor, None if tier.ceiling is None else self.floor(tier.ceiling + 1) - 1)

    # Formulas and wording

    def _node(self, node: Node) -> Node:
        if isinstance(node, Read) and node.subject not in NOT_OF_A_SHEET:
            words = self.like(node.fact) if node.fact in self.old.conditions else [self.word(node.fact)]
            reads: list[Node] = [Read(node.subject, word) for word in words if word]
            return reduce(lambda left, right: Apply("or", (left, right)), reads) if reads else 0
        if isinstance(node, Apply) and node.operator in _MIRRORED:
            left, right = node.operands
            if isinstance(left, Read) and isinstance(right, int):
                return Apply(node.operator, (left, self._bound(left, node.operator, right)))
            if isinstance(left, int) and isinstance(right, Read):
                return Apply(node.operator, (self._bound(right, _MIRRORED[node.operator], left), right))
        return node

    def _bound(self, read: Read, operator: str, bound: int) -> int:
        """In `read operator bound`."""
        step = operator in (">", "<=")
        if read == Read("roll", "total"):
            return self.floor(bound + step) - step
        if self.is_a_habit and read.fact in ("conditions", "clearable") and read.subject in ("me", "them"):
            return self._count(bound + step) - step
        return bound

    def _wording(self, text: str) -> str:
        words = {self.old.title_of(word): self.word(word) for word in (*self.old.stats, *self.old.conditions)}
        changes = {old: self.new.title_of(new) for old, new in words.items() if new}
        changes |= {tier.label: self.tier(tier).label for tier in self.old.tiers}
        if self.is_a_habit:
            changes |= {f"{in_words(n)} Conditions": f"{in_words(self._count(n))} Conditions" for n in (3, 4)}
        return Rewording(changes)(text)


def with_its_beats(move: Move, game: Game) -> Move:
    """Homebrew that breaks at 7 and 10 was written for the book's dice, and means a mixed beat and an up beat."""
    if are_the_books(move.tiers, move.dice, game):
        rivals = move.dice.usual.against if move.dice else None
        floors = (1, max(rivals.size, 2)) if rivals else game.floors
        undiced = move.model_copy(update={"dice": None})
        return _tiers_only(game, floors)(undiced).model_copy(update={"dice": move.dice} if move.dice else {})
    riders = tuple(
        _tiers_only(game, game.floors)(rider) if are_the_books(rider.tiers, rider.dice, game) else rider
        for rider in move.modifies
    )
    return move if riders == move.modifies else move.model_copy(update={"modifies": riders})


def _tiers_only(game: Game, floors: tuple[int, int]) -> Adapting:
    return Adapting(replace(game, floors=BOOK.floors), replace(game, floors=floors))
