"""Estimates from several runs on one chart, for a finding that no single result holds."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.style import SHADES, drawing
from tsl_sim.present.escaping import printable
from tsl_sim.present.wording import with_error

Series = Mapping[str, Mapping[object, Estimate]]  # by the name in the key, then by the name on the axis


def lines(finding: str, footer: str, series: Series, across: str, measure: str, is_chance: bool = False) -> Figure:
    """A line for each series, through evenly spaced points."""
    with drawing(finding, _footer(footer, series)) as figure:
        axes, names = figure.subplots(), _names(series)
        for (name, points), marker in zip(series.items(), cycle("os^Dv")):
            places, means = [names.index(each) for each in points], [each.mean for each in points.values()]
            axes.errorbar(places, means, _whiskers(points.values()), marker=marker, ms=5, label=printable(name))
        axes.set_xticks(range(len(names)), [printable(str(each)) for each in names])
        axes.set_xlabel(printable(across))
        axes.set_ylim(bottom=min(0, *(each.low for points in series.values() for each in points.values())))
        _finish(axes, axes.yaxis, measure, is_chance, len(series))
    return figure


def bars(finding: str, footer: str, series: Series, measure: str, is_chance: bool = False) -> Figure:
    """A group of labelled bars for each name, from the top down."""
    names, height = _names(series), 0.8 / len(series)
    with drawing(finding, _footer(footer, series), (8, 1.7 + len(names) * (0.12 + 0.18 * len(series)))) as figure:
        axes = figure.subplots()
        for number, ((name, points), shade) in enumerate(zip(series.items(), cycle(SHADES))):
            places = [names.index(each) - 0.4 + height * (number + 0.5) for each in points]
            means, whiskers = [each.mean for each in points.values()], _whiskers(points.values())
            drawn = axes.barh(places, means, height, xerr=whiskers, color=shade, label=printable(name))
            axes.bar_label(drawn, [with_error(each, is_chance) for each in points.values()], padding=4, size=8.5)
        axes.set_yticks(range(len(names)), [printable(str(each)) for each in names])
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.margins(x=0.18)
        axes.grid(False)
        axes.axvline(0, color="#666666", linewidth=0.8)
        _finish(axes, axes.xaxis, measure, is_chance, len(series))
    return figure


def _names(series: Series) -> list[object]:
    return list(dict.fromkeys(name for points in series.values() for name in points))


def _whiskers(estimates: Iterable[Estimate]) -> list[tuple[float, ...]] | None:
    reaches = [(each.mean - each.low, each.high - each.mean) for each in estimates]
    return list(zip(*reaches, strict=True)) if any(map(any, reaches)) else None


def _footer(footer: str, series: Series) -> str:
    sampled = any(each.error for points in series.values() for each in points.values())
    return f"Whiskers are 95% intervals. {footer}" if sampled else footer


def _finish(axes: Axes, scale: Axis, measure: str, is_chance: bool, count: int) -> None:
    scale.set_label_text(printable(measure))
    if is_chance:
        scale.set_major_formatter(PercentFormatter(1, decimals=0))
    if count > 1:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=min(count, 4), fontsize=9)
