"""What each answer needs of its files. A page holds that and nothing else."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import reduce
from operator import or_
from typing import Any

import tsl_sim
from tsl_sim.errors import listed
from tsl_sim.files.documents import Document
from tsl_sim.files.text import fold
from tsl_sim.language.walk import found_in
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import with_styles
from tsl_sim.scenario.places import filled_in
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.scenes import Ending, Scene
from tsl_sim.scenario.trimming import Needs, names_in_play, trimmed, without_wording
from tsl_sim.scenario.validation import validate
from tsl_sim.studies.balance.in_play import is_playable
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.subjects import Subjects
from tsl_sim.studies.calibrate.feels import FeelsFile
from tsl_sim.studies.calibrate.result import Calibration
from tsl_sim.studies.calls import Call
from tsl_sim.studies.compare.result import Comparison
from tsl_sim.studies.result import Result
from tsl_sim.studies.sweep import keys
from tsl_sim.studies.sweep.grid import Grid
from tsl_sim.studies.sweep.result import Sweep


def published(results: Sequence[Result], calls: Sequence[Call]) -> tuple[tuple[Result, ...], tuple[Call, ...]]:
    """Each result as it follows from its trimmed files, with the call that makes it again."""
    runs = list(zip(results, calls, strict=True))
    files = {id(each): each for call in calls for each in call.subjects if isinstance(each, Scenario)}
    shown, stale = dict[int, Scenario](), set[int]()
    for key, scenario in files.items():
        users = [(result, call) for result, call in runs if any(each is scenario for each in call.subjects)]
        needs = reduce(or_, (_needs(result, call, scenario) for result, call in users))
        played = _in_its_styles(scenario, [call for _, call in users])
        kept = trimmed(played, needs)
        shown[key] = _as_titled(kept, users[0][0])
        if without_wording(kept) != without_wording(played):
            stale.add(key)
    pages: list[tuple[Result, Call]] = []
    for result, call in runs:
        subjects = tuple(each if isinstance(each, str) else shown[id(each)] for each in call.subjects)
        again = replace(call, subjects=subjects, flags=_flags(result, call))
        if isinstance(result, Sweep):
            pages.append((_swept(result, *subjects), again))
        elif any(id(each) in stale for each in call.subjects):
            # What is left out can show in an answer, as a move that never came up or as half of a combination.
            pages.append((getattr(tsl_sim, call.study)(*subjects, **again.flags), again))
        else:
            pages.append((result, again))
    return tuple(result for result, _ in pages), tuple(call for _, call in pages)


def _in_its_styles(scenario: Scenario, calls: Sequence[Call]) -> Scenario:
    """Habits that a named style replaces in every call are never used."""
    given = ({call.flags.get(flag) for call in calls} for flag in ("players_style", "gm_style"))
    players, gm = (styles.pop() if len(styles) == 1 else None for styles in given)
    return with_styles(scenario, players, gm)


def _needs(result: Result, call: Call, scenario: Scenario) -> Needs:
    if isinstance(result, Balance):
        subjects = Subjects(scenario, list(result.verdicts), [each.builds.id for each in result.playbook_reports])
        is_played = is_playable(scenario) and any(each.in_play for each in result.move_reports)
        needs = _to_judge(subjects, is_played, by_id=bool(call.flags.get("moves")))
        return replace(needs, whole=frozenset(subjects.playbooks), quoted=needs.named)
    if isinstance(result, Comparison) and result.verdicts:
        moves = [name for file, name in result.moves if file is scenario]
        typed = frozenset(fold(each) for each in call.subjects if isinstance(each, str))
        return replace(_to_judge(Subjects(scenario, moves, []), is_played=False, by_id=False), typed=typed)
    needs = Needs(campaign=call.study in ("campaign", "sweep", "compare"), labelled=_endings_shown(result, scenario))
    if isinstance(result, Sweep):
        return needs | _to_vary(result, scenario)
    if isinstance(result, Calibration) and result.track:
        return replace(needs, named=frozenset([result.track]))
    return replace(needs, advances=call.study == "campaign")


def _to_judge(subjects: Subjects, is_played: bool, by_id: bool) -> Needs:
    """A scene that is not played may still say which moves are judged, and what they stand in for."""
    named, file = frozenset(subjects.moves), subjects.scenario.file
    from_the_party = bool(named) and not (by_id or file.moves)
    homebrew = named - rulebook.basic_moves().keys()
    from_the_scene = any(map(subjects.displaced_by, homebrew)) or any(map(subjects.goals_moved_by, named))
    return Needs(scene=is_played or from_the_party or from_the_scene, campaign=False, named=named)


def _to_vary(result: Sweep, scenario: Scenario) -> Needs:
    """Whatever a key leads through, and whatever any cell plays."""
    file, grid = filled_in(scenario), Grid(scenario, result.vary)
    places = [place for key in result.vary if not keys.wholesale(key) for place in keys.places_of(key, file)]
    on_the_way = {step for place in places for step in place[1:] if isinstance(step, str)}
    whole = frozenset(str(place[1]) for place in places if place[0] == "playbooks")
    has_homebrew = scenario.file.moves or scenario.file.playbooks or scenario.file.tracks or scenario.file.fiction
    cells = grid.cells() if has_homebrew else ()
    played = (names_in_play(grid.scenario(settings)) for settings in cells)
    typed = frozenset(fold(str(value)) for values in result.vary.values() for value in values)
    return Needs(named=frozenset(on_the_way).union(*played), whole=whole, typed=typed)


def _endings_shown(result: Result, scenario: Scenario) -> frozenset[str]:
    scenes = found_in(Scene, scenario.file)
    worded: list[tuple[str, Ending]] = [pair for scene in scenes for pair in scene.endings.items() if pair[1].text]
    if not worded:
        return frozenset()
    page = result.page()
    words = json.dumps(asdict(page), ensure_ascii=False).casefold()
    quoted = {name: json.dumps(ending.text.rstrip("."), ensure_ascii=False)[1:-1] for name, ending in worded}
    return frozenset(name for name, text in quoted.items() if text.casefold() in words)


def _as_titled(scenario: Scenario, result: Result) -> Scenario:
    """With no title and no file name but those that the answer shows."""
    if not isinstance(result, Comparison):
        return replace(scenario, source=None)
    tells_apart = scenario.source and any(f"({scenario.source.stem})" in each for each in result.versions)
    name = scenario.name
    if result.verdicts:
        name = listed([scenario.title_of(move) for move in scenario.file.moves]) if scenario.file.moves else "Moves"
    file = scenario.file.model_copy(update={"name": name})
    return replace(scenario, name=name, file=file, source=scenario.source if tells_apart else None)


def _flags(result: Result, call: Call) -> dict[str, Any]:
    """Of a file of feels, only the one that was aimed for."""
    flags = dict(call.flags)
    if isinstance(result, Calibration) and result.feel and "feels" in flags:
        name, own = result.feel.name, validate(FeelsFile, Document(flags.pop("feels")))
        feels: dict[str, Any] = {"default": name} if result.feel.is_default and own.default else {}
        if name in own.feels:
            feels["feels"] = {name: own.feels[name].written()}
        if feels:
            flags["feels"] = feels
    return flags


def _swept(result: Sweep, scenario: Scenario | str) -> Sweep:
    """Its cells were played trimmed, so they stand."""
    assert isinstance(scenario, Scenario)
    return replace(result, assumptions=Grid(scenario, result.vary).checked_assumptions())
