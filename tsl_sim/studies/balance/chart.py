"""Moves against the yardsticks, or a playbook's builds beside the official ones."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.present.charts.style import BLUE, GREY, INK, RED, drawing
from tsl_sim.present.escaping import printable
from tsl_sim.present.wording import provenance
from tsl_sim.studies.balance.playbook_page import everyone
from tsl_sim.studies.balance.reports import MoveReport, Standing
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.verdict import verdict_in_words

_OWN, _OFFICIAL = RED, BLUE
_MOST_SHOWN = 16
_MOST_NAMED = 3


class _Bar(NamedTuple):
    standing: Standing
    colour: str
    report: MoveReport | None = None  # with the errors


def chart(result: Balance) -> Figure:
    return _playbooks(result) if len(result.playbook_reports) == 1 or not result.move_reports else _moves(result)


def _moves(result: Balance) -> Figure:
    reports = sorted(result.move_reports, key=lambda each: -each.score.mean)[:_MOST_SHOWN]
    bars = [_Bar(each.standing, _OWN if result.in_depth else _OFFICIAL, each) for each in reports]
    finding = f"Of these {len(result.move_reports)} moves, {reports[0].name} does the most"
    if len(reports) <= _MOST_NAMED:
        finding = listed(f"{each.name} is {verdict_in_words(each.verdict, each.near)}" for each in reports)
        kin = {each.id: each for report in reports for each in report.relatives if each.verdict}
        bars += (_Bar(each, _OFFICIAL) for each in kin.values())
    footer = (
        f"Whiskers are 95% intervals. The sessions and habits are assumed; {provenance(result.trials, result.seed)}"
    )
    with drawing(finding, footer, (9, 2.3 + 0.28 * len(bars))) as figure:
        ease, growth = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        _bars(ease, bars, "ease", "Ease: % fewer rolls in fights + % fewer Conditions carried")
        _bars(growth, bars, "growth", "Growth: the party's extra XP a session")
        lines = result.lines
        # A move that everyone rolls has yardsticks of its own.
        if not any(report.displaces for report in reports):
            _lines(
                ease,
                {
                    "weak": lines.weak,
                    "strong:\n+1 to all her rolls": lines.strong,
                    f"broken:\nalways {result.scenario.game.tiers[-1].label}": lines.broken,
                },
            )
            _lines(growth, {"strong": lines.strong_growth, "broken": lines.broken_growth})
        ease.set_yticks(range(len(bars)), [_label(each.standing.name) for each in bars], size=8.5)
        ease.invert_yaxis()
    return figure


def _label(name: str) -> str:
    return shorten(printable(name), 40, placeholder="...")


def _bars(axes: Axes, bars: Sequence[_Bar], measure: str, label: str) -> None:
    for place, bar in enumerate(bars):
        axes.barh(place, getattr(bar.standing, measure), 0.7, color=bar.colour)
        if bar.report:
            estimate = getattr(bar.report, measure)
            axes.hlines(place, estimate.low, estimate.high, color=INK, linewidth=1)
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_xlabel(label)
    axes.use_sticky_edges = False
    axes.margins(x=0.1, y=0.04)
    axes.grid(False)


def _lines(axes: Axes, lines: dict[str, float]) -> None:
    for words, line in lines.items():
        axes.axvline(line, color=GREY, linestyle="--", linewidth=1)
        axes.text(line, 1.005, words, transform=axes.get_xaxis_transform(), ha="center", va="bottom", size=8)
    axes.update_datalim([(line, 0) for line in lines.values()])
    axes.autoscale_view()


def _playbooks(result: Balance) -> Figure:
    own = [each.builds for each in result.playbook_reports]
    shown = sorted(everyone(result), key=lambda each: each.middling.score.mean)
    finding = listed(f"{each.builds.name} is {spoken(each.verdict)}" for each in result.playbook_reports)
    footer = (
        "Each line runs from the worst starting build to the best. The dot is their average, and the diamond an "
        f"advanced build. The sessions and habits are assumed; {provenance(result.trials, result.seed)}"
    )
    with drawing(finding, footer, (8, 1.8 + 0.33 * len(shown))) as figure:
        axes = figure.subplots()
        for place, builds in enumerate(shown):
            colour = _OWN if builds in own else _OFFICIAL
            axes.hlines(place, builds.worst.score.mean, builds.best.score.mean, color=colour, alpha=0.5, linewidth=4)
            axes.plot(builds.middling.score.mean, place, "o", color=colour)
            axes.plot(builds.advanced.score.mean, place, "D", color=colour, markerfacecolor="white")
        axes.set_yticks(range(len(shown)), [_label(each.name) for each in shown])
        axes.set_xlabel("Score over a PC with no playbook, where +1 to all her rolls is 1")
    return figure
