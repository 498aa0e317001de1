"""What is to be judged: the moves and playbooks of a file, or official ones by name."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tsl_sim.errors import InputError, Problem, unknown
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import GET_CLOSE
from tsl_sim.language.walk import effects_in, found_in
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.glossary import glossary_of
from tsl_sim.scenario.loading import EXAMPLES, Source, is_a_file, load
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.kin import official_moves


@dataclass(frozen=True)
class Subjects:
    scenario: Scenario
    moves: list[str]
    playbooks: list[str]
    in_depth: bool = True  # False for a survey of official moves

    def library(self, gm_style: str | None) -> Library:
        return Library(self.scenario.file, gm_style=gm_style)

    def judged(self, name: str, gm_style: str | None, displaces: str | None = None) -> Judged:
        library = self.library(gm_style)
        move, displaced = library.move(name), displaces or self.displaced_by(name)
        is_a_house_rule = name in library.game.everyone and not displaced
        judged = Judged(name, move, library.before(name), displaced, is_a_house_rule)
        if displaces and not move.is_action:
            raise InputError(f"{judged.title} is not a move to make, so it cannot displace one")
        return judged

    def goals_moved_by(self, name: str) -> list[str]:
        """The shared tracks that it moves and that an ending reads. The standard sessions have no such goals."""
        file = self.scenario.file
        formulas = found_in(Formula, file.endings)
        read = {each.fact for formula in formulas for each in formula.reads()}
        moved = {effect.track for effect in effects_in(file.moves.get(name))}
        return [track for track in file.tracks if track in read & moved]

    def displaced_by(self, name: str) -> str | None:
        """A replacement displaces its namesake. A roll that the scene forces on everyone displaces Defy Disaster."""
        file = self.scenario.file
        if name not in file.moves or name in rulebook.basic_moves():
            return name if name in file.moves else None
        forced = effects_in(file.each_turn, file.foes, file.tracks)
        is_forced = any(effect.move == name for effect in forced)
        like = file.moves[name].counts_as
        if file.moves[name].roll and (is_forced or (like and self._is_all_there_is_to_do(name))):
            return like if like in rulebook.basic_moves() else GET_CLOSE
        return None

    def _is_all_there_is_to_do(self, name: str) -> bool:
        """As in a chase: there is no foe, and no PC has another action."""
        actions = {action.move for pc in self.scenario.party for action in pc.actions}
        return not self.scenario.foes and actions == {name}


def is_playable(scenario: Scenario) -> bool:
    return bool(scenario.party and (scenario.foes or scenario.file.endings))


def find(kind: str, typed: str, scenario: Scenario | None = None) -> str:
    """The id of a move or playbook, in this file or among the official ones."""
    try:
        return glossary_of(scenario).find(kind, typed)
    except ValueError as error:
        raise InputError(str(error)) from None


def read_subjects(sources: Sequence[Source], settings: Given) -> tuple[Scenario | str, ...]:
    """The settings go to each file among them."""
    subjects = [read_subject(source) for source in sources]
    if settings and not any(isinstance(each, Scenario) for each in subjects):
        raise InputError("--set changes a file, and none was given")
    return tuple(each if isinstance(each, str) else load_with(each, settings=settings) for each in subjects)


def read_subject(source: Source) -> Scenario | str:
    """A file's contents, or else the name as it was typed."""
    return load(source) if is_a_file(source) else str(source)


def subjects_in(source: Scenario | str | None, only: Sequence[str] = ()) -> Subjects:
    """Words are always a name here, and never a file."""
    if source is None and not only:
        return Subjects(
            load({"name": "The official moves"}), list(official_moves()), list(rulebook.PLAYBOOK_FILES), False
        )
    if isinstance(source, str):
        named = _official(source)
        if not only:
            return named
        return subjects_in(None, only if named.playbooks else [*named.moves, *only])
    scenario = source or load({"name": "Official moves"})
    if only:
        return Subjects(scenario, list(dict.fromkeys(find("move", name, scenario) for name in only)), [])
    file = scenario.file
    moves = list(
        file.moves or dict.fromkeys([*scenario.game.everyone, *(name for pc in file.party for name in pc.moves)])
    )
    if not moves and not file.playbooks and file.game:
        officials = [name for name in official_moves() if name not in scenario.game.without]
        return Subjects(scenario, officials, list(rulebook.PLAYBOOK_FILES), False)
    if not moves and not file.playbooks:
        message = 'there are no "moves" or "playbooks" to judge; `tsl-sim examples draft-move` shows how to write one'
        raise InputError(Problem(message, scenario.origin))
    return Subjects(scenario, moves, list(file.playbooks))


def _official(typed: str) -> Subjects:
    with suppress(InputError):
        return subjects_in(None, [find("move", typed)])
    with suppress(InputError):
        name, scenario = find("playbook", typed), load({"name": "Official playbooks"})
        playbook = playbook_of(name, scenario.file)
        return Subjects(scenario, list(playbook.moves), [name], False)
    if is_a_file(typed):  # a page's word; the public functions would have read it
        raise InputError(f'"{typed}" names a file here, and a report may read none')
    nearby = [name for name in os.listdir() if name.endswith((".yaml", ".yml"))]  # noqa: PTH208
    known = [*nearby, *EXAMPLES, *official_moves(), *rulebook.PLAYBOOK_FILES]
    raise InputError(unknown("file, official move or playbook", typed, known))
