"""The parts of a move: its options, its steps, how it changes other moves, and what it reacts to."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
)

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.tiers import Tier, as_meant, looks_like_tier, read_tier
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK, game_in, word_of_the_game
from tsl_sim.language.dice import MoveDice
from tsl_sim.language.effects import Effects, Who
from tsl_sim.language.events import EVENTS
from tsl_sim.language.game import Game
from tsl_sim.language.references import ZERO, DiceField, Expression, TierKey, reference
from tsl_sim.language.values import (
    Count,
    Described,
    Flag,
    Id,
    Keyed,
    Words,
    as_list,
    as_words,
    one_of,
)

LIMITS = ("scene", "session", "person_a_scene", "person_a_session", "person")
CHOSEN_MOVES = "chosen_moves"
BEST = "best"  # her highest stat
ON_PICKS = ("picks", "their_picks", "must_pick", "cannot_pick", "twice", "chooser")  # keys of a rider
_FRIENDS = ("me", "partner", "allies")

Limit = Annotated[str, one_of("limit", LIMITS)]
Stats = Annotated[tuple[Expression, ...], BeforeValidator(lambda typed: _stats(typed))]


class Option(Described):
    """One thing that can be picked: its effects, or a mapping with `do`."""

    if_: Expression | None = Field(None, alias="if")
    """It is open only when this holds for whoever picks."""
    once: Limit | None = None
    """How often each person may pick it."""
    do: Effects = ()
    """What picking it does. With nothing, it is only story."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        keys = {fold(str(key)) for key in written} if isinstance(written, Mapping) else set()
        return written if "do" in keys and "each" not in keys else {"do": as_list(written)}

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        keys = dump(self)
        if self.if_ or self.once or isinstance(keys, list):  # a list is written already: see `Effect._as_written`
            return keys
        return keys.get("do", [])


class Gated(Described):
    if_: Expression | None = Field(None, alias="if")
    """It applies only when this holds."""
    once: Limit | None = None
    """Once a scene or a session; or for each person, once a scene, once a session or once for good."""
    use_if: Expression | None = None
    """The habit: when she chooses to use it. An entry for the move in her `actions` overrides it."""


class Steps(Gated):
    """What a move and a rider share. A rider's steps join those of the move that it modifies."""

    roll: Stats = ()
    """The stats or formulas that she may add; she takes the best. With 0 she adds nothing."""
    dice: DiceField | None = None
    """The dice, when they are not the game's. A formula in brackets may give their number."""
    advantage: Flag = False
    """Roll one more die and drop the lowest."""
    disadvantage: Flag = False
    """Roll one more die and drop the highest."""
    bonus: Expression = ZERO
    """Added to the roll."""
    miss_xp: Count | None = None
    """The XP for a down beat, in place of the game's."""
    before: Effects = ()
    """Happens before the dice."""
    after_dice: Effects = ()
    """Happens once the dice and Strings are in, and may still change the total."""
    options: Annotated[dict[Id, Option], Keyed] = {}
    """What can be picked, by id: effects, or `do` with an `if` or a `once`. An empty one is only story."""
    tiers: dict[TierKey, Effects] = {}
    """The effects of each range of totals. A range such as `10+`, `7-9` or `6-` may also stand as a key by itself."""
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


class Rider(Steps):
    """A change to the holder's other moves, or to someone else's."""

    move: Words[Annotated[str, reference("move", also=[CHOSEN_MOVES])]] = ()
    """The moves that it changes. Default: every roll."""
    whose: Annotated[str, one_of("person", (*_FRIENDS, "foes", "everyone"))] = "me"
    """Whose moves it changes. If another's, that person is `them`, and `target` is at whom it is aimed."""
    against: Who | None = None
    """It applies only to a move that is aimed at this person."""
    pay: Effects = ()
    """The price of using it, which makes it an offer. With `roll`, it is offered only if that stat is better."""
    must_roll: Stats = ()
    """The stats or formulas that are rolled, in place of all others."""
    cannot_roll: Words[Annotated[str, word_of_the_game("stat", also=[BEST])]] = ()
    """Stats that may not be rolled. `best` is her highest. With none open she adds nothing."""
    string_bonus: Expression | None = None
    """What a String spent before the roll adds, in place of the move's own bonus. Any `pay` stands for the String."""
    string_worth: Expression | None = None
    """What each String that a PC spends on the total adds, in place of 1."""
    spent_by: Who = "party"
    """Whose Strings have that worth."""
    picks: Expression | None = None
    """Added to the number of options that the move's maker picks."""
    their_picks: Expression | None = None
    """Added to the number that its target picks."""
    must_pick: Words[Annotated[str, reference("option")]] = ()
    """Options that the maker's picks go to first."""
    cannot_pick: Words[Annotated[str, reference("option")]] = ()
    """Options that the maker may not pick."""
    twice: Words[Annotated[str, reference("option")]] = ()
    """Options that the maker may pick a second time."""
    chooser: Who | None = None
    """Who makes one of the maker's picks for her."""
    penalty: Count | None = None
    """The size of a Condition's penalty, in place of the game's. Of two, the lighter holds."""
    instead: Flag = False
    """Its tiers replace the move's own for those totals, instead of adding to them."""

    @field_validator("tiers")
    @classmethod
    def _a_miss_has_no_floor(cls, tiers: dict[Tier, Any], info: ValidationInfo) -> dict[Tier, Any]:
        return as_meant(tiers, dice_of(tiers, info), exclusive=False)

    @field_validator("dice")
    @classmethod
    def _leaves_the_tiers_their_meaning(cls, dice: MoveDice | None) -> MoveDice | None:
        if dice and dice.usual.against:
            raise ValueError('a rider changes only the dice that she rolls; "vs" belongs in the move itself')
        return dice

    @property
    def changes_picks(self) -> bool:
        return any(getattr(self, key) for key in ON_PICKS)

    def riding_on(self, moves: Mapping[str, Steps]) -> "Rider":
        """With its miss read against the dice of the moves that it changes."""
        tiers = self.tiers
        for name in self.move:
            if name in moves and (dice := self.dice or moves[name].dice):
                tiers = as_meant(tiers, dice.usual, exclusive=False)
        return self if tiers.keys() == self.tiers.keys() else self.model_copy(update={"tiers": tiers})


class Reaction(Gated):
    """Something that happens when an event does."""

    to: Words[Annotated[str, one_of("event", EVENTS)]]
    """The events."""
    whose: Annotated[str, one_of("person", _FRIENDS)] = "me"
    """To whom the event happens. If to another PC, she is `them`."""
    only: Words[Annotated[str, reference("move, option or track", or_a="Condition")]] = ()
    """Only when the event concerns one of these moves, options, tracks or Conditions. An event's cause is the move
    whose effect it is, and also the move being made, unless a reaction caused it.
    """
    do: Effects
    """What happens then."""


def dice_of(tiers: Collection[Tier], info: ValidationInfo) -> Dice:
    """Those that the tiers were written for."""
    own, game = info.data.get("dice"), game_in(info)
    return BOOK.dice.usual if are_the_books(tiers, own, game) else (own or game.dice).usual


def are_the_books(tiers: Collection[Tier], own: MoveDice | None, game: Game) -> bool:
    """Whether they break at 7 and 10 where the dice have other beats, and so stand for those."""
    edges = {tier.floor for tier in tiers} | {tier.ceiling + 1 for tier in tiers if tier.ceiling is not None}
    if not edges >= set(BOOK.floors):
        return False
    return bool(own.usual.against) if own else not edges >= set(game.floors)


def _stats(typed: Any) -> Any:
    return as_list(typed) if isinstance(typed, str) and "(" in typed else as_words(typed)
