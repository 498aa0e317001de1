"""Actors of Foundry VTT's `pbta` system, in any of its three layouts."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tsl_sim.files.exports import dig, items_at, text_at
from tsl_sim.files.text import fold
from tsl_sim.files.typed import plain, quoted
from tsl_sim.language.book import being_read
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.rosters.sheets import Sheet

# Oldest first. An updated actor keeps stale copies in the older places.
_ATTRIBUTES = ("attrLeft", "attrTop", "attributes")
_MODIFIER = re.compile(r"[-+] ?\d+")


def is_actor(record: Any) -> bool:
    return _is_npc(record) or isinstance(dig(_root(record), "stats"), dict)


def _is_npc(actor: Any) -> bool:
    """A table's own type of actor says which kind it is built on."""
    return "npc" in (text_at(actor, "type"), text_at(actor, "baseType"), text_at(_root(actor), "baseType"))


def is_bookkeeping(record: Any) -> bool:
    """A line that a world's database writes for its own use."""
    return isinstance(record, dict) and not is_actor(record) and any(key.startswith("$$") for key in record)


def sheets(path: Path, records: list[Any], names: dict[str, str], notes: Notes) -> Iterator[Sheet]:
    """The PCs. Every actor's name goes into `names` by her id, since Strings may point into another file."""
    for actor in _current(records):
        name = text_at(actor, "name")
        names[_identity(actor)] = name
        if _is_npc(actor):
            notes.add("left_out", name or path.name, 'an NPC, who belongs under "foes"', public="an NPC")
            continue
        if text_at(actor, "type") == "other" and not _root(actor)["stats"]:
            notes.add("left_out", name or path.name, "an actor with no stats", public="an actor with no stats")
            continue
        sheet = _sheet(path, actor)
        if sheet.is_unfilled:
            notes.add("left_out", name or path.name, "an unfilled sheet", public="an unfilled sheet")
            continue
        _add_strings(sheet, actor, notes)
        if "conditions" not in _attributes(actor):
            remark = 'no Conditions, since the actor has no attribute called "conditions"'
            notes.add_public("assumptions", sheet.name, remark)
        for what, detail in (*_roll_changes(actor), *_move_changes(actor), *_ticked_changes(actor)):
            notes.add("left_out", sheet, f"{what}: {detail}", public=what)
        yield sheet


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


def _attributes(actor: Any) -> dict[str, Any]:
    groups = (dig(_root(actor), group) for group in _ATTRIBUTES)
    return {fold(key): each for group in groups if isinstance(group, dict) for key, each in group.items() if each}


def _moves(actor: Any) -> list[Any]:
    return [item for item in items_at(actor, "items") if dig(item, "type") == "move"]


def _sheet(path: Path, actor: Any) -> Sheet:
    root, attributes = _root(actor), _attributes(actor)
    stats = {_stat_in(key, stat): text_at(stat, "value") for key, stat in root["stats"].items()}
    playbooks = (("playbook", "name"), ("details", "playbook"), ("playbook", "slug"), ("customType",))
    sheet = Sheet(
        path,
        "Foundry actor",
        name=text_at(actor, "name"),
        pronouns=text_at(attributes, "pronouns", "value"),
        playbook=next(filter(None, (text_at(root, *keys) for keys in playbooks)), ""),
        stats={stat: stats.get(stat, "") for stat in being_read().stats},
        numbers={name: text_at(root, "resources", name, "value") for name in ("forward", "ongoing")},
        tracks={
            key.removesuffix("clock"): text_at(each, "value")
            for key, each in attributes.items()
            if key.endswith("clock") or dig(each, "type") == "Clock"
        },
        conditions=[_condition_in(label) for label in _ticked(attributes.get("conditions"))],
        moves=[text_at(move, "name") for move in _moves(actor)],
        rolled_with={text_at(move, "name"): fold(text_at(_root(move), "rollType")) for move in _moves(actor)},
    )
    sheet.numbers["xp"] = text_at(attributes, "xp", "value")
    if not stats.keys() & being_read().stats:
        raise sheet.error("the actor has none of this game's stats; is it from another game?")
    return sheet


def _stat_in(key: str, stat: Any) -> str:
    """A table that renames a stat may change only its label."""
    game = being_read()
    return label if (label := fold(text_at(stat, "label"))) in game.aliases.values() else game.own(fold(key))


def _add_strings(sheet: Sheet, actor: Any, notes: Notes) -> None:
    held = dig(actor, "flags", "tsl-strings-tracker", "strings")
    if isinstance(held, dict):
        sheet.strings = [(other, text_at(count) or "0") for other, count in held.items()]
    else:
        remark = "no Strings, which Foundry records only with the Strings Tracker add-on"
        notes.add_public("assumptions", sheet.name, remark)


def _is_on(value: Any, key: str) -> bool:
    return text_at(value, key).lower() in ("true", "1")


def _ticked(attribute: Any) -> Iterator[str]:
    """The labels of a list's ticked options. A player may write her own, and an option may have several boxes."""
    for option in items_at(attribute, "options"):
        if any(_is_on(box, "value") for box in items_at(option, "values") or [option]):
            own = text_at(option, "userLabel") if isinstance(dig(option, "userLabel"), str) else ""
            yield own or text_at(option, "label") or "(no label)"


def _condition_in(label: str) -> str:
    first = fold(label).partition("_")[0]
    return first if being_read().own(first) in being_read().conditions else label


def _roll_changes(actor: Any) -> Iterator[tuple[str, str]]:
    """What changes her rolls in Foundry and has no place on a PC here: its kind, and the sheet's own words."""
    root = _root(actor)
    formula = text_at(root, "resources", "rollFormula") or text_at(root, "resources", "rollFormula", "value")
    if fold(formula) not in ("", fold(being_read().dice.notation)):
        yield "the sheet's own roll formula", quoted(formula)
    mode = text_at(actor, "flags", "pbta", "rollMode")
    if mode in ("adv", "dis"):
        yield "the sheet's advantage or disadvantage", quoted(mode)
    hold = text_at(root, "resources", "hold", "value")
    if hold not in ("", "0"):
        yield "the sheet's hold", quoted(hold)
    for name, stat in root["stats"].items():
        if _is_on(stat, "toggle"):
            yield "the toggle on a stat", quoted(name)
        if _stat_in(name, stat) not in being_read().stats and text_at(stat, "value") not in ("", "0"):
            yield "a stat that this game lacks", quoted(name)
    for owner in (actor, *items_at(actor, "items")):
        for effect in items_at(owner, "effects"):
            if items_at(effect, "changes") and not _is_on(effect, "disabled"):
                yield "an active effect", quoted(text_at(effect, "name") or text_at(effect, "label"))


def _move_changes(actor: Any) -> Iterator[tuple[str, str]]:
    for move in _moves(actor):
        name, modifier = quoted(text_at(move, "name")), text_at(_root(move), "rollMod")
        if modifier not in ("", "0"):
            yield "a modifier on one of her moves", f"{quoted(modifier)} on {name}"
        if text_at(_root(move), "rollType").lower() == "formula":
            yield "a move's own roll formula", f"{quoted(text_at(_root(move), 'rollFormula'))} on {name}"


def _ticked_changes(actor: Any) -> Iterator[tuple[str, str]]:
    """Foundry offers the number in a ticked label as a modifier, in any list that is marked as conditions."""
    for key, attribute in _attributes(actor).items():
        for label in _ticked(attribute):
            modifiers = {found.replace(" ", "") for found in _MODIFIER.findall(plain(label))}
            if key == "conditions" and modifiers - {f"-{being_read().penalty}"}:
                yield "the sheet's own Condition penalty", quoted(label)
            elif key != "conditions" and modifiers and _is_on(attribute, "condition"):
                yield "a ticked modifier", quoted(label)
