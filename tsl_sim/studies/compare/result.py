"""What `compare` found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tsl_sim.figures.estimates import Estimate, as_columns
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.compare.request import CompareRequest
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.studies.ties import is_tie
from tsl_sim.version import versions


class Row(NamedTuple):
    """One figure for every version."""

    metric: str
    label: str
    is_chance: bool
    values: Sequence[Estimate | None]
    scene: str = ""  # the part of a move's or playbook's figures that it belongs to

    def differences(self) -> list[Estimate | None]:
        """From the first version."""
        first, *others = self.values
        return [None, *(each and first and each - first for each in others)]


@dataclass(frozen=True, repr=False, kw_only=True)
class Comparison(ChartedResult):
    request: CompareRequest
    versions: Sequence[str]
    rows: Sequence[Row]
    headlines: Sequence[str]  # the metrics that sum it up
    trials: int | None  # None when every figure is exact
    assumptions: Sequence[str]
    sessions: Sequence[int] = ()  # of each version, when campaigns are compared
    homebrew: Sequence[tuple[Scenario, str]] = ()  # the file and id of each move or playbook
    of_playbooks: bool = False
    verdicts: Mapping[str, str] = field(default_factory=dict)  # on those

    @property
    def seed(self) -> int | None:
        return self.request.seed if self.trials else None

    @property
    def headline_rows(self) -> list[Row]:
        return [row for metric in self.headlines for row in self.rows if row.metric == metric and not row.scene]

    def records(self) -> list[Record]:
        return [
            {"version": version, "scene": row.scene or None, "metric": row.metric, **value.to_dict()}
            | as_columns("difference", gap)
            | {"tie": is_tie(gap) if gap and not gap.cut_off else None}
            for row in self.rows
            for version, value, gap in zip(self.versions, row.values, row.differences(), strict=True)
            if value
        ]

    def to_dict(self) -> Record:
        """What was `compared`; `verdicts`; `figures`; each campaign's `sessions`; `trials`, `seed`, `assumptions`,
        `versions`.
        """
        return {
            "compared": list(self.versions),
            "sessions": list(self.sessions),
            "verdicts": dict(self.verdicts),
            "figures": self.records(),
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": list(self.assumptions),
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.compare.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.compare.chart import chart

        return chart(self)
