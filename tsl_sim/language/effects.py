"""An effect as a file writes it: a word, with the keys that its record allows."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, ValidationInfo, model_serializer, model_validator

from tsl_sim import limits
from tsl_sim.errors import unknown
from tsl_sim.files.text import fold
from tsl_sim.language.book import Stat, game_in, word_of_the_game
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import Game
from tsl_sim.language.references import ONE, Character, Expression, MoveId, Names, reference, sheet_facts
from tsl_sim.language.rewording import books_id
from tsl_sim.language.values import Chance, Described, Flag, Id, Many, Stray, Words, one_of, read_text
from tsl_sim.language.words import WORDS, Word

PEOPLE = {
    "me": "whoever makes the move or picks the option",
    "them": "the other party",
    "roller": "the PC whose turn it is",
    "target": "the one at whom the move is aimed, whoever is picking",
    "ally": "your most hurt ally: the standing companion with the most Conditions",
    "partner": "your partner, while she stands: whom your sheet or `take_partner` names, or else the next PC",
    "foe": "your current foe: the first one standing, unless `targeting` says otherwise",
    "another_foe": "the first standing opponent besides the other party, or else someone outside the scene",
    "allies": "each standing companion",
    "party": "each standing PC",
    "foes": "each standing opponent",
    "everyone": "everyone else who is standing",
    "bystander": "someone outside the scene, of whom nothing is remembered",
    "friend_with_string": "the first fellow PC on whom you hold a String, even one who is out",
    "anyone": "for a String that is spent or lost, the standing person on whom there are most; otherwise as `foe`",
    "anyone_else": "the same, leaving out the other party; otherwise as `another_foe`",
}
Who = Annotated[str, one_of("person", PEOPLE)]
SAME = "same"  # the Condition that a reaction is to


class Effect(Described):
    """One step of a move: a word, `{word: count}`, or a mapping with more keys beside the word."""

    word: str
    count: Expression = ONE
    """How many times, or for a bonus how much."""
    who: Who | None = None
    """On whom it lands."""
    on: Who | None = None
    """The other party, where that is not the usual one."""
    if_: Expression | None = Field(None, alias="if")
    """It happens only when this holds."""
    chance: Chance | None = None
    """Assumed: it happens only this often."""
    chooser: Who | None = None
    """Who decides, in place of the one on whom it lands."""
    condition: Annotated[str, word_of_the_game("Condition", also=[SAME])] | None = None
    """A named Condition, or in a reaction the same one. When that one cannot be marked, another is."""
    locked: Flag = False
    """Only its destructive action clears it."""
    once: Annotated[Literal["scene"], one_of("limit on XP", ("scene",))] | None = None
    """She marks this move's XP only the first time in a scene, as the book rules for meeting a trigger."""
    for_: Words[Annotated[str, reference("move", or_a="stat")]] = Field((), alias="for")
    """The bonus is only for these moves, or for rolls with these stats."""
    against: Who | None = None
    """The bonus is only for rolls aimed at this person."""
    from_: Words[Id] = Field((), alias="from")
    """Pick only among these options."""
    list_: MoveId | None = Field(None, alias="list")
    """Pick from this other move's options."""
    repeat: Words[Id] = ()
    """Options that may be picked a second time."""
    track: Annotated[str, reference("track", or_a="stat")] | None = None
    """The track or stat that moves."""
    by: Expression = ONE
    """How far the track moves."""
    to: Expression | None = None
    """The value that the track takes."""
    then: Many["Effect"] = ()
    """What happens when the test holds, or when the offer is taken."""
    else_: Many["Effect"] = Field((), alias="else")
    """What happens when the test fails."""
    do: Many["Effect"] = ()
    """What happens with each of them."""
    pay: Many["Effect"] = ()
    """The price. Without the String or the track to pay it, the offer is not open."""
    use_if: Expression = ONE
    """The habit: when she takes the offer."""
    move: MoveId | None = None
    """The move that is made or borrowed."""
    stat: Stat | None = None
    """The stat that the move is made with, in place of its own."""
    name: Character | None = None
    """The waiting foe who joins."""
    dice: Annotated[Literal["all", "lowest"], one_of("reroll", ("all", "lowest"))] = "all"
    """Which dice are rolled again."""

    @classmethod
    def reshape(cls, written: Any) -> Any:
        keys = written if isinstance(written, Mapping) else {read_text(written): None}
        word, value, others = _split(keys)
        main = WORDS[word].main
        if isinstance(value, Mapping) and main != "then":
            others |= value
        elif value is not None:
            others = {main.upper(): value} | others  # capitals, so that a twin of this key is noticed
        allowed = WORDS[word].all_keys
        fields: dict[str, Any] = {"word": word}
        for key, given in others.items():
            if fold(str(key)) in allowed:
                fields[key] = given
            else:
                fields[f"{key}?"] = Stray(unknown(f'"{word}" key', key, allowed))
        return fields

    @model_validator(mode="before")
    @classmethod
    def _may_have_a_name_for_its_count(cls, written: Any, info: ValidationInfo) -> Any:
        """Where a word takes a `condition`, a `name` or a `move`, that may stand in place of its count."""
        game = game_in(info)
        written = _in_the_books_terms(written, game) if game.rename else written
        if not isinstance(written, Mapping):
            return written
        word, value, others = _split(written)
        is_a_condition = isinstance(value, str) and game.own(fold(value)) in (*game.conditions, SAME)
        if is_a_condition and "condition" in WORDS[word].keys:
            return {word: None} | others | {"condition": value}
        for key in ("name", "move"):
            if key in WORDS[word].keys and info.context and _is_a_name(value, info.context):
                return {word: None, key.upper(): value} | others  # capitals, so that a twin of this key is noticed
        return written

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        given = {field.removesuffix("_") for field in self.model_fields_set}
        for key in self.record.needs:
            if key not in given:
                missing = "a value" if key == self.record.main else f'"{key}"'
                raise ValueError(f'"{self.word}" needs {missing}')
        lowest = -limits.COUNT if self.record.signed else 0
        if isinstance(self.count.tree, int) and not lowest <= self.count.tree <= limits.COUNT:
            raise ValueError(f'the count of "{self.word}" must be from {lowest} to {limits.COUNT}')
        return self

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> Any:
        keys = dump(self)
        if not isinstance(keys, dict) or "word" not in keys:
            return keys  # pydantic calls this twice when it has built this model before the one that holds it
        del keys["word"]
        if not keys:
            return self.word
        main = self.record.main
        value = keys.pop(main, 1 if main == "count" else None)
        return {self.word: value} | keys

    @property
    def record(self) -> Word:
        return WORDS[self.word]

    @property
    def lands_on(self) -> str:
        return self.who or self.record.who

    @property
    def amount(self) -> Formula:
        """How many times, how much, or to what value."""
        return self.to or (self.by if self.track else self.count)


Effects = Many[Effect]


def _is_a_name(value: Any, names: Names) -> bool:
    """A character's name, or plain words that are no formula either and so are likely a slip for one."""
    if not isinstance(value, str) or value.strip().isdigit():
        return False
    if fold(value) in map(fold, names.characters):
        return True
    with suppress(ValueError):
        names.find("track", value, (*sheet_facts(names.game), *names.game.aliases, "true", "false"))
        return False
    return bool(re.fullmatch(r"[^\W\d][\w ]*", value)) and not {"and", "or", "not"} & set(value.split())


def _in_the_books_terms(written: Any, game: Game) -> Any:
    def word(typed: Any) -> Any:
        term = books_id(fold(typed), game) if isinstance(typed, str) and fold(typed) not in WORDS else None
        return term if term in WORDS else typed

    return {word(key): value for key, value in written.items()} if isinstance(written, Mapping) else word(written)


def _split(keys: Mapping[Any, Any]) -> tuple[str, Any, dict[Any, Any]]:
    """The effect's word, the value given to it, and the keys beside it."""
    typed = [key for key in keys if fold(str(key)) in WORDS]
    if len(typed) > 1:
        typed = [key for key in typed if fold(key) != "if"] or typed
    if not typed:
        raise ValueError(unknown("effect", next(iter(keys), ""), WORDS))
    if len(typed) > 1:
        raise ValueError(f'"{typed[0]}" and "{typed[1]}" are two effects; give each its own place in the list')
    word, others = fold(typed[0]), {key: value for key, value in keys.items() if key != typed[0]}
    if word == "if" and "then" not in map(fold, map(str, others)) and others:
        raise ValueError(unknown("effect", next(iter(others)), [*WORDS, "then"]))
    return word, keys[typed[0]], others
