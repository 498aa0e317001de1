"""What `hack` found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tsl_sim.figures.estimates import Estimate, as_columns, as_dicts
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.studies.hack.request import HackRequest
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd

TOGETHER = "together"  # what the changes do at once, beyond the sum of what each does alone


class Measure(NamedTuple):
    topic: str
    label: str
    is_chance: bool = False


MEASURES = {
    "rolls": Measure("pace", "Rolls in a session's fights"),
    "won": Measure("pace", "Share of fights won before the cut-off", is_chance=True),
    "down_beats": Measure("pace", "Share of rolls that are down beats", is_chance=True),
    "defeats": Measure("danger", "Share of fights with a Defeat", is_chance=True),
    "conditions_taken": Measure("danger", "Conditions a PC takes a session"),
    "string_advances": Measure("Strings", "String Advances a session"),
    "strings_gained": Measure("Strings", "Strings a PC gains a session"),
    "advances": Measure("growth", "Advances a PC earns a session"),
    "xp": Measure("growth", "XP a PC earns a session"),
}
HEADLINES = ("rolls", "defeats", "string_advances", "advances")  # one for each topic


class Shift(NamedTuple):
    """One figure under each game. A game that lacks the stat has none."""

    book: Estimate | None
    hack: Estimate | None
    difference: Estimate | None

    def to_dict(self) -> Record:
        return as_dicts({name: each for name, each in self._asdict().items() if each})

    def columns(self) -> Record:
        return {key: value for name, each in self._asdict().items() for key, value in as_columns(name, each).items()}


class Cause(NamedTuple):
    """One of her changes, and the difference that it makes alone."""

    id: str
    label: str
    differences: Mapping[str, Estimate]


class Worth(NamedTuple):
    """What a playbook adds to a PC, or one more in a stat to a party."""

    id: str
    name: str
    ease: Shift
    growth: Shift

    def to_dict(self) -> Record:
        return {"id": self.id, "name": self.name, "ease": self.ease.to_dict(), "growth": self.growth.to_dict()}


@dataclass(frozen=True, repr=False, kw_only=True)
class Hack(ChartedResult):
    """Has the frames `causes`, `playbooks` and `stats`."""

    request: HackRequest
    changes: Sequence[str]  # in words
    shifts: Mapping[str, Shift]  # by measure
    causes_found: Sequence[Cause]
    playbook_worths: Sequence[Worth]
    stat_worths: Sequence[Worth]
    trials: int
    assumptions: list[str]

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def causes(self) -> "pd.DataFrame":
        """The difference that each change makes alone, to each figure."""
        return as_frame(
            [
                {"change": cause.id, "metric": name} | as_columns("difference", each)
                for cause in self.causes_found
                for name, each in cause.differences.items()
            ]
        )

    @property
    def playbooks(self) -> "pd.DataFrame":
        """Each playbook's ease under the book and under the hack."""
        return as_frame([{"id": each.id} | each.ease.columns() for each in self.playbook_worths])

    @property
    def stats(self) -> "pd.DataFrame":
        """The same for one more in each stat."""
        return as_frame([{"id": each.id} | each.ease.columns() for each in self.stat_worths])

    def records(self) -> list[Record]:
        return [{"topic": MEASURES[name].topic, "metric": name} | each.columns() for name, each in self.shifts.items()]

    def to_dict(self) -> Record:
        """`name`, `changes`, `causes`, `playbooks`, `stats` and `metrics`, where each figure is {book, hack,
        difference}; `trials`, `seed`, `assumptions`, `versions`.
        """
        return {
            "name": self.request.scenario.name,
            "changes": list(self.changes),
            "metrics": {name: each.to_dict() for name, each in self.shifts.items()},
            "causes": [
                {"id": each.id, "name": each.label, "differences": as_dicts(each.differences)}
                for each in self.causes_found
            ],
            "playbooks": [each.to_dict() for each in self.playbook_worths],
            "stats": [each.to_dict() for each in self.stat_worths],
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.hack.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.hack.chart import chart

        return chart(self)
