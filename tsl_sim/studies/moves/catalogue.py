"""The moves that can be looked up, and the ways to narrow them."""

from dataclasses import dataclass, replace
from typing import Self

from tsl_sim.errors import InputError, unknown
from tsl_sim.files.text import fold
from tsl_sim.present.english.homebrew import move_record
from tsl_sim.present.page import Record
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.scenario import Scenario

BASIC, SHARED = "basic", "shared"  # in place of a playbook


@dataclass(frozen=True)
class Catalogue:
    title: str
    ids: tuple[str, ...]
    scenario: Scenario  # which holds them all
    homes: dict[str, str]  # each move's playbook
    playbooks: dict[str, Playbook]
    in_full: bool  # as opposed to a line for each

    def records(self) -> list[Record]:
        return [move_record(name, self.scenario) | {"playbook": self.homes.get(name, "")} for name in self.ids]

    def named(self, typed: str) -> Self | None:
        """The move, the playbook or the basic moves that go by this name."""

        def is_meant(*names: str | None) -> bool:
            return fold(typed).removeprefix("the_") in (fold(name).removeprefix("the_") for name in names if name)

        for name in self.ids:
            if is_meant(name, self.scenario.title_of(name), self.scenario.game.rename.get(name)):
                return self._one(name)
        for name, playbook in self.playbooks.items():
            if is_meant(name, playbook.name, self.scenario.game.rename.get(name)):
                ids = tuple(move for move in playbook.moves if move in self.ids)
                return replace(self, title=playbook.name or name, ids=ids, playbooks={name: playbook}, in_full=True)
        basic = tuple(name for name, home in self.homes.items() if home == BASIC)
        if basic and is_meant(BASIC):
            return replace(self, title="Basic moves", ids=basic, playbooks={}, in_full=True)
        return None

    def that_mention(self, typed: str) -> Self:
        words, records = fold(typed).split("_"), self.records()

        def matches(record: Record) -> bool:
            text = fold(" ".join([record["id"], record["name"], record["playbook"], *record["says"]]))
            return all(word and f"_{word}" in f"_{text}" for word in words)

        ids = tuple(record["id"] for record in records if matches(record))
        if not ids:
            raise InputError(unknown("move", typed, [*(record["name"] for record in records), *self.playbooks]))
        if len(ids) == 1:
            return self._one(ids[0])
        return replace(self, title=f'Moves that mention "{typed}"', ids=ids, playbooks={}, in_full=False)

    def _one(self, name: str) -> Self:
        return replace(self, title=self.scenario.title_of(name), ids=(name,), playbooks={}, in_full=True)


def official(hack: Scenario | None = None) -> Catalogue:
    """As the hack plays them, if there is one."""
    scenario = load({"party": [{"name": "Anyone", "moves": list(rulebook.playbook_moves())}]}, under=hack)
    playbooks = {name: playbook_of(name, scenario.file) for name in rulebook.PLAYBOOK_FILES}
    homes = dict.fromkeys(rulebook.basic_moves(), BASIC) | _homes(playbooks)
    ids = tuple(
        name for name in (*rulebook.basic_moves(), *rulebook.playbook_moves()) if name not in scenario.game.without
    )
    return Catalogue("Official moves", ids, scenario, homes, playbooks, in_full=False)


def homebrew(scenario: Scenario) -> Catalogue:
    file = scenario.file
    return Catalogue(scenario.name, tuple(file.moves), scenario, _homes(file.playbooks), file.playbooks, in_full=True)


def _homes(playbooks: dict[str, Playbook]) -> dict[str, str]:
    homes: dict[str, str] = {}
    for name, playbook in playbooks.items():
        homes |= {move: SHARED if move in homes else name for move in playbook.moves}
    return homes
