"""Trying each threshold, then other levers, then each style of play."""

import os
from collections.abc import Mapping
from dataclasses import replace

from tsl_sim.errors import InputError
from tsl_sim.files.text import fold
from tsl_sim.language.campaign_metrics import IN_TIME
from tsl_sim.scenario.loading import Source, load_scene, open_document, with_styles
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.studies import panel
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calibrate.candidates import across_styles, best_of, candidates_for
from tsl_sim.studies.calibrate.chapter import CalibrateChapter
from tsl_sim.studies.calibrate.feels import Feel, FeelsContents, feel_called
from tsl_sim.studies.calibrate.parameter import (
    ADVANCE_COST,
    AdvanceCost,
    Parameter,
    Threshold,
    TrackLength,
    parameter_for,
    where_a_break_would_help,
)
from tsl_sim.studies.calibrate.parties import a_new_party, against_a_villain, assumed
from tsl_sim.studies.calibrate.phases import moved_phases, warnings_about
from tsl_sim.studies.calibrate.request import CalibrateRequest
from tsl_sim.studies.calibrate.result import Calibration
from tsl_sim.studies.calibrate.scores import Scorer
from tsl_sim.studies.calibrate.search import search
from tsl_sim.studies.calibrate.spots import spot_for
from tsl_sim.studies.calibrate.targets import (
    Records,
    Target,
    TypedTargets,
    as_texts,
    check_agreement,
    miss,
    read_targets,
)
from tsl_sim.studies.calibrate.versions import Version
from tsl_sim.studies.request import Progress, Study, Work, checked_seed
from tsl_sim.studies.stages import Stages

TRIALS = 50_000

_MOSTLY_IN_TIME = "everyone_advances_in_time >= 75%"


def calibrate(
    file: Source | None = None,
    *,
    scene: str | None = None,
    party_size: int | None = None,
    foe: str | None = None,
    tune: str | None = None,
    targets: TypedTargets = (),
    feel: str | None = None,
    feels: str | os.PathLike[str] | Mapping[str, object] | None = None,
    levers: bool = True,
    styles: bool = True,
    tables: bool = True,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    settings: Given = (),
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Calibration:
    """Recommend a foe's threshold, or with `tune` the length of a shared track.

    Give a `file`, a roster as `party`, or a `party_size` for a typical new party. Of a file with several
    scenes, `scene` names the one to tune, for the party as it arrives there; the default is the last with a foe.
    `targets` are texts such as "turns=6-9", or a mapping such as {"turns": 8}; they override those of a
    `feel`, and `feels` is a file of your own feels. `levers=False` skips the search for other changes,
    `styles=False` the check across styles, and `tables=False` the range across tables.
    """
    if party and party_size is not None:
        raise InputError("give a party or a party size, not both")
    scenario = None if file is None else load_with(file, party, settings)
    if scenario and party_size is not None and not (scenario.party or scenario.foes or scenario.file.campaign):
        scenario = Patch.update((), a_new_party(party_size, foe, scenario.game)).apply(scenario)  # a hack alone
        scenario = replace(scenario, notes=(assumed(scenario.game),))
        party_size, foe = None, scenario.foes[0].name if foe else None
    if file is None and (party or (settings and party_size is not None)):
        written = against_a_villain([], "Your party", foe) if party_size is None else a_new_party(party_size, foe)
        scenario, party_size = load_with(written, party, settings), None
        foe = scenario.foes[0].name if foe else None
    request = CalibrateRequest(
        scenario=scenario,
        scene=scene,
        party_size=party_size,
        foe=foe,
        tune=tune,
        targets=as_texts(targets),
        feel=feel,
        feels=None if feels is None else FeelsContents(open_document(feels)),
        levers=levers,
        styles=styles,
        tables=tables,
        players_style=players_style,
        gm_style=gm_style,
        trials=trials,
        seed=checked_seed(seed),
    )
    return run(request, Work(progress=progress))


def run(request: CalibrateRequest, work: Work) -> Calibration:
    scenario = _to_be_played(request)
    foe = request.foe if request.scenario else None
    spot = spot_for(scenario, request.scene, foe, request.tune)
    scene, records = spot.scene_of(scenario), spot.metrics_of(scenario)
    is_about_the_cost = fold(request.tune or "") == ADVANCE_COST and scenario.file.has_scenes
    feel, targets = _wishes(scene, records, request, _MOSTLY_IN_TIME if is_about_the_cost else ())
    aims = [target.metric for target in targets]
    is_about_the_cost |= IN_TIME.keys() >= set(aims) and (foe, request.scene, request.tune) == (None, None, None)
    spot = spot.aiming_at(list(IN_TIME) if is_about_the_cost else aims)
    parameter = parameter_for(scenario, foe, ADVANCE_COST if is_about_the_cost else request.tune, spot)
    trials = request.trials or (panel.SCENES if scene.typical_sides or spot.place else TRIALS)
    scorer, stages = Scorer(spot, targets, trials, request.seed, bool(scene.typical_sides)), Stages(work)
    if isinstance(parameter, AdvanceCost) and request.levers:
        parameter = _with_a_break_if_needed(parameter, scorer, stages.next(1 / 4))
    may_search = request.levers and isinstance(parameter, Threshold)
    candidates = candidates_for(parameter, scorer, stages.next(1 / (1 + may_search + request.styles)))
    recommended = _best_value(parameter, candidates)
    best, levers = candidates[recommended], None
    if may_search and isinstance(parameter, Threshold) and not best.meets:
        levers = search(parameter, recommended, best, scorer, stages.next(1 / (1 + request.styles)))
    advised = levers.winner if levers else best
    styles = across_styles(advised, scorer, stages.next(0.8)) if request.styles else {}
    across, arrival = scorer.across_tables(advised, request.tables, stages.next(1))
    assumed_party = [] if request.scenario else [assumed()]
    return Calibration(
        request=request,
        parameter=parameter,
        arrival=arrival,
        feel=feel,
        targets=targets,
        key_metrics=_key_metrics(parameter, aims),
        candidates=candidates,
        recommended=recommended,
        levers=levers,
        styles=styles,
        across=across,
        holds_at=[table.name for table in across.others if not miss(targets, table.metrics)],
        warnings=[*moved_phases(scene, advised.scene), *warnings_about(scene, advised.scene, trials)],
        assumptions=[*assumed_party, *assumptions(best.scene)],
    )


def _to_be_played(request: CalibrateRequest) -> Scenario:
    styles = request.players_style, request.gm_style
    if request.scenario is None:
        return load_scene(a_new_party(request.party_size or 0, request.foe), *styles)
    if request.scenario.file.has_scenes:
        return with_styles(request.scenario, *styles)
    return load_scene(request.scenario, *styles)


def _wishes(
    scene: Scenario, records: Records, request: CalibrateRequest, usual: TypedTargets
) -> tuple[Feel | None, list[Target]]:
    """With no target and no feel, the `usual` targets, or else the default feel."""
    feel, own_feels = None, request.own_feels
    targets = read_targets(request.targets or (usual if request.feel is None else ()), records)
    if request.feel is not None or not targets:
        feel = feel_called(request.feel, own_feels, scene, records)
        overridden = {target.metric for target in targets}
        targets = [*(target for target in feel.targets if target.metric not in overridden), *targets]
    elif own_feels:
        raise InputError(f"say which feel from {own_feels.name or 'your own'} to combine with the targets, with --feel")
    check_agreement(targets, records)
    return feel, targets


def _with_a_break_if_needed(parameter: AdvanceCost, scorer: Scorer, work: Work) -> AdvanceCost:
    """A break changes no rule, so it is tried before a cheaper Advance is."""
    if (position := where_a_break_would_help(parameter.schedule)) is None:
        return parameter
    (as_written,) = scorer.closely({0: parameter.scenario}, work, exact_if_cheap=False).values()
    aims = [target for target in scorer.targets if target.metric in IN_TIME]
    wants_more = any(target.shortfall(as_written.metrics[target.metric].mean) > 0 for target in aims)
    gives_xp = any(parameter.schedule.campaign.end_of_session.values())
    return replace(parameter, break_after=position) if wants_more and gives_xp else parameter


def _best_value(parameter: Parameter, candidates: dict[int, Version]) -> int:
    """The cost of an Advance is a rule, so it stays as it is if it will do."""
    if isinstance(parameter, AdvanceCost) and candidates[cost := parameter.schedule.advance_cost].meets:
        return cost
    return best_of(candidates)


def _key_metrics(parameter: Parameter, aims: list[str]) -> list[str]:
    scene = parameter.scene
    early = ["won_early"] if len(scene.in_play) > 1 and isinstance(parameter, Threshold) else []
    usual = ["turns", "conditions_taken", *(scene.file.endings if isinstance(parameter, TrackLength) else ())]
    return list(dict.fromkeys([*usual, "any_pc_defeated", *early, *aims]))


STUDY = Study(CalibrateRequest, run, calibrate, CalibrateChapter())
