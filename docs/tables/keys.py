"""The keys of a file, from the models that read it and the schema that they make."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from pydantic.fields import FieldInfo

from docs.tables import Rows, code, tables
from tsl_sim.language.book import BOOK, BOOKS_BLOCK
from tsl_sim.language.formulas import Formula
from tsl_sim.language.habits import Habits
from tsl_sim.language.values import Described
from tsl_sim.language.words import WORDS
from tsl_sim.scenario.schema import json_schema

# Keys that two kinds share are listed under the second alone.
_SHARED = {"PC": "PartyHabits", "Ally": "Foe", "CampaignScene": "ScenarioFile", "Rider": "Move", "Reaction": "Move"}
_FEW = 8


def _kinds(parent: type[Described] = Described) -> Iterator[type[Described]]:
    for kind in parent.__subclasses__():
        yield kind
        yield from _kinds(kind)


def _kind_called(name: str) -> type[Described]:
    return next(kind for kind in _kinds() if kind.__name__ == name)


@cache
def _fields(name: str) -> dict[str, FieldInfo]:
    kind = _kind_called(name)
    kind.model_rebuild()
    return {field.alias or key: field for key, field in kind.model_fields.items()}


@cache
def _schemas() -> dict[str, Any]:
    whole = json_schema()
    return {"ScenarioFile": whole} | whole["$defs"]


def keys_of(name: str) -> Rows:
    yield "key", "holds", "default"
    elsewhere = _fields(_SHARED[name]) if name in _SHARED else {}
    shared = [key for key, field in _fields(name).items() if key in elsewhere and _are_alike(field, elsewhere[key])]
    for key, field in _fields(name).items():
        if key not in shared:
            yield f"`{key}`", f"{field.description} {_choices(name, key)}", _default(name, key, field)
    if shared:
        yield code(shared), "As above.", ""


def _are_alike(field: FieldInfo, other: FieldInfo) -> bool:
    return (field.description, field.default) == (other.description, other.default)


def _choices(name: str, key: str) -> str:
    schema = _schemas()[name]
    forms = schema.get("anyOf", [schema])[0]["properties"].get(key, {})
    words = [word for form in forms.get("anyOf", [forms]) for word in form.get("enum", ())]
    return f"One of {code(words)}." if 0 < len(words) <= _FEW else ""  # a longer list has a table of its own


def _default(name: str, key: str, field: FieldInfo) -> str:
    if name == "GameBlock":
        book = BOOKS_BLOCK.written() | {"conditions": list(BOOK.conditions)}
        return str(book.get(key, "")).translate(dict.fromkeys(map(ord, "[]{}'")))
    is_a_habit = issubclass(_kind_called(name), Habits) and name != "PC"
    if is_a_habit or (name == "Campaign" and key == "act_out"):  # those come from a style, or from the rulebook
        return ""
    return str(field.default).lower() if isinstance(field.default, int | float | str | Formula) else ""


def keys_of_effects() -> Rows:
    yield "key", "holds"
    used = {key for word in WORDS.values() for key in (word.main, "if", "chance", *word.keys)}
    yield from ((f"`{key}`", field.description or "") for key, field in _fields("Effect").items() if key in used)


SECTIONS = tables(
    {f"keys of {name}": partial(keys_of, name) for name in _schemas()} | {"keys of Effect": keys_of_effects}
)
