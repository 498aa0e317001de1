"""What `balance` found."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.reports import Builds, MoveReport, PlaybookReport, playbook_of_move
from tsl_sim.studies.balance.request import BalanceRequest
from tsl_sim.studies.balance.standard import Rates
from tsl_sim.studies.balance.verdict import Bands, Figures
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False, kw_only=True)
class Balance(ChartedResult):
    request: BalanceRequest
    scenario: Scenario  # the file, or for official moves only a title
    in_depth: bool  # False for a survey of official moves
    move_reports: Sequence[MoveReport]
    playbook_reports: Sequence[PlaybookReport]
    official_moves: Sequence[Figures]
    official_playbooks: Sequence[Builds]  # empty when no playbook is judged
    bands: Bands
    rates: Rates
    trials: int | None  # of each scene played; None when none was
    assumptions: list[str]

    @property
    def seed(self) -> int | None:
        return self.request.seed if self.trials else None

    @property
    def verdicts(self) -> dict[str, str]:
        """Each move's verdict, by its id."""
        return {report.figures.id: report.verdict for report in self.move_reports}

    @property
    def ledger(self) -> "pd.DataFrame":
        """What one use gives and costs at each stat, with and without the Condition that penalises it."""
        return as_frame([{"id": report.figures.id} | row for report in self.move_reports for row in report.ledger])

    @property
    def in_play(self) -> "pd.DataFrame":
        """The difference that each move makes to each scene."""
        return as_frame([{"id": each.figures.id} | row for each in self.move_reports for row in each.played_records()])

    @property
    def playbooks(self) -> "pd.DataFrame":
        """What a roll is worth to each playbook's worst, middling, best and fully advanced builds."""
        return as_frame([report.record() for report in self.playbook_reports])

    def records(self) -> list[Record]:
        own = self.scenario.file.moves
        return [
            each.record()
            | {"playbook": None if each.figures.id in own else playbook_of_move(each.figures.id)}
            | each.figures.ledger
            for each in self.move_reports
        ] or [report.record() for report in self.playbook_reports]

    def to_dict(self) -> Record:
        return {
            "name": self.scenario.name,
            "moves": [report.to_dict() for report in self.move_reports],
            "playbooks": [report.to_dict() for report in self.playbook_reports],
            "bands": asdict(self.bands),
            "official_moves": len(self.official_moves),
            "rates": asdict(self.rates),
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.balance.page import page

        return page(self)

    def plot(self) -> "Figure":
        from tsl_sim.studies.balance.chart import chart

        return chart(self)
