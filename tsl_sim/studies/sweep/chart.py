"""A sweep's metric against the one or two keys that matter most."""

from itertools import cycle
from typing import NamedTuple

import numpy as np

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import (
    BLUE,
    HUES,
    SHAPES,
    Axis,
    Box,
    Chart,
    Mark,
    Panel,
)
from tsl_sim.present.charts.marks import around, curve
from tsl_sim.present.wording import percent
from tsl_sim.scenario.settings.axes import Value, spelled
from tsl_sim.studies.sweep.page import cut_offs, finding, is_chance
from tsl_sim.studies.sweep.result import Sweep

_MOST_LINES = 4
_MOST_WITH_FIGURES = 12  # cells along either side of a map


class _Grid(NamedTuple):
    across: list[Value]
    rows: dict[str, dict[int, Estimate]]  # by the second key's value, and then by the place along the bottom


def chart(result: Sweep) -> Chart:
    ranked = result.ranked_keys
    # Numbers run along the bottom in preference to words, and the longer key in preference to the shorter.
    keys = sorted(ranked[:2], key=lambda key: (not _are_numbers(result.vary[key]), -len(result.vary[key])))
    too_many_lines = len(keys) == 2 and len(result.vary[keys[1]]) > _MOST_LINES
    kind = result.request.chart_kind
    is_map = kind == "heatmap" or (kind is None and too_many_lines)
    at_least = any(cell.metrics[result.metric].at_least for cell in result.measured_cells)
    scale = Axis(result.labels[result.metric] + ", at least" * at_least, is_chance=is_chance(result, result.metric))
    panel = (_heat_map if is_map else _lines)(_grid(result, keys), keys, scale)
    return Chart(finding(result), _footer(result, ranked[2:], is_map), [[panel]])


def _footer(result: Sweep, others: list[str], is_map: bool) -> str:
    error = max((each.error for each in result.averages.values()), default=0)
    within = f"{error * 100:.2g} points" if is_chance(result, result.metric) else f"{error:.2g}"
    notes = [
        *(note.removesuffix(".") for note in cut_offs(result)),
        f"Averaged over {listed(others)}" if others else "",
        (f"Each 95% interval is within {within}" if is_map else "Whiskers are 95% intervals") if error else "",
        "Habits are assumed",
        f"{result.trials:,} trials a cell, seed {result.seed}" if error else "Exact",
    ]
    return f"{'. '.join(filter(None, notes))}; tsl-sim {result.versions.get('tsl_sim')}"


def _are_numbers(values: list[Value]) -> bool:
    return all(type(value) in (int, float) for value in values)


def _in_order(values: list[Value]) -> list[Value]:
    return sorted(values) if _are_numbers(values) else values


def _grid(result: Sweep, keys: list[str]) -> _Grid:
    is_swapped = keys != result.ranked_keys[:2]
    averages = {values[::-1] if is_swapped else values: each for values, each in result.averages.items()}
    across = _in_order(result.vary[keys[0]])
    down: list[Value] = _in_order(result.vary[keys[1]]) if keys[1:] else [""]

    def row(y: Value) -> dict[int, Estimate]:
        return {place: each for place, x in enumerate(across) if (each := averages.get((x, y)[: len(keys)]))}

    return _Grid(across, {spelled(y): row(y) for y in down})


def _lines(grid: _Grid, keys: list[str], scale: Axis) -> Panel:
    is_numeric, marks = _are_numbers(grid.across), list[Mark]()
    places = np.array(grid.across if is_numeric else range(len(grid.across)), float)
    for (name, row), colour, shape in zip(grid.rows.items(), cycle(HUES), cycle(SHAPES)):
        points = {float(places[place]): each for place, each in row.items()}
        marks += curve(points, colour, shape, f"{keys[1]} {name}" if keys[1:] else "", not is_numeric) if row else ()
    names = () if is_numeric else list(map(spelled, grid.across))
    return Panel(Axis(keys[0], names, is_whole=all(type(value) is int for value in grid.across)), scale, marks)


def _heat_map(grid: _Grid, keys: list[str], scale: Axis) -> Panel:
    rows = dict(reversed(grid.rows.items()))
    cells = {(x, y): each for y, row in enumerate(rows.values()) for x, each in row.items()}
    low, high = (end((each.mean for each in cells.values()), default=0) for end in (min, max))
    has_figures = max(len(rows), len(grid.across)) <= _MOST_WITH_FIGURES

    def box(x: int, y: int, each: Estimate) -> Box:
        figure = "≥" * each.at_least + (percent(each.mean, 0) if scale.is_chance else f"{each.mean:.1f}")
        shade = BLUE.tint(0.08 + 0.92 * (each.mean - low) / (high - low or 1))
        return Box(around(x, 1), around(y, 1), shade, figure * has_figures, figure * (each.mean in (low, high)))

    marks = [box(x, y, each) for (x, y), each in sorted(cells.items(), key=lambda cell: -cell[1].mean)]
    across, down = Axis(keys[0], list(map(spelled, grid.across))), Axis("".join(keys[1:]), list(rows))
    return Panel(across, down, marks, " by ".join(filter(None, (scale.label, down.label))))
