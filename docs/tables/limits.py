"""The limits, by the comments that stand beside them."""

import inspect
import re

from docs.tables import Rows, tables
from tsl_sim import limits
from tsl_sim.dice import counting, notation, phrases
from tsl_sim.studies.odds.run import MOST_TIERS


def every_limit() -> Rows:
    yield "at most", "of"
    comments = dict(re.findall(r"^(\w+) = .*  # (.*)$", inspect.getsource(limits), re.MULTILINE))
    yield from ((f"{value:,}", comments[name]) for name, value in vars(limits).items() if name.isupper())
    of_dice = {
        "characters in a roll": notation.LONGEST_ROLL,
        "digits in one of its numbers": notation.MOST_DIGITS,
        "dice in a roll": counting.MOST_DICE,
        "faces on a die": phrases.MOST_FACES,
        "totals that a roll spreads over": counting.MOST_TOTALS,
        "tiers": MOST_TIERS,
    }
    yield from ((f"{value:,}", what) for what, value in of_dice.items())


SECTIONS = tables({"limits": every_limit})
