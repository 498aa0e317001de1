"""What `replay` found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tsl_sim.language.log import Entry
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.replay.request import ReplayRequest
from tsl_sim.studies.result import ChartedResult, Record

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Step(NamedTuple):
    turn: int  # 0 as the scene opens
    entry: Entry
    amount: int


@dataclass(frozen=True, repr=False, kw_only=True)
class Replay(ChartedResult):
    request: ReplayRequest
    scene: Scenario  # as played, in any style that was asked for
    steps: list[Step]
    metrics: dict[str, int]
    assumptions: list[str]

    @property
    def kind(self) -> str:
        return self.request.kind

    @property
    def seed(self) -> int:
        return self.request.seed

    def records(self) -> list[Record]:
        return [
            {
                "turn": turn,
                "event": entry.kind,
                "who": entry.who,
                "other": entry.other,
                "move": entry.move,
                "detail": entry.detail,
                "amount": amount,
            }
            for turn, entry, amount in self.steps
        ]

    def to_dict(self) -> Record:
        return {
            "name": self.scene.name,
            "kind": self.kind,
            "seed": self.seed,
            "metrics": self.metrics,
            "events": self.records(),
            "assumptions": self.assumptions,
        }

    def page(self) -> Page:
        from tsl_sim.studies.replay.page import page

        return page(self)

    def plot(self) -> "Figure":
        from tsl_sim.studies.replay.chart import chart

        return chart(self)
