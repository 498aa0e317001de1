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
    says_not: str = ""  # for a flag that is not about a character
    has: tuple[str, str] | None = None  # the verb and noun of a claim such as "you hold 2 Strings"
    reads: tuple[Field, ...] = ()
    reserved: bool = True  # else a track of the same name is meant instead

    @property
    def is_between_two(self) -> bool:
        return "{other}" in self.says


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
        name="total",
        about="roll",
        meaning="The total of the roll being made.",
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
        name="turns",
        about="scene",
        meaning="The turns so far.",
        kind="count",
        says="the number of turns so far",
        reads=(state.TURNS,),
    ),
)
FACTS = {(fact.about, fact.name): fact for fact in _FACTS}


def facts_about(about: About) -> tuple[str, ...]:
    return tuple(fact.name for fact in _FACTS if fact.about == about)


def fact_called(subject: str, name: str, tracks: Container[str] = ()) -> Fact | None:
    """What a formula means by `subject.name`, unless that is one of the game's or the file's own names."""
    if subject in ("picked", "fiction"):
        return None
    about: About = "roll" if subject == "roll" else "scene" if subject == "scene" else "character"
    fact = FACTS.get((about, name))
    return fact if fact and (fact.reserved or name not in tracks) else None
