"""How does the answer change across a grid of settings?"""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import get_args

from tsl_sim.errors import InputError, Problem, unknown
from tsl_sim.language.metrics import metric_called
from tsl_sim.scenario.includes import sealed
from tsl_sim.scenario.loading import Source, load
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calls import Call, remember
from tsl_sim.studies.campaign.run import CAMPAIGN_TRIALS
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.sweep import running, saved
from tsl_sim.studies.sweep.axes import Vary, read_axes, size
from tsl_sim.studies.sweep.cells import Cell, digest, metrics_of, substance
from tsl_sim.studies.sweep.grid import Grid, playable
from tsl_sim.studies.sweep.overridden import check_each_is_played
from tsl_sim.studies.sweep.played import played
from tsl_sim.studies.sweep.result import ChartKind, Sweep
from tsl_sim.studies.sweep.saved import Finished, Run, Saving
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
    workers: int | None = None,
    scheduler: str | None = None,
    output: str | os.PathLike[str] | None = None,
    chart_kind: ChartKind | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Measure every combination of the values in `vary`, such as {"threshold": range(2, 6), "gm": "gentle,harsh"}.

    Cells are saved to `output` as they finish, and the same call carries on from there. If `output` is a folder,
    the file in it is named after the inputs. A saved sweep as `file` is opened without running anything.
    """
    axes = read_axes(vary)
    _check_options(trials, workers, scheduler, chart_kind)
    if isinstance(file, str | os.PathLike) and saved.is_sweep(Path(file)):
        if axes or any(option is not None for option in (trials, seed, party, output)):
            advice = (
                "a saved sweep opens as it is; to vary keys or set trials, seed, party or output, give the scenario"
            )
            raise InputError(Problem(advice, str(file)))
        return _opened(Path(file), metric, chart_kind)
    grid = Grid(playable(load(file, party)), axes)
    if not axes:
        raise InputError("say what to vary, such as --vary threshold=2..5")
    assumptions = grid.checked_assumptions()
    check_each_is_played(grid)
    metric = _chosen(metric, metrics_of(grid.base))
    trials = trials or (CAMPAIGN_TRIALS if grid.base.file.campaign else CELL_TRIALS)
    run = Run(grid.base.name, substance(grid.base), axes, trials, checked_seed(seed), versions(), assumptions)
    saving, reused = None, Finished()
    if output is not None:
        run = replace(run, rules=digest([played(grid.scenario(cell)) for cell in grid.corners()])).with_id()
        named, run, reused = saved.so_far(Path(output), run, seed is not None)
        saving = Saving(named, run, reused.values())
    cells = _completed(grid, run, reused, saving, workers, scheduler, progress)
    path = saving.path if saving else None
    return _repeatable(
        Sweep(run, _in_order(run, cells), metric, path, chart_kind, len(reused), grid.base.paths), grid.base
    )


def _check_options(trials: int | None, workers: int | None, scheduler: str | None, chart_kind: str | None) -> None:
    check_run(trials, 1 if workers is None else workers)
    if workers is not None and scheduler is not None:
        raise InputError("give workers or a scheduler, not both: a cluster uses all its workers")
    if chart_kind not in (None, *get_args(ChartKind)):
        raise InputError(unknown("kind of chart", chart_kind, get_args(ChartKind)))


def _chosen(metric: str | None, known: Collection[str]) -> str:
    if metric is None:
        return USUAL_METRIC if USUAL_METRIC in known else next(iter(known))
    if (found := metric_called(metric, known)) is None:
        raise InputError(unknown("metric", metric, known))
    return found


def _opened(path: Path, metric: str | None, chart_kind: ChartKind | None) -> Sweep:
    run, finished = saved.read(path)
    cells = _in_order(run, finished)
    if not (known := dict.fromkeys(name for cell in cells for name in cell.metrics)):
        raise InputError(Problem("no cell of this sweep has finished; run its command again", str(path)))
    result = Sweep(run, cells, _chosen(metric, known), path, chart_kind, len(cells))
    with suppress(InputError), sealed():  # it opens even if its scenario no longer loads
        return _repeatable(result, load({"name": run.name} | run.scenario))
    return result


def _repeatable(result: Sweep, scenario: Scenario) -> Sweep:
    """The call is read off the run, since a resumed or opened sweep keeps the seed that it began with."""
    flags = {name: getattr(result, name) for name in ("vary", "metric", "trials", "seed")}
    flags |= {"chart_kind": result._chart_kind} if result._chart_kind else {}
    return remember(result, Call("sweep", (scenario,), flags, (*result._inputs, *filter(None, [result.path]))))


def _completed(
    grid: Grid,
    run: Run,
    reused: Finished,
    saving: Saving | None,
    workers: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> Finished:
    cells = dict(reused)
    if not (missing := [settings for settings in grid.cells() if tuple(settings.values()) not in cells]):
        return cells
    with running.measuring(grid, missing, run.trials, run.seed, workers, scheduler) as finishing:
        if saving:
            saving.write_all()
        for cell in finishing:
            cells[tuple(cell.settings.values())] = cell
            if saving:
                saving.add(cell)
            if progress:
                progress(len(cells), size(run.vary))
    if saving:
        saving.write_all()  # a twin of this run may have rewritten the file meanwhile
    return cells


def _in_order(run: Run, cells: Finished) -> tuple[Cell, ...]:
    positions = {key: {value: i for i, value in enumerate(values)} for key, values in run.vary.items()}
    return tuple(sorted(cells.values(), key=lambda cell: [positions[key][v] for key, v in cell.settings.items()]))


STUDY = Study(Request, lambda request, work: sweep(), sweep)  # type: ignore  # TO CONVERT
