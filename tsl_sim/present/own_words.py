"""An answer in a hack's own words for moves, playbooks, Strings and the like.

Stats and Conditions need little of this, since they go by her words throughout.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from tsl_sim.language.book import BOOK
from tsl_sim.language.game import as_a_title
from tsl_sim.language.ids import titled
from tsl_sim.language.rewording import TERMS, Rewording, terms_of
from tsl_sim.language.walk import walk
from tsl_sim.present.page import Listing
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")

_TO_COPY = ("yaml", "diff")  # keys of the JSON


def rewording_for(scenario: Scenario) -> Rewording:
    game, words = scenario.game, terms_of(scenario.game)
    for word in (*game.stats, *game.conditions):
        words |= dict.fromkeys((word.title(), word.capitalize(), titled(word)), game.title_of(word))
    for identifier, typed in game.rename.items():
        words |= dict.fromkeys(_official_titles(identifier), as_a_title(typed))
    names = (part.value for part in walk(scenario.file) if part.field in ("name", "about"))
    return Rewording(words, [scenario.name, *(name for name in names if isinstance(name, str))])


def _official_titles(identifier: str) -> Iterator[str]:
    if identifier in rulebook.PLAYBOOK_FILES:
        yield from (titled(identifier), rulebook.playbook(identifier).name or "")
    elif identifier in rulebook.basic_moves() or identifier in _playbook_moves(identifier):
        move = rulebook.move_called(identifier, {})
        yield from (titled(identifier), move.name or titled(identifier), *move.also_called)


def _playbook_moves(identifier: str) -> Iterable[str]:
    """They are slow to read, and most new words are for something else."""
    return () if identifier in (*BOOK.stats, *BOOK.conditions, *TERMS) else rulebook.playbook_moves()


def reworded(shown: T, words: Rewording) -> T:
    """A page, a part of one, a chart or plain data."""
    changed: Any = shown
    if isinstance(shown, str):
        changed = words(shown)
    elif isinstance(shown, dict):
        changed = {key: each if key in _TO_COPY else reworded(each, words) for key, each in shown.items()}
    elif type(shown) in (list, tuple):
        changed = type(changed)(reworded(each, words) for each in changed)
    elif isinstance(shown, tuple):
        changed = changed._make(reworded(each, words) for each in shown)
    elif isinstance(shown, Listing):
        changed = replace(shown, title=words(shown.title))
    elif is_dataclass(shown) and not isinstance(shown, type):
        changed = replace(shown, **{each.name: reworded(getattr(shown, each.name), words) for each in fields(shown)})
    return changed  # type: ignore[no-any-return]
