"""Measuring every cell of a grid, or opening a sweep that was saved."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tsl_sim.errors import InputError, Problem, unknown
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.metrics import METRICS, amounts_among, metric_called
from tsl_sim.present.labels import label_among
from tsl_sim.scenario.includes import sealed
from tsl_sim.scenario.loading import Source, load
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.settings.axes import Axes, Vary, read_axes, size, varied
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.scenario.settings.grid import Grid
from tsl_sim.scenario.settings.overrides import check_each_is_played
from tsl_sim.scenario.settings.played import played
from tsl_sim.studies.campaign.run import CAMPAIGN_TRIALS
from tsl_sim.studies.request import Progress, Study, Work, check_run, checked_seed
from tsl_sim.studies.sweep import saved
from tsl_sim.studies.sweep.assumed import checked_assumptions, playable
from tsl_sim.studies.sweep.cells import digest, metrics_of, substance
from tsl_sim.studies.sweep.chapter import SweepChapter
from tsl_sim.studies.sweep.request import ChartKind, SweepRequest
from tsl_sim.studies.sweep.result import Cell, Sweep
from tsl_sim.studies.sweep.saved import Finished, Header, SweepFile
from tsl_sim.studies.sweep.swings import averages, swings
from tsl_sim.studies.sweep.workers import Workers
from tsl_sim.version import versions

CELL_TRIALS = 20_000
USUAL_METRIC = "any_pc_defeated"


def sweep(
    file: Source,
    vary: Vary = (),
    *,
    metric: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    party: Rosters | None = None,
    settings: Given = (),
    workers: int | None = None,
    scheduler: object = None,
    output: str | os.PathLike[str] | None = None,
    chart_kind: ChartKind | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Measure every combination of the values in `vary`, such as {"threshold": range(2, 6), "gm": "gentle,harsh"}.

    Cells are saved to `output` as they finish, and the same call carries on from there. If `output` is a folder,
    the file in it is named after the inputs. A saved sweep as `file` is opened without running anything.
    `scheduler` is a Dask scheduler's address, or a Dask client or cluster.
    """
    axes = read_axes(vary)
    check_run(trials)
    pool = Workers(workers, scheduler)
    if isinstance(file, str | os.PathLike) and saved.is_sweep(Path(file)):
        if axes or settings or any(option is not None for option in (trials, seed, party, output)):
            advice = (
                "a saved sweep opens as it is; to vary keys or set trials, seed, party or output, give the scenario"
            )
            raise InputError(Problem(advice, str(file)))
        return _opened(Path(file), metric, chart_kind)
    scenario = playable(load_with(file, party, settings))
    request = SweepRequest(
        scenario=scenario,
        vary=axes,
        metric=_chosen(metric, metrics_of(scenario)),
        trials=trials or (CAMPAIGN_TRIALS if scenario.file.campaign else CELL_TRIALS),
        seed=checked_seed(seed),
        chart_kind=chart_kind,
    )
    if output is None:
        return _unsaved(request, pool, progress)
    return _saved(request, Path(output), seed is not None, pool, progress)


def run(request: SweepRequest, work: Work) -> Sweep:
    return _unsaved(request, Workers(work.workers), work.progress)


def _unsaved(request: SweepRequest, pool: Workers, progress: Progress | None) -> Sweep:
    grid, header = _checked(request)
    return _result(request, header, _completed(grid, header, {}, None, pool, progress))


def _saved(
    request: SweepRequest, output: Path, seed_was_given: bool, pool: Workers, progress: Progress | None
) -> Sweep:
    grid, header = _checked(request)
    rules = digest([played(grid.scenario(cell)) for cell in grid.corners()])
    path, header, reused = saved.so_far(output, replace(header, rules=rules).with_id(), seed_was_given)
    file = SweepFile(path, header, reused.values())
    cells = _completed(grid, header, reused, file, pool, progress)
    return replace(_result(replace(request, seed=header.seed), header, cells), path=file.path, reused=len(reused))


def _opened(path: Path, metric: str | None, chart_kind: ChartKind | None) -> Sweep:
    header, cells = saved.read(path)
    known = dict.fromkeys(name for cell in _in_order(header.vary, cells) for name in cell.metrics)
    if not known:
        raise InputError(Problem("no cell of this sweep has finished; run its command again", str(path)))
    request = SweepRequest(
        scenario=_scenario_in(header),
        vary=header.vary,
        metric=_chosen(metric, known),
        trials=header.trials,
        seed=header.seed,
        chart_kind=chart_kind,
    )
    return replace(_result(request, header, cells), path=path, reused=len(cells))


def _scenario_in(header: Header) -> Scenario | None:
    with suppress(InputError), sealed():
        return load({"name": header.name} | header.default_styles | header.scenario)
    return None


def _chosen(metric: str | None, known: Collection[str]) -> str:
    if metric is None:
        return USUAL_METRIC if USUAL_METRIC in known else next(iter(known))
    if (found := metric_called(metric, known)) is None:
        raise InputError(unknown("metric", metric, known))
    return found


def _checked(request: SweepRequest) -> tuple[Grid, Header]:
    """Bad keys and values are refused before any cell is played."""
    if request.scenario is None:
        raise InputError("this sweep's scenario no longer loads, so it cannot be run again")
    grid = Grid(playable(request.scenario), request.vary)
    if request.metric not in metrics_of(grid.base):
        raise InputError(unknown("metric", request.metric, metrics_of(grid.base)))
    assumptions = checked_assumptions(grid)
    check_each_is_played(grid)
    scenario = substance(grid.base)
    return grid, Header(grid.base.name, scenario, request.vary, request.trials, request.seed, versions(), assumptions)


def _completed(
    grid: Grid, header: Header, reused: Finished, file: SweepFile | None, pool: Workers, progress: Progress | None
) -> Finished:
    cells = dict(reused)
    missing = [settings for settings in grid.cells() if tuple(settings.values()) not in cells]
    if not missing:
        return cells

    def report(unsaved_trials: int = 0) -> None:
        if progress:
            progress(len(cells) * header.trials + unsaved_trials, size(header.vary) * header.trials)

    with pool.measure(grid, missing, header.trials, header.seed, report) as groups:
        if file:
            file.write_all()
        for group in groups:
            cells |= {tuple(cell.settings.values()): cell for cell in group.cells}
            if file:
                file.add(group.cells)
            if group.failure:
                raise group.failure
            report()
    if file:
        file.write_all()  # a twin of this run may have rewritten the file meanwhile
    return cells


def _result(request: SweepRequest, header: Header, finished: Finished) -> Sweep:
    vary, cells = request.vary, _in_order(request.vary, finished)
    largest_first = swings(vary, cells, request.metric)
    ranked_keys = [swing.key for swing in largest_first] or varied(vary) or list(vary)
    metrics = dict.fromkeys([request.metric, *(name for cell in cells for name in cell.metrics)])
    records = metrics_of(request.scenario) if request.scenario else CAMPAIGN_METRICS if header.is_campaign else METRICS
    return Sweep(
        request=request,
        name=header.name,
        cells=cells,
        swings=largest_first,
        ranked_keys=ranked_keys,
        averages=averages(vary, cells, request.metric, ranked_keys[:2]),
        labels={name: label_among(name, {each.name: each.label for each in records.values()}) for name in metrics},
        amounts=frozenset(amounts_among(records)),
        assumptions=header.assumptions,
        versions=header.versions,
    )


def _in_order(vary: Axes, cells: Finished) -> tuple[Cell, ...]:
    positions = {key: {value: i for i, value in enumerate(values)} for key, values in vary.items()}
    return tuple(sorted(cells.values(), key=lambda cell: [positions[key][v] for key, v in cell.settings.items()]))


STUDY = Study(SweepRequest, run, sweep, SweepChapter())
