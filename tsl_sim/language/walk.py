"""The one walk over a description. It follows the models' fields, so a new key or effect needs nothing here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from weakref import finalize

from tsl_sim.files.documents import Place
from tsl_sim.language.dice import MoveDice
from tsl_sim.language.effects import Effect
from tsl_sim.language.steps import Steps
from tsl_sim.language.values import Described
from tsl_sim.language.words import WORDS

T = TypeVar("T")

_Child = tuple[str | int, str, Any]  # its key in the file, the field that holds it, and itself
_HOLDERS = (tuple, dict, Described)
_effects_by_id: dict[int, tuple[Effect, ...]] = {}  # a description holds mappings, so it is no key itself


@dataclass(slots=True)
class Part:
    """A description, a list, a mapping or a single value, and where the walk found it."""

    key: str | int
    field: str  # of the nearest description round it, by its name in Python
    value: Any
    holder: "Part | None"

    @property
    def place(self) -> Place:
        """From where the walk began, in the file's own keys."""
        return () if self.holder is None else (*self.holder.place, self.key)

    def within(self, kind: type[T]) -> list[T]:
        """Whatever of this kind it lies inside, the nearest first."""
        if self.holder is None:
            return []
        further = self.holder.within(kind)
        return [self.holder.value, *further] if isinstance(self.holder.value, kind) else further


def walk(description: object, skipping: Collection[str] = ()) -> Iterator[Part]:
    """It and all that is written in it, each before its own parts. The fields in `skipping` are left out whole."""
    waiting = [Part("", "", description, None)]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part.value, _HOLDERS):
            for key, field, value in reversed(_inside(part.value, part.field, defaults=False)):
                if field not in skipping:
                    waiting.append(Part(key, field, value, part))
        elif isinstance(part.value, MoveDice) and (size := part.value.size()):
            waiting.append(Part("size", part.field, size, part))


def found_in(kind: type[T] | tuple[type[T], ...], *descriptions: object, skipping: Collection[str] = ()) -> list[T]:
    return [part.value for part in walk(descriptions, skipping) if isinstance(part.value, kind)]


def effects_in(*descriptions: object, skipping: Collection[str] = ()) -> list[Effect]:
    return found_in(Effect, *descriptions, skipping=skipping)


def effects_of(move: Steps) -> tuple[Effect, ...]:
    """`effects_in`, remembered for as long as the move lives, since every cast asks about the same ones."""
    if id(move) not in _effects_by_id:
        _effects_by_id[id(move)] = tuple(effects_in(move))
        finalize(move, _effects_by_id.pop, id(move), None)
    return _effects_by_id[id(move)]


def children(description: object) -> dict[Any, Any]:
    """What lies one step inside it, written or left to its default, under the keys that a file writes."""
    return {key: value for key, _, value in _inside(description, "", defaults=True)}


def _inside(value: Any, field: str, defaults: bool) -> list[_Child]:
    if isinstance(value, tuple):
        return [(position, field, each) for position, each in enumerate(value)]
    if isinstance(value, dict):
        return [(str(key), field, each) for key, each in value.items()]
    if not isinstance(value, Described):
        return []
    keys = _keys_of_effect(value.word) if type(value) is Effect else _keys_of(type(value))
    given = keys if defaults else value.model_fields_set
    found: list[_Child] = []
    for name, key in keys.items():
        if name not in given:
            continue
        if name == "tiers" and isinstance(value, Steps):
            found += [(tier.label, name, effects) for tier, effects in value.tiers.items()]
        else:
            found.append((key, name, getattr(value, name)))
    return found


@cache
def _keys_of(kind: Any) -> dict[str, str]:
    """By field."""
    return {name: field.alias or name for name, field in kind.model_fields.items()}


@cache
def _keys_of_effect(word: str) -> dict[str, str]:
    """Those that this word takes. Its main one is written as the word itself."""
    record = WORDS[word]
    fields = {key: name for name, key in _keys_of(Effect).items()}
    return {fields[key]: word if key == record.main else key for key in record.all_keys}
