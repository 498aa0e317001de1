"""The ways of playing side by side, over what each rule is worth."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.style import BLUE, ORANGE, drawing, styles_of
from tsl_sim.present.cut_offs import cut_off_notes
from tsl_sim.present.escaping import printable
from tsl_sim.present.labels import label_of
from tsl_sim.present.wording import provenance, with_error
from tsl_sim.studies.solve.page import compared, headline, is_chance, worth
from tsl_sim.studies.solve.result import Solution

_LABEL_LETTERS = 44


def chart(result: Solution) -> Figure:
    ways, rules, chance = compared(result), result.rules, is_chance(result)
    key = "Whiskers are 95% intervals. " if result.trials else ""
    footer = f"{key}{styles_of(result.scene)}; {provenance(result.trials, result.seed)}"
    footer = " ".join([*cut_off_notes(result.cut_off, most=bool(rules)), footer])
    heights = [len(ways), *([len(rules)] if rules else [])]
    size = (8, 1.2 + 0.7 * len(heights) + 0.42 * sum(heights))
    with drawing(f"{result.scene.name}: {headline(result)}", footer, size) as figure:
        panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
        _bars(panels[0], [(name, each, with_error(each, chance)) for name, each in ways.items()], BLUE)
        panels[0].set_xlabel(printable(label_of(result.request.metric, result.scene)))
        if chance:
            panels[0].xaxis.set_major_formatter(PercentFormatter(1))
            panels[0].set_xticks([tick for tick in panels[0].get_xticks() if 0 <= tick <= 1])
        if rules:
            _bars(panels[1], [(rule.text, rule.worth, worth(rule.worth, result)) for rule in rules], ORANGE)
            panels[1].set_xlabel("What each rule is worth" + (", in percentage points" if chance else ""))
            if chance:
                panels[1].xaxis.set_major_formatter(lambda value, _: f"{value * 100:.3g}")
    return figure


def _bars(axes: Axes, rows: list[tuple[str, Estimate, str]], colour: str) -> None:
    names, estimates, labels = zip(*rows, strict=True)
    whiskers = [[each.mean - each.low for each in estimates], [each.high - each.mean for each in estimates]]
    errors = whiskers if any(each.error for each in estimates) else None
    bars = axes.barh(range(len(rows)), [each.mean for each in estimates], height=0.6, xerr=errors, color=colour)
    axes.bar_label(bars, labels, padding=4, size=9)
    axes.set_yticks(range(len(rows)), [fill(printable(name), _LABEL_LETTERS) for name in names], size=9)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.margins(x=0.25)
    axes.grid(False, axis="y")
    axes.grid(True, axis="x")
