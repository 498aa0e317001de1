"""How far each key moves a metric, averaged over the other keys."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import comb, inf
from statistics import fmean

from tsl_sim.figures.estimates import Estimate, average
from tsl_sim.figures.quantiles import student
from tsl_sim.scenario.settings.axes import Axes, Settings, Value, size, varied
from tsl_sim.studies.sweep.result import ROUNDING, Averages, Cell, Swing

_TAIL = 0.025


def swings(vary: Axes, cells: Sequence[Cell], metric: str) -> list[Swing]:
    """The largest first. A grid with gaps has none, as its averages would not be of like with like."""
    if sum(metric in cell.metrics for cell in cells) < size(vary):
        return []
    each = [_swing(key, dict(_averages(vary, cells, metric, [key]))) for key in varied(vary)]
    return sorted(each, key=lambda swing: -swing.size.mean)


def averages(vary: Axes, cells: Sequence[Cell], metric: str, keys: Sequence[str]) -> Averages:
    """The metric at each value of `keys`, averaged over the others. They are to be shown, so they keep no lots."""
    return {values: replace(each, lots=None) for values, each in _averages(vary, cells, metric, keys)}


def _averages(
    vary: Axes, cells: Sequence[Cell], metric: str, keys: Sequence[str]
) -> Iterator[tuple[tuple[Value, ...], Estimate]]:
    """A group that lacks a cell is left out."""
    by_values = {tuple(cell.settings[key] for key in vary): cell for cell in cells if metric in cell.metrics}
    for values in product(*(vary[key] for key in keys)):
        if found := _over_the_rest(dict(zip(keys, values, strict=True)), vary, by_values, metric):
            yield values, found


def _over_the_rest(
    fixed: Settings, vary: Axes, cells: Mapping[tuple[Value, ...], Cell], metric: str
) -> Estimate | None:
    """One key at a time, so that few cells' lots are ever unpacked at once."""
    free = [key for key in vary if key not in fixed]
    if not free:
        cell = cells.get(tuple(fixed[key] for key in vary))
        return cell.paired(metric) if cell else None
    parts = []
    for value in vary[free[0]]:
        part = _over_the_rest(fixed | {free[0]: value}, vary, cells, metric)
        if part is None:
            return None
        parts.append(part)
    return _average(parts)


def _average(parts: Sequence[Estimate]) -> Estimate:
    if len(parts) == 1:
        return parts[0]
    whole = average(parts)
    # An interval from pairs is symmetrical, but no chance or count is below 0, and no chance above 1.
    least = 0 if all(each.low >= 0 for each in parts) else -inf
    most = 1 if all(each.high <= 1 for each in parts) else inf
    whole = replace(whole, low=max(whole.low, least), high=min(whole.high, most))
    return whole.cut_short(fmean(each.cut_off for each in parts))


def _swing(key: str, by_value: Averages) -> Swing:
    lowest, *_, highest = sorted(by_value, key=lambda value: by_value[value].mean)
    gap = by_value[highest] - by_value[lowest]
    return Swing(
        key=key,
        lowest_at=lowest[0],
        highest_at=highest[0],
        lowest=by_value[lowest],
        highest=by_value[highest],
        size=replace(gap, cut_off=max(each.cut_off for each in by_value.values())),
        is_clear=gap.mean > _noise(gap, pairs=comb(len(by_value), 2)) + ROUNDING,
    )


def _noise(gap: Estimate, pairs: int) -> float:
    """The widest of many gaps is wide by luck alone, so each pair of values gets its share of the 5%."""
    freedom = max(len(gap.lots.shares) - 1, 1) if gap.lots else inf
    return (gap.mean - gap.low) * student(freedom, _TAIL / pairs) / student(freedom, _TAIL)
