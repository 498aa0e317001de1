"""What is there to say about this file, on one page?"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

import tsl_sim
from tsl_sim.errors import InputError, listed
from tsl_sim.files.writing import page_output
from tsl_sim.scenario.glossary import entries
from tsl_sim.scenario.loading import Source, load, open_document
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import scenes_of
from tsl_sim.scenario.trimming import Needs, trimmed
from tsl_sim.studies.calls import Call
from tsl_sim.studies.report.publishing import published
from tsl_sim.studies.report.record import STUDIES, record_of
from tsl_sim.studies.request import Progress, Request, Study, checked_seed
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False)
class Report(Result):
    topic = "report"

    parts: tuple[Result, ...]
    """Each study's own result, the main one first."""
    _calls: tuple[Call, ...]

    def to_html(self) -> str:
        """The whole page."""
        return str(
            import_module("tsl_sim.studies.report.document").document(self.parts, record_of(self.parts, self._calls))
        )

    def records(self) -> list[Record]:
        return [{"study": part.topic} | record for part in self.parts for record in part.records()]

    def to_dict(self) -> Record:
        return {part.topic: part.to_dict() for part in self.parts}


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
    progress: Progress | None = None,
) -> Report:
    """One self-contained web page, written to `output`, about a file or about another study's result.

    A scene is simulated, calibrated if it has a foe, and told once. A campaign is played. Homebrew is judged.
    """
    page = None if output is None else page_output(output, "tsl-sim report", force)
    if not isinstance(file, Result):
        run = {"trials": trials, "seed": checked_seed(seed), "gm_style": gm_style, "progress": progress}
        scenario = load(file, party)
        if page:
            page.check(scenario.paths)
        parts = tuple(_studies(_without_unused_includes(scenario, file), players_style, run))
    elif any(option is not None for option in (trials, seed, players_style, gm_style, party)):
        raise InputError("a result is reported as it is; give trials, seed, styles or a party to its own study")
    else:
        parts = file.parts if isinstance(file, Report) else (file,)
    calls = file._calls if isinstance(file, Report) else tuple(part._call for part in parts if part._call)
    if len(calls) < len(parts):
        raise InputError(f"a report takes a file, or the result of {listed(STUDIES, 'or')}")
    made = file if isinstance(file, Report) else Report(*published(parts, calls))
    if page:
        page.write(made.to_html(), [each for call in calls for each in call.paths])
    return made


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


def _studies(scenario: Scenario, players_style: str | None, run: dict[str, Any]) -> Iterator[Result]:
    file, styles = scenario.file, {"players_style": players_style, "gm_style": run["gm_style"]}
    has_homebrew = bool(file.moves or file.playbooks)
    is_played = bool(scenes_of(scenario)) or not has_homebrew  # what is neither gets a scene's complaint
    if file.campaign:
        yield tsl_sim.campaign(scenario, **run | styles)
    elif is_played:
        yield tsl_sim.simulate(scenario, **run | styles)
    if has_homebrew:
        yield tsl_sim.balance(scenario, quick=is_played, **run)
    if is_played and not file.campaign:
        if scenario.foes:
            yield tsl_sim.calibrate(scenario, **run | styles)
        yield tsl_sim.replay(scenario, seed=run["seed"], **styles)


STUDY = Study(Request, lambda request, work: report(), report)  # type: ignore  # TO CONVERT
