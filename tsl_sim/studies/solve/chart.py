"""The ways of playing side by side, over what each rule is worth."""

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import (
    BLUE,
    ORANGE,
    Axis,
    Chart,
    Colour,
    Panel,
)
from tsl_sim.present.charts.marks import bar, styles_of
from tsl_sim.present.cut_offs import cut_off_notes
from tsl_sim.present.labels import label_of
from tsl_sim.present.wording import provenance, with_error
from tsl_sim.studies.solve.page import compared, headline, is_chance, worth
from tsl_sim.studies.solve.result import Solution


def chart(result: Solution) -> Chart:
    ways, rules, chance = compared(result), result.rules, is_chance(result)
    key = "Whiskers are 95% intervals. " if result.trials else ""
    footer = f"{key}{styles_of(result.scene)}; {provenance(result.trials, result.seed)}"
    footer = " ".join([*cut_off_notes(result.cut_off, most=bool(rules)), footer])
    scale = Axis(label_of(result.request.metric, result.scene), is_chance=chance)
    groups = [[_bars(scale, [(name, each, with_error(each, chance)) for name, each in ways.items()], BLUE)]]
    if rules:
        worths = [(rule.text, rule.worth, worth(rule.worth, result)) for rule in rules]
        groups.append([_bars(Axis("What each rule is worth", is_chance=chance), worths, ORANGE)])
    return Chart(f"{result.scene.name}: {headline(result)}", footer, groups)


def _bars(scale: Axis, rows: list[tuple[str, Estimate, str]], colour: Colour) -> Panel:
    marks = [mark for place, (_, each, label) in enumerate(rows) for mark in bar(place, each, colour, label)]
    return Panel(scale, Axis(names=[name for name, _, _ in rows]), marks)
