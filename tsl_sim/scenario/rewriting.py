"""Bringing a user's own text into line with a changed scenario, with as few changes as will do.

What the text says and what it should say are compared as plain data in full form. Each difference is then looked for
in the text, where it may stand in a short form, under another spelling, or in another file.
"""

import json
import os
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from tsl_sim.dice.tiers import looks_like_tier
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.documents import Place, parse_document
from tsl_sim.files.editing import Draft
from tsl_sim.files.text import fold
from tsl_sim.language.ids import titled
from tsl_sim.language.values import as_list, as_pairs, read_name, says_nobody
from tsl_sim.language.words import WORDS
from tsl_sim.scenario.glossary import entries
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.lone_moves import OF_THE_FILE, LoneMove, as_a_whole_file, under_its_id
from tsl_sim.scenario.rosters import names_a_file
from tsl_sim.scenario.scenario import Scenario, Written

_PASSES = 2  # the first adds keys at the end, and the second puts right any order that matters
_IN_ANY_ORDER = ("moves", "playbooks", "tracks", "fiction", "choices", "stats")
_SCENES = ("campaign", "scenes")
_SHORT_FORMS = ("name", "move", "style")  # the keys that a bare word can stand for


def read(text: str, path: Path | None) -> Scenario:
    """What `text` describes, as the file at `path`."""
    return load(parse_document(text, _name_of(path), path))


def rewritten(text: str, path: Path | None, wanted: Scenario) -> str:
    """`text`, the file at `path`, changed so that it describes `wanted`."""
    draft, new = Draft(text, _name_of(path)), wanted.written()
    if lone := _lone_move(text, path):
        old = read(text, path).written()
        if lone.identifier in new.get("moves", ()) and _same(_beside(lone, old), _beside(lone, new)):
            return _rewritten_in_place(draft, path, new["moves"][lone.identifier])
        draft = _as_an_ordinary_file(lone)
    for _ in range(_PASSES):
        _Rewriter(draft).mapping((), (), read(draft.text, path).written(), new)
    found = read(draft.text, path).written()
    if wrong := [key for key in found | new if found.get(key) != new.get(key)]:
        raise InputError(
            Problem(f'"{wrong[0]}" cannot be changed in that way without editing an included file', draft.name)
        )
    return draft.text


def _lone_move(text: str, path: Path | None) -> LoneMove | None:
    document = as_a_whole_file(parse_document(text, _name_of(path), path))
    return document if isinstance(document, LoneMove) else None


def _beside(lone: LoneMove, written: Written) -> Written:
    return written | {"moves": {name: move for name, move in written["moves"].items() if name != lone.identifier}}


def _rewritten_in_place(draft: Draft, path: Path | None, move: Written) -> str:
    """A lone move stays one while its keys still show that it is. A new `name` gives it a new id."""
    identifier = ""
    for _ in range(_PASSES + 1):
        if not (lone := _lone_move(draft.text, path)):
            return _as_an_ordinary_file(LoneMove(None, draft.name, text=draft.text, identifier=identifier)).text
        identifier = lone.identifier
        own = {fold(key): value for key, value in draft.data.items() if fold(key) in OF_THE_FILE}
        old = read(draft.text, path).written()["moves"][identifier]
        if _same(old, move):
            break
        _Rewriter(draft).mapping(("moves", identifier), (), own | old, own | move)
    return draft.text


def _as_an_ordinary_file(lone: LoneMove) -> Draft:
    draft, at = Draft(under_its_id(lone), lone.name or ""), ("moves", lone.identifier)
    for key, value in draft.at(at).items():
        if fold(key) in OF_THE_FILE:
            draft.remove((*at, key))
            draft.insert((key,), value)
    return draft


def moved(text: str, path: Path, destination: Path) -> str:
    """`text`, the file at `path`, as it must read at `destination`.

    A file may name only those in or under its own folder, so any others are written into it.
    """
    lone = _lone_move(text, path)
    if lone and lone.identifier != (_lone_move(text, destination) or lone).identifier:
        named = Draft(text, _name_of(path))  # its id came from the file's name
        _Rewriter(named).add((), "name", titled(lone.identifier))
        text = named.text
    home, folder = (Path(os.path.realpath(each.parent)) for each in (path, destination))
    if home == folder:
        return text
    scenario, draft = read(text, path), Draft(text, _name_of(path))
    if not all(each.is_relative_to(folder) for each in scenario.paths[:-1]):
        return self_contained(text, path)
    for at, name in list(_files_named(draft.data)):
        draft.replace(at, Path(os.path.realpath(home / name.strip())).relative_to(folder).as_posix())
    return draft.text


def self_contained(text: str, path: Path) -> str:
    """`text`, the file at `path`, with its includes and rosters written into it."""
    scenario, lone = read(text, path), _lone_move(text, path)
    draft = _as_an_ordinary_file(lone) if lone else Draft(text, _name_of(path))
    _Rewriter(draft, takes_in=True).mapping((), (), scenario.written(), scenario.written())
    return rewritten(draft.text, path, scenario)


def _files_named(typed: Any, at: Place = ()) -> Iterator[tuple[Place, str]]:
    for key, steps, value in _typed_entries(typed):
        for position, item in enumerate(as_list(value)):
            here, word = (*at, *steps, *([position] if isinstance(value, list) else [])), fold(key)
            if word in ("campaign", "scenes") and isinstance(item, dict):
                yield from _files_named(item, here)
            elif word in ("include", "scenes") or (word == "party" and names_a_file(item)):
                yield here, item


class _Rewriter:
    """`place` is in the full form, and `at` is the same place in the text."""

    def __init__(self, draft: Draft, takes_in: bool = False) -> None:
        self.draft, self.takes_in = draft, takes_in
        self.includes = bool(entries(draft.data).get("include"))
        if takes_in and self.includes:
            draft.remove((next(key for key in draft.data if fold(key) == "include"),))

    def change(self, place: Place, at: Place, old: Any, new: Any) -> None:
        is_due = self.takes_in and (place == ("party",) or (_is_laid_over(place) and isinstance(old, dict)))
        if self.takes_in and place == _SCENES:
            self.take_in_the_scenes(at, new)
            return
        if _same(old, new) and not is_due:
            return
        typed = self.draft.at(at)
        if place[-2:-1] == ("actions",) and dict in (type(old), type(new)):
            old, new = ({"move": each} if isinstance(each, str) else each for each in (old, new))
        if (
            place[-2:-1] == ("options",)
            and isinstance(typed, dict)
            and entries(typed).keys() & {"do", "each"} == {"do"}
        ):
            old, new = ({"do": each} if isinstance(each, list) else each for each in (old, new))
        if isinstance(old, dict) and isinstance(new, dict):
            self.mapping(place, at, old, new)
        elif isinstance(old, list) and isinstance(new, list) and place == ("party",):
            self.party(at, old, new)
        elif isinstance(old, list) and isinstance(new, list):
            self.sequence(place, at, old, new)
        else:
            self.draft.replace(at, _tidy(new))

    def take_in_the_scenes(self, at: Place, scenes: list[Written]) -> None:
        typed = self.draft.at(at)
        for position, scene in enumerate(as_list(typed)):
            if isinstance(scene, str) or "include" in entries(scene):
                self.draft.replace((*at, position) if isinstance(typed, list) else at, _tidy(scenes[position]))

    def mapping(self, place: Place, at: Place, old: Written, new: Written) -> None:
        is_a_scene = place[:-1] == _SCENES  # a bare one is a file, whose keys those given here override
        short = "include" if is_a_scene else next((key for key in _SHORT_FORMS if key in old), None)
        if short and isinstance(self.draft.at(at), str):
            self.draft.wrap(at, short)
        typed = self.draft.at(at)
        inherits = not place or is_a_scene or (self.includes and _is_laid_over(place))
        found = _keys_in(typed, old, inherits)
        if found is None or (place and place[-1] not in _IN_ANY_ORDER and _is_reordered(old, new)):
            self.draft.replace(at, _tidy(new))
            return
        for key in (key for key in new if key in found):
            self.change((*place, key), (*at, *found[key]), old[key], new[key])
        for key in (key for key in new if key not in found):
            if key not in old or (self.takes_in and (*place, key) != ("name",)):
                self.add(at, key, new[key])
            elif not _same(old[key], new[key]):
                self.add(at, key, _override((*place, key), old[key], new[key]))
        for key in reversed([key for key in found if key not in new]):
            self.draft.remove((*at, *found[key][: 1 if isinstance(typed, list) else None]))
        if self.draft.at(at) == []:
            self.draft.replace(at, {})

    def add(self, at: Place, key: str, value: Any) -> None:
        typed = self.draft.at(at)
        empty = [steps for name, steps, each in _typed_entries(typed) if each is None and fold(name) == fold(key)]
        if empty and not looks_like_tier(key):
            self.draft.replace((*at, *empty[0]), _tidy(value))
        elif isinstance(typed, list):
            self.draft.insert((*at, len(typed)), {key: _tidy(value)})
        elif looks_like_tier(key) and (group := _group_of_tiers(typed)):
            self.draft.insert((*at, group, key), _tidy(value))
        else:
            self.draft.insert((*at, key), _tidy(value))

    def party(self, at: Place, old: list[Written], new: list[Written]) -> None:
        """The PCs of a roster are written out once any of them changes, or changes seats."""
        typed = self.draft.at(at)
        rosters = [position for position, entry in enumerate(as_list(typed)) if names_a_file(entry)]
        if not rosters:
            self.sequence(("party",), at, old, new)
            return
        own = {
            read_name(entries(entry).get("name", entry)): position
            for position, entry in enumerate(as_list(typed))
            if position not in rosters
        }
        read_in = [[pc["name"] if pc["name"] in own else pc for pc in party] for party in (old, new)]
        if _same(*read_in) and not self.takes_in:
            for before, after in zip(old, new, strict=True):
                if (position := own.get(before["name"])) is not None:
                    self.change(("party", position), (*at, position), before, after)
        elif own:
            for position in reversed(rosters):
                self.draft.remove((*at, position))
            self.sequence(("party",), at, [pc for pc in old if pc["name"] in own], new)
        else:
            self.draft.replace(at, _tidy(new))

    def sequence(self, place: Place, at: Place, old: list[Any], new: list[Any]) -> None:
        typed = self.draft.at(at)
        if _same(old, new):
            return
        if not isinstance(typed, list) and len(old) == 1 and new:  # a list of one, without brackets
            if len(new) == 1 and _can_stand_alone(new[0]):
                self.change((*place, 0), at, old[0], new[0])
                return
            self.draft.wrap(at)
        elif not new or not isinstance(typed, list) or len(typed) != len(old):
            self.draft.replace(at, _tidy(new))
            return
        kept = _kept(old, new)
        for before, after in kept.items():
            self.change((*place, after), (*at, before), old[before], new[after])
        for position in reversed(range(len(old))):
            if position not in kept:
                self.draft.remove((*at, position))
        for position, item in enumerate(new):
            if position not in kept.values():
                self.draft.insert((*at, position), _tidy(item))


def _can_stand_alone(item: Any) -> bool:
    return isinstance(item, dict) or (str(item).isidentifier() and not says_nobody(item))


def _kept(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """The new position of each item that stays, perhaps changed: by its name, or else by where it stands."""
    kept: dict[int, int] = {}
    matcher = SequenceMatcher(None, [*map(_identity, old)], [*map(_identity, new)], autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        kept |= zip(range(start, end), range(new_start, new_end), strict=False)
    return kept


def _identity(item: Any) -> str:
    return str(item["name"]) if isinstance(item, dict) and "name" in item else json.dumps(item)


def _keys_in(typed: Any, old: Written, inherits: bool) -> dict[str, Place] | None:
    """The steps to each key of `old` that the text gives. None if the text has some other shape."""
    if as_pairs(typed) is None:
        return None
    left, found = _typed_entries(typed), dict[str, Place]()
    for spelling in (str, str.casefold, _folded):
        for key in old:
            match = next((entry for entry in left if spelling(entry[0]) == spelling(key)), None)
            if match and key not in found and not (inherits and match[2] is None):
                left.remove(match)
                found[key] = match[1]
    missing = [key for key in old if key not in found]
    spare = [steps for name, steps, value in left if value is not None or looks_like_tier(name)]
    if not inherits:
        # What is left has other names, such as a move's printed one, or 2-6 for 6-. An effect has other shapes.
        if len(missing) != len(spare) or (missing and next(iter(old)) in WORDS):
            return None
        found |= zip(missing, spare, strict=True)
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def _typed_entries(typed: Any) -> list[tuple[str, Place, Any]]:
    """Each key with its steps and its value, also when typed after a dash, or gathered under `tiers`."""
    if isinstance(typed, list):
        return [(key, (position, key), value) for position, item in enumerate(typed) for key, value in item.items()]
    group = _group_of_tiers(typed)
    gathered = [(key, (group, key), value) for key, value in typed[group].items()] if group else []
    return [*((key, (key,), value) for key, value in typed.items() if key != group), *gathered]


def _group_of_tiers(typed: Written) -> str | None:
    groups = (key for key, value in typed.items() if fold(key) == "tiers" and isinstance(value, dict))
    return next((key for key in groups if all(map(looks_like_tier, typed[key]))), None)


def _folded(key: str) -> str:
    """Folding would take 10+ for 10."""
    return key if looks_like_tier(key) else fold(key) or key


def _is_laid_over(place: Place) -> bool:
    """Whether a mapping here joins an included file's key by key, as `merging.merged` has it."""
    return len(place) <= 1 or place in (("players", "choices"), ("gm", "choices"))


def _override(place: Place, old: Any, new: Any) -> Any:
    """The least that the file must say to turn an included file's `old` into `new`."""
    if not (_is_laid_over(place) and isinstance(old, dict)):
        return new
    changed = [key for key in new if not _same(old.get(key), new[key])]
    return {key: _override((*place, key), old.get(key), new[key]) for key in changed}


def _is_reordered(old: Written, new: Written) -> bool:
    return [key for key in old if key in new] != [key for key in new if key in old]


def _same(old: Any, new: Any) -> bool:
    """Order counts, since options and endings are taken in the order written."""
    return json.dumps(old) == json.dumps(new)


def _tidy(value: Any) -> Any:
    """With 2 for 2.0."""
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidy(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _name_of(path: Path | None) -> str:
    return str(path or "the text")
