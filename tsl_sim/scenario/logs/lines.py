"""One row or message of a play log, whatever its format. It holds no chat text."""

import re
from contextlib import suppress
from typing import NamedTuple

from tsl_sim.language.book import being_read

NOT_A_ROLL = "not a roll"
OTHER_DICE = "not the game's dice"

_LATEST = 1e15  # milliseconds; anything larger is no date


class Line(NamedTuple):
    number: int  # in its file, from 1
    who: str = ""
    move: str = ""  # as the log names it, if it does
    total: str = ""
    session: str = ""
    time: float | None = None  # in seconds
    identifier: str = ""  # the same in any export that holds this message
    is_by_a_character: bool = True  # else `who` is whoever spoke, which may be a player or the GM
    unusable: str = ""  # why, if it is


def in_seconds(milliseconds: str) -> float | None:
    """A tool that rewrites a log may give them a decimal point or an exponent."""
    with suppress(ValueError):
        if 0 <= (time := float(milliseconds)) < _LATEST:
            return time / 1000
    return None


def is_the_games_roll(formula: str) -> bool:
    """Its dice, perhaps with advantage. A log that gives no formula is believed."""
    dice = being_read().dice
    pool = dice.usual.pools[0]
    count, sides = r"\d*" if dice.sized else f"{pool.size}" + "?" * (pool.size == 1), dice.usual.top_face
    usual = rf"\W*({count}d{sides}|{pool.size + 1}d{sides}k[hl]?{pool.kept})(?![0-9])"
    return not formula or re.match(usual, formula.lower()) is not None
