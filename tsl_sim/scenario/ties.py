"""The ties in a file's plain data to a character who is gone, or who has a new name."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tsl_sim.files.text import fold
from tsl_sim.language.values import as_list, as_pairs
from tsl_sim.scenario.glossary import entries

_HOLDERS = ("campaign", "scenes", "party", "foes", "allies")  # the keys under which ties may stand
_BY_NAME = ("strings_on", "spotlight_weights", "spotlight")  # the last as it was learned
_KINDS = {
    "strings_on": "Strings on",
    "smitten_with": "being Smitten with",
    "partner": "being partners with",
    "yields_with": "yielding with",
    "spotlight_weights": "the spotlight on",
}


class Tie(NamedTuple):
    whose: str
    kind: str  # in words that go before the other's name
    other: str


def without_ties(written: Any, is_gone: Callable[[str], bool]) -> tuple[Any, list[Tie]]:
    """A copy of `written`, and the ties that were cut from it."""
    cut: list[Tie] = []

    def copy(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return [copy(each) for each in part]
        if not isinstance(part, Mapping):
            return part
        kept = dict(part)
        for key, value in part.items():
            word = fold(str(key))
            if word in _HOLDERS:
                kept[key] = copy(value)
            elif word in _KINDS and (gone := [name for name in _names_in(value) if is_gone(str(name))]):
                whose = "the scene" if word == "spotlight_weights" else str(entries(part).get("name"))
                cut.extend(Tie(whose, _KINDS[word], str(name)) for name in gone)
                kept[key] = None if word in ("partner", "yields_with") else _less(value, gone)
        return kept

    return copy(written), cut


def _names_in(value: Any) -> list[Any]:
    pairs = as_pairs(value)
    return list(as_list(value)) if pairs is None else [name for name, _ in pairs]


def _less(value: Any, gone: list[Any]) -> Any:
    """What is left stays even when empty, so that a scene's own key still overrides the file's."""
    if (pairs := as_pairs(value)) is None:
        return [name for name in as_list(value) if name not in gone]
    return {name: each for name, each in pairs if name not in gone}


def renamed(written: Any, old: str, new: str) -> Any:
    """A copy of a scenario's `written()`, in which the character and every tie to her have the new name."""
    if isinstance(written, list):
        return [renamed(each, old, new) for each in written]
    if not isinstance(written, dict):
        return written

    def name(value: Any) -> Any:
        return new if value == old else value

    copy: dict[str, Any] = {}
    for key, value in written.items():
        if key in _BY_NAME and isinstance(value, dict):
            copy[key] = {name(other): each for other, each in value.items()}
        elif key in ("party", "foes", "allies") and isinstance(value, list):
            copy[key] = [renamed(each, old, new) | {"name": name(each["name"])} for each in value]
        elif key in (*_KINDS, "target", "reinforce") or (key == "name" and "reinforce" in written):
            copy[key] = list(map(name, value)) if isinstance(value, list) else renamed(name(value), old, new)
        else:
            copy[key] = renamed(value, old, new)
    return copy
