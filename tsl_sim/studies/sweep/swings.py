"""How far each key moves a metric, averaged over the other keys."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import comb, hypot
from statistics import NormalDist, fmean

from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.sweep.axes import Axes, size, varied
from tsl_sim.studies.sweep.result import Averages, Cell, Swing


def swings(vary: Axes, cells: Sequence[Cell], metric: str) -> list[Swing]:
    """The largest first. A grid with gaps has none, as its averages would not be of like with like."""
    if sum(metric in cell.metrics for cell in cells) < size(vary):
        return []
    each = [_swing(key, averages(vary, cells, metric, [key])) for key in varied(vary)]
    return sorted(each, key=lambda swing: -swing.size.mean)


def averages(vary: Axes, cells: Sequence[Cell], metric: str, keys: Sequence[str]) -> Averages:
    """The metric at each value of `keys`, averaged over the others. A group that lacks a cell is left out."""
    groups = defaultdict(list)
    for cell in cells:
        if metric in cell.metrics:
            groups[tuple(cell.settings[key] for key in keys)].append(cell.metrics[metric])
    whole = size({key: values for key, values in vary.items() if key not in keys})
    return {values: _average(group) for values, group in groups.items() if len(group) == whole}


def _swing(key: str, by_value: Averages) -> Swing:
    lowest, *_, highest = sorted(by_value, key=lambda value: by_value[value].mean)
    gap = by_value[highest] - by_value[lowest]
    # The widest of many gaps is wide by luck alone, so each pair of values gets its share of the 5%.
    z = NormalDist().inv_cdf
    noise = (gap.mean - gap.low) * z(0.025 / comb(len(by_value), 2)) / z(0.025)
    return Swing(
        key=key,
        lowest_at=lowest[0],
        highest_at=highest[0],
        lowest=by_value[lowest],
        highest=by_value[highest],
        size=replace(gap, cut_off=max(each.cut_off for each in by_value.values())),
        is_clear=gap.mean > noise + 1e-9,
    )


def _average(estimates: Sequence[Estimate]) -> Estimate:
    mean, number = fmean(each.mean for each in estimates), len(estimates)
    below = hypot(*(each.mean - each.low for each in estimates)) / number
    above = hypot(*(each.high - each.mean for each in estimates)) / number
    return Estimate(mean, mean - below, mean + above).cut_short(fmean(each.cut_off for each in estimates))
