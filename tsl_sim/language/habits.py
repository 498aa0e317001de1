"""Habits: how the players and the GM decide. None of this is a rule of the game."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    SerializerFunctionWrapHandler,
    Tag,
    ValidationError,
    ValidationInfo,
    model_serializer,
    model_validator,
)
from pydantic_core import InitErrorDetails

from tsl_sim import limits
from tsl_sim.files.text import fold
from tsl_sim.language.book import Stat
from tsl_sim.language.game import Game
from tsl_sim.language.references import Expression, MoveId, character, reference
from tsl_sim.language.rewording import books_id
from tsl_sim.language.values import (
    Chance,
    Count,
    Described,
    Flag,
    Id,
    Keyed,
    Many,
    Text,
    Weight,
    Words,
    as_pairs,
    one_of,
    read_name,
    read_word,
)

OWN_MOVES = "own_moves"  # in `actions`, stands for each of her playbook and homebrew moves
WHICH_CONDITION = ("mark", "clear")
TYPICAL = "typical"  # the style of each side that the panel varies
USE, SKIP = "use", "skip"  # the options of anything optional

PlayerSpending = Literal["never", "to_hit", "to_improve"]
GmSpending = Literal["never", "to_miss", "to_worsen"]
Spotlight = Literal["order", "uneven", "random"]
Targeting = Literal["first", "focus", "spread", "minions_first"]

# An order of preference, or relative weights.
Habit = Annotated[
    Annotated[Words[Id], Tag("[order]")] | Annotated[dict[Id, Weight], Keyed, Tag("[weights]")],
    Discriminator(lambda habit: "[order]" if as_pairs(habit) is None else "[weights]"),
]


def _check_options(choices: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
    if (names := info.context) is None:
        return choices
    mistakes = []
    for decision, habit in choices.items():
        which = decision in WHICH_CONDITION
        options = () if which else (*names.options_of(decision), *names.basic_options_of(decision), USE, SKIP)
        known = options or names.game.conditions
        if names.game.rename:
            choices[decision] = habit = _as_known(habit, known, names.game)
        for position, option in enumerate(habit):
            try:
                read_word("Condition" if which else "option", option, known)
            except ValueError as error:
                place = (decision, option if isinstance(habit, Mapping) else position)
                mistakes.append(InitErrorDetails(type="value_error", loc=place, input=option, ctx={"error": error}))
    if mistakes:
        raise ValidationError.from_exception_data("choices", mistakes)
    return choices


def _as_known(habit: Any, known: Collection[str], game: Game) -> Any:
    """Her word and the book's both do, for a Condition and in an option's id."""

    def meant(typed: str) -> str:
        return next((each for each in (typed, game.own(typed), books_id(typed, game)) if each in known), typed)

    if isinstance(habit, Mapping):
        return {meant(option): weight for option, weight in habit.items()}
    return tuple(dict.fromkeys(map(meant, habit)))


Choices = Annotated[
    dict[Annotated[str, reference("move", also=WHICH_CONDITION)], Habit],
    Keyed,
    AfterValidator(_check_options),
]


def _literal(kind: str, words: Any) -> Any:
    return one_of(kind, words.__args__)


class Action(Described):
    """One line of a PC's priority list: a move's name, or a mapping."""

    move: Annotated[str, reference("move", also=[OWN_MOVES])]
    """The move, or own_moves for each of her playbook and homebrew moves."""
    if_: Expression | None = Field(None, alias="if")
    """She takes it only when this holds."""
    target: Annotated[str, character(also=["foe", "ally", "partner"])] | None = None
    """A character's name, foe, ally or partner. Default: the move's own kind of target."""
    weight: Weight | None = None
    """Neighbouring actions with weights are drawn among, instead of taken in order."""
    use_string_bonus: Flag = False
    """She spends a String on the target for the move's string_bonus."""
    stat: Stat | None = None
    """The stat that the story calls for, in place of her best."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        if not isinstance(written, Mapping):
            return {"move": read_name(written)}
        keys = {fold(str(key)) for key in written}
        if keys and not keys & {"move", "if", *cls.model_fields}:
            raise ValueError(f"write each action as a move's name, or like {{move: {next(iter(written))}, weight: 2}}")
        return written

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        return self.move if self.model_fields_set == {"move"} else dump(self)


class Habits(Described):
    about: Text = ""
    """A line that describes these habits."""
    choices: Choices = {}
    """For each decision, a list in order of preference, or weights, which give none to an option left out. If none of
    those is open, she takes the first that is. A foe goes by the GM's.
    """

    @classmethod
    def reshape(cls, written: Any) -> Any:
        if isinstance(written, list) and cls is PartyHabits:
            raise ValueError('expected a style or habits, found a list; the PCs are listed under "party"')
        return {"style": written} if isinstance(written, str) else written

    def overridden_by(self, other: "Habits") -> Self:
        keys = other.model_fields_set & type(self).model_fields.keys()
        changes = {key: getattr(other, key) for key in keys}
        return self.model_copy(update=changes | {"choices": self.choices | other.choices})


class PlayerHabits(Habits):
    """A style's name, or a mapping that overrides a style key by key."""

    style: Annotated[str, reference("player style")] | None = None
    """The named style to start from."""
    actions: Many[Action] = ()
    """She makes the first of these that she can. A list of your own sets aside the style's `leans`, `favours` and
    `talks`.
    """
    spend_strings: Annotated[PlayerSpending, _literal("way to spend Strings", PlayerSpending)] = "never"
    """Which lines she carries a total across after the dice: none, the one at 7, or any."""
    targeting: Annotated[Targeting, _literal("targeting", Targeting)] = "first"
    """Which foe: the first listed, the nearest to Defeat, the least hurt, or the lowest threshold."""
    leans: Annotated[Weight, Field(gt=0, le=10)] = 1.0
    """Each point of the stat that she would roll multiplies an action's weight by this."""
    favours: Annotated[dict[MoveId, Weight], Keyed] = {}
    """Multiplies the weights of these moves among her actions."""
    talks: Weight = 0.0
    """Before anything else she tries to win a foe over, this many times as often as that would work."""
    avoids_defeat: Flag = False
    """She takes no option, offer or move of her own that could Defeat her or leave nobody standing while another is
    open, unless the file's `choices` or `actions` name it.
    """
    avoids_waste: Flag = False
    """She passes over an offer or a move of her own that only heals where nothing can be cleared, and the like."""

    def overridden_by(self, other: "Habits") -> Self:
        """A new list of actions is meant as it stands, without what shaped the old one."""
        habits, given = super().overridden_by(other), other.model_fields_set
        if "actions" not in given:
            return habits
        shaping = {"leans", "favours", "talks"} & habits.model_fields_set - given
        return habits.model_copy(update={key: PlayerHabits.model_fields[key].default for key in shaping})


class PartyHabits(PlayerHabits):
    """A style's name, or a mapping that overrides a style key by key."""

    spotlight: Annotated[Spotlight, _literal("spotlight", Spotlight)] = "order"
    """Whether PCs act in the order listed, round the table with some passed over, or at random."""
    skips: Annotated[Chance, Field(le=0.9)] = 0.2
    """With an uneven spotlight, how often a PC is passed over."""


class GmHabits(Habits):
    """A style's name, or a mapping that overrides a style key by key."""

    style: Annotated[str, reference("GM style")] | None = None
    """The named style to start from."""
    spend_strings: Annotated[GmSpending, _literal("way to spend Strings", GmSpending)] = "never"
    """Which lines she pushes a total under after the dice."""
    generic_strings: Count | None = None
    """Her pool for the session. Default: one for each PC."""
    tempt_chance: Chance = 0.0
    """How often a turn opens with a foe offering XP for a String."""
    acts_when_ignored: Chance = 0.0
    """After a roll that was not aimed at a standing foe, how often the GM makes a move through her."""
    reacts_when_hurt: Chance = 0.0
    """How often a foe with no `on_condition` answers a Condition with a GM move."""


class PanelTable(Described):
    """A plausible table, as what it does otherwise than the typical styles."""

    about: Text
    habit: Text = ""
    """What it differs in, if that is one thing. Tables that pull the same habit opposite ways share this."""
    players: PartyHabits = PartyHabits.model_construct()
    gm: GmHabits = GmHabits.model_construct()


class Styles(Described):
    """The named styles. Each overrides the first of its kind, and so does a mapping that names none."""

    players: Annotated[dict[Id, PartyHabits], Field(min_length=1)]
    gm: Annotated[dict[Id, GmHabits], Field(min_length=1)]
    default: Id | None = None
    """The style of a side that a file does not mention. Without this, the first."""
    tables: Annotated[dict[Id, PanelTable], Field(max_length=limits.TABLES)] = {}

    @model_validator(mode="after")
    def _has_the_styles_that_it_names(self) -> Self:
        for name in filter(None, (self.default, self.tables and TYPICAL)):
            if name not in self.players or name not in self.gm:
                raise ValueError(f'the style "{name}" must be among those of both sides')
        return self

    @property
    def default_players(self) -> str:
        return self.default or next(iter(self.players))

    @property
    def default_gm(self) -> str:
        return self.default or next(iter(self.gm))

    def at(self, table: PanelTable) -> Self:
        """With the typical styles as this table plays them."""
        update = {
            "players": self.players | {TYPICAL: self.players[TYPICAL].overridden_by(table.players)},
            "gm": self.gm | {TYPICAL: self.gm[TYPICAL].overridden_by(table.gm)},
        }
        return self.model_copy(update=update)
