"""A move made ready for judging: a stand-in for it, what she needs beside it, and how often it comes up."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tsl_sim.language import events
from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.ids import titled
from tsl_sim.language.moves import Move
from tsl_sim.language.narrative import is_narrative
from tsl_sim.language.references import ONE
from tsl_sim.language.steps import CHOSEN_MOVES, Gated
from tsl_sim.language.walk import effects_in, found_in
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.picking import best_first, favour
from tsl_sim.studies.balance.standard import standard

_PLAIN_KEYS = {"move", "if_", "once", "before", "tiers", "after"}  # of a rider that only adds effects


@dataclass(frozen=True, eq=False)
class Judged:
    name: str
    move: Move  # as written
    library: Library
    displaces: str | None = None  # the basic move whose place it takes for everyone
    is_a_house_rule: bool = False  # every PC holds it
    draft: int = 0  # tells edits of one move apart

    @property
    def id(self) -> str:
        """Of its stand-in. No id in a file has a space."""
        return f"{self.name} {self.draft}"

    @property
    def title(self) -> str:
        return self.move.name or titled(self.name)

    @property
    def is_everyones(self) -> bool:
        return self.is_a_house_rule or bool(self.displaces)

    @staticmethod
    def called(name: str, library: Library) -> "Judged":
        return Judged(name, library.move(name), library)

    def edited(self, move: Move, draft: int) -> "Judged":
        return replace(self, move=move, draft=draft)

    @cached_property
    def is_narrative(self) -> bool:
        """To empty a basic move is to change the game."""
        displaced = rulebook.basic_moves().get(self.displaces or "")
        return is_narrative(self.move) and (displaced is None or is_narrative(displaced))

    @cached_property
    def only_hurts(self) -> bool:
        """By its own text. A hazard is meant to hurt."""
        move = self.move
        effects = [effect for effect in effects_in(move) if effect.record.role != "steer"]
        changes_a_roll = any(rider.model_fields_set - _PLAIN_KEYS for rider in move.modifies)
        if self.displaces or changes_a_roll or move.all_options:
            return False
        return all(favour(effect, move.target == "ally") < 0 for effect in effects)

    @property
    def is_a_price_of_the_story(self) -> bool:
        """She pays it to do what its trigger describes, or on the rare day that she breaks a vow."""
        is_chosen = self.move.is_action and bool(self.move.trigger)
        return self.only_hurts and (is_chosen or self.usual_chance < standard().now_and_then)

    @property
    def takes_a_turn(self) -> bool:
        return self.move.is_action and not self.move.free and not self.displaces

    @property
    def comes_by_the_turn(self) -> bool:
        """Whether each of her turns is a chance for its trigger to hold."""
        on_her_turn = any(events.MY_TURN.name in reaction.to for reaction in self.move.reacts)
        return self.move.scene_chance is None and (self.move.is_action or on_her_turn) and not self.displaces

    @property
    def stated_chance(self) -> float | None:
        return self.library.file.fiction.get(self.name, self.move.stated_chance)

    @property
    def usual_chance(self) -> float:
        """That its trigger holds. One that is only described is taken to hold now and then."""
        if self.stated_chance is not None:
            return self.stated_chance
        has_its_own_facts = bool(self.move.fiction) and not self.move.is_action
        is_rationed = self.move.trigger and self.comes_by_the_turn and not has_its_own_facts
        return standard().now_and_then if is_rationed else 1.0

    @property
    def chance(self) -> float:
        """At which its strength is judged. A player steers toward a rare trigger that pays, so that is no excuse."""
        is_sought = self.comes_by_the_turn and not self.only_hurts
        return max(self.usual_chance, standard().now_and_then) if is_sought else self.usual_chance

    @cached_property
    def as_played(self) -> Move:
        """With what is assumed of it written in."""
        move = self.move
        keys: dict[str, Any] = {"name": self.title, "options": best_first(move)}
        keys["chance" if move.scene_chance is None else "scene_chance"] = self.chance
        for key in ("modifies", "reacts"):
            keys[key] = tuple(map(_hers_to_save, getattr(move, key)))
        return move.model_copy(update=keys)

    @cached_property
    def stand_in(self) -> Move:
        """It counts as the move itself, so that whatever names that move finds it."""
        if self.displaces:
            return self.move.model_copy(update={"counts_as": None, "chance": None, "scene_chance": None})
        return self.as_played.model_copy(update={"counts_as": self.name})

    @property
    def by_its_own_name(self) -> Library:
        """With the move as written, where nothing but it and its kit is in play."""
        return self.library.with_stand_ins({self.name: self.move})

    @cached_property
    def ridden(self) -> tuple[str, ...]:
        """The moves of hers that it waits for."""
        named = [name for rider in self.move.modifies for name in rider.move]
        named += self.move.chosen_moves if CHOSEN_MOVES in named else ()
        named += (name for reaction in self.move.reacts for name in reaction.only if not _is_about_others(reaction.to))
        known = self._every_move
        return tuple(
            name for name in dict.fromkeys(named) if name in known and known[name].is_action and name != self.name
        )

    @cached_property
    def kit(self) -> tuple[str, ...]:
        """Other moves without which it could not work, which she holds both with it and without."""
        tracks = {effect.track for effect in found_in(Effect, self.move)}
        tracks |= {read.fact for formula in found_in(Formula, self.move) for read in formula.reads()}
        tracks -= self.move.tracks.keys() | self.library.file.tracks.keys()
        homes = {track: name for name, move in self._every_move.items() for track in move.tracks if track in tracks}
        return tuple(sorted({*self.ridden, *homes.values()} - {*rulebook.basic_moves(), *self.library.game.everyone}))

    @property
    def _every_move(self) -> dict[str, Move]:
        return (
            rulebook.playbook_moves(self.library.game)
            | rulebook.basic_moves(self.library.game)
            | self.library.file.moves
        )


def _hers_to_save(part: Gated) -> Gated:
    """What she can do only once, she may keep for later."""
    return part.model_copy(update={"use_if": part.use_if or ONE}) if part.once else part


def _is_about_others(names: tuple[str, ...]) -> bool:
    return bool({events.THEY_MAKE_MOVE.name, events.ALLY_MAKES_MOVE.name}.intersection(names))
