"""The one way to change a scenario, or the text that describes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from tsl_sim.errors import InputError, few_suggestions
from tsl_sim.files.documents import Document, Place
from tsl_sim.scenario import places
from tsl_sim.scenario.clashes import mistakes_across
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.hacks import check_the_game, game_of
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.scenario import Scenario, ScenarioFile, Written
from tsl_sim.scenario.validation import validate


class Edit(NamedTuple):
    verb: Literal["set", "remove", "insert"]
    place: Place
    frozen: str = "null"  # the value as JSON, which can be hashed and cannot be changed

    @property
    def value(self) -> Any:
        return json.loads(self.frozen)


@dataclass(frozen=True)
class Patch:
    """Edits, made in order. Only their outcome has to be a sound file.

    A place is a path of keys and positions, such as ("foes", 0, "threshold"). In a list, a name may stand for a
    position. A place may lie inside something that the file leaves to a default, which is then written out.
    """

    edits: tuple[Edit, ...] = ()

    @classmethod
    def set(cls, place: Place, value: object) -> Self:
        return cls((Edit("set", tuple(place), json.dumps(value)),))

    @classmethod
    def update(cls, place: Place, keys: Mapping[str, object]) -> Self:
        """Set these keys of the mapping at `place`, and keep its others."""
        return cls(tuple(Edit("set", (*place, key), json.dumps(value)) for key, value in keys.items()))

    @classmethod
    def remove(cls, place: Place) -> Self:
        """A key goes back to its default, and an item leaves its list."""
        return cls((Edit("remove", tuple(place)),))

    @classmethod
    def insert(cls, place: Place, value: object) -> Self:
        """`place` ends in the position that the new item takes."""
        return cls((Edit("insert", tuple(place), json.dumps(value)),))

    @classmethod
    def between(cls, old: Written, new: Written) -> Self:
        """For a change that is easier to make on a copy of `scenario.written()`. It sets whole top-level keys."""
        removed = (Edit("remove", (key,)) for key in old if key not in new)
        changed = {key: value for key, value in new.items() if json.dumps(old.get(key)) != json.dumps(value)}
        return cls((*removed, *cls.update((), changed).edits))

    def __add__(self, other: "Patch") -> "Patch":
        return Patch(self.edits + other.edits)

    def __bool__(self) -> bool:
        return bool(self.edits)

    def apply(self, scenario: Scenario) -> Scenario:
        """Raises InputError, as loading the changed file would."""
        return _loaded(self.written(scenario), scenario) if self else scenario

    def apply_to_text(self, text: str, path: Path | None = None) -> str:
        """The same edits in YAML text, which otherwise stays as typed. Its includes and rosters lie beside `path`."""
        from tsl_sim.scenario.rewriting import read, rewritten  # it loads files, and loading applies patches

        return rewritten(text, path, self.apply(read(text, path)))

    def written(self, scenario: Scenario) -> Written:
        """The changed file as plain data, not yet validated."""
        editor = _Editor(scenario)
        for edit in self.edits:
            editor.make(edit)
        return editor.written


class _Editor:
    def __init__(self, scenario: Scenario) -> None:
        self.written = scenario.written()
        self._scenario = scenario
        self._since: list[Edit] = []  # those that `_scenario` does not have yet

    def make(self, edit: Edit) -> None:
        try:
            self.written = self._changed(self.written, (), edit)
        except LookupError as error:
            raise InputError(f"cannot {edit.verb} {'.'.join(map(str, edit.place))}: {error.args[0]}") from error
        self._since.append(edit)

    def _changed(self, part: Any, place: Place, edit: Edit) -> Any:
        """A copy of `part`, which stands at `place`, with the edit made inside it."""
        if not edit.place:
            raise LookupError("a place needs at least one key")
        typed, *deeper = edit.place[len(place) :]
        copy = places.long_form(part, place, typed)
        step = places.step_in(copy, typed, adding=edit.verb == "insert" and not deeper)
        if deeper:
            given = copy[step] if isinstance(copy, list) else copy.get(step)
            inner = self._default((*place, step), deeper[0]) if given is None else given
            changed = self._changed(inner, (*place, step), edit)
            if edit.verb != "remove" or changed != inner:
                copy[step] = changed
        elif edit.verb == "set":
            copy[step] = edit.value
        elif edit.verb == "insert":
            copy.insert(step, edit.value)
        elif isinstance(copy, list) or step in copy:
            del copy[step]
        return copy

    def _default(self, place: Place, next_step: str | int) -> Any:
        if places.is_laid_over_its_default(place):
            return places.blank_at(place, self.written)
        if self._since:
            self._catch_up()
        default = places.default_at(place, self._scenario)
        if default is None:
            return [] if isinstance(next_step, int) else {}
        return default

    def _catch_up(self) -> None:
        """Earlier edits may have changed a default, by naming another style for instance."""
        try:
            self._scenario, self._since = _loaded(self.written, self._scenario), []
        except InputError:
            # A later edit may mend the file. Until then the old defaults will do, if nothing has changed position.
            if any(edit.verb != "set" for edit in self._since):
                raise


def _loaded(written: Written, old: Scenario) -> Scenario:
    document = Document({"name": old.name} | written)
    with few_suggestions():
        file = validate(ScenarioFile, document, Glossary([written], game_of([document])))
    scenes = file.campaign.scenes if file.campaign else ()
    if file.include or any(scene.include or scene.playbooks for scene in scenes):
        raise InputError('"include" cannot be changed once a file has been read')
    scenario = resolve(file, file.name or old.name, old.paths)
    check_the_game(scenario, [document])
    if problems := [document.problem(place, message) for place, message in mistakes_across(scenario)]:
        raise InputError(*problems)
    return replace(scenario, notes=old.notes, source=old.source, text=old.text, is_english=old.is_english)
