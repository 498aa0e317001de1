"""The changes worth trying next, the most promising first."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from tsl_sim.language.habits import OWN_MOVES, SKIP, USE, WHICH_CONDITION, GmSpending, PlayerSpending, Targeting
from tsl_sim.language.log import Tally
from tsl_sim.language.moves import Move
from tsl_sim.language.walk import effects_in
from tsl_sim.policies.actions import is_always_open, lines_of
from tsl_sim.policies.solver import moves_to_try
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.solve.changes import (
    ALWAYS,
    NEVER,
    Change,
    Changes,
    HabitSpace,
    actions_of,
    habit_of,
    ranked,
)

Idea = tuple[Change, ...]  # more than one where each is useless without the others
Rivals = list[Idea]  # ideas on one matter, of which at most one is taken


class Ideas:
    """Neighbours of one set of changes, for one PC or for the whole side."""

    def __init__(
        self, space: HabitSpace, changes: Changes, seen: Counter[Tally], who: str | None, listed: bool
    ) -> None:
        self.space, self.changes, self.seen, self.who, self.listed_only = space, changes, seen, who, listed
        self.scenario = space.scene(changes)
        self.habits = space.habits(self.scenario, who)
        self.pcs = [habits for habits in self.habits if isinstance(habits, PC)]
        self.actions = [action for pc in self.pcs for action in actions_of(pc)]

    def by_matter(self) -> dict[tuple[str, Any], Rivals]:
        decisions = self._decisions()
        found = {("order", decision): self._orders(decision) for decision in decisions}
        found["setting", "spend_strings"] = self._spending(decisions)
        found |= {("optional", move): self._each("optional", move, (USE, SKIP)) for move in self._optional()}
        if self.pcs:
            found |= self._targets()
            found |= dict(self._adjustments())
            found |= {("action", move): self._action(move) for move in self._moves()}
        return found

    def _each(self, topic: str, subject: Any, values: Any) -> Rivals:
        return [(Change(self.who, topic, subject, value),) for value in dict.fromkeys(values)]

    def _made(self, move: str) -> float:
        return self.seen[Tally("move", "players", move)]

    def _decisions(self) -> list[str]:
        """Those that come up, the commonest first."""
        names, counts = {pc.name for pc in self.pcs}, Counter[str]()
        for tally, count in self.seen.items():
            if tally.kind == "pick" and tally.who == self.space.side:
                counts[tally.move] += count
            elif tally.kind in WHICH_CONDITION and tally.who in names:
                counts[tally.kind] += count
        return sorted(counts, key=lambda decision: (-counts[decision], decision))

    def _order(self, decision: str) -> tuple[str, ...]:
        return ranked(habit_of(self.habits[0], decision, self.scenario), self.space.options(decision))

    def _orders(self, decision: str) -> Rivals:
        order = self._order(decision)
        movable = self._conditions_that_matter() if decision in WHICH_CONDITION else order
        firsts = [_moved(order, option, 0) for option in movable if decision != "mark" or len(movable) > 1]
        lasts = [_moved(order, option, len(order)) for option in movable if decision != "clear"]
        return self._each("order", decision, firsts + lasts)

    def _conditions_that_matter(self) -> list[str]:
        """Those that penalise a move in use. A move of her own may care about any of them."""
        if any(pc.moves for pc in self.pcs) or self.scenario.file.moves or self.scenario.file.endings:
            return list(self.scenario.game.conditions)
        tests = " ".join(str(action.get("if")) for action in self.actions).casefold()
        penalises = self.scenario.game.penalises
        return [name for name, moves in penalises.items() if any(map(self._made, moves)) or name in tests]

    def _spending(self, decisions: list[str]) -> Rivals:
        """Spending Strings and gaining them are also tried together."""
        rivals = self._each("setting", "spend_strings", get_args(PlayerSpending if self.pcs else GmSpending))
        for decision in decisions:
            order = self._order(decision)
            if "gain_string" in order[2:] and all(habits.spend_strings == NEVER for habits in self.habits):
                gaining = Change(self.who, "order", decision, _moved(order, "gain_string", 1))
                rivals += [(*spending, gaining) for spending in rivals[1:3]]
        return rivals

    def _optional(self) -> list[str]:
        held = [name for pc in self.pcs for name in pc.moves]
        made = sorted(tally.move for tally in self.seen if tally.kind == "move")
        return [name for name in dict.fromkeys(held + made) if _has_an_offer(self.scenario.moves[name])]

    def _targets(self) -> dict[tuple[str, Any], Rivals]:
        foes = [foe.name for foe in self.scenario.foes if foe.threshold]
        if len(foes) < 2:
            return {}
        return {
            ("setting", "targeting"): self._each("setting", "targeting", get_args(Targeting)),
            ("target", None): self._each("target", None, foes),
        }

    def _adjustments(self) -> Iterator[tuple[tuple[str, Any], Rivals]]:
        """The String bonus, and each number in one of the file's own `if`s, one up and one down."""
        for action in self.actions:
            if self._made(move := action["move"]) and self.scenario.moves[move].string_bonus:
                yield ("bonus", move), self._each("bonus", move, [not action.get("use_string_bonus")])
        originals = (pc for pc in self.space.scenario.party if self.who in (None, pc.name))
        for action in (action for pc in originals for action in actions_of(pc)):
            if isinstance(test := action.get("if"), str):
                subject = (action["move"], test)
                nudged = _nudged(self._current("threshold", subject) or test)
                yield ("threshold", subject), self._each("threshold", subject, nudged)

    def _current(self, topic: str, subject: Any) -> Any:
        values = {change[:3]: change.value for change in self.changes}
        return values.get((self.who, topic, subject), values.get((None, topic, subject)))

    def _moves(self) -> list[str]:
        """The moves that could take a turn, as the exact solver counts them."""
        moves, names = self.scenario.moves, list[str]()
        originals = [pc for pc in self.space.scenario.party if self.who in (None, pc.name)]
        basic = [name for name in rulebook.basic_moves() if moves[name].roll]
        allowed = []
        for pc in originals:
            listed = [action.move for action in pc.actions]
            own = [line.move for line in lines_of(pc, pc.moves, moves, self.scenario.game)]
            allowed.append(moves_to_try(listed + own, pc.moves, moves, self.listed_only))
            names += allowed[-1]
        # A rule for everyone must not hand a move to a PC who holds it but may not use it.
        fair = [
            name
            for name in dict.fromkeys(names)
            if all(name in hers or name not in (*basic, *pc.moves) for pc, hers in zip(originals, allowed, strict=True))
        ]
        usable = [name for name in fair if name != OWN_MOVES and moves[name].is_action]
        alone = len(self.scenario.party) == 1
        return sorted(
            (name for name in usable if not (alone and moves[name].target == "ally")),
            key=lambda name: moves[name].target != "ally",
        )

    def _action(self, name: str) -> Rivals:
        """A few occasions for a move, and finer ones once one of those has paid."""
        move, current = self.scenario.moves[name], self._current("action", name)
        mainstay = max(self.scenario.moves, key=self._made)
        if move.target == "ally":
            tests = [f"them.conditions >= {count}" for count in (5, 4, 2)]
        else:
            hindrance = self._hindrance(mainstay)
            tests = [ALWAYS, *([f"me.{hindrance}"] if hindrance else []), "me.conditions >= 4"]
        if name == mainstay and not current:
            tests = [ALWAYS] if len(self.actions) > len(self.pcs) else []
        if current not in (None, NEVER):
            tests += _nudged(current)
            if (own := self._hindrance(name)) and own not in current:
                tests.append(f"not me.{own}" if current == ALWAYS else f"{current} and not me.{own}")
        if self._made(name) and all(_has_another_move(pc, name, self.scenario) for pc in self.pcs):
            tests.append(NEVER)
        rivals = self._each("action", name, tests)
        if move.target == "ally" and move.string_bonus and not self._made(name):
            return [(*idea, Change(self.who, "bonus", name, True)) for idea in rivals]
        return rivals

    def _hindrance(self, name: str) -> str | None:
        return next(iter(self.scenario.game.hampering([self.scenario.moves[name].counts_as or name])), None)


def _moved(order: tuple[str, ...], option: str, place: int) -> tuple[str, ...]:
    others = [other for other in order if other != option]
    return (*others[:place], option, *others[place:])


def _nudged(test: str) -> list[str]:
    return [
        f"{test[: number.start()]}{nudged}{test[number.end() :]}"
        for number in re.finditer(r"\b[0-9]{1,3}\b", test)
        for nudged in (int(number[0]) - 1, int(number[0]) + 1)
        if nudged >= 0
    ]


def _has_an_offer(move: Move) -> bool:
    asks = any(part.use_if for part in (*move.modifies, *move.reacts))
    return asks or (move.free and move.is_action) or any(effect.word == "may" for effect in effects_in(move))


def _has_another_move(pc: PC, name: str, scenario: Scenario) -> bool:
    """Whether she would still do something on every turn. Passing is not a move."""
    lines = lines_of(pc, pc.moves, scenario.moves, scenario.game)
    return any(line.move != name and is_always_open(line, scenario.moves[line.move]) for line in lines)
