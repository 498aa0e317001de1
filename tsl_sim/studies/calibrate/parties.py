"""A scene for a GM who has no file yet."""

from itertools import cycle

from tsl_sim import limits
from tsl_sim.errors import InputError, listed
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import Game
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.scenario import Written

# Each is a playbook's column with 1 added to two stats. Three Fight at +1 and one at +2.
_STAT_LINES = ((1, 0, 0, 2, 0), (2, 1, -1, 0, 1), (-1, 1, 2, 1, 0), (0, 1, 1, -1, 2))


def assumed(game: Game = BOOK) -> str:
    party = "The party is assumed: new PCs with no playbook moves"
    if "fight" in game.without or any(Adapting(BOOK, game).word(stat) is None for stat in ("daring", "grace")):
        stats = listed(f"{game.title_of(stat)} {value:+}" for stat, value in _sheets(game)[0].items())
        return f"{party}, and stats such as {stats}."
    return f"{party}, who Fight at +1 (one in four at +2)."


def _sheets(game: Game) -> list[dict[str, int]]:
    return [Adapting(BOOK, game).stats(dict(zip(BOOK.stats, line, strict=True))) for line in _STAT_LINES]


def check_party_size(size: int) -> None:
    if not (isinstance(size, int) and 1 <= size <= limits.PARTY):
        raise InputError(f"the party size must be a whole number from 1 to {limits.PARTY}, not {size}")


def typical_party(size: int, game: Game = BOOK) -> list[Written]:
    """New PCs, each with a String on the next."""
    names = [f"PC {number + 1}" for number in range(size)]
    return [
        {"name": name, "stats": stats, "strings_on": {friend: 1} if size > 1 else {}}
        for name, friend, stats in zip(names, [*names[1:], names[0]], cycle(_sheets(game)))
    ]


def against_a_villain(party: object, name: str, villain: str | None) -> Written:
    """`party` is anything that a scenario's "party" may hold."""
    return {"name": name, "party": party, "foes": [villain or "Villain"]}


def a_new_party(size: int, villain: str | None, game: Game = BOOK) -> Written:
    check_party_size(size)
    return against_a_villain(typical_party(size, game), f"A new party of {size}", villain)
