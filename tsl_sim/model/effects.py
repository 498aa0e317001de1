"""Effects: the words that moves are written in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from tsl_sim import limits
from tsl_sim.errors import unknown
from tsl_sim.files.text import fold
from tsl_sim.model.fields import Chance, Condition, Described, Flag, Id, Many, Stray, Words, one_of, read_text
from tsl_sim.model.formulas import Formula
from tsl_sim.model.references import ONE, Character, Expression, MoveId, TrackId
from tsl_sim.model.terms import CONDITIONS

PEOPLE = {
    "me": "whoever makes the move or picks the option",
    "them": "the other party",
    "roller": "the PC whose turn it is",
    "target": "the one at whom that PC's move is aimed",
    "ally": "the standing companion with the most Conditions",
    "foe": "the first standing opponent",
    "another_foe": "the first standing opponent besides the other party, or else someone outside the scene",
    "allies": "each standing companion",
    "party": "each standing PC",
    "foes": "each standing opponent",
    "everyone": "everyone else who is standing",
    "bystander": "someone outside the scene, a different one each time",
    "friend_with_string": "the first fellow PC on whom you hold a String, even one who is out",
}
Who = Annotated[str, one_of("person", PEOPLE)]


@dataclass(frozen=True)
class Word:
    meaning: str
    main: str  # the field that the value in `{word: value}` fills
    keys: tuple[str, ...] = ()  # other keys that it takes, besides `if` and `chance`
    who: str = "me"  # on whom it lands unless told otherwise


WORDS = {
    "inflict_condition": Word("The other marks a Condition.", "count", ("who", "condition", "locked"), "them"),
    "mark_condition": Word("You mark a Condition.", "count", ("who", "condition", "locked")),
    "clear_condition": Word("You clear a Condition.", "count", ("who", "condition")),
    "gain_string": Word("You gain a String on the other.", "count", ("who", "on")),
    "give_string": Word("The other gains a String on you.", "count", ("who", "on"), "them"),
    "spend_string": Word("You spend a String on the other, if you hold one.", "count", ("who", "on")),
    "remove_string": Word("The other loses a String on you.", "count", ("who", "on"), "them"),
    "mark_xp": Word("You mark XP.", "count", ("who",)),
    "forward": Word("Adds to your next roll.", "count", ("who", "for", "against")),
    "ongoing": Word("Adds to your rolls for the rest of the scene.", "count", ("who", "for", "against")),
    "stagger": Word("You Stagger.", "count", ("who",)),
    "inflict_stagger": Word("The other Staggers.", "count", ("who",), "them"),
    "leave_scene": Word("You are out of the scene, though not Defeated.", "count", ("who",)),
    "become_smitten": Word("You are Smitten with the other.", "count", ("who", "on")),
    "end_smitten": Word("You are no longer Smitten with the other.", "count", ("who", "on")),
    "ask": Word("You ask a question. It is counted and changes nothing.", "count", ("who",)),
    "gm_move": Word("The GM picks from `down_beat`.", "count"),
    "win_over": Word("The other, a foe, stops opposing you.", "count", ("who",), "them"),
    "reinforce": Word("The next waiting foe, or the one named, joins the scene.", "count", ("name",)),
    "choose": Word("You pick from the options.", "count", ("who", "from", "list")),
    "they_choose": Word("The other picks from the options.", "count", ("who", "from", "list"), "them"),
    "gm_chooses": Word("The GM picks from the options, which read from your side.", "count", ("from", "list")),
    "extra_pick": Word("You pick again from the list of the move being made.", "count", ("repeat",)),
    "raise": Word("A track rises.", "track", ("who", "by")),
    "lower": Word("A track falls.", "track", ("who", "by")),
    "set": Word("A track takes a value.", "track", ("who", "to")),
    "if": Word("Does one thing or another.", "if", ("then", "else")),
    "may": Word("You may do this, paying the price first.", "then", ("who", "pay", "use_if")),
    "each": Word("Does something with each of these people as the other.", "on", ("do",)),
    "make": Word("You make another move at once.", "move", ("who", "on")),
    "borrow_move": Word("You have one of the other's playbook moves for the scene.", "count", ("who", "on")),
    "add_to_total": Word("Adds to the total just rolled.", "count"),
    "upgrade": Word("Lifts the total just rolled to the next tier.", "count"),
    "reroll": Word("Rolls all the dice, or the lowest, again.", "dice"),
    "cancel": Word("What was about to happen does not.", "count"),
}
PICKS = ("choose", "they_choose", "gm_chooses")
AFTER_DICE = ("add_to_total", "upgrade", "reroll")
AMOUNTS = ("forward", "ongoing", "add_to_total")  # their count is a size, and may be negative
_NEEDS = {
    "raise": ("track",),
    "lower": ("track",),
    "set": ("track", "to"),
    "if": ("if_", "then"),
    "may": ("then",),
    "each": ("on", "do"),
    "make": ("move",),
}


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
    condition: Condition | None = None
    """A named Condition. When that one cannot be marked, another is."""
    locked: Flag = False
    """Only its destructive action clears it."""
    for_: Words[MoveId] = Field((), alias="for")
    """The bonus is only for these moves."""
    against: Who | None = None
    """The bonus is only for rolls aimed at this person."""
    from_: Words[Id] = Field((), alias="from")
    """Pick only among these options."""
    list_: MoveId | None = Field(None, alias="list")
    """Pick from this other move's options."""
    repeat: Words[Id] = ()
    """Options that may be picked a second time."""
    track: TrackId | None = None
    """The track that moves."""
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
    """The move that is made."""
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
        elif isinstance(value, str) and "condition" in WORDS[word].keys and fold(value) in CONDITIONS:
            others["condition"] = value
        elif value is not None:
            others = {main.upper(): value} | others  # capitals, so that a twin of this key is noticed
        allowed = (main, "if", "chance", *WORDS[word].keys)
        fields: dict[str, Any] = {"word": word}
        for key, given in others.items():
            if fold(str(key)) in allowed:
                fields[key] = given
            else:
                fields[f"{key}?"] = Stray(unknown(f'"{word}" key', key, allowed))
        return fields

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for field in _NEEDS.get(self.word, ()):
            if field not in self.model_fields_set:
                missing = "a value" if field.strip("_") == WORDS[self.word].main else f'"{field}"'
                raise ValueError(f'"{self.word}" needs {missing}')
        lowest = -limits.COUNT if self.word in AMOUNTS else 0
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
        main = WORDS[self.word].main
        value = keys.pop(main, 1 if main == "count" else None)
        return {self.word: value} | keys

    @property
    def lands_on(self) -> str:
        return self.who or WORDS[self.word].who

    @property
    def amount(self) -> Formula:
        """How many times, how much, or to what value."""
        return self.to or (self.by if self.track else self.count)


Effects = Many[Effect]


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


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These effects and all those written inside them."""
    for effect in effects:
        yield effect
        yield from walk(effect.pay + effect.then + effect.else_ + effect.do)
