"""Making the forms' edits in her own text, and reading it back for the forms."""

import re
from collections.abc import Callable, Sequence

from tsl_sim.apps.web import hacks, homebrew, scene_edits, scenes
from tsl_sim.apps.web.messages import FormEdit, Settle, Text
from tsl_sim.apps.web.shown import mistakes_in
from tsl_sim.apps.web.texts import scenario_in
from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.present.page import Record
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.scenario.ties import without_ties

Editor = Callable[[Text, Sequence[FormEdit]], str]

OUTLINES: dict[str, Callable[[Text], Record]] = {
    "scene": scenes.outline,
    "move": homebrew.outline,
    "hack": hacks.outline,
}
_EDITORS: dict[str, Editor] = {"scene": scene_edits.edited, "hack": hacks.edited}


def settled(message: Settle) -> Record:
    """`refused` says, by position, why an edit was not made."""
    file, edits, refused = message.file, message.edits, dict[int, str]()
    scenario_in(file)  # a mistake in the text itself is no edit's fault
    if edits and message.kind not in _EDITORS:
        raise InputError("a move is changed in its own words")
    try:
        file = _with(file, edits, message.kind)
    except InputError:
        for position, edit in enumerate(edits):
            try:
                file = _with(file, [edit], message.kind)
            except InputError as error:
                refused[position] = _for_a_field(error)
    return {"text": file.text, "outline": OUTLINES[message.kind](file), "refused": refused}


def _with(file: Text, edits: Sequence[FormEdit], kind: str) -> Text:
    if not edits:
        return file
    try:
        changed = file.model_copy(update={"text": _EDITORS[kind](file, edits)})
    except (LookupError, TypeError) as error:
        raise InputError("what that would change is no longer there") from error
    scenario_in(changed)
    return changed


def _for_a_field(error: InputError) -> str:
    """It is shown at the field, so it need not say where that is."""
    message = re.sub(r" \((?:under|see also) [^()]*\)", "", mistakes_in(error)[0]["message"])
    return f"{message}." if message[-1] not in ".?" else message


def scene_alone(file: Text, position: int) -> Record:
    staged = schedule_of(scenario_in(file), advancing=False).scenes[position : position + 1]
    if not staged:
        raise InputError("that scene is no longer there")
    written = staged[0].written() | {"name": staged[0].name}
    kept = {
        key: value for key, value in written.items() if key not in ("campaign", "about") and value not in (None, {})
    }
    here = {pc.name for pc in staged[0].party} | {npc.name for npc in staged[0].npcs}
    return {"text": to_yaml(without_ties(kept, lambda name: name not in here)[0])}
