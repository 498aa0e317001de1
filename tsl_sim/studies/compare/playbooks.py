"""Playbooks side by side: their builds, and how their features' tracks fill."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tsl_sim.errors import InputError
from tsl_sim.present.wording import capitalized
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.builds import moves_to_play
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.judging import judge
from tsl_sim.studies.balance.measuring import shortlisted
from tsl_sim.studies.balance.method import Method, playing
from tsl_sim.studies.balance.playbook_reports import KINDS, Builds, PlaybookReport
from tsl_sim.studies.balance.playbooks import official_playbooks
from tsl_sim.studies.balance.run import playbook_report
from tsl_sim.studies.balance.subjects import Subjects, find
from tsl_sim.studies.compare.names import game_among, pooled, told_apart
from tsl_sim.studies.compare.request import CompareRequest
from tsl_sim.studies.compare.result import Comparison, Row
from tsl_sim.studies.request import Work

Named = list[tuple[Scenario, str]]

_OF_A_TRACK = {"fills": "Fills within two sessions", "times": "Times a session", "turns": "Her turns until it does"}


def playbooks_named(versions: Sequence[Scenario | str]) -> Named:
    """Nothing, unless every version is a playbook and there are two or more."""
    found: Named = []
    official = file = game_among(versions)
    stands_for_all = False
    for version in versions:
        if isinstance(version, Scenario):
            file, stands_for_all = version, True
            names = list(file.file.playbooks)
        else:
            names = _playbook_called(version, file)
        if not names:
            return []
        is_hers = names[0] in file.file.playbooks
        if isinstance(version, str):
            if is_hers and stands_for_all:  # the first id to follow a file
                found = found[: -len(file.file.playbooks)]
            stands_for_all = False
        found += ((file if is_hers else official, name) for name in names)
    return found if len(found) > 1 else []


def _playbook_called(typed: str, file: Scenario) -> list[str]:
    with suppress(InputError):
        return [find("playbook", typed, file)]
    return []


def compare_playbooks(named: Named, request: CompareRequest, work: Work) -> Comparison:
    reports, assumed = list[PlaybookReport](), list[list[str]]()
    with playing(request.gm_style, request.trials, request.seed) as methods:
        for position, (file, name) in enumerate(named):
            part = work.part(position, len(named))
            method = methods.under(Library(file.file, gm_style=methods.gm_style), part.part(0, 3))
            reports.append(_judged(file, name, official_playbooks(method, part.part(1, 3)), method, part.part(2, 3)))
            assumed.append(method.assumptions)
    playbooks = [report.builds for report in reports]
    names = told_apart([each.name for each in playbooks], [file for file, _ in named])
    return Comparison(
        request=request,
        versions=names,
        rows=[*_builds(playbooks), *_meters(playbooks)],
        headlines=("middling", "best", "advanced"),
        trials=methods.trials,
        assumptions=pooled(names, assumed),
        homebrew=named,
        of_playbooks=True,
        verdicts={name: report.verdict for name, report in zip(names, reports, strict=True)},
    )


def _judged(file: Scenario, name: str, official: Sequence[Builds], method: Method, work: Work) -> PlaybookReport:
    subjects = Subjects(file, [], [name])
    moves = moves_to_play(name, subjects.library(method.house.gm_style)) if name in file.file.playbooks else []
    shortlists = shortlisted(moves, method, work.part(0, 3))
    own = [judged for judged in moves if judged.name in file.file.moves]
    reports = [report for report, _ in judge(own, method, work.part(1, 3), shortlists).values()]
    return playbook_report(name, subjects, reports, shortlists, official, method, work.part(2, 3))


def _builds(playbooks: Sequence[Builds]) -> Iterator[Row]:
    for kind, label in KINDS.items():
        yield Row(kind, f"Score of the {label}", False, [getattr(each, kind).score for each in playbooks])
    for figure in ("ease", "growth"):
        values = [getattr(each.middling, figure) for each in playbooks]
        yield Row(figure, capitalized(figure), False, values, f"the {KINDS['middling']}")


def _meters(playbooks: Sequence[Builds]) -> Iterator[Row]:
    meters = [next(iter(each.meters), None) for each in playbooks]
    if any(meters):
        title = f"the feature's track: {', '.join(each.name if each else 'none' for each in meters)}"
        for figure, label in _OF_A_TRACK.items():
            values = [getattr(each, figure) if each else None for each in meters]
            yield Row(figure, label, figure == "fills", values, title)
