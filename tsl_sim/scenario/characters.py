"""PCs, foes and playbooks as a file describes them."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Discriminator, Tag, ValidationInfo, model_validator

from tsl_sim.files.text import fold
from tsl_sim.language import state
from tsl_sim.language.book import Condition, Stat, game_in
from tsl_sim.language.effects import Effects
from tsl_sim.language.habits import PlayerHabits
from tsl_sim.language.moves import check_effects_in_place, check_picks
from tsl_sim.language.references import ByCharacter, Character, Expression, MoveId, TrackId, reference
from tsl_sim.language.values import (
    Chance,
    Count,
    Described,
    Flag,
    Keyed,
    Many,
    Name,
    NamedCharacters,
    Text,
    Whole,
    Words,
    as_words,
)
from tsl_sim.language.walk import effects_in


def _each_stat_once(written: Any, info: ValidationInfo) -> Any:
    stats = [game_in(info).own(fold(str(typed))) for typed in written] if isinstance(written, Mapping) else []
    if twins := [
        stat for stat, times in Counter(stats).items() if times > 1 and stat in game_in(info).aliases.values()
    ]:
        raise ValueError(f"{twins[0]} is given twice, once under the book's word for it; keep one of the two")
    return written


Stats = Annotated[dict[Stat, Whole], BeforeValidator(_each_stat_once), Keyed]

ADVANCE_KINDS = ("stat", "own_move", "any_move")
# Each entry is a kind of Advance, or the very stat or move to take.
AdvanceHabit = Annotated[
    tuple[Annotated[str, reference("move", also=ADVANCE_KINDS, or_a="stat")], ...], BeforeValidator(as_words)
]


def _count_or_list(written: Any) -> str:
    is_a_word = isinstance(written, str) and any(map(str.isalpha, written))
    return "[list]" if is_a_word or isinstance(written, list | tuple) else "[count]"


PastAdvances = Annotated[
    Annotated[Count, Tag("[count]")] | Annotated[AdvanceHabit, Tag("[list]")], Discriminator(_count_or_list)
]


def _short_of_an_advance(strings: int, info: ValidationInfo) -> int:
    if strings > (most := game_in(info).most_strings):
        raise ValueError(f"a PC holds at most {most} Strings on one person; the next is a String Advance")
    return strings


def _need_no_move(effects: Any, info: ValidationInfo) -> Any:
    check_effects_in_place(effects_in(effects))
    check_picks(effects_in(effects), {}, info)
    return effects


# Effects outside any move, which therefore have no dice or options of their own.
LooseEffects = Annotated[Effects, AfterValidator(_need_no_move)]


class PC(PlayerHabits):
    """A player character. Any habits given here override those under `players`."""

    name: Name
    """What output, Strings and formulas call her."""
    pronouns: Text = "she/her"
    """For sentences about her. Forms other than she, he, they and it give way to her name."""
    playbook: Annotated[str, reference("playbook")] | None = None
    """It fills in her stats and moves."""
    stats: Stats = {}
    """A stat left out is her playbook's usual one, or else 0."""
    conditions: Words[Condition] = ()
    """Those that she starts with."""
    locked: Words[Condition] = ()
    """Marked Conditions that only their destructive actions clear."""
    out: Flag = False
    """She is already out of the scene, Defeated or helpless, when it is picked up. She adds nothing to the results."""
    strings_on: Annotated[dict[Character, Annotated[Count, AfterValidator(_short_of_an_advance)]], ByCharacter] = {}
    """The Strings that she holds, by the other's name. They must be too few for a String Advance."""
    smitten_with: NamedCharacters[Character] = ()
    """Those with whom she starts Smitten. No String is added for them."""
    partner: Character | None = None
    """Whom her moves mean by `partner`. Default: the next PC."""
    moves: Many[MoveId] = ()
    """Moves beyond the basic ones. With a playbook they replace her optional picks."""
    chosen_moves: Annotated[dict[MoveId, Words[MoveId]], Keyed] = {}
    """For a move that boosts moves of her choosing, which those are."""
    tracks: Annotated[dict[TrackId, Count], Keyed] = {}
    """Where her tracks stand."""
    xp: Count = 0
    """Marked toward her next Advance."""
    forward: Whole = 0
    """Added to her first roll."""
    ongoing: Whole = 0
    """Added to all her rolls in the scene."""
    advances: AdvanceHabit = ()
    """In a campaign, the order in which she takes her Advances."""
    advances_taken: PastAdvances = 0
    """The Advances that her sheet already includes: how many, or the kind, stat or move of each. They count toward the
    two of each kind, and toward her sixth.
    """
    next_playbook: Annotated[str, reference("playbook")] | None = None
    """In a campaign, the playbook that she would switch to."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written

    @model_validator(mode="after")
    def _is_about_others(self) -> Self:
        if self.name in (*self.strings_on, *self.smitten_with):
            raise ValueError(f"Strings and being Smitten are about others, but {self.name} names herself")
        if self.partner == self.name:
            raise ValueError(f"{self.name} cannot be her own partner")
        return self


class Npc(Described):
    name: Name
    """What output, Strings and formulas call it."""
    pronouns: Text = "she/her"
    """For sentences about it."""
    threshold: Count = 3
    """Defeated on reaching this many Conditions. With 0 it falls without a roll."""
    conditions: Count = 0
    """How many it has already marked."""
    strings_on: Annotated[dict[Character, Count], ByCharacter] = {}
    """The Strings that it holds, by the other's name."""
    smitten_with: NamedCharacters[Character] = ()
    """Those with whom it starts Smitten."""

    @property
    def is_down(self) -> bool:
        """Before the first roll."""
        return self.conditions >= self.threshold

    @classmethod
    def reshape(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written


class Ally(Npc):
    """A friendly NPC. In a campaign she keeps her Strings and Conditions from scene to scene."""

    supports: Chance = 0.25
    """Assumed: how often she supports a hurt PC after that PC's roll. With no foe in the scene, always, unless 0."""


class Foe(Npc):
    on_condition: LooseEffects = ()
    """What it does to whoever inflicts a Condition on it, such as [gm_move]. Default: as the GM's `reacts_when_hurt`
    says.
    """
    at: dict[Count, LooseEffects] = {}
    """What it does, once, on reaching this many Conditions, after `on_condition`. The entry for its threshold happens
    as it falls, and moves with the threshold in `calibrate` and `sweep`.
    """
    daunting: Flag = False
    """Each PC must Defy Disaster to get close before she can Fight or Entice it."""
    waiting: Flag = False
    """It is not in the scene until an effect reinforces it. One who never arrives does not stop a win."""
    holds_back: Flag = False
    """It does not act by the GM's habits when it is ignored or hurt."""
    won_over_by: Annotated[dict[Annotated[str, reference("move", also=["string_advance"])], Chance], Keyed] = {}
    """Assumed: the chance that a hit with this move, or a string_advance on it, wins it over. It then counts as
    overcome, though not Defeated.
    """
    yields_with: Character | None = None
    """It gives up once this other character is out."""
    recurs: Flag = False
    """In a campaign it is the same person wherever its name appears, and keeps its Strings. So does one under the
    file's own `foes`, or one who gets away.
    """
    keeps_conditions: Flag = False
    """It recurs, and comes into this scene with the Conditions that it last left with, short of its threshold."""

    @property
    def can_get_away(self) -> bool:
        """By something that it does itself."""
        return any(state.ESCAPED in effect.record.writes and effect.lands_on == "me" for effect in effects_in(self))


class Playbook(Described):
    name: Name | None = None
    """Its printed name."""
    text: Text = ""
    """What it is about, for people to read."""
    columns: Many[Stats] = ()
    """A new PC takes one of these and adds 1 to two different stats."""
    stats: Stats = {}
    """The build that she gets by default. Default: the first column, with its two best stats raised."""
    feature: Many[MoveId] = ()
    """The moves that make up its feature."""
    starting: Many[MoveId] = ()
    """Moves that every new PC of it has."""
    optional: Many[MoveId] = ()
    """Moves that she may choose from."""
    picks: Many[MoveId] = ()
    """The optional moves that she gets by default. Default: the first two."""
    moves_need: Expression | None = None
    """Her starting and optional moves work only while this holds."""

    @property
    def moves(self) -> tuple[str, ...]:
        """All that it prints."""
        return tuple(dict.fromkeys(self.feature + self.starting + self.optional))
