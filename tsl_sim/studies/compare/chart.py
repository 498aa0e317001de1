"""Each version's main figures, with their intervals."""

from collections.abc import Sequence

from tsl_sim.present.charts.chart import (
    BLUE,
    GREY,
    PALE_BLUE,
    Axis,
    Chart,
    Mark,
    Panel,
    Rule,
)
from tsl_sim.present.charts.marks import bar
from tsl_sim.present.wording import provenance, with_error
from tsl_sim.studies.compare.page import cut_offs, findings
from tsl_sim.studies.compare.result import Comparison, Row
from tsl_sim.studies.ties import is_tie


def chart(result: Comparison) -> Chart:
    count = len(result.versions)
    key = f"Pale bars tie with {result.versions[0]}" + ("; whiskers are 95% intervals" if result.trials else "")
    footer = " ".join([*cut_offs(result), f"{key}; {provenance(result.trials, result.seed)}"])
    finding = findings(result)[0] if count < 5 else f"{count} versions side by side"
    return Chart(finding, footer, [[_panel(row, result.versions) for row in result.headline_rows]])


def _panel(row: Row, names: Sequence[str]) -> Panel:
    marks: list[Mark] = [Rule(0)]
    for place, (value, gap) in enumerate(zip(row.values, row.differences(), strict=True)):
        if value:
            colour = PALE_BLUE if gap and is_tie(gap) else BLUE
            marks += bar(place, value, colour if place else GREY, with_error(value, row.is_chance))
    return Panel(Axis(row.label, is_chance=row.is_chance), Axis(names=names), marks)
