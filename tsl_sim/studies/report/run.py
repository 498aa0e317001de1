"""Choosing the studies that suit a file, and gathering their answers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tsl_sim.errors import InputError
from tsl_sim.files.writing import page_output
from tsl_sim.scenario.glossary import entries
from tsl_sim.scenario.loading import Source, open_document
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import scenes_of
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.scenario.trimming import Needs, trimmed
from tsl_sim.studies.balance.request import BalanceRequest
from tsl_sim.studies.calibrate.request import CalibrateRequest
from tsl_sim.studies.campaign.request import CampaignRequest
from tsl_sim.studies.hack.request import HackRequest
from tsl_sim.studies.registry import answer
from tsl_sim.studies.replay.request import ReplayRequest
from tsl_sim.studies.report.contents import chapter_of, contents_of, published
from tsl_sim.studies.report.record import record_of
from tsl_sim.studies.report.request import AS_IT_IS, ReportRequest
from tsl_sim.studies.report.result import Report
from tsl_sim.studies.request import Progress, Request, Study, Work, checked_seed
from tsl_sim.studies.result import Result
from tsl_sim.studies.simulate.request import SimulateRequest


def report(
    file: Source | Result,
    *,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    settings: Given = (),
    progress: Progress | None = None,
) -> Report:
    """One self-contained web page, written to `output`, about a file or about another study's result.

    A scene is simulated, calibrated if it has a foe, and told once. A campaign is played, and a single session
    is told once too. Homebrew is judged, and a hack with no scene is set beside the book.
    """
    page = None if output is None else page_output(output, "tsl-sim report", force)
    if isinstance(file, Result):
        if settings or any(option is not None for option in (trials, seed, players_style, gm_style, party)):
            raise InputError(AS_IT_IS)
        made = file if isinstance(file, Report) else _report(ReportRequest(subject=file.request), [file])
    else:
        request = ReportRequest(
            subject=_without_unused_includes(load_with(file, party, settings), file),
            trials=trials,
            seed=checked_seed(seed),
            players_style=players_style,
            gm_style=gm_style,
        )
        if page:
            page.check(request.paths)
        made = run(request, Work(progress=progress))
    if page:
        page.write(made.to_html(), made.paths)
    return made


def run(request: ReportRequest, work: Work) -> Report:
    return _report(request, [answer(each, work) for each in _questions(request)])


def _report(request: ReportRequest, results: Sequence[Result]) -> Report:
    parts = published(results)
    uses_styles = any(chapter_of(part.request.study).uses_styles for part in parts)
    return Report(request=request, contents=contents_of(parts), record=record_of(parts, uses_styles))


def _without_unused_includes(scenario: Scenario, source: Source) -> Scenario:
    """The file's own homebrew is there to be judged. What it includes is there only to be used."""
    own = {} if isinstance(source, Scenario) else entries(open_document(source).data)
    if not own.get("include"):
        return scenario
    moves, playbooks = (frozenset(entries(own.get(key))) for key in ("moves", "playbooks"))
    if not (moves or playbooks or scenario.party):  # it only gathers other files
        return scenario
    file = scenario.file
    endings = frozenset(
        name for scene in (file, *(file.campaign.scenes if file.campaign else ())) for name in scene.endings
    )
    needs = Needs(named=moves & file.moves.keys(), whole=playbooks & file.playbooks.keys(), labelled=endings)
    return trimmed(scenario, replace(needs, quoted=frozenset(trimmed(scenario, needs).file.moves)))


def _questions(request: ReportRequest) -> Iterator[Request]:
    scenario = request.subject
    if isinstance(scenario, Request):
        yield scenario
        return
    file, flags = scenario.file, request.flags
    has_homebrew = bool(file.moves or file.playbooks)
    is_played = bool(scenes_of(scenario)) or not (has_homebrew or file.game)  # what is none gets a scene's complaint
    if file.game and not is_played:
        yield HackRequest(scenario=scenario, **replace(request, players_style=None).flags)
    if file.campaign:
        yield CampaignRequest(scenario=scenario, **flags)
    elif is_played:
        yield SimulateRequest(scenario=scenario, **flags)
    if has_homebrew:
        yield BalanceRequest(subject=scenario, quick=is_played, **replace(request, players_style=None).flags)
    if is_played and not file.campaign and scenario.foes:
        yield CalibrateRequest(scenario=scenario, **flags)
    if is_played and (not file.campaign or (file.has_scenes and file.campaign.sessions == 1)):
        yield ReplayRequest(scenario=scenario, **replace(request, trials=None).flags)


STUDY = Study(ReportRequest, run, report)
