"""What each change does to pace, danger, Strings and growth; and the playbooks and stats under each game."""

from collections.abc import Sequence

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import (
    BLUE,
    GREY,
    ORANGE,
    PALE_BLUE,
    Axis,
    Chart,
    Dot,
    Mark,
    Panel,
    Rule,
)
from tsl_sim.present.charts.marks import bar, whisker
from tsl_sim.present.wording import capitalized, provenance
from tsl_sim.studies.balance.verdict import EASE_ON_A_CHART
from tsl_sim.studies.hack.page import finding
from tsl_sim.studies.hack.result import HEADLINES, MEASURES, TOGETHER, Hack, Worth


def chart(result: Hack) -> Chart:
    footer = (
        f"Whiskers are 95% intervals. Standard parties at a typical table; {provenance(result.trials, result.seed)}"
    )
    worths = [
        _worths(result.playbook_worths, "What a playbook adds to a PC"),
        _worths(result.stat_worths, "What one more in a stat adds to a party"),
    ]
    return Chart(finding(result), footer, [[_differences(result, name) for name in HEADLINES], worths])


def _differences(result: Hack, name: str) -> Panel:
    causes, measure, marks = result.causes_found if len(result.causes_found) > 1 else [], MEASURES[name], list[Mark]()
    for place, cause in enumerate(causes):
        marks += bar(place, cause.differences[name], PALE_BLUE if cause.id == TOGETHER else BLUE)
    marks += (*bar(len(causes), result.shifts[name].difference or Estimate.exactly(0), ORANGE), Rule(0))
    names = Axis(names=[*(each.label for each in causes), "The whole hack"])
    return Panel(
        Axis(f"{measure.label}: change", is_chance=measure.is_chance), names, marks, capitalized(measure.topic)
    )


def _worths(worths: Sequence[Worth], title: str) -> Panel:
    marks: list[Mark] = [Rule(0)]
    for place, worth in enumerate(worths):
        if book := worth.ease.book:
            marks += (*whisker(place - 0.15, book), Dot(book.mean, place - 0.15, GREY, "square", key="the book"))
        if hack := worth.ease.hack:
            marks += (*whisker(place + 0.15, hack), Dot(hack.mean, place + 0.15, ORANGE, key="the hack"))
    scale = Axis(EASE_ON_A_CHART)
    return Panel(scale, Axis(names=[each.name for each in worths]), marks, title)
