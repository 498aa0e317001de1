"""What each change in the GM's form means for the file. Whatever the form does not show stays as it was typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import indent
from typing import Any

from tsl_sim.apps.web.messages import FormEdit, Text
from tsl_sim.apps.web.scenes import scenes_in
from tsl_sim.apps.web.texts import scenario_in
from tsl_sim.errors import InputError
from tsl_sim.files.documents import Place
from tsl_sim.files.text import fold
from tsl_sim.language.values import read_name
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.patch import Edit, Patch
from tsl_sim.scenario.phases import following_her_fall
from tsl_sim.scenario.restyling import restyling
from tsl_sim.scenario.rewriting import rewritten
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.ties import renamed, without_ties

_SCENES = ("campaign", "scenes")
_OF_ONE_SCENE = ("foes", "endings", "each_turn", "max_turns")
_LASHING_OUT = ["gm_move"]


def edited(file: Text, edits: Sequence[FormEdit]) -> str:
    before = scenario = scenario_in(file)
    for edit in edits:
        scenario = _patch(edit, scenario).apply(scenario)
    if scenario.file.has_scenes and not before.file.campaign:
        with suppress(InputError):  # as when an alias would then come before its anchor
            return rewritten(_as_a_first_scene(file.text), None, scenario)
    return rewritten(file.text, None, scenario)


def _as_a_first_scene(text: str) -> str:
    """Its own scene's lines move under `campaign`, with their comments."""
    blocks = re.split(r"(?m)^(?=\w)", text if text.endswith("\n") else f"{text}\n")
    own = [block for block in blocks if fold(block.partition(":")[0]) in _OF_ONE_SCENE]
    heading = "campaign:\n  scenes:\n    - name: Scene 1\n".replace("\n", "\r\n" if "\r\n" in text else "\n")
    return "".join(block for block in blocks if block not in own) + heading + indent("".join(own), " " * 6)


def _patch(edit: FormEdit, scenario: Scenario) -> Patch:
    value = edit.value
    match (edit.verb, *edit.place):
        case ("patch",):
            return Patch(tuple(Edit(verb, tuple(place), frozen) for verb, place, frozen in value))
        case ("set", "name"):
            return Patch.set(("name",), value) if value.strip() else Patch()
        case ("set", "players"):
            return restyling(scenario, players=value)
        case ("set", "gm"):
            return restyling(scenario, gm=value)
        case ("add", "party"):
            return Patch.insert(("party", len(scenario.party)), _only(value, "name", "playbook"))
        case ("remove", "party", int(seat)):
            return _without_the_strangers(Patch.remove(("party", seat)), scenario)
        case ("set", "party", int(seat), *key):
            return _of_a_pc(seat, tuple(key), value, scenario)
        case ("add", "scenes"):
            return _another_scene(value, scenario)
        case ("remove", "scenes", int(position)):
            return _without_the_strangers(Patch.remove((*_SCENES, position)), scenario)
        case ("set", "scenes", int(position), "name"):
            return Patch.set((*_SCENES, position, "name"), value)
        case ("add", "scenes", int(position), "foes"):
            place = (*_place_of(position, scenario), "foes", len(scenes_in(scenario)[position][1]))
            return Patch.insert(place, _only(value, "name", "threshold"))
        case ("remove", "scenes", int(position), "foes", int(seat)):
            return _without_the_strangers(Patch.remove((*_place_of(position, scenario), "foes", seat)), scenario)
        case ("set", "scenes", int(position), "foes", int(seat), *key):
            foe = scenes_in(scenario)[position][1][seat]
            return _of_a_foe(foe, _place_of(position, scenario), tuple(key), value, scenario)
    raise InputError("the form has no such field")


def _only(value: Any, *keys: str) -> dict[str, Any]:
    return {key: value[key] for key in keys if value[key] != ""}


def _place_of(position: int, scenario: Scenario) -> Place:
    return (*_SCENES, position) if scenario.file.has_scenes else ()


def _of_a_pc(seat: int, key: Place, value: Any, scenario: Scenario) -> Patch:
    pc, place = scenario.party[seat], ("party", seat)
    if key == ("name",):
        return _renaming(pc.name, value, scenario)
    if key == ("playbook",):
        return _with_a_playbook(seat, value, scenario)
    if key == ("conditions",) and pc.locked:
        return Patch.update(place, {"conditions": value, "locked": [each for each in pc.locked if each in value]})
    return _setting((*place, *key), value)


def _with_a_playbook(seat: int, playbook: str, scenario: Scenario) -> Patch:
    """She takes its usual stats and picks, and keeps the moves that she had from elsewhere."""
    pc, place = scenario.file.party[seat], ("party", seat)
    old = scenario.playbooks[pc.playbook].moves if pc.playbook else ()
    kept = {
        "playbook": playbook,
        "stats": None if playbook else scenario.party[seat].stats,
        "moves": [move for move in pc.moves if move not in old],
        "chosen_moves": {move: chosen for move, chosen in pc.chosen_moves.items() if move not in old},
    }
    return sum((Patch.set((*place, k), v) if v else Patch.remove((*place, k)) for k, v in kept.items()), Patch())


def _of_a_foe(foe: Foe, scene: Place, key: Place, value: Any, scenario: Scenario) -> Patch:
    place = (*scene, "foes", foe.name)
    if key == ("name",):
        return _renaming(foe.name, value, scenario)
    if key == ("lashes_out",):
        return Patch.set((*place, "on_condition"), _LASHING_OUT if value else [])
    if key == ("threshold",) and isinstance(value, int):
        return Patch.set((*place, "threshold"), value) + following_her_fall(foe, value, scene)
    if key[0] == "strings_on":  # whole, since some may be stated for the file and not for this scene
        held = foe.strings_on | {str(key[1]): value}
        return Patch.set((*place, "strings_on"), {name: count for name, count in held.items() if count})
    return Patch.set((*place, *key), value)


def _setting(place: Place, value: Any) -> Patch:
    return Patch.remove(place) if "strings_on" in place and value == 0 else Patch.set(place, value)


def _renaming(old: str, typed: str, scenario: Scenario) -> Patch:
    try:
        new = read_name(typed)
    except ValueError as error:
        raise InputError(str(error)) from None
    if new != old and new in _everyone(scenario):
        raise InputError(f'someone else is called "{new}"')
    return Patch.between(scenario.written(), renamed(scenario.written(), old, new))


def _everyone(scenario: Scenario) -> set[str]:
    return _named_in(scenario.written())


def _named_in(written: dict[str, Any]) -> set[str]:
    homes = (written, *written.get("campaign", {}).get("scenes", ()))
    return {each["name"] for home in homes for key in ("party", "foes", "allies") for each in home.get(key, ())}


def _without_the_strangers(patch: Patch, scenario: Scenario) -> Patch:
    """With the ties cut to whoever the patch leaves nowhere in the file."""
    written = patch.written(scenario)
    gone = _everyone(scenario) - _named_in(written)
    untied, _ = without_ties(written, gone.__contains__)
    return Patch.between(scenario.written(), untied)


def _another_scene(value: Any, scenario: Scenario) -> Patch:
    """The file's own scene becomes the first of a session."""
    new = {"name": value["name"], "foes": [_only(foe, "name", "threshold") for foe in value["foes"]]}
    if scenario.file.has_scenes:
        return Patch.insert((*_SCENES, len(scenes_in(scenario))), new)
    own = {key: each for key, each in scenario.written().items() if key in _OF_ONE_SCENE}
    moved = sum((Patch.remove((key,)) for key in own), Patch())
    return Patch.set(_SCENES, [{"name": "Scene 1"} | own, new]) + moved
