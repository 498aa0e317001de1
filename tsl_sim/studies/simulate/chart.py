"""A scene's length and cost, side by side."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tsl_sim.figures.estimates import chance_of
from tsl_sim.figures.measured import Measured
from tsl_sim.language.metrics import LABELS
from tsl_sim.present.charts.style import BLUE, INK, PALE_BLUE, drawing, styles_of
from tsl_sim.present.cut_offs import cut_off_notes, usual_length
from tsl_sim.present.wording import provenance, span
from tsl_sim.studies.simulate.result import Simulation


def chart(result: Simulation) -> Figure:
    measured = result.measured
    length, cost = usual_length(measured, "roll"), span(measured.usual("conditions_taken"), "Condition")
    key = "Dark bars are the usual range" + ("; whiskers are 95% intervals" if result.trials else "")
    footer = f"{key}. {styles_of(result.scene)}; {provenance(result.trials, result.seed)}"
    footer = " ".join([*cut_off_notes(measured.cut_off), footer])
    with drawing(f"{result.scene.name}: usually {length}, at a cost of {cost}", footer) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, name in zip(panels, ("turns", "conditions_taken"), strict=True):
            draw_distribution(axes, measured, name)
        panels[0].set_ylabel("Share of scenes")
    return figure


def draw_distribution(axes: Axes, measured: Measured, name: str) -> None:
    last, (low, high) = measured.quantile(name, 0.999), measured.usual(name)
    chances = {value: chance for value, chance in measured.distribution(name).items() if value <= last}
    colours = [BLUE if low <= value <= high else PALE_BLUE for value in chances]
    axes.bar(list(chances), list(chances.values()), color=colours)
    if trials := measured.trials:
        bounds = [chance_of(round(chance * trials), trials) for chance in chances.values()]
        axes.vlines(list(chances), [b.low for b in bounds], [b.high for b in bounds], color=INK)
    axes.set_xlabel(LABELS[name])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
