"""A move among the official ones, or a playbook's builds beside theirs."""

from collections.abc import Sequence
from textwrap import shorten

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.present.charts.style import BLUE, GREY, RED, drawing
from tsl_sim.present.escaping import printable
from tsl_sim.present.wording import provenance
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.verdict import Figures

_OWN, _OFFICIAL, _LINE = RED, BLUE, GREY
_STRONGEST_SHOWN = 14
_MOST_NAMED = 3


def chart(result: Balance) -> Figure:
    return _playbooks(result) if len(result.playbook_reports) == 1 or not result.move_reports else _moves(result)


def _moves(result: Balance) -> Figure:
    reports = result.move_reports if result.in_depth else []
    own = [each.figures for each in reports]
    strongest = sorted(result.official_moves, key=lambda each: -each.score)[:_STRONGEST_SHOWN]
    kin = [each for report in reports[:_MOST_NAMED] for each in (report.beside, *report.relatives) if each]
    shown = [*own, *{each.id: each for each in (*strongest, *kin) if each not in own}.values()]
    shown.sort(key=lambda each: (each.score, each.worth))
    finding = (
        listed(f"{each.figures.name} is {spoken(each.verdict)}" for each in reports)
        if 0 < len(own) <= _MOST_NAMED
        else f"Of the official moves, {strongest[0].name} adds the most to an average roll"
    )
    also = ", and the nearest relatives" if own else ""
    footer = (
        f"Shown: the strongest of {len(result.official_moves)} official moves{also}. "
        f"Exchange rates and how often triggers hold are assumed; {provenance(None, None)}"
    )
    with drawing(finding, footer, (9, 1.9 + 0.24 * len(shown))) as figure:
        scores, worths = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        _bars(scores, shown, own, "score", "Score: what it adds to an average roll, in Conditions")
        _bars(worths, shown, own, "worth", "Worth of one use, in Conditions")
        bands = result.bands
        for axes, word, line in (
            (scores, "strong", bands.strong),
            (scores, "broken", bands.broken),
            (worths, "weak", bands.weak),
        ):
            axes.axvline(line, color=_LINE, linestyle="--", linewidth=1)
            axes.text(line, 1.005, word, transform=axes.get_xaxis_transform(), ha="center", va="bottom", size=8)
        scores.set_yticks(range(len(shown)), [_label(each.name) for each in shown], size=8.5)
        for label, move in zip(scores.get_yticklabels(), shown, strict=True):
            label.set_fontweight("bold" if move in own else "normal")
    return figure


def _label(name: str) -> str:
    return shorten(printable(name), 40, placeholder="...")


def _bars(axes: Axes, shown: Sequence[Figures], own: Sequence[Figures], measure: str, label: str) -> None:
    colours = [_OWN if each in own else _OFFICIAL for each in shown]
    bars = axes.barh(range(len(shown)), [getattr(each, measure) for each in shown], 0.7, color=colours)
    axes.bar_label(bars, fmt="{:z.2f}", padding=2, size=7.5, bbox={"color": "white", "pad": 0.5})
    axes.set_xlabel(label)
    axes.use_sticky_edges = False
    axes.margins(x=0.1, y=0.02)
    axes.grid(False)


def _playbooks(result: Balance) -> Figure:
    own = [each.builds for each in result.playbook_reports]
    shown = sorted([*own, *(each for each in result.official_playbooks if each not in own)], key=lambda each: each.best)
    finding = listed(f"{each.builds.name} is {spoken(each.verdict)}" for each in result.playbook_reports)
    footer = (
        "Each tick is a legal starting build, and the diamond the best fully advanced one. "
        f"Exchange rates and how often triggers hold are assumed; {provenance(None, None)}"
    )
    with drawing(finding, footer, (8, 1.8 + 0.33 * len(shown))) as figure:
        axes = figure.subplots()
        for place, builds in enumerate(shown):
            colour, values = _OWN if builds in own else _OFFICIAL, [each.value for each in builds.starting]
            axes.vlines(values, place - 0.25, place + 0.25, color=colour, alpha=0.3, linewidth=1)
            axes.plot(builds.advanced.value, place, "D", color=colour)
        axes.set_yticks(range(len(shown)), [_label(each.name) for each in shown])
        axes.set_xlabel("What her average roll is worth, in Conditions")
    return figure
