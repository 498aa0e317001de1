"""Everyone's Conditions as one scene's rolls go by."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from tsl_sim.language.game import BOOK
from tsl_sim.present.charts.style import INK, ORANGE, drawing, styles_of
from tsl_sim.present.escaping import printable
from tsl_sim.studies.replay.page import headline
from tsl_sim.studies.replay.run import Replay
from tsl_sim.version import __version__

_MOST_FIGURES = 30  # rolls, beyond which the shade alone tells the count
_LEAVING = {"defeated": ("X", "Defeated"), "helpless": ("v", "left helpless"), "won_over": ("o", "won over")}


def chart(result: Replay) -> Figure:
    scenario = result._scenario
    names = [pc.name for pc in scenario.party] + [foe.name for foe in scenario.foes if foe.threshold]
    footer = f"One scene, not an average. {styles_of(scenario)}; seed {result.seed}; tsl-sim {__version__}"
    with drawing(headline(result), footer, (8, 2.2 + 0.32 * len(names))) as figure:
        axes, counts = figure.subplots(), conditions_by_roll(result, names)
        most = max(len(BOOK.conditions), int(counts.max()))
        axes.imshow(counts, cmap="Blues", vmin=0, vmax=most, aspect="auto", interpolation="nearest")
        for (row, roll), count in np.ndenumerate(counts) if counts.shape[1] <= _MOST_FIGURES else ():
            shade = "white" if count > most * 0.55 else INK
            axes.text(roll, row, str(count), ha="center", va="center", size=9, color=shade)
        _mark_leaving(axes, result, names)
        axes.set(title="Conditions marked after each roll (darker is more)", xlabel="Roll")
        axes.set_yticks(range(len(names)), [printable(name) for name in names])
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.axhline(len(scenario.party) - 0.5, color=INK, linewidth=1)
        axes.grid(visible=False)
    return figure


def conditions_by_roll(result: Replay, names: list[str]) -> NDArray[np.int64]:
    """A row for each name, and a column for the opening and for each roll."""
    events = result.records()
    changes = np.zeros((len(names), 1 + max((event["turn"] for event in events), default=0)), dtype=np.int64)
    for pc in result._scenario.party:
        changes[names.index(pc.name), 0] = len(pc.conditions)
    for event in events:
        if event["event"] in ("mark", "clear") and event["who"] in names:
            changes[names.index(event["who"]), event["turn"]] += 1 if event["event"] == "mark" else -1
    return changes.cumsum(axis=1)


def _mark_leaving(axes: Axes, result: Replay, names: list[str]) -> None:
    for kind, (marker, label) in _LEAVING.items():
        if events := [event for event in result.records() if event["event"] == kind and event["who"] in names]:
            rolls, rows = [event["turn"] + 0.32 for event in events], [names.index(event["who"]) for event in events]
            axes.scatter(rolls, rows, 70, ORANGE, marker=marker, edgecolors=INK, label=label, clip_on=False)
    if axes.collections:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
