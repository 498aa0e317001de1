"""Measuring one cell."""

import hashlib
import json
from typing import Any

from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.metrics import METRICS
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.scenario.trimming import Needs, trimmed
from tsl_sim.studies.campaign.run import final_metrics
from tsl_sim.studies.evaluate import measure
from tsl_sim.studies.request import Work
from tsl_sim.studies.sweep.axes import Settings
from tsl_sim.studies.sweep.grid import Grid, blamed_on
from tsl_sim.studies.sweep.result import Cell

_SEED_DIGITS = 12  # hexadecimal; a spreadsheet keeps a number of that size whole


def measure_cell(grid: Grid, settings: Settings, trials: int, run_seed: int) -> Cell:
    scenario = trimmed(grid.scenario(settings), Needs())  # so that a report, which holds no more, gets the same cell
    # Seeded by what is played, so neither the rest of the grid nor the spelling of a key changes a cell.
    seed = int(digest([run_seed, substance(scenario)], sort_keys=True)[:_SEED_DIGITS], 16)
    with blamed_on(settings):
        if scenario.file.campaign:
            return Cell(
                settings, "monte_carlo", trials, seed, final_metrics([schedule_of(scenario)], trials, seed, Work())[0]
            )
        measured = measure(scenario, trials, seed)
    return Cell(settings, measured.method, measured.trials, measured.trials and seed, measured.metrics)


def metrics_of(scenario: Scenario) -> list[str]:
    """The names of the metrics that a cell will have."""
    return [*CAMPAIGN_METRICS] if scenario.file.campaign else [*METRICS, *scenario.file.endings]


def substance(scenario: Scenario) -> dict[str, Any]:
    """The file without its title and description."""
    return {key: value for key, value in scenario.written().items() if key not in ("name", "about")}


def digest(data: object, sort_keys: bool = False) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=sort_keys).encode()).hexdigest()
