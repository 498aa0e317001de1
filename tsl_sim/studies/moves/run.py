"""Looking up moves, official or homebrew."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from tsl_sim.errors import InputError, unknown
from tsl_sim.files.documents import to_yaml
from tsl_sim.files.text import fold
from tsl_sim.language.layout import in_reading_order
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.loading import Source, example_called, load
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import Record, Result

BASIC, SHARED = "basic", "shared"  # in place of a playbook


@dataclass(frozen=True, repr=False)
class Moves(Result):
    topic = "moves"

    title: str
    ids: tuple[str, ...]
    yaml: str | None  # when there is one move: a file that holds it
    _scenario: Scenario
    _homes: dict[str, str]  # each move's playbook
    _playbooks: dict[str, Playbook] = field(default_factory=dict)  # those asked for
    _in_full: bool = False
    _handout: bool = False

    def records(self) -> list[Record]:
        return [record | {key: " ".join(record[key]) for key in ("says", "assumed")} for record in self._moves()]

    def to_dict(self) -> Record:
        return {"moves": self._moves(), "yaml": self.yaml}

    def to_markdown(self) -> str:
        """A handout for the table: the rules of each move, with nothing that only a simulation needs."""
        return Result.to_markdown(replace(self, _handout=True))

    def _moves(self) -> list[Record]:
        return [said(name, self._scenario) | {"playbook": self._homes.get(name, "")} for name in self.ids]


def said(identifier: str, scenario: Scenario) -> Record:
    """A move in English. Like a result's pages, the wording is looked up only when asked for."""
    english = import_module("tsl_sim.present.english")
    return {
        "id": identifier,
        "name": scenario.title_of(identifier),
        "says": english.describe(identifier, scenario),
        "assumed": english.assumed(identifier, scenario),
    }


def moves(name: str | os.PathLike[str] | None = None, file: Source | None = None) -> Moves:
    """Every official move, or every move in `file`. `name` narrows them: a move, a playbook or words to look for.

    A file alone may also be given as `name`.
    """
    if file is None and name is not None and is_a_file(name):
        name, file = None, name
    everything = _official() if file is None else _homebrew(load(file))
    if name is None:
        return _only(everything, everything.ids)
    if found := _named(everything, str(name)):
        return found
    if file is None and example_called(str(name)):
        return moves(file=name)
    return _search(everything, str(name))


def is_a_file(name: str | os.PathLike[str]) -> bool:
    return not isinstance(name, str) or name.lower().endswith((".yaml", ".yml"))


def _official() -> Moves:
    playbooks = {name: rulebook.playbook(name) for name in rulebook.PLAYBOOK_FILES}
    homes = dict.fromkeys(rulebook.basic_moves(), BASIC) | _homes(playbooks)
    ids = (*rulebook.basic_moves(), *rulebook.playbook_moves())
    scenario = load({"party": [{"name": "Anyone", "moves": list(rulebook.playbook_moves())}]})
    return Moves("Official moves", ids, None, scenario, homes, playbooks)


def _homebrew(scenario: Scenario) -> Moves:
    file = scenario.file
    if not file.moves and not file.playbooks:
        raise InputError(f'{scenario.name} has no "moves" of its own; `tsl-sim moves` lists the official ones')
    homes = _homes(file.playbooks)
    return Moves(scenario.name, tuple(file.moves), None, scenario, homes, file.playbooks, _in_full=True)


def _homes(playbooks: dict[str, Playbook]) -> dict[str, str]:
    homes: dict[str, str] = {}
    for name, playbook in playbooks.items():
        homes |= {move: SHARED if move in homes else name for move in playbook.moves}
    return homes


def _only(everything: Moves, ids: tuple[str, ...], **changes: Any) -> Moves:
    yaml = _as_homebrew(ids[0], everything._scenario) if len(ids) == 1 else None
    return replace(everything, ids=ids, yaml=yaml, **changes)


def _named(everything: Moves, typed: str) -> Moves | None:
    def is_meant(*names: str | None) -> bool:
        return fold(typed).removeprefix("the_") in (fold(name).removeprefix("the_") for name in names if name)

    scenario = everything._scenario
    for name in everything.ids:
        if is_meant(name, scenario.title_of(name)):
            return _only(everything, (name,), title=scenario.title_of(name), _playbooks={}, _in_full=True)
    for name, playbook in everything._playbooks.items():
        if is_meant(name, playbook.name):
            ids = tuple(move for move in playbook.moves if move in everything.ids)
            return _only(everything, ids, title=playbook.name or name, _playbooks={name: playbook}, _in_full=True)
    if is_meant(BASIC) and (ids := tuple(name for name, home in everything._homes.items() if home == BASIC)):
        return _only(everything, ids, title="Basic moves", _playbooks={}, _in_full=True)
    return None


def _search(everything: Moves, typed: str) -> Moves:
    words, records = fold(typed).split("_"), everything._moves()

    def matches(record: Record) -> bool:
        text = fold(" ".join([record["id"], record["name"], record["playbook"], *record["says"]]))
        return all(word and f"_{word}" in f"_{text}" for word in words)

    if not (ids := tuple(record["id"] for record in records if matches(record))):
        raise InputError(unknown("move", typed, [*(record["name"] for record in records), *everything._playbooks]))
    title = everything._scenario.title_of(ids[0]) if len(ids) == 1 else f'Moves that mention "{typed}"'
    return _only(everything, ids, title=title, _playbooks={}, _in_full=len(ids) == 1)


def _as_homebrew(identifier: str, scenario: Scenario) -> str:
    """The least of the file that loads: a homebrew move may lean on other moves, shared tracks or characters."""
    whole = scenario.written()
    whole["moves"] = {name: in_reading_order(move) for name, move in whole.get("moves", {}).items()}
    alone = {"moves": {identifier: in_reading_order(scenario.moves[identifier].written())}}
    for written in (alone, {key: value for key, value in whole.items() if key in ("moves", "tracks")}):
        with suppress(InputError):
            load(written)
            return to_yaml(written)
    return to_yaml(whole)


STUDY = Study(Request, lambda request, work: moves(), moves)  # TO CONVERT
