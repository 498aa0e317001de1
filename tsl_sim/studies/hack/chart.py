"""What each change does to pace, danger, Strings and growth; and the playbooks and stats under each game."""

from collections.abc import Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.style import BLUE, GREY, INK, ORANGE, PALE_BLUE, drawing
from tsl_sim.present.escaping import printable
from tsl_sim.present.wording import capitalized, provenance
from tsl_sim.studies.hack.page import finding
from tsl_sim.studies.hack.result import HEADLINES, MEASURES, TOGETHER, Hack, Worth


def chart(result: Hack) -> Figure:
    causes = result.causes_found if len(result.causes_found) > 1 else []
    heights = 1.3 + 0.3 * (len(causes) + 1), 1 + 0.26 * len(result.playbook_worths)
    footer = (
        f"Whiskers are 95% intervals. Standard parties at a typical table; {provenance(result.trials, result.seed)}"
    )
    with drawing(finding(result), footer, (10, sum(heights) + 0.7)) as figure:
        grid = figure.add_gridspec(2, 1, height_ratios=heights)
        upper, lower = (figure.add_subfigure(grid[row]) for row in range(2))
        panels = upper.subplots(1, len(HEADLINES), sharey=True)
        for axes, name in zip(panels, HEADLINES, strict=True):
            whole = result.shifts[name].difference or Estimate.exactly(0)
            shades = [PALE_BLUE if each.id == TOGETHER else BLUE for each in causes]
            _draw_differences(axes, name, [*(each.differences[name] for each in causes), whole], [*shades, ORANGE])
        labels = [*(fill(printable(each.label), 28) for each in causes), "The whole hack"]
        panels[0].set_yticks(range(len(labels)), labels)
        panels[0].invert_yaxis()
        playbooks, stats = lower.subplots(1, 2)
        _draw_worths(playbooks, result.playbook_worths, "What a playbook adds to a PC")
        _draw_worths(stats, result.stat_worths, "What one more in a stat adds to a party")
        lower.legend(*stats.get_legend_handles_labels(), loc="outside upper right", ncols=2, fontsize=9)
    return figure


def _draw_differences(axes: Axes, name: str, differences: Sequence[Estimate], shades: Sequence[str]) -> None:
    measure, places = MEASURES[name], range(len(differences))
    scale = 100 if measure.is_chance else 1
    means = [each.mean * scale for each in differences]
    axes.barh(places, means, 0.65, color=shades)
    axes.errorbar(means, places, xerr=[each.error * scale for each in differences], linestyle="", color=INK, lw=1)
    axes.axvline(0, color=INK, lw=0.8)
    axes.set_title(capitalized(measure.topic))
    axes.set_xlabel(fill(f"{measure.label}: change{' in points' * measure.is_chance}", 26), size=8.5)
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.grid(False)


def _draw_worths(axes: Axes, worths: Sequence[Worth], title: str) -> None:
    for game, shade, marker, offset in (("book", GREY, "s", -0.14), ("hack", ORANGE, "o", 0.14)):
        shown = {place + offset: ease for place, each in enumerate(worths) if (ease := getattr(each.ease, game))}
        means, errors = [each.mean for each in shown.values()], [each.error for each in shown.values()]
        axes.errorbar(means, list(shown), xerr=errors, fmt=marker, color=shade, ms=4.5, lw=1, label=f"the {game}")
    axes.set_yticks(range(len(worths)), [fill(printable(each.name), 24) for each in worths])
    axes.axvline(0, color=INK, lw=0.8)
    axes.set_title(title)
    axes.set_xlabel("Ease: % fewer rolls in fights + % fewer Conditions carried", size=8.5)
    axes.set_ylim(len(worths) - 0.5, -0.5)
