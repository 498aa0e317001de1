"""What `balance` found."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.playbook_reports import Builds, PlaybookReport
from tsl_sim.studies.balance.reports import Edit, MoveReport
from tsl_sim.studies.balance.request import BalanceRequest
from tsl_sim.studies.balance.rewording import as_a_diff, as_yaml, edited_text
from tsl_sim.studies.balance.verdict import Lines
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, kw_only=True)
class Balance(ChartedResult):
    """Has `verdicts` by move, and the frames `ledger`, `in_play` and `playbooks`."""

    request: BalanceRequest
    scenario: Scenario  # the file, or for official moves only a title
    in_depth: bool  # False for a survey of official moves
    move_reports: Sequence[MoveReport]
    playbook_reports: Sequence[PlaybookReport]
    official_playbooks: Sequence[Builds]  # empty when no playbook is judged
    lines: Lines  # for a move that one PC holds
    trials: int  # of the two sessions, each way
    assumptions: list[str]

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def verdicts(self) -> dict[str, str]:
        """Each move's verdict, by its id."""
        return {report.id: report.verdict for report in self.move_reports}

    @property
    def ledger(self) -> "pd.DataFrame":
        """What one use gives and costs at each stat, with and without the Condition that penalises it."""
        return as_frame([{"id": report.id} | row for report in self.move_reports for row in report.one_use.rows])

    @property
    def in_play(self) -> "pd.DataFrame":
        """The difference that each move makes to a session, and to each scene."""
        return as_frame([{"id": report.id} | each.record() for report in self.move_reports for each in report.in_play])

    @property
    def playbooks(self) -> "pd.DataFrame":
        """The scores of each playbook's worst, average, best and advanced builds."""
        return as_frame([report.record() for report in self.playbook_reports])

    def diff_of(self, report: MoveReport, edit: Edit) -> str:
        """The lines of her own text that the edit changes, if there is such a text."""
        edited = edited_text(report.id, edit, self.request.subject)
        return as_a_diff(self.scenario.text or "", edited) if edited else ""

    def records(self) -> list[Record]:
        homes = {move: name for name in reversed(rulebook.PLAYBOOK_FILES) for move in rulebook.playbook(name).moves}
        own = self.scenario.file.moves
        return [
            each.record() | {"playbook": None if each.id in own else homes.get(each.id)} | each.one_use.usual
            for each in self.move_reports
        ] or [report.record() for report in self.playbook_reports]

    def to_dict(self) -> Record:
        """`name`; `moves`, each with its {verdict, score, ease, growth, faults, in_play} and its edits in full;
        `playbooks`; the `lines` between verdicts; `trials`, `seed`, `assumptions`, `versions`.
        """
        return {
            "name": self.scenario.name,
            "moves": [report.to_dict() | {"edits": self._edits_of(report)} for report in self.move_reports],
            "playbooks": [report.to_dict() for report in self.playbook_reports],
            "lines": asdict(self.lines),
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def _edits_of(self, report: MoveReport) -> list[Record]:
        return [
            {
                "change": each.change,
                "score": each.score,
                "yaml": as_yaml(report.id, each),
                "diff": self.diff_of(report, each),
            }
            for each in report.edits
        ]

    def page(self) -> Page:
        from tsl_sim.studies.balance.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.balance.chart import chart

        return chart(self)
