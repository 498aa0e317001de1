"""The answers that go on a page. Each comes with what it needs of its files, and nothing else."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import reduce
from operator import or_
from typing import Any

from tsl_sim.errors import InputError, listed
from tsl_sim.language.walk import found_in
from tsl_sim.scenario.loading import with_styles
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.scenes import Scene
from tsl_sim.scenario.trimming import Needs, trimmed, without_wording
from tsl_sim.studies.chapter import Chapter
from tsl_sim.studies.registry import STUDIES, answer
from tsl_sim.studies.report.result import Entry
from tsl_sim.studies.request import Work
from tsl_sim.studies.result import Result


def chapter_of(study: str) -> Chapter[Any]:
    chapter = STUDIES[study]().chapter if study in STUDIES else None
    if chapter is None:
        raise InputError(f"a report takes a file, or the result of {listed(reported_studies(), 'or')}")
    return chapter


def reported_studies() -> list[str]:
    return [name for name, load in STUDIES.items() if load().chapter]


def contents_of(results: Sequence[Result]) -> tuple[Entry, ...]:
    return tuple(Entry(result, _chapter(result).heading, _chapter(result).gist(result)) for result in results)


def published(results: Sequence[Result]) -> list[Result]:
    """Each result as it follows from its trimmed files, which its request then holds."""
    files = {id(each): each for result in results for each in result.request.subjects if isinstance(each, Scenario)}
    shown, cut = dict[int, Scenario](), set[int]()
    for key, scenario in files.items():
        users = [result for result in results if any(each is scenario for each in result.request.subjects)]
        played = _in_its_styles(scenario, users)
        kept = trimmed(played, reduce(or_, (_needs(result, scenario) for result in users)))
        shown[key] = _chapter(users[0]).titled(users[0], kept)
        if without_wording(kept) != without_wording(played):
            cut.add(key)
    return [_from_trimmed(result, shown, cut) for result in results]


def _from_trimmed(result: Result, shown: dict[int, Scenario], cut: set[int]) -> Result:
    chapter, subjects = _chapter(result), result.request.subjects
    request = result.request.of([shown.get(id(each), each) for each in subjects], chapter.flags(result))
    same_answer: Result = replace(result, request=request)  # type: ignore[type-var]
    if cut.isdisjoint(map(id, subjects)):
        return same_answer
    return chapter.after_trimming(same_answer) or answer(request, Work())


def _chapter(result: Result) -> Chapter[Any]:
    return chapter_of(result.request.study)


def _in_its_styles(scenario: Scenario, users: Sequence[Result]) -> Scenario:
    """Habits that a named style replaces in every study are never used."""
    sides = zip(*(_chapter(result).styles(result) for result in users), strict=True)
    players, gm = (styles[0] if len(set(styles)) == 1 else None for styles in sides)
    return with_styles(scenario, players, gm)


def _needs(result: Result, scenario: Scenario) -> Needs:
    return replace(_chapter(result).needs(result, scenario), labelled=_endings_shown(result, scenario))


def _endings_shown(result: Result, scenario: Scenario) -> frozenset[str]:
    scenes = found_in(Scene, scenario.file)
    worded = [(name, ending.text) for scene in scenes for name, ending in scene.endings.items() if ending.text]
    if not worded:
        return frozenset()
    words = _as_json(asdict(result.page()))
    return frozenset(name for name, text in worded if _as_json(text.rstrip("."))[1:-1] in words)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).casefold()
