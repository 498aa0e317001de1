"""A whole move with its tracks, and the checks that its parts fit together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    ValidationInfo,
    field_validator,
    model_validator,
)

from tsl_sim.dice.tiers import Tier, as_meant
from tsl_sim.errors import unknown
from tsl_sim.language.effects import SAME, Effect, Effects
from tsl_sim.language.events import EVENTS, Event
from tsl_sim.language.habits import Habit
from tsl_sim.language.references import MoveId
from tsl_sim.language.steps import Option, Reaction, Rider, Steps, dice_of
from tsl_sim.language.values import (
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
    one_of,
)
from tsl_sim.language.walk import effects_in

TARGETS = ("foe", "ally", "partner", "anyone", "self")


class Track(Described):
    """A bounded counter: a playbook's track, hold, charges, a stance or a countdown."""

    start: Count = 0
    """Where it stands at first."""
    max: Count = 4
    """Its top. Its bottom is 0."""
    reset: Annotated[Literal["scene", "session", "never"], one_of("reset", ("scene", "session", "never"))] = "never"
    """When it goes back to its start."""
    per_person: Flag = False
    """Its holder keeps a separate count for each other character. `me.trust` is then hers with `them`, and `them.trust`
    theirs with her.
    """
    at: dict[Count, Effects] = {}
    """What happens on rising to a value, or on falling to 0. Nobody rises to where she starts, but a top above 1 that
    her sheet states goes off as the scene opens, as does a value other than a `start` of 0 whose effects always move
    the track.
    """

    @model_validator(mode="after")
    def _is_in_bounds(self) -> Self:
        if (highest := max([self.start, *self.at])) > self.max:
            raise ValueError(f"this track ends at {self.max}, so it never stands at {highest}; raise its max")
        return self


class Move(Steps):
    name: Name | None = None
    """Its printed name."""
    also_called: Many[Name] = ()
    """Other names that find it."""
    trigger: Text = ""
    """What sets it off in the story."""
    text: Text = ""
    """What it says. It is read as English unless the other keys already make a whole move, and they win over it."""
    unread: Many[Text] = ()
    """Clauses of its English that could not be read, and so are not played."""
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

    def among(self, moves: Mapping[str, "Move"]) -> "Move":
        """With its riders fitted to the `moves` that they change."""
        riders = tuple(rider.riding_on(moves) for rider in self.modifies)
        return self if riders == self.modifies else self.model_copy(update={"modifies": riders})

    @field_validator("tiers")
    @classmethod
    def _tiers_cover_every_total(cls, tiers: dict[Tier, Any], info: ValidationInfo) -> dict[Tier, Any]:
        return as_meant(tiers, dice_of(tiers, info))

    @model_validator(mode="after")
    def _holds_together(self, info: ValidationInfo) -> Self:
        if self.roll and self.do:
            raise ValueError('a move with a "roll" lists its effects under tiers such as 10+, or under "after"')
        if self.roll and not self.tiers:
            raise ValueError('a move with a "roll" needs tiers, such as 10+ and 7-9')
        if not self.roll and (self.tiers or self.dice or self.after_dice):
            raise ValueError('tiers and dice need a "roll": a stat, or 0 to add nothing')
        if not self.roll and self.miss_xp is not None:
            raise ValueError('"miss_xp" needs a "roll"; to change another move, put it under "modifies"')
        for option in self.prefer or ():
            if option not in self.options:
                raise ValueError(unknown("option", option, self.options))
        check_effects_in_place(effects_in(self, skipping=("after_dice", "reacts")))
        for reaction in self.reacts:
            check_effects_in_place(effects_in(reaction), [EVENTS[to] for to in reaction.to])
        check_picks(effects_in(self), self.options, info)
        return self


def check_effects_in_place(effects: Iterable[Effect], events: Sequence[Event] = ()) -> None:
    """`events` are those that the effects react to."""
    cancellable = events and all(event.cancellable for event in events)
    for effect in effects:
        if effect.record.place == "after_dice" and not effect.who:
            advice = '; for a friend\'s roll, in a rider with "whose: allies"' if events else ""
            raise ValueError(f'"{effect.word}" changes a total, so it belongs under "after_dice"{advice}')
        if effect.record.place == "interrupt" and not cancellable:
            raise ValueError(f'"{effect.word}" belongs in a reaction to something that would happen')
        if effect.condition == SAME and not any("Condition" in event.concerns for event in events):
            raise ValueError(f'"condition: {SAME}" belongs in a reaction to a Condition that is marked or cleared')


def check_picks(effects: Iterable[Effect], own: Mapping[str, Option], info: ValidationInfo) -> None:
    for effect in effects:
        if effect.record.role == "pick" and info.context is not None:
            options = info.context.options_of(effect.list_) if effect.list_ else own
            if not options:
                raise ValueError(f'"{effect.word}" needs "options" to pick from, or a "list" that has some')
            for option in (*effect.from_, *effect.repeat):
                if option not in options:
                    raise ValueError(unknown("option", option, options))
