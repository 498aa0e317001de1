"""The words of the game that is being read: its stats, its Conditions, its tiers and its terms."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tsl_sim.dice.tiers import Tier
from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.language.ids import titled
from tsl_sim.language.rewording import Rewording, back_to_the_book


class Beats(NamedTuple):
    miss: Tier
    mixed: Tier
    up: Tier
    hit: Tier


def beats() -> Beats:
    game = being_read()
    return Beats(*game.tiers, Tier(game.floors[0], None))


def stats() -> tuple[str, ...]:
    """Each as it is printed, and the book's word for any that is renamed."""
    return _titles(being_read().stats)


def conditions() -> tuple[str, ...]:
    return _titles(being_read().conditions)


def _titles(words: tuple[str, ...]) -> tuple[str, ...]:
    game = being_read()
    others = (titled(word) for word in (*words, *game.aliases) if game.own(word) in words)
    return tuple(dict.fromkeys((*map(game.title_of, words), *others)))


def any_of(titles: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))


def stat_called(words: str) -> str | None:
    game = being_read()
    return word if (word := game.own(fold(words))) in game.stats else None


def with_the_books_terms(text: str) -> str:
    """The wordings know a String and a Condition only by those names."""
    terms = back_to_the_book(being_read())
    return Rewording({hers.lower(): term for hers, term in terms.items()} | terms)(text)
