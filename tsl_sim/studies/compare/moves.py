"""Moves side by side: what each changes in play, and what one use of it does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.labels import label_among
from tsl_sim.present.wording import capitalized
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.judging import judge
from tsl_sim.studies.balance.method import playing
from tsl_sim.studies.balance.one_use import down_beats
from tsl_sim.studies.balance.reports import ITEMS, LABELS, SESSION, USUAL_STAT, MoveReport
from tsl_sim.studies.balance.subjects import Subjects, find, subjects_in
from tsl_sim.studies.compare.names import game_among, pooled, told_apart
from tsl_sim.studies.compare.request import CompareRequest
from tsl_sim.studies.compare.result import Comparison, Row
from tsl_sim.studies.request import Work

_MISSES_AT = (0, 2)
_FIGURES = {"score": "Score", "ease": "Ease", "growth": "Growth"}


def compare_moves(request: CompareRequest, work: Work) -> Comparison:
    named = _moves_named(request.versions)
    if len(named) < 2:
        raise InputError("give two or more things to compare: scenes, playbooks, files of moves, or moves by name")
    with playing(request.gm_style, request.trials, request.seed) as methods:
        moves, reports = [subjects.judged(name, methods.gm_style) for subjects, name in named], list[MoveReport]()
        assumed = []
        for position, judged in enumerate(moves):
            part = work.part(position, len(moves))
            method = methods.under(judged.library, part.part(0, 2))
            reports.append(judge([judged], method, part.part(1, 2))[judged][0])
            assumed.append(method.assumptions)
        rows = [Row(name, label, False, [getattr(each, name) for each in reports]) for name, label in _FIGURES.items()]
        rows += [*_in_play(reports, request.quick), *_one_use(reports), *_down_beats(moves)]
    titles = [each.title + " (partly read)" * bool(each.move.unread) for each in moves]
    names = told_apart(titles, [subjects.scenario for subjects, _ in named])
    return Comparison(
        request=request,
        versions=names,
        rows=rows,
        headlines=("ease", "growth"),
        trials=methods.trials,
        assumptions=pooled(names, assumed),
        homebrew=[(subjects.scenario, name) for subjects, name in named],
        verdicts={name: each.verdict for name, each in zip(names, reports, strict=True)},
    )


def _moves_named(versions: Sequence[Scenario | str]) -> list[tuple[Subjects, str]]:
    found: list[tuple[Subjects, str]] = []
    file: Subjects | None = None
    for version in versions:
        if file and isinstance(version, str) and (name := _own_move(version, file.scenario)):
            if file.moves:  # the first id to follow a file: it no longer stands for all its moves
                found, file = found[: -len(file.moves)], replace(file, moves=[])
            found.append((file, name))
            continue
        subjects = subjects_in(version)
        if isinstance(version, str) and not subjects.playbooks:  # it is played under the game of the first file
            subjects = replace(subjects, scenario=game_among(versions))
        if subjects.playbooks and isinstance(version, str):
            raise InputError(f'"{version}" is a playbook, so it can only be set beside other playbooks')
        if isinstance(version, Scenario):
            file = subjects
        elif file:
            file = replace(file, moves=[])
        found += ((subjects, name) for name in subjects.moves)
    return found


def _own_move(typed: str, scenario: Scenario) -> str | None:
    with suppress(InputError):
        if (name := find("move", typed, scenario)) in scenario.file.moves:
            return name
    return None


def _label(metric: str) -> str:
    return capitalized(label_among(metric, ITEMS | LABELS))


def _in_play(reports: Sequence[MoveReport], quick: bool) -> Iterator[Row]:
    changes = [{(each.scene, each.metric): each.difference for each in report.in_play} for report in reports]
    for scene, metric in dict.fromkeys(key for each in changes for key in each):
        if scene == SESSION or not quick:
            values = [each.get((scene, metric), Estimate.exactly(0)) for each in changes]
            yield Row(metric, _label(metric), False, values, f"what it changes in {_the(scene)}")


def _the(scene: str) -> str:
    return scene if scene == SESSION else f"the {scene} scene"


def _one_use(reports: Sequence[MoveReport]) -> Iterator[Row]:
    for item in ITEMS:
        amounts = [report.one_use.usual[item] for report in reports]
        if any(amounts):
            yield Row(item, _label(item), False, list(map(Estimate.exactly, amounts)), f"one use at {USUAL_STAT:+}")


def _down_beats(moves: Sequence[Judged]) -> Iterator[Row]:
    chances = [down_beats(judged, _MISSES_AT) for judged in moves]
    for stat in _MISSES_AT if any(chances) else ():
        values = [Estimate.exactly(each[stat]) if each else None for each in chances]
        yield Row(f"miss_at_{stat}", f"At {stat:+}", True, values, "down beats")
