"""Actors of Foundry VTT's `pbta` system, in any of its three layouts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tsl_sim.files.exports import dig, items_at, text_at
from tsl_sim.files.text import fold
from tsl_sim.model.rosters.sheets import Notes, Sheet
from tsl_sim.model.terms import CONDITIONS, STATS

# Oldest first. An updated actor keeps stale copies in the older places.
_ATTRIBUTES = ("attrLeft", "attrTop", "attributes")


def is_actor(record: Any) -> bool:
    return text_at(record, "type") == "npc" or isinstance(dig(_root(record), "stats"), dict)


def is_bookkeeping(record: Any) -> bool:
    """A line that a world's database writes for its own use."""
    return isinstance(record, dict) and not is_actor(record) and any(key.startswith("$$") for key in record)


def sheets(path: Path, records: list[Any], names: dict[str, str], notes: Notes) -> Iterator[Sheet]:
    """The PCs. Every actor's name goes into `names` by her id, since Strings may point into another file."""
    for actor in _current(records):
        name = text_at(actor, "name")
        names[_identity(actor)] = name
        if text_at(actor, "type") == "npc":
            notes.add("left_out", name or path.name, 'an NPC, who belongs under "foes"')
        else:
            yield _sheet(path, actor, notes)


def _identity(actor: Any) -> str:
    """An export drops the actor's id, but may say where it came from."""
    sources = (("_id",), ("_stats", "exportSource", "uuid"), ("flags", "exportSource", "uuid"))
    return next(filter(None, (text_at(actor, *keys) for keys in sources)), "").removeprefix("Actor.")


def _root(actor: Any) -> Any:
    return dig(actor, "system") or dig(actor, "data")


def _current(records: list[Any]) -> list[Any]:
    """A world's database appends each change as a new line, so an actor's last line is the true one."""
    actors: dict[str | int, Any] = {}
    for position, record in enumerate(records):
        if dig(record, "$$deleted"):
            actors.pop(text_at(record, "_id"), None)
        elif is_actor(record):
            actors[text_at(record, "_id") or position] = record
    return list(actors.values())


def _sheet(path: Path, actor: Any, notes: Notes) -> Sheet:
    root = _root(actor)
    groups = (dig(root, group) for group in _ATTRIBUTES)
    attributes = {fold(key): each for group in groups if isinstance(group, dict) for key, each in group.items() if each}
    stats = {fold(key): text_at(stat, "value") for key, stat in root["stats"].items()}
    playbooks = (("playbook", "name"), ("details", "playbook"), ("playbook", "slug"), ("customType",))
    sheet = Sheet(
        path,
        "Foundry actor",
        name=text_at(actor, "name"),
        pronouns=text_at(attributes, "pronouns", "value"),
        playbook=next(filter(None, (text_at(root, *keys) for keys in playbooks)), ""),
        stats={stat: stats.get(stat, "") for stat in STATS},
        numbers={name: text_at(root, "resources", name, "value") for name in ("forward", "ongoing")},
        tracks={
            key.removesuffix("clock"): text_at(each, "value")
            for key, each in attributes.items()
            if key.endswith("clock") or dig(each, "type") == "Clock"
        },
        conditions=list(_marked(attributes)),
        moves=[text_at(item, "name") for item in items_at(actor, "items") if dig(item, "type") == "move"],
    )
    sheet.numbers["xp"] = text_at(attributes, "xp", "value")
    if isinstance(held := dig(actor, "flags", "tsl-strings-tracker", "strings"), dict):
        sheet.strings = [(other, text_at(count) or "0") for other, count in held.items()]
    else:
        notes.add("assumptions", sheet.name, "no Strings, which Foundry records only with the Strings Tracker add-on")
    if not stats.keys() & STATS:
        raise sheet.error("the actor has none of this game's stats; is it from another game?")
    if "conditions" not in attributes:
        notes.add("assumptions", sheet.name, 'no Conditions, since the actor has no attribute called "conditions"')
    return sheet


def _marked(attributes: dict[str, Any]) -> Iterator[str]:
    for option in items_at(attributes, "conditions", "options"):
        if text_at(option, "value").lower() in ("true", "1"):
            label = text_at(option, "label")
            first = fold(label).partition("_")[0]
            yield first if first in CONDITIONS else label or "(no label)"
