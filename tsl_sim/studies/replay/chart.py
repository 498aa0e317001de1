"""Everyone's Conditions as one scene's rolls go by."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from tsl_sim.language import log
from tsl_sim.present.charts.chart import (
    BLUE,
    ORANGE,
    SHAPES,
    Axis,
    Box,
    Chart,
    Dot,
    Line,
    Mark,
    Panel,
)
from tsl_sim.present.charts.marks import around, styles_of
from tsl_sim.studies.replay.page import headline
from tsl_sim.studies.replay.result import Part, Replay
from tsl_sim.version import __version__


def chart(result: Replay) -> Chart:
    what = "session" if result.is_a_session else "scene"
    footer = f"One {what}, not an average. {styles_of(result.scenario)}; seed {result.seed}; tsl-sim {__version__}"
    return Chart(headline(result), footer, [[_panel(part, result.is_a_session)] for part in result.scenes])


def _panel(part: Part, is_named: bool) -> Panel:
    scene = part.scene
    names = [pc.name for pc in scene.party] + [npc.name for npc in scene.npcs if npc.threshold]
    counts = conditions_by_roll(part, names)
    most, rolls = max(len(scene.game.conditions), int(counts.max())), around((counts.shape[1] - 1) / 2, counts.shape[1])
    marks: list[Mark] = [
        *(
            Box(around(roll, 1), around(row, 1), BLUE.tint(0.05 + 0.95 * int(count) / most), str(count))
            for (row, roll), count in np.ndenumerate(counts)
        ),
        Line([(end, len(scene.party) - 0.5) for end in rolls]),
        *_exits(part, names),
    ]
    title = f"{scene.name}: " * is_named + "Conditions marked after each roll (bluer is more)"
    return Panel(Axis("Roll", (), *rolls, is_whole=True), Axis(names=names), marks, title)


def conditions_by_roll(part: Part, names: list[str]) -> NDArray[np.int64]:
    """A row for each name, and a column for the opening and for each roll."""
    changes = np.zeros((len(names), 1 + max((step.turn for step in part.steps), default=0)), dtype=np.int64)
    changes[:, 0] = [part.opening[name] for name in names]
    for turn, entry, _ in part.steps:
        if entry.line in (log.MARK, log.CLEAR) and entry.who in names:
            changes[names.index(entry.who), turn] += 1 if entry.line == log.MARK else -1
    return changes.cumsum(axis=1)


def _exits(part: Part, names: list[str]) -> Iterator[Dot]:
    exits = [line for line in log.LINES.values() if line.leaves]
    for line, shape in zip(exits, cycle(reversed(SHAPES))):
        for step in part.steps:
            if step.entry.line == line and step.entry.who in names:
                yield Dot(step.turn + 0.34, names.index(step.entry.who), ORANGE, shape, 11, line.leaves)
