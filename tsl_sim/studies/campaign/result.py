"""What `campaign` found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tsl_sim.figures.estimates import Estimate, as_dicts
from tsl_sim.figures.panel import AcrossTables
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule
from tsl_sim.studies.campaign.request import CampaignRequest
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd

Figures = dict[str, Estimate]


class PlayedScene(NamedTuple):
    """One scene in one session."""

    session: int
    position: int  # among the schedule's scenes
    name: str
    metrics: Figures
    cut_off: float  # the share of campaigns in which it was stopped short
    across: AcrossTables  # with other tables only if there is just one session


class Milestone(NamedTuple):
    """One PC's nth Advance."""

    pc: str
    number: int
    gain: str
    chance: Estimate  # of reaching it by the last session
    sessions: tuple[int | None, ...]  # by which 10%, half and 90% of campaigns have reached it


class Recovery(NamedTuple):
    """What it takes to undo a fresh party's first session."""

    to_clear: Estimate  # Conditions taken in it, less those cleared in it
    a_roll: float  # net Conditions that an Emotional Support roll clears
    a_guilty_roll: float  # the same, with the Condition that penalises it
    hampered_by: str  # that Condition, if the game has one
    is_rolled: bool

    def to_dict(self) -> Record:
        return {"to_clear": self.to_clear.to_dict(), "a_roll": self.a_roll, "a_guilty_roll": self.a_guilty_roll}


@dataclass(frozen=True, repr=False, kw_only=True)
class CampaignResult(ChartedResult):
    """Has `metrics`, totals for the party, and the frames `sessions`, `pcs`, `scenes`, `advances` and `rows`."""

    request: CampaignRequest
    scenario: Scenario  # as played, in any style that was asked for
    schedule: Schedule
    trials: int
    by_session: dict[int, Figures]  # the whole party's as each session ends, counted from 1
    across: AcrossTables  # after the last session
    by_pc: dict[str, dict[int, Figures]]  # the same for each PC
    in_time: dict[str, Estimate]  # each PC's chance of an Advance before the finale
    played: list[PlayedScene]  # in the order of play
    milestones: list[Milestone]
    recovery: Recovery | None  # a lone PC has nobody to support her
    assumptions: list[str]
    rows: "pd.DataFrame | None" = None
    """With `rows=True`, a row for each scene of each campaign that was played."""

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def last_session(self) -> int:
        return self.schedule.campaign.sessions

    @property
    def metrics(self) -> Figures:
        """The whole party's, after the last session."""
        return self.by_session[self.last_session]

    @property
    def sessions(self) -> "pd.DataFrame":
        """The party's metrics as each session ends."""
        return as_frame(self._session_records())

    @property
    def pcs(self) -> "pd.DataFrame":
        """Each PC's Advances, XP by source, Conditions and Strings as each session ends."""
        return as_frame(self._pc_records())

    @property
    def scenes(self) -> "pd.DataFrame":
        """Each scene's length, cost and outcome in each session."""
        return as_frame(self._scene_records())

    @property
    def advances(self) -> "pd.DataFrame":
        """When each PC takes each Advance."""
        return as_frame(self._advance_records())

    def records(self) -> list[Record]:
        return _tidy({"trials": self.trials, "seed": self.seed}, self.metrics)

    def to_dict(self) -> Record:
        """`name`, `method`, `trials`, `seed`, `metrics`, `across_tables` and `tables` as for simulate; `sessions`,
        `pcs`, `scenes` and `advances`; each PC's chance of an `advance_in_time`; `recovery`; `assumptions`; `versions`.
        """
        recovery = self.recovery
        return {
            "name": self.scenario.name,
            "method": "monte_carlo",
            "trials": self.trials,
            "seed": self.seed,
            "metrics": as_dicts(self.metrics),
            "across_tables": self.across.to_dict(),
            "tables": self.across.records(),
            "sessions": self._session_records(),
            "pcs": self._pc_records(),
            "scenes": self._scene_records(),
            "advance_in_time": as_dicts(self.in_time),
            "advances": self._advance_records(),
            "recovery": recovery and recovery.to_dict(),
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.campaign.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.campaign.chart import chart

        return chart(self)

    def _session_records(self) -> list[Record]:
        return [record for s, metrics in self.by_session.items() for record in _tidy({"session": s}, metrics)]

    def _pc_records(self) -> list[Record]:
        return [
            record
            for s in self.by_session
            for pc in self.scenario.party
            for record in _tidy({"session": s, "pc": pc.name, "playbook": pc.playbook}, self.by_pc[pc.name][s])
        ]

    def _scene_records(self) -> list[Record]:
        records = []
        for scene in self.played:
            labels = {"session": scene.session, "position": scene.position + 1, "scene": scene.name}
            ranges = scene.across.to_dict() if scene.across.others else {}
            for record in _tidy(labels, scene.metrics):
                records.append(record | {f"tables_{end}": at for end, at in ranges.get(record["metric"], {}).items()})
        return records

    def _advance_records(self) -> list[Record]:
        return [
            {"pc": m.pc, "advance": m.number, "gain": m.gain, **m.chance.to_dict()}
            | dict(zip(("early_session", "median_session", "late_session"), m.sessions, strict=True))
            for m in self.milestones
        ]


def _tidy(labels: Record, metrics: Mapping[str, Estimate]) -> list[Record]:
    return [labels | {"metric": name} | estimate.to_dict() for name, estimate in metrics.items()]
