"""Playing the next session, and then each of its scenes from where it might go off course."""

import os

from tsl_sim.figures.estimates import Estimate, chance_of
from tsl_sim.files.writing import page_output
from tsl_sim.scenario.loading import Source, load_scene, with_styles
from tsl_sim.scenario.panel import campaign_at_each_table
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.studies import panel
from tsl_sim.studies.campaign.assumed import campaign_assumptions
from tsl_sim.studies.prep import contingencies
from tsl_sim.studies.prep.odds import odds_in
from tsl_sim.studies.prep.request import PrepRequest
from tsl_sim.studies.prep.result import PreparedScene, PrepSheet
from tsl_sim.studies.request import Progress, Study, Work, checked_seed
from tsl_sim.studies.sessions import Played
from tsl_sim.studies.stages import Stages

_AT_ONE_TABLE = 5_000  # sessions, where the file states every habit


def prep(
    file: Source,
    *,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    pace: float | None = None,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    settings: Given = (),
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> PrepSheet:
    """A sheet for one scene, or for a campaign's first session, written to `output`. `pace` is minutes a roll."""
    page = None if output is None else page_output(output, "tsl-sim prep", force)
    request = PrepRequest(
        scenario=load_with(file, party, settings),
        pace=None if pace is None else float(pace),
        trials=trials,
        seed=checked_seed(seed),
        players_style=players_style,
        gm_style=gm_style,
    )
    if page:
        page.check(request.paths)
    result = run(request, Work(progress=progress))
    if page:
        page.write(result.to_html(), request.paths)
    return result


def run(request: PrepRequest, work: Work) -> PrepSheet:
    styled = with_styles if request.scenario.file.has_scenes else load_scene
    scenario, stages = styled(request.scenario, request.players_style, request.gm_style), Stages(work)
    whole = schedule_of(scenario)
    session = whole.next_session
    others = {name: each.until(session) for name, each in campaign_at_each_table(scenario).items()}
    trials = request.trials or (panel.campaigns_of(1) if others else _AT_ONE_TABLE)
    tables = panel.at_every_table(whole.until(session), others, trials, request.seed, stages.next(1 / 2), details=True)
    positions, scenes = whole.sessions[session - 1], list[PreparedScene]()
    for position in positions:
        scene, across = whole.scenes[position], tables.of_the_scene(session, position)
        pcs = {name: each.metrics for name, each in tables.typical.pcs_in(session, position).items()}
        planner = contingencies.Planner(scenario, scene, position, across.metrics, pcs)
        stage = stages.next(1 / (len(positions) - len(scenes)))
        plans = planner.contingencies(not scenes, request.trials or contingencies.TRIALS, request.seed, stage)
        usual = tables.typical.scene(session, position).usual("turns")
        scenes.append(PreparedScene(scene, across, usual, request.pace or scene.file.minutes_a_roll, pcs, plans))
    return PrepSheet(
        request=request,
        scenario=scenario,
        trials=trials,
        scenes=scenes,
        across=tables.across(lambda each: each.at_the_end, whole.metrics),
        odds=odds_in(next((each.scene for each in scenes if each.scene.foes), scenes[0].scene)),
        advance_cost=whole.advance_cost,
        advance_by_the_end={pc.name: _has_an_advance(tables.typical, session, pc.name) for pc in scenario.party},
        assumptions=list(campaign_assumptions(whole)),
    )


def _has_an_advance(played: Played, session: int, name: str) -> Estimate:
    totals = played.pc(session, name).totals
    return chance_of(totals.scenes - totals.histograms["advances"][0], totals.scenes)


STUDY = Study(PrepRequest, run, prep)
