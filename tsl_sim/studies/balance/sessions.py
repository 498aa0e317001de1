"""Playing cases through the standard sessions, all on the same dice, and keeping each trial's figures."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.blocks import Block, Run
from tsl_sim.engines.campaigns import Pause, pauses
from tsl_sim.language import state
from tsl_sim.policies.usage import TURNS_GIVEN, WAY, Using
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column, total
from tsl_sim.rules.table import VARIANT
from tsl_sim.scenario.scenario import ScenarioFile
from tsl_sim.scenario.schedule import Schedule
from tsl_sim.studies.balance.cases import Case, Library, knowing_the_names, seated, staged
from tsl_sim.studies.balance.signs import Signs, signs_at
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.request import Work

Trials = NDArray[Any]  # a number for each

_MOST_ROWS = 2**17
_OF_A_SCENE = ("turns", "won", "conditions", "conditions_taken", "pcs_out", "any_pc_defeated", "strings_spent")
_GROWTH = ("move", "string_advance")  # a stronger PC misses less, so XP for a miss would count against her


@dataclass
class Played:
    """One case. Its figures are summed over the sessions, and kept by name, or by scene and name."""

    trials: int
    sessions: int
    figures: dict[Hashable, Trials] = field(default_factory=dict)

    def __getitem__(self, key: Hashable) -> Trials:
        return self.figures.get(key, np.zeros(self.trials)).astype(float)

    def over(self, scenes: Iterable[str], name: str) -> Trials:
        return sum((self[scene, name] for scene in scenes), np.zeros(self.trials))


def play(
    library: Library, cases: Iterable[Case], trials: int, seed: int, work: Work, frame: ScenarioFile | None = None
) -> dict[Case, Played]:
    """A case comes out the same whichever others are played with it."""
    by_rules: dict[object, list[Case]] = defaultdict(list)
    for case in dict.fromkeys(cases):
        by_rules[case.playbook, case.replacing].append(case)
    most = max(1, _MOST_ROWS // trials)
    batches = [alike[first : first + most] for alike in by_rules.values() for first in range(0, len(alike), most)]
    found: dict[Case, Played] = {}
    for position, batch in enumerate(batches):
        part = work.part(position, len(batches))
        found |= zip(batch, _play(frame or standard().sessions, library, batch, trials, seed, part), strict=True)
    return found


def _play(
    frame: ScenarioFile, library: Library, cases: Sequence[Case], trials: int, seed: int, work: Work
) -> list[Played]:
    sheets = list(dict.fromkeys(case.sheet for case in cases))
    schedules = list(_schedules(frame, library, sheets))
    scenes = list(zip(*(each.scenes for each in schedules), strict=True))
    casts = [Cast(*each, schedules=schedules) for each in scenes]
    casts = [knowing_the_names(cast, library.file, cast.by_name[frame.foes[0].name]) for cast in casts]
    policies = [Using([case.usages for case in cases], *each) for each in scenes]
    aliases = dict.fromkeys(library.stand_ins, "the move")
    run = Run(len(cases), range(trials), seed, Signs(library, casts[0]).hear, aliases)
    campaign, sums = schedules[0].campaign, dict[Hashable, Trials]()
    played = pauses(dict(enumerate(casts)), dict(enumerate(policies)), schedules, run, _block(cases, sheets, trials))
    for done, pause in enumerate(played, 1):
        for key, column in _figures(pause, is_last=pause.session == campaign.sessions):
            sums.setdefault(key, np.zeros(len(cases) * trials, np.int32))[pause.places] += column.values
        work.report(done, campaign.sessions * (len(scenes) + 1))
    by_case = {key: values.reshape(len(cases), trials) for key, values in sums.items()}
    return [
        Played(trials, campaign.sessions, {key: values[i] for key, values in by_case.items()})
        for i in range(len(cases))
    ]


def _schedules(frame: ScenarioFile, library: Library, sheets: Sequence[Case]) -> Iterator[Schedule]:
    """Each sheet in each seating."""
    held = sorted({name for sheet in sheets for name in sheet.holds})
    at_table = {sheet.table: sheet for sheet in sheets}
    frames = {table: staged(frame, library, sheet, held) for table, sheet in at_table.items()}
    for sheet in sheets:
        for seating in range(len(standard().stat_lines)):
            yield seated(frames[sheet.table], sheet, seating)


def _block(cases: Sequence[Case], sheets: Sequence[Case], trials: int) -> Block:
    """A row for each trial of each case. The trials take the seatings in turn."""
    seatings, places = len(standard().stat_lines), np.arange(len(cases) * trials, dtype=np.int32)
    case, trial = np.divmod(places, trials)
    sheet = np.array([sheets.index(each.sheet) for each in cases])[case]
    return Block({VARIANT: Column.measured(sheet * seatings + trial % seatings), WAY: Column.measured(case)}, places)


def _figures(pause: Pause, is_last: bool) -> Iterator[tuple[Hashable, Column]]:
    table = pause.table
    if pause.position is not None:
        scene, metrics = table.cast.scenario.name, pause.metrics
        yield from (((scene, name), metrics[name]) for name in _OF_A_SCENE)
        # A fight that is not won counts for all the rolls that it was allowed.
        yield (scene, "rolls"), metrics["won"].choose(metrics["turns"], table[state.MAX_TURNS.of()])
        yield (scene, "cleared"), table[state.CLEARED.of()]
        yield (scene, "turns_given"), table[TURNS_GIVEN]
    elif is_last:
        earned = [(slot.detail, column) for slot, column in table.state.items() if slot.field is state.EARNED]
        yield "growth", total(column for kind, column in earned if kind in _GROWTH)
        yield "xp", total(column for _, column in earned)
        yield from signs_at(table).items()
