"""Moves against the yardsticks, or a playbook's builds beside the official ones."""

from collections.abc import Sequence
from typing import NamedTuple

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.ids import spoken
from tsl_sim.present.charts.chart import (
    BLUE,
    RED,
    Axis,
    Chart,
    Colour,
    Dot,
    Line,
    Mark,
    Panel,
    Rule,
)
from tsl_sim.present.charts.marks import bar
from tsl_sim.present.wording import provenance
from tsl_sim.studies.balance.playbook_page import everyone
from tsl_sim.studies.balance.reports import MoveReport, Standing
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.verdict import EASE_ON_A_CHART, verdict_in_words

_OWN, _OFFICIAL = RED, BLUE
_MOST_SHOWN = 16
_MOST_NAMED = 3


class _Bar(NamedTuple):
    standing: Standing
    colour: Colour
    report: MoveReport | None = None  # with the errors


def chart(result: Balance) -> Chart:
    return _playbooks(result) if len(result.playbook_reports) == 1 or not result.move_reports else _moves(result)


def _moves(result: Balance) -> Chart:
    reports = sorted(result.move_reports, key=lambda each: -each.score.mean)[:_MOST_SHOWN]
    bars = [_Bar(each.standing, _OWN if result.in_depth else _OFFICIAL, each) for each in reports]
    finding = f"Of these {len(result.move_reports)} moves, {reports[0].name} does the most"
    if len(reports) <= _MOST_NAMED:
        finding = listed(f"{each.name} is {verdict_in_words(each.verdict, each.near)}" for each in reports)
        kin = {each.id: each for report in reports for each in report.relatives if each.verdict}
        bars += (_Bar(each, _OFFICIAL) for each in kin.values())
    lines, up_beat = result.lines, result.scenario.game.tiers[-1].label
    of_ease = [Rule(lines.weak, "weak"), Rule(lines.strong, "strong"), Rule(lines.broken, "broken")]
    of_growth = [Rule(lines.strong_growth, "strong"), Rule(lines.broken_growth, "broken")]
    key = f"Strong is as good as a bonus of one on all her rolls, and broken as always rolling {up_beat}. "
    if any(report.displaces for report in reports):  # a move that everyone rolls has yardsticks of its own
        of_ease, of_growth, key = [], [], ""
    ease = _bars(bars, "ease", EASE_ON_A_CHART, of_ease)
    growth = _bars(bars, "growth", "Growth: the party's extra XP a session", of_growth)
    assumed = f"The sessions and habits are assumed; {provenance(result.trials, result.seed)}"
    return Chart(finding, f"{key}Whiskers are 95% intervals. {assumed}", [[ease, growth]])


def _bars(bars: Sequence[_Bar], measure: str, label: str, rules: Sequence[Rule]) -> Panel:
    marks: list[Mark] = []
    for place, (standing, colour, report) in enumerate(bars):
        marks += bar(
            place, getattr(report, measure) if report else Estimate.exactly(getattr(standing, measure)), colour
        )
    return Panel(Axis(label), Axis(names=[each.standing.name for each in bars]), [*marks, Rule(0), *rules])


def _playbooks(result: Balance) -> Chart:
    own = [each.builds for each in result.playbook_reports]
    shown = sorted(everyone(result), key=lambda each: -each.middling.score.mean)
    finding = listed(f"{each.builds.name} is {spoken(each.verdict)}" for each in result.playbook_reports)
    footer = (
        "Each line runs from the worst starting build to the best. The dot is their average, and the diamond an "
        f"advanced build. The sessions and habits are assumed; {provenance(result.trials, result.seed)}"
    )
    marks: list[Mark] = []
    for place, builds in enumerate(shown):
        colour = _OWN if builds in own else _OFFICIAL
        marks += (
            Line([(each.score.mean, place) for each in (builds.worst, builds.best)], colour.tint(0.45), 6),
            Dot(builds.middling.score.mean, place, colour, size=9),
            Dot(builds.advanced.score.mean, place, colour, "diamond"),
        )
    scale = Axis("Score over a PC with no playbook, where +1 to all her rolls is 1")
    return Chart(finding, footer, [[Panel(scale, Axis(names=[each.name for each in shown]), marks)]])
