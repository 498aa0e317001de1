"""Rolls, and changes to a roll or its picks, in words. Each gives keys of a move or of a rider."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.language.steps import BEST
from tsl_sim.reading import values
from tsl_sim.reading.expressions import About, Expression
from tsl_sim.reading.formulas import formula_at
from tsl_sim.reading.patterns import Found, Phrasebook
from tsl_sim.reading.people import GM, YOU, person
from tsl_sim.reading.text import Sentence, UnreadableError
from tsl_sim.reading.values import Names

Keys = dict[str, Any]
Meaning = Callable[[Found, Names], Keys]
NEW_OPTIONS = "options"  # with no names, it stands for the list that follows


@dataclass(frozen=True)
class Changing:
    keys: Meaning
    number: str = ""  # the key for a number that follows in words


AFTER_A_SUBJECT = Phrasebook[Changing]()
BY_THEMSELVES = Phrasebook[Changing]()

_INSTEAD_OF = (
    "<instead of|in place of|rather than> [rolling] "
    "<[+] [your] {replaced} [or [+] {replaced}]|<the|its|your> <usual|standard|normal|regular|listed|default> stat~>"
)
_THE_ROLL = "<to|on> <the|your|that|this|all [your|of your]|any|a|one|their|her> <roll~|result|total>"


def _reads(book: Phrasebook[Changing], *notations: str) -> Callable[[Meaning], Meaning]:
    def listed(keys: Meaning) -> Meaning:
        book.reads(*notations)(Changing(keys))
        return keys

    return listed


def _fixed(book: Phrasebook[Changing], keys: Keys, *notations: str) -> None:
    book.reads(*notations)(Changing(lambda found, names: deepcopy(keys)))


def _size(words: str, names: Names) -> int | Expression:
    if "(" not in words:
        return 0 if words.lower() == "nothing" else values.amount(words)
    inside = words[words.index("(") + 1 : -1]
    read = formula_at("number", Sentence(inside, names.vocabulary.masked(inside), 0), 0, names)
    if read is None or read[1] < len(inside):
        raise UnreadableError("the sum in brackets was not understood")
    return read[0]


def _added(words: str, names: Names) -> object:
    if "(" in words or words[-1].isdigit():
        return _size(words, names)
    if words.lower().endswith(("no stat", "nothing")):
        return 0
    name = fold(words).removeprefix("with_").removeprefix("using_").removeprefix("plus_").removeprefix("your_")
    if (count := name.partition("_")[0]) in ("conditions", "strings"):
        return Expression(About(YOU, count))
    return names.track(name)


@_reads(
    AFTER_A_SUBJECT,
    f"roll~ [{{notation}} [{{brackets}}]] {{stats}} [{{on_moves}}] [{_INSTEAD_OF}] [{{on_moves}}]",
    f"use~ {{stats}} [{{on_moves}}] {_INSTEAD_OF} [{{on_moves}}]",
    "use~ {stats} {on_moves}",
    f"[roll~ to|offer~|give~|make~] {{moves}} [{{anyone}}] <with|using|by rolling> {{stats}} [{_INSTEAD_OF}]",
    f"roll~ {{on_moves}} {{stats}} [{_INSTEAD_OF}]",
)
def _roll(found: Found, names: Names) -> Keys:
    return {"roll": [_added(words, names) for words in found.each("added")]} | _dice(found, names)


@_reads(AFTER_A_SUBJECT, "roll~ {notation} [{brackets}]")
def _dice(found: Found, names: Names) -> Keys:
    return (
        {"dice": found.get("notation")} if found.get("notation").lower() not in ("", being_read().dice.notation) else {}
    )


@_reads(AFTER_A_SUBJECT, "may not roll {closed}")
def _closed(found: Found, names: Names) -> Keys:
    return {"cannot_roll": [BEST if "best" in each else fold(each) for each in found.each("closed_stat")]}


@_reads(
    AFTER_A_SUBJECT,
    f"<{{take}}|add~> [{{an_extra}}] {{bonus}} [bonus|penalty] [{_THE_ROLL}] [{{on_moves}}] [against {{against}}]",
    "{moves} <at|with> [a] {bonus}",
    f"add~ {{digits}} [{_THE_ROLL}] [{{on_moves}}]",
    f"<give~|grant~> {{them}} [a] {{bonus}} [bonus] [{_THE_ROLL}]",
)
def _bonus(found: Found, names: Names) -> Keys:
    keys: Keys = {"bonus": values.amount(found.get("signed", "digits"))}
    return keys | ({"against": person(found.get("against"))} if "against" in found else {})


BY_THEMSELVES.reads(
    "<your|the|that|all your> roll~ [{on_moves}] <get~|gain~|take~|have~|are~ at> [a] {bonus} [bonus]",
    "[<with|at> [a]|{an_extra}] {bonus} [bonus] [{on_moves}]",
)(Changing(lambda found, names: {"bonus": values.amount(found.get("signed"))}))
AFTER_A_SUBJECT.reads("add~")(Changing(lambda found, names: {}, number="bonus"))
AFTER_A_SUBJECT.reads("roll~ <+|plus>")(Changing(lambda found, names: {}, number="roll"))


@_reads(AFTER_A_SUBJECT, "subtract~ {digits} [from <the|your> <roll|result|total>]")
def _minus(found: Found, names: Names) -> Keys:
    return {"bonus": -values.amount(found.get("digits"))}


@_reads(AFTER_A_SUBJECT, "spend~ a String on them for {bonus}")
def _string_bonus(found: Found, names: Names) -> Keys:
    return {"string_bonus": values.amount(found.get("signed", "digits"))}


_IF_SHE_SPENDS = "[more] <if you|by> [first] spend~ a String [on {other}] [first|beforehand]"
for _book, _lead in (
    (AFTER_A_SUBJECT, f"<{{take}}|add~> <{{bonus}}|{{digits}}> [{_THE_ROLL}]"),
    (BY_THEMSELVES, "[with] {bonus}"),
):
    _reads(_book, f"{_lead} {_IF_SHE_SPENDS}")(
        lambda found, names: {"string_bonus": values.amount(found.get("signed", "digits"))}
    )

_EXTRA_DIE = "roll~ <one more die|an <extra|additional> <die|d6>|3d6|three dice> [,] [and]"
for _key, _dropped, _kept in (("advantage", "lowest", "highest|best"), ("disadvantage", "highest", "lowest|worst")):
    _fixed(
        AFTER_A_SUBJECT,
        {_key: True},
        f"{_EXTRA_DIE} <<drop~|discard~> the {_dropped} [die]|<keep~|take~|use~> the [two] <{_kept}> [two|2] [dice]>",
        f"<roll~ [{{on_moves}}] with|have~|gain~|get~> {_key} [{{on_moves}}]",
    )
    _fixed(BY_THEMSELVES, {_key: True}, f"with {_key}")

_fixed(
    AFTER_A_SUBJECT,
    {"penalty": 0},
    "ignore~ <the|any|all> [-2] [Condition] <penalty|penalties> [from [your] Condition~]",
)
_fixed(BY_THEMSELVES, {"instead": True}, "if it has no roll, its usual effects do not happen")
_fixed(
    AFTER_A_SUBJECT,
    {NEW_OPTIONS: []},
    "add~ <this|these|the following> [option~] to <the|your|its> <list [of options]|options>",
    "<gain~|have~|get~> <this|these|an|the following> <additional|extra|new> option~",
    "<choose~|pick~> [from] [one of] <this|these|the following> [option~] <in addition to|as well as|besides> "
    "the <usual|standard|normal|other> <options|ones>",
    "<choose~|pick~> <this|the following> [additional|extra] option~",
)


@_reads(AFTER_A_SUBJECT, "mark~ <no|{digits}> XP for a down beat")
def _miss_xp(found: Found, names: Names) -> Keys:
    return {"miss_xp": values.amount(found.get("digits")) if "digits" in found else 0}


@_reads(BY_THEMSELVES, "a Condition's penalty is {digits}, not {digits}")
def _penalty(found: Found, names: Names) -> Keys:
    return {"penalty": -values.amount(found.get("digits"))}


@_reads(BY_THEMSELVES, "that gives {size} in place of a String", "a String spent before the roll gives {size}")
def _for_a_string(found: Found, names: Names) -> Keys:
    return {"string_bonus": _size(found.get("size"), names)}


@_reads(BY_THEMSELVES, "a String that {who} spend~ on the total gives {size}")
def _string_worth(found: Found, names: Names) -> Keys:
    keys: Keys = {"string_worth": _size(found.get("size"), names)}
    return keys if found.get("who") == "a PC" else keys | {"spent_by": found.get("who")}


@_reads(BY_THEMSELVES, "its options gain {names}")
def _options(found: Found, names: Names) -> Keys:
    return {NEW_OPTIONS: values.quoted(found, "names")}


@_reads(AFTER_A_SUBJECT, "pick~ {digits} more")
def _more_picks(found: Found, names: Names) -> Keys:
    return {"picks": values.amount(found.get("digits"))}


@_reads(AFTER_A_SUBJECT, "<pick~|choose~> {digits} <fewer|less> [option~]")
def _fewer_picks(found: Found, names: Names) -> Keys:
    return {"picks": -values.amount(found.get("digits"))}


@_reads(BY_THEMSELVES, "the number of {whose} picks changes by {brackets}")
def _changed_picks(found: Found, names: Names) -> Keys:
    return {"picks": _size(found.get("brackets"), names)}


@_reads(BY_THEMSELVES, "{whose} picks must go first to {names}")
def _must_pick(found: Found, names: Names) -> Keys:
    return {"must_pick": values.quoted(found, "names")}


@_reads(AFTER_A_SUBJECT, "may not pick {names}")
def _cannot_pick(found: Found, names: Names) -> Keys:
    return {"cannot_pick": values.quoted(found, "names")}


@_reads(AFTER_A_SUBJECT, "may pick {names} twice")
def _twice(found: Found, names: Names) -> Keys:
    return {"twice": values.quoted(found, "names")}


@_reads(BY_THEMSELVES, "one of {whose} picks is chosen by <the GM|{chosen_by}>")
def _chooser(found: Found, names: Names) -> Keys:
    return {"chooser": person(found.get("chosen_by")) if "chosen_by" in found else GM}
