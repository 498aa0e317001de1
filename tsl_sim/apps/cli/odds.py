"""`tsl-sim odds`"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Literal

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import Chart, Force, Form, Report
from tsl_sim.apps.cli.output import note, show
from tsl_sim.apps.cli.saving import ChartAndReport
from tsl_sim.errors import InputError, unknown

# So that a roll of -1 is not taken for an option.
SETTINGS = {"ignore_unknown_options": True}
OPTIONS = ("--tiers", "--like", "--dialect", "--chart", "--report", "--force", "--format", "--help")
MOST_WORDS = 100


def odds(
    rolls: Annotated[
        list[str] | None,
        Argument(
            metavar="ROLL",
            help='Such as 2d6+1, +1, 3d6kh2 or "2d6 with advantage". Quote any with spaces, braces, < or >.',
            show_default=False,
        ),
    ] = None,
    tiers: Annotated[str, Option(help="The ranges of totals to tell apart.")] = "6-,7-9,10+",
    like: Annotated[
        str | None,
        Option(metavar="ROLL", help="Find tiers and modifiers that make each roll feel like this."),
    ] = None,
    dialect: Annotated[
        Literal["roll20", "foundry", "avrae"] | None,
        Option(case_sensitive=False, help="Where platforms differ, as on r<2, read the roll as this one does."),
    ] = None,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """The exact odds of a roll, or of several side by side."""
    words = rolls or []
    _check_words(words)
    files = ChartAndReport("odds", chart, report, force)
    result = tsl_sim.odds(*_rejoined(words), tiers=tiers, like=like, dialect=dialect)
    show(result, form)
    files.save(result)


def _check_words(words: list[str]) -> None:
    if len(words) > MOST_WORDS:
        raise InputError(f"too many rolls: the limit is {MOST_WORDS}")
    for word in words:
        if word.startswith("--"):
            raise InputError(unknown("option", word.partition("=")[0], OPTIONS))
    # A shell turns d{1,2,4,4} into d1 d2 d4 d4, and nobody compares dice with one side.
    if len(words) > 1 and all(re.match(r"\d*d-?\d", word) for word in words):
        sides = [re.sub(r"\d*d(-?\d+).*", r"\1", word) for word in words]
        if {"-1", "0", "1"} & set(sides):
            raise InputError('the shell seems to have expanded braces; quote the roll, as in "d{1,2,4,4}"')


def _rejoined(words: list[str]) -> Iterator[str]:
    """The rolls, with any that the shell split at its spaces put together again."""
    for was_quoted, run in groupby(words, key=lambda word: " " in word):
        rest = list(run)
        while rest:
            length = 1 if was_quoted else _first_roll_length(rest)
            roll, rest = " ".join(rest[:length]), rest[length:]
            if re.search(r" [-+−–]\d", roll):
                note(f'Reading "{roll}" as one roll. To compare rolls, give each its own dice.')
            yield roll


def _first_roll_length(words: list[str]) -> int:
    from tsl_sim.dice.notation import looks_like_roll

    def longest(rest: list[str]) -> int:
        return next((n for n in range(len(rest), 0, -1) if looks_like_roll(" ".join(rest[:n]))), 0)

    # In "+0 +1 advantage" each word is a roll of its own.
    if re.fullmatch(r"[-+−–]\w+", words[0]) and all(map(looks_like_roll, words[:2])):
        return 1
    length = longest(words)
    # Words that fit nowhere stay with the roll before them, so that the error shows the whole of it.
    return length if length and longest(words[length:]) else len(words)
