"""A sweep's table, and which key matters most in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb, hypot
from pathlib import Path
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, Literal

from tsl_sim.figures.estimates import Estimate, as_columns
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.studies.sweep.axes import Axes, Value, size
from tsl_sim.studies.sweep.cells import Cell
from tsl_sim.studies.sweep.saved import Run

if TYPE_CHECKING:
    import pandas as pd

ChartKind = Literal["lines", "heatmap"]


@dataclass(frozen=True)
class Swing:
    """How far one key moves a metric, averaged over the other keys."""

    key: str
    lowest_at: Value
    highest_at: Value
    size: Estimate
    is_clear: bool  # of sampling noise


@dataclass(frozen=True, repr=False)
class Sweep(ChartedResult):
    topic = "sweep"

    _run: Run
    cells: tuple[Cell, ...]  # in the grid's order, the last key changing fastest
    metric: str  # the one that the words and the chart are about
    path: Path | None  # where it is saved
    _chart_kind: ChartKind | None = None
    _reused: int = 0
    _inputs: tuple[Path, ...] = ()

    @property
    def vary(self) -> Axes:
        return self._run.vary

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def trials(self) -> int:
        return self._run.trials

    @property
    def assumptions(self) -> list[str]:
        return self._run.assumptions

    @property
    def finished(self) -> bool:
        return len(self.cells) == size(self.vary)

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
        return {
            "name": self._run.name,
            "vary": self.vary,
            "trials": self.trials,
            "seed": self.seed,
            "finished": self.finished,
            "metric": self.metric,
            "swings": [vars(swing) | {"size": swing.size.to_dict()} for swing in self._swings()],
            "cells": [cell.to_dict() for cell in self.cells],
            "assumptions": self.assumptions,
            "versions": self._run.versions,
        }

    def _varied(self) -> list[str]:
        return [key for key, values in self.vary.items() if len(values) > 1]

    def _measured(self) -> list[Cell]:
        return [cell for cell in self.cells if self.metric in cell.metrics]

    def _averages(self, *keys: str) -> dict[tuple[Value, ...], Estimate]:
        """The metric at each value of `keys`, averaged over the others. A group that lacks a cell is left out."""
        groups = defaultdict(list)
        for cell in self._measured():
            groups[tuple(cell.settings[key] for key in keys)].append(cell.metrics[self.metric])
        whole = size({key: values for key, values in self.vary.items() if key not in keys})
        return {values: _average(group) for values, group in groups.items() if len(group) == whole}

    def _swings(self) -> list[Swing]:
        """The largest first. A grid with gaps has none, as its averages would not be of like with like."""
        if len(self._measured()) < size(self.vary):
            return []
        return sorted(map(self._swing, self._varied()), key=lambda swing: -swing.size.mean)

    def _swing(self, key: str) -> Swing:
        averages = self._averages(key)
        lowest, *_, highest = sorted(averages, key=lambda value: averages[value].mean)
        gap = averages[highest] - averages[lowest]
        # The widest of many gaps is wide by luck alone, so each pair of values gets its share of the 5%.
        z = NormalDist().inv_cdf
        noise = (gap.mean - gap.low) * z(0.025 / comb(len(averages), 2)) / z(0.025)
        gap = replace(gap, cut_off=max(each.cut_off for each in averages.values()))
        return Swing(key, lowest[0], highest[0], gap, gap.mean > noise + 1e-9)


def _average(estimates: Sequence[Estimate]) -> Estimate:
    mean, number = fmean(each.mean for each in estimates), len(estimates)
    below = hypot(*(each.mean - each.low for each in estimates)) / number
    above = hypot(*(each.high - each.mean for each in estimates)) / number
    return Estimate(mean, mean - below, mean + above).cut_short(fmean(each.cut_off for each in estimates))


def _how(cell: Cell) -> Record:
    return {"method": cell.method, "trials": cell.trials, "seed": cell.seed}


def _wide_row(cell: Cell) -> Record:
    row: Record = dict(cell.settings)
    for name, estimate in cell.metrics.items():
        row |= as_columns(name, estimate)
    return row | _how(cell)
