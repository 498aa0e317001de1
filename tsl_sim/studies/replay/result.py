"""What `replay` found."""

from dataclasses import dataclass
from typing import NamedTuple

from tsl_sim.language.log import Entry
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.replay.request import ReplayRequest
from tsl_sim.studies.result import ChartedResult, Record

_SUMMED = ("turns", "conditions_taken", "pcs_out", "xp", "strings_spent")


class Step(NamedTuple):
    turn: int  # 0 as the scene opens
    entry: Entry
    amount: int


class Part(NamedTuple):
    """One scene."""

    scene: Scenario  # as played
    opening: dict[str, int]  # everyone's Conditions
    steps: list[Step]
    metrics: dict[str, int]
    afterwards: list[Step]  # in a session, what follows it


@dataclass(frozen=True, repr=False, kw_only=True)
class Replay(ChartedResult):
    """Has `metrics`, and a row of `frame` for each event."""

    request: ReplayRequest
    scenario: Scenario  # in any style that was asked for
    scenes: list[Part]
    assumptions: list[str]

    @property
    def is_a_session(self) -> bool:
        return self.scenario.file.has_scenes

    @property
    def metrics(self) -> dict[str, int]:
        """Of the scene; or for a session, those that add up over its scenes."""
        if not self.is_a_session:
            return self.scenes[0].metrics
        return {name: sum(part.metrics[name] for part in self.scenes) for name in _SUMMED}

    @property
    def kind(self) -> str:
        return self.request.kind

    @property
    def seed(self) -> int:
        return self.request.seed

    def records(self) -> list[Record]:
        if not self.is_a_session:
            return list(map(_record, self.scenes[0].steps))
        return [
            {"scene": part.scene.name, "after_the_scene": is_after} | _record(step)
            for part in self.scenes
            for is_after, steps in ((False, part.steps), (True, part.afterwards))
            for step in steps
        ]

    def to_dict(self) -> Record:
        """`name`, `kind`, `seed`, `metrics`, `assumptions`; `events`, each {turn, event, who, other, move, detail,
        amount}. A session adds its scenes, and to each event {scene, after_the_scene}.
        """
        scenes = [{"scene": part.scene.name, "metrics": part.metrics} for part in self.scenes]
        return {
            "name": self.scenario.name,
            "kind": self.kind,
            "seed": self.seed,
            "metrics": self.metrics,
            **({"scenes": scenes} if self.is_a_session else {}),
            "events": self.records(),
            "assumptions": self.assumptions,
        }

    def page(self) -> Page:
        from tsl_sim.studies.replay.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.replay.chart import chart

        return chart(self)


def _record(step: Step) -> Record:
    turn, entry, amount = step
    return {
        "turn": turn,
        "event": entry.kind,
        "who": entry.who,
        "other": entry.other,
        "move": entry.move,
        "detail": entry.detail,
        "amount": amount,
    }
