"""Moves: what one rolls and does, how it changes other moves, and what it reacts to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_serializer,
    model_validator,
)

from tsl_sim import limits
from tsl_sim.errors import unknown
from tsl_sim.files.text import fold
from tsl_sim.model.dice import Dice
from tsl_sim.model.effects import AFTER_DICE, PICKS, Effect, Effects, walk
from tsl_sim.model.fields import (
    Chance,
    Count,
    Described,
    Flag,
    Id,
    Keyed,
    Many,
    Name,
    Text,
    Whole,
    Words,
    as_list,
    as_words,
    one_of,
    read_text,
)
from tsl_sim.model.habits import Habit
from tsl_sim.model.notation import read_dice
from tsl_sim.model.references import ZERO, Expression, MoveId, reference
from tsl_sim.model.tiers import Tier, check_tiers, looks_like_tier, read_tier

EVENTS = {
    "scene_starts": "the scene starts",
    "scene_ends": "the scene ends",
    "session_ends": "the session ends",
    "my_turn": "your turn begins",
    "i_mark_condition": "you mark a Condition",
    "i_inflict_condition": "you inflict a Condition",
    "i_clear_condition": "you clear a Condition",
    "i_gain_string": "you gain a String",
    "they_gain_string": "someone gains a String on you",
    "string_advance": "you earn a String Advance",
    "i_become_smitten": "you become Smitten",
    "they_become_smitten": "someone becomes Smitten with you",
    "i_pick": "you pick an option",
    "they_make_move": "someone has made a move aimed at you",
    "ally_makes_move": "a fellow PC has made a move",
    "would_mark_condition": "you are about to mark a Condition",
    "ally_would_mark_condition": "a Condition is about to be inflicted on a fellow PC",
    "would_stagger": "you are about to Stagger",
    "would_lower_track": "a track of yours is about to fall",
}
LIMITS = ("scene", "session", "person_a_scene", "person")
TARGETS = ("foe", "ally", "anyone", "self")
CHOSEN_MOVES = "chosen_moves"

TierKey = Annotated[
    Tier,
    PlainValidator(lambda typed: read_tier(str(typed))),
    PlainSerializer(lambda tier: tier.label),
    WithJsonSchema({"type": "string"}),
]
DiceField = Annotated[
    Dice,
    PlainValidator(lambda typed: read_dice(read_text(typed), limits.MOVE_FACES)),
    PlainSerializer(lambda dice: dice.notation),
    WithJsonSchema({"type": "string"}),
]


class Option(Described):
    """One thing that can be picked: its effects, or a mapping with `do`."""

    if_: Expression | None = Field(None, alias="if")
    """It is open only when this holds for whoever picks."""
    do: Effects = ()
    """What picking it does. With nothing, it is only story."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        keys = {fold(str(key)) for key in written} if isinstance(written, Mapping) else set()
        return written if "do" in keys and "each" not in keys else {"do": as_list(written)}

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        keys = dump(self)
        if self.if_ or isinstance(keys, list):  # a list is written already: see `Effect._as_written`
            return keys
        return keys.get("do", [])


class Track(Described):
    """A bounded counter: a playbook's track, hold, charges, a stance or a countdown."""

    start: Count = 0
    """Where it stands at first."""
    max: Count = 4
    """Its top. Its bottom is 0."""
    reset: Annotated[Literal["scene", "session", "never"], one_of("reset", ("scene", "session", "never"))] = "never"
    """When it goes back to its start."""
    at: dict[Count, Effects] = {}
    """What happens on rising to a value, or on falling to 0."""

    @model_validator(mode="after")
    def _is_in_bounds(self) -> Self:
        if (highest := max([self.start, *self.at])) > self.max:
            raise ValueError(f"this track ends at {self.max}, so it never stands at {highest}; raise its max")
        return self


class Gated(Described):
    if_: Expression | None = Field(None, alias="if")
    """It applies only when this holds."""
    once: Annotated[str, one_of("limit", LIMITS)] | None = None
    """Once a scene, once a session, once a scene for each person, or once for good for each person."""
    use_if: Expression | None = None
    """The habit: when she chooses to use it."""


class Steps(Gated):
    """What a move and a rider share. A rider's steps join those of the move that it modifies."""

    roll: Annotated[tuple[Expression, ...], BeforeValidator(lambda typed: _stats(typed))] = ()
    """The stats or formulas that she may add; she takes the best."""
    dice: DiceField | None = None
    """The dice, when they are not 2d6."""
    advantage: Flag = False
    """Roll one more die and drop the lowest."""
    disadvantage: Flag = False
    """Roll one more die and drop the highest."""
    bonus: Expression = ZERO
    """Added to the roll."""
    before: Effects = ()
    """Happens before the dice."""
    after_dice: Effects = ()
    """Happens once the dice and Strings are in, and may still change the total."""
    options: Annotated[dict[Id, Option], Keyed] = {}
    """The list to pick from."""
    tiers: dict[TierKey, Effects] = {}
    """Written as keys of their own, such as 10+ and 7-9."""
    after: Effects = ()
    """Happens last, on any tier."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        if not isinstance(written, Mapping):
            return {} if written is None else written
        tiers = {str(key): effects for key, effects in written.items() if looks_like_tier(str(key))}
        others = {key: value for key, value in written.items() if str(key) not in tiers}
        return {"TIERS": tiers} | others if tiers else others

    @field_validator("tiers", mode="before")
    @classmethod
    def _has_no_twin_tiers(cls, tiers: Any) -> Any:
        labels = [read_tier(str(key)).label for key in tiers] if isinstance(tiers, Mapping) else []
        if twins := [label for label, times in Counter(labels).items() if times > 1]:
            raise ValueError(f'duplicate tier "{twins[0]}"; keep one of the two')
        return tiers

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        keys = dump(self)
        tiers = keys.pop("tiers", {})
        return keys | tiers

    def steps(self) -> Iterator[Effect]:
        """Every effect that is not one of `after_dice`."""
        lists = [
            self.before,
            *self.tiers.values(),
            self.after,
            *(option.do for option in self.options.values()),
        ]
        return walk(effect for effects in lists for effect in effects)


class Rider(Steps):
    """A change to the holder's other moves."""

    move: Words[Annotated[str, reference("move", also=[CHOSEN_MOVES])]] = ()
    """The moves that it changes. Default: every roll."""
    penalty: Count | None = None
    """The size of a Condition's penalty, in place of 2."""
    instead: Flag = False
    """Its tiers replace the move's own for those totals, instead of adding to them."""


class Reaction(Gated):
    """Something that happens when an event does."""

    to: Words[Annotated[str, one_of("event", EVENTS)]]
    """The events."""
    only: Words[Annotated[str, reference("move, option or track")]] = ()
    """Only when the event concerns one of these moves, options or tracks."""
    do: Effects
    """What happens then."""


class Move(Steps):
    name: Name | None = None
    """Its printed name."""
    also_called: Many[Name] = ()
    """Other names that find it."""
    trigger: Text = ""
    """What sets it off in the story."""
    text: Text = ""
    """What it says, for people to read."""
    target: Annotated[str, one_of("target", TARGETS)] = "foe"
    """At whom it is aimed. With anyone, it is a foe if there is one."""
    counts_as: MoveId | None = None
    """It takes this move's Condition penalty, riders and bonuses."""
    string_bonus: Whole = 0
    """Added for a String spent before the roll."""
    do: Effects = ()
    """The effects of a move with no roll."""
    contested: Flag = False
    """Aimed at a PC, she rolls it too, and the two take their picks in turn."""
    free: Flag = False
    """She makes it on top of her turn."""
    chance: Chance | None = None
    """Assumed: how often the story meets its trigger: each turn if she makes it, else whenever it could apply."""
    scene_chance: Chance | None = None
    """Assumed: in what share of scenes it can be used at all."""
    fiction: Annotated[dict[Id, Chance], Keyed] = {}
    """Assumed: the chances of other facts of the story, which a formula reads as fiction.NAME."""
    prefer: Habit | None = None
    """The habit for its options, unless `choices` gives one."""
    tracks: Annotated[dict[Id, Track], Keyed] = {}
    """The counters that it keeps, by id. Each holder has her own."""
    modifies: Many[Rider] = ()
    """Riders: how it changes the holder's other moves."""
    reacts: Many[Reaction] = ()
    """Reactions: what it does when something happens."""
    chosen_moves: Words[MoveId] = ()
    """The moves that a rider means by chosen_moves, unless the PC names her own."""
    exclusive: Flag = False
    """Other playbooks may not take it."""
    narrative: Flag = False
    """It is meant to change no state."""

    @property
    def is_action(self) -> bool:
        """Whether she can make it, as opposed to merely having it."""
        return bool(self.roll or self.do)

    @property
    def stated_chance(self) -> float | None:
        """Its `chance` or its `scene_chance`. It may give only one."""
        return self.scene_chance if self.chance is None else self.chance

    @property
    def all_options(self) -> dict[str, Option]:
        return {name: option for part in (*self.modifies, self) for name, option in part.options.items()}

    def effects(self) -> Iterator[Effect]:
        """Every effect written anywhere in it."""
        for steps in (self, *self.modifies):
            yield from walk(steps.after_dice)
        yield from self._effects_apart_from_dice()
        yield from walk(effect for reaction in self.reacts for effect in reaction.do)

    def _effects_apart_from_dice(self) -> Iterator[Effect]:
        for steps in (self, *self.modifies):
            yield from steps.steps()
        yield from walk(self.do)
        for track in self.tracks.values():
            yield from walk(effect for effects in track.at.values() for effect in effects)

    @field_validator("tiers")
    @classmethod
    def _tiers_leave_no_gap(cls, tiers: dict[Tier, Any]) -> dict[Tier, Any]:
        check_tiers(tiers)
        return tiers

    @model_validator(mode="after")
    def _holds_together(self, info: ValidationInfo) -> Self:
        if self.roll and self.do:
            raise ValueError('a move with a "roll" lists its effects under tiers such as 10+, or under "after"')
        if self.roll and not self.tiers:
            raise ValueError('a move with a "roll" needs tiers, such as 10+ and 7-9')
        if not self.roll and (self.tiers or self.dice or self.after_dice):
            raise ValueError('tiers and dice need a "roll": a stat, or 0 to add nothing')
        for option in self.prefer or ():
            if option not in self.options:
                raise ValueError(unknown("option", option, self.options))
        check_effects_in_place(self._effects_apart_from_dice())
        for reaction in self.reacts:
            check_effects_in_place(walk(reaction.do), cancellable=all("would" in to for to in reaction.to))
        check_picks(self.effects(), self.options, info)
        return self


def _stats(typed: Any) -> Any:
    return as_list(typed) if isinstance(typed, str) and "(" in typed else as_words(typed)


def check_effects_in_place(effects: Iterator[Effect], cancellable: bool = False) -> None:
    for effect in effects:
        if effect.word in AFTER_DICE:
            raise ValueError(f'"{effect.word}" changes a total, so it belongs under "after_dice"')
        if effect.word == "cancel" and not cancellable:
            raise ValueError('"cancel" belongs in a reaction to something that would happen')


def check_picks(effects: Iterator[Effect], own: Mapping[str, Option], info: ValidationInfo) -> None:
    for effect in effects:
        if effect.word in PICKS and info.context is not None:
            options = info.context.options_of(effect.list_) if effect.list_ else own
            if not options:
                raise ValueError(f'"{effect.word}" needs "options" to pick from, or a "list" that has some')
            for option in effect.from_:
                if option not in options:
                    raise ValueError(unknown("option", option, options))
