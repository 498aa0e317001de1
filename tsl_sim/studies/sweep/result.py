"""A sweep's table, and which key matters most in it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tsl_sim.figures.estimates import Estimate, as_columns, as_dicts
from tsl_sim.figures.measured import Method
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.settings.axes import Axes, Settings, Value, size
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.studies.sweep.lots import with_lots
from tsl_sim.studies.sweep.request import SweepRequest

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-9

Averages = dict[tuple[Value, ...], Estimate]  # by the values of some keys


@dataclass(frozen=True)
class Cell:
    """One combination of values and its metrics. `trials` and `seed` are None where these are exact."""

    settings: Settings
    method: Method
    trials: int | None
    seed: int | None
    metrics: dict[str, Estimate]
    lots: str = field(default="", repr=False)  # packed; none if it is exact, or was played on dice of its own

    def paired(self, metric: str) -> Estimate:
        """The metric, ready to be subtracted from another cell's or averaged with it."""
        if not self.lots or self.seed is None or self.trials is None:
            return self.metrics[metric]
        return with_lots(self.metrics, metric, self.lots, self.seed, self.trials)

    @property
    def cut_off(self) -> float:
        return max((estimate.cut_off for estimate in self.metrics.values()), default=0)

    def to_dict(self) -> Record:
        return {"settings": dict(self.settings), **_how(self), "metrics": as_dicts(self.metrics)}


@dataclass(frozen=True, kw_only=True)
class Swing:
    """How far one key moves a metric, averaged over the other keys."""

    key: str
    lowest_at: Value
    highest_at: Value
    lowest: Estimate
    highest: Estimate
    size: Estimate
    is_clear: bool  # of sampling noise

    @property
    def is_nil(self) -> bool:
        """Exactly nothing, which is more than being lost in the noise."""
        return self.size.high < ROUNDING and not self.size.error

    def to_dict(self) -> Record:
        ends = {"lowest_at": self.lowest_at, "highest_at": self.highest_at}
        return {"key": self.key, **ends, "size": self.size.to_dict(), "is_clear": self.is_clear}


@dataclass(frozen=True, repr=False, kw_only=True)
class Sweep(ChartedResult):
    """Has `cells`, and `wide`, a frame with a row for each cell."""

    request: SweepRequest  # a sweep that was carried on or opened has the seed that it began with
    name: str
    cells: tuple[Cell, ...]  # in the grid's order, the last key changing fastest
    swings: list[Swing]  # the largest first
    ranked_keys: list[str]  # those that have several values, by their swings if there are any
    averages: Averages  # over all but the first two of those
    labels: dict[str, str]  # by metric
    amounts: frozenset[str]  # the metrics that are not chances
    assumptions: list[str]
    versions: dict[str, str]  # that played it
    path: Path | None = None  # where it is saved
    reused: int = 0  # cells that were there already

    @property
    def vary(self) -> Axes:
        return self.request.vary

    @property
    def metric(self) -> str:
        return self.request.metric

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def trials(self) -> int:
        return self.request.trials

    @property
    def finished(self) -> bool:
        return len(self.cells) == size(self.vary)

    @property
    def measured_cells(self) -> list[Cell]:
        """Those that have the metric. A key may give some cells an ending that others lack."""
        return [cell for cell in self.cells if self.metric in cell.metrics]

    @property
    def paths(self) -> tuple[Path, ...]:
        return (*self.request.paths, self.path) if self.path else self.request.paths

    @property
    def wide(self) -> "pd.DataFrame":
        """A row for each cell, with columns such as turns, turns_low and turns_high."""
        return as_frame([_wide_row(cell) for cell in self.cells])

    def records(self) -> list[Record]:
        return [
            cell.settings | {"metric": name} | estimate.to_dict() | _how(cell)
            for cell in self.cells
            for name, estimate in cell.metrics.items()
        ]

    def to_dict(self) -> Record:
        """`name`, `vary`, `metric`, `trials`, `seed`; `cells`, a row for each cell and metric; the `swings`, how far
        each key moves the metric; whether it is `finished`; `assumptions`; `versions`.
        """
        return {
            "name": self.name,
            "vary": self.vary,
            "trials": self.trials,
            "seed": self.seed,
            "finished": self.finished,
            "metric": self.metric,
            "swings": [swing.to_dict() for swing in self.swings],
            "cells": [cell.to_dict() for cell in self.cells],
            "assumptions": self.assumptions,
            "versions": self.versions,
        }

    def page(self) -> Page:
        from tsl_sim.studies.sweep.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.sweep.chart import chart

        return chart(self)


def _how(cell: Cell) -> Record:
    return {"method": cell.method, "trials": cell.trials, "seed": cell.seed}


def _wide_row(cell: Cell) -> Record:
    row: Record = dict(cell.settings)
    for name, estimate in cell.metrics.items():
        row |= as_columns(name, estimate)
    return row | _how(cell)
