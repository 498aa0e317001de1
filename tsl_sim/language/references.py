"""Field types that name something defined elsewhere, checked against the glossary while a file is read.

Checking in the same pass as everything else gives each mistake its line, and reports them all at once. The
rulebook's own files are read without a glossary, unchecked.
"""

import re
from collections.abc import Collection
from functools import partial
from typing import Annotated, Any, Literal, Protocol

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from tsl_sim.dice.tiers import Tier, read_tier
from tsl_sim.errors import listed, unknown
from tsl_sim.files.text import fold, name_meant
from tsl_sim.language.dice import MoveDice, read_move_dice
from tsl_sim.language.facts import BY_NAME, COMPANIONS, fact_called, facts_about
from tsl_sim.language.formulas import Formula, Node, Read, read_formula, rewritten
from tsl_sim.language.game import Game
from tsl_sim.language.rewording import books_id
from tsl_sim.language.values import read_id, read_name, read_text, read_word, without_twin_keys

NOT_OF_A_SHEET = ("roll", "scene", "picked", "fiction")  # subjects whose facts are no character's

_PEOPLE = ("me", "them", "party", "foes")
_SUBJECTS = (*_PEOPLE, *COMPANIONS, "roll", "scene", *BY_NAME)


class Names(Protocol):
    """What a file may refer to."""

    characters: Collection[str]
    game: Game

    def find(self, kind: str, typed: str, also: Collection[str] = (), called: str = "") -> str:
        """The id that `typed` means among things of this `kind` or in `also`; else a ValueError."""

    def look_up(self, kind: str, typed: str) -> str | None: ...

    def options_of(self, move: str) -> Collection[str]: ...

    def basic_options_of(self, move: str) -> Collection[str]: ...


def sheet_facts(game: Game) -> tuple[str, ...]:
    return (*facts_about("character"), *game.conditions, *game.stats)


def reference(kind: str, also: Collection[str] = (), or_a: Literal["stat", "Condition", None] = None) -> PlainValidator:
    def read(value: Any, info: ValidationInfo) -> str:
        names: Names | None = info.context
        if names is None:
            return read_id(value)
        words = {"stat": names.game.stats, "Condition": names.game.conditions, None: ()}[or_a]
        typed = read_name(value)
        word = names.game.own(fold(typed))
        return (
            word
            if word in words and not names.look_up("own track", typed)
            else names.find(kind, typed, (*also, *words))
        )

    return PlainValidator(read, json_schema_input_type=str)


def character(also: Collection[str] = ()) -> PlainValidator:
    """A character's name as her own entry spells it, or one of the words in `also`."""

    def read(value: Any, info: ValidationInfo) -> str:
        typed, known = read_name(value), (*(info.context.characters if info.context else ()), *also)
        if name := name_meant(typed, known) or (fold(typed) in also and fold(typed)):
            return name
        raise ValueError(unknown("character", typed, known))

    return PlainValidator(read, json_schema_input_type=str)


def _each_character_once(written: Any, info: ValidationInfo) -> Any:
    known = info.context.characters if info.context else ()
    return without_twin_keys(written, lambda typed: name_meant(read_text(typed), known) or typed.casefold())


def _check(read: Read, names: Names) -> None:
    if read.subject == "roll":
        read_word("fact about a roll", read.fact, facts_about("roll"))
    elif read.subject == "scene":
        names.find("shared track", read.fact, facts_about("scene"))
    elif read.subject in ("picked", "fiction"):
        names.find("option" if read.subject == "picked" else "fact of the fiction", read.fact)
    elif read.subject == "rolled":
        names.find("track", read.fact, names.game.stats, called="stat")
    elif not read.subject and re.fullmatch(r"\d+d\d+", read.fact):
        raise ValueError(f'leave "{read.fact}" out: "roll" names only the stat, and dice other than 2d6 go in "dice"')
    elif not read.subject:
        _check_about_a_character(read, names, "stat")
    else:
        read_word("subject", read.subject, (*_SUBJECTS, *filter(None, map(fold, names.characters))))
        alike = dict.fromkeys(name for name in names.characters if fold(name) == read.subject)
        if len(alike) > 1:
            raise ValueError(f"a formula cannot tell {listed(alike)} apart; add a word to one of their names")
        _check_about_a_character(read, names, "fact about a character")


def _check_about_a_character(read: Read, names: Names, called: str) -> None:
    fact = fact_called(read.subject, read.fact)
    if not fact or not fact.of_a_move or names.look_up("track", read.fact):
        names.find("track", read.fact, sheet_facts(names.game), called=called)
    elif (move := names.find("move", fact.move_in(read.fact))) != fact.move_in(read.fact):
        raise ValueError(f'a formula names a move by its id; write "{fact.name}_{move}"')


def _read_formula(value: Any, info: ValidationInfo) -> Formula:
    formula = value if isinstance(value, Formula) else read_formula(read_text(value))
    names: Names | None = info.context
    if names is None:
        return formula
    if names.game.rename:
        formula = rewritten(formula, partial(_in_her_words, names))
    for read in formula.reads():
        _check(read, names)
    return formula


def _in_her_words(names: Names, node: Node) -> Node:
    if not isinstance(node, Read) or node.subject in NOT_OF_A_SHEET:
        return node
    if names.look_up("own track", node.fact):
        return node
    known, own = sheet_facts(names.game), names.game.own(node.fact)
    term = books_id(own, names.game)
    return Read(node.subject, term if own not in known and term in known else own)


def _read_dice(typed: Any, info: ValidationInfo) -> MoveDice:
    dice = typed if isinstance(typed, MoveDice) else read_move_dice(read_text(typed))
    return dice.with_size(lambda size: _read_formula(size, info))


MoveId = Annotated[str, reference("move")]
TrackId = Annotated[str, reference("track")]
Character = Annotated[str, character()]
ByCharacter = BeforeValidator(_each_character_once)
Expression = Annotated[
    Formula,
    PlainValidator(_read_formula),
    PlainSerializer(lambda formula: formula.tree if isinstance(formula.tree, int) else formula.text),
    WithJsonSchema({"type": ["string", "integer", "boolean"]}),
]
TierKey = Annotated[
    Tier,
    PlainValidator(lambda typed: read_tier(str(typed))),
    PlainSerializer(lambda tier: tier.label),
    WithJsonSchema({"type": "string"}),
]
DiceField = Annotated[
    MoveDice,
    PlainValidator(_read_dice),
    PlainSerializer(lambda dice: dice.notation),
    WithJsonSchema({"type": "string"}),
]

ONE = Formula("1", 1)
ZERO = Formula("0", 0)
