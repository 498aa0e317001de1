"""Figures with their ranges across tables, on one chart."""

from collections.abc import Mapping

from spreads import Spread, ranged
from writing import footer

from tsl_sim.present.charts.chart import BLUE, PALE_BLUE, Axis, Chart, Dot, Label, Line, Mark, Panel, Rule
from tsl_sim.present.charts.figure import ChartFigure, figure_of


def ranges(
    finding: str, panels: Mapping[str, Mapping[str, Spread]], played: int, is_chance: bool = False
) -> ChartFigure:
    """A panel for each measure, side by side, with the same rows from the top down."""
    names = list(next(iter(panels.values())))
    key = "The dot is a typical table, and the bar spans all twelve. Labels are rounded. "
    key += footer("typical, and the panel", played)

    def panel(measure: str, spreads: Mapping[str, Spread]) -> Panel:
        marks: list[Mark] = [Rule(0)]
        for place, spread in enumerate(spreads[name] for name in names):
            marks += (
                Line([(spread.low, place), (spread.high, place)], PALE_BLUE, 9),
                Dot(spread.mean, place, BLUE),
                Label(spread.high, place, ranged(spread, is_chance=is_chance)),
            )
        return Panel(Axis(measure, is_chance=is_chance), Axis(names=names), marks)

    return figure_of(Chart(finding, key, [[panel(*each) for each in panels.items()]]))
