"""One record for each fact that a formula can read. Its handler in `rules/facts.py` gives the value.

The stats, the Conditions, tracks, options and the fiction are read by the names that the game or a file gives them.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from tsl_sim.language import state
from tsl_sim.language.state import Field

About = Literal["character", "roll", "scene"]


@dataclass(frozen=True, kw_only=True)
class Fact:
    name: str
    about: About = "character"
    meaning: str  # for the reference page
    kind: Literal["flag", "count", "size"]  # true or false; never negative; any number
    says: str  # a flag as it follows "you are"; anything else as a noun, which may use {whose}, {other} and {has}
    says_not: str = ""  # for a flag that is not about a character, or is of a move
    has: tuple[str, str] | None = None  # the verb and noun of a claim such as "you hold 2 Strings"
    reads: tuple[Field, ...] = ()
    reserved: bool = True  # else a track of the same name is meant instead
    of_a_move: bool = False  # a move's id follows its name; `says` then follows "you", and may use {move}

    @property
    def is_between_two(self) -> bool:
        return "{other" in self.says

    def move_in(self, typed: str) -> str:
        return typed.removeprefix(f"{self.name}_")


_FACTS = (
    Fact(
        name="conditions",
        meaning="How many Conditions are marked.",
        kind="count",
        says="the number of Conditions {has}",
        has=("have", "Condition"),
        reads=(state.CONDITIONS, state.FOES_CONDITIONS),
    ),
    Fact(
        name="clearable",
        meaning="How many of her Conditions a move could clear: those that are not locked.",
        kind="count",
        says="the number of unlocked Conditions {has}",
        has=("have", "unlocked Condition"),
        reads=(state.CONDITIONS, state.LOCKED, state.FOES_CONDITIONS),
        reserved=False,
    ),
    Fact(
        name="strings",
        meaning="For `me`, those held on `them`. For anyone else, those held on `me`.",
        kind="count",
        says="the number of Strings {has} on {other}",
        has=("hold", "String"),
        reads=(state.STRINGS, state.FOES_STRINGS),
    ),
    Fact(
        name="smitten",
        meaning="For `me`, whether Smitten with `them`. For anyone else, with `me`.",
        kind="flag",
        says="Smitten with {other}",
        reads=(state.SMITTEN,),
    ),
    Fact(name="forward", meaning="Her forward, all told.", kind="size", says="{whose} forward", reads=(state.FORWARD,)),
    Fact(
        name="xp",
        meaning="The XP that she has marked toward her next Advance; 0 for an NPC.",
        kind="count",
        says="{whose} XP",
        reads=(state.EARNED, state.ADVANCES),
        reserved=False,
    ),
    Fact(
        name="out",
        meaning="Whether she has left the scene, in any way.",
        kind="flag",
        says="out of the scene",
        reads=(state.STANDING, state.WAITING),
    ),
    Fact(
        name="threshold",
        meaning="A foe's; 0 for a PC.",
        kind="count",
        says="{whose} threshold",
        reads=(state.THRESHOLD,),
    ),
    Fact(name="is_pc", meaning="Whether she is a PC.", kind="flag", says="a PC"),
    Fact(name="is_npc", meaning="Whether she is an NPC.", kind="flag", says="an NPC"),
    Fact(
        name="is_partner",
        meaning="For `me`, whether she is the partner of `them`. For anyone else, of `me`.",
        kind="flag",
        says="{others} partner",
        reads=(state.PARTNER,),
        reserved=False,
    ),
    Fact(
        name="knows",
        meaning="Whether she has that move, even if it is only borrowed.",
        kind="flag",
        says="have the move {move}",
        says_not="do not have the move {move}",
        reads=(state.KNOWS, state.BORROWED),
        of_a_move=True,
    ),
    Fact(
        name="last_made",
        meaning="Whether that is the last move that she finished in this scene.",
        kind="flag",
        says="have just made {move}",
        says_not="have not just made {move}",
        reads=(state.LAST_MADE,),
        of_a_move=True,
    ),
    Fact(
        name="total",
        about="roll",
        meaning="The total of the roll being made. Against other dice, how many of them it beats.",
        kind="size",
        says="the total",
        reads=(state.TOTAL,),
    ),
    Fact(
        name="hit",
        about="roll",
        meaning="Whether that total reaches the lowest floor.",
        kind="flag",
        says="the roll hits",
        says_not="the roll misses",
        reads=(state.TOTAL,),
    ),
    Fact(
        name="miss",
        about="roll",
        meaning="Whether that total is under every floor.",
        kind="flag",
        says="the roll misses",
        says_not="the roll hits",
        reads=(state.TOTAL,),
    ),
    Fact(
        name="doubles",
        about="roll",
        meaning="Whether two kept dice match, or any two if only one is kept. With `vs`, whether two to beat do.",
        kind="flag",
        says="the dice show doubles",
        says_not="the dice show no doubles",
        reads=(state.FACES,),
    ),
    Fact(
        name="sixes",
        about="roll",
        meaning="How many dice show their highest face, leaving out any that are dropped for being high.",
        kind="count",
        says="the number of sixes",
        reads=(state.FACES,),
    ),
    Fact(
        name="string_bonus",
        about="roll",
        meaning="Whether she took the bonus for a String spent before the roll.",
        kind="flag",
        says="the roll has the bonus for a String",
        says_not="the roll has no bonus for a String",
        reads=(state.STRING_BONUS,),
    ),
    Fact(
        name="turns",
        about="scene",
        meaning="The turns so far.",
        kind="count",
        says="the number of turns so far",
        reads=(state.TURNS,),
    ),
)
FACTS = {(fact.about, fact.name): fact for fact in _FACTS}
OF_A_MOVE = tuple(fact for fact in _FACTS if fact.of_a_move)
BY_NAME = ("picked", "rolled", "fiction")  # subjects that are followed by one of the game's or the file's own names
COMPANIONS = ("ally", "partner")  # subjects, unless a character has that name


def facts_about(about: About) -> tuple[str, ...]:
    return tuple(fact.name for fact in _FACTS if fact.about == about and not fact.of_a_move)


def fact_called(subject: str, name: str, tracks: Container[str] = ()) -> Fact | None:
    """What a formula means by `subject.name`, unless that is one of the game's or the file's own names."""
    if subject in BY_NAME:
        return None
    about: About = "roll" if subject == "roll" else "scene" if subject == "scene" else "character"
    if (fact := FACTS.get((about, name))) and not fact.of_a_move:
        return fact if fact.reserved or name not in tracks else None
    if about == "character" and "_" in name and name not in tracks:
        return next((fact for fact in OF_A_MOVE if fact.move_in(name) != name), None)
    return None
