"""Estimates from several runs on one chart, for a finding that no single result holds."""

from collections.abc import Mapping
from itertools import cycle

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import HUES, SHADES, SHAPES, Axis, Chart, Mark, Panel, Rule
from tsl_sim.present.charts.figure import ChartFigure, figure_of
from tsl_sim.present.charts.marks import bar, curve
from tsl_sim.present.wording import with_error

Series = Mapping[str, Mapping[object, Estimate]]  # by the name in the key, then by the name on the axis


def lines(finding: str, footer: str, series: Series, across: str, measure: str, is_chance: bool = False) -> ChartFigure:
    """A line for each series, through evenly spaced points."""
    names, marks = _names(series), list[Mark]()
    for (name, points), colour, shape in zip(series.items(), cycle(HUES), cycle(SHAPES)):
        marks += curve({names.index(x): each for x, each in points.items()}, colour, shape, name * (len(series) > 1))
    lowest = min(each.low for points in series.values() for each in points.values())
    scale = Axis(measure, low=0 if lowest >= 0 else None, is_chance=is_chance)
    return _figure(finding, footer, series, Panel(Axis(across, list(map(str, names))), scale, marks))


def bars(finding: str, footer: str, series: Series, measure: str, is_chance: bool = False) -> ChartFigure:
    """A group of labelled bars for each name, from the top down."""
    names, width, marks = _names(series), 0.8 / len(series), list[Mark]()
    for number, ((name, points), shade) in enumerate(zip(series.items(), cycle(SHADES))):
        for row, each in points.items():
            place = names.index(row) - 0.4 + width * (number + 0.5)
            marks += bar(place, each, shade, with_error(each, is_chance), width, name * (len(series) > 1))
    panel = Panel(Axis(measure, is_chance=is_chance), Axis(names=list(map(str, names))), [*marks, Rule(0)])
    return _figure(finding, footer, series, panel)


def _names(series: Series) -> list[object]:
    return list(dict.fromkeys(name for points in series.values() for name in points))


def _figure(finding: str, footer: str, series: Series, panel: Panel) -> ChartFigure:
    sampled = any(each.error for points in series.values() for each in points.values())
    return figure_of(Chart(finding, f"Whiskers are 95% intervals. {footer}" if sampled else footer, [[panel]]))
