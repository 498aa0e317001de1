"""A scene's length and cost, side by side."""

from collections.abc import Iterator

from tsl_sim.figures.estimates import chance_of
from tsl_sim.figures.measured import Measured
from tsl_sim.present.charts.chart import (
    BLUE,
    PALE_BLUE,
    Axis,
    Box,
    Chart,
    Mark,
    Panel,
)
from tsl_sim.present.charts.marks import around, styles_of, whisker
from tsl_sim.present.cut_offs import cut_off_notes, usual_length
from tsl_sim.present.labels import label_of
from tsl_sim.present.wording import provenance, span
from tsl_sim.studies.simulate.result import Simulation


def chart(result: Simulation) -> Chart:
    measured = result.measured
    length, cost = usual_length(measured, "roll"), span(measured.usual("conditions_taken"), "Condition")
    key = "Solid bars are the usual range" + ("; whiskers are 95% intervals" if result.trials else "")
    footer = f"{key}. {styles_of(result.scene)}; {provenance(result.trials, result.seed)}"
    footer = " ".join([*cut_off_notes(measured.cut_off), footer])
    panels = [
        Panel(
            Axis(label_of(name, result.scene), () if name in result.charted else ("no", "yes"), is_whole=True),
            Axis("Share of scenes", is_chance=True),
            list(_distribution(measured, name)),
        )
        for name in dict.fromkeys([*result.charted, *result.scene.own_metrics])
    ]
    return Chart(f"{result.scene.name}: usually {length}, at a cost of {cost}", footer, [panels])


def _distribution(measured: Measured, name: str) -> Iterator[Mark]:
    last, (low, high) = measured.quantile(name, 0.999), measured.usual(name)
    for value, chance in measured.distribution(name).items():
        if value <= last:
            yield Box(around(value, 0.8), (0, chance), BLUE if low <= value <= high else PALE_BLUE)
            if trials := measured.trials:
                yield from whisker(value, chance_of(round(chance * trials), trials), is_upright=True)
