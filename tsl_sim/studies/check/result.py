"""What `check` found."""

from dataclasses import asdict, dataclass

from tsl_sim.present.english.homebrew import move_record
from tsl_sim.present.page import Page
from tsl_sim.studies.check.request import CheckRequest
from tsl_sim.studies.findings import Evidence
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True)
class Caution:
    """One warning."""

    kind: str
    message: str
    evidence: Evidence
    file: str | None
    line: int | None


@dataclass(frozen=True, repr=False, kw_only=True)
class Check(Result):
    """Has `warnings`."""

    request: CheckRequest
    warnings: tuple[Caution, ...]
    has_a_scene: bool
    trials: int  # of each trial run

    @property
    def name(self) -> str:
        return self.request.file.scenario.name

    def records(self) -> list[Record]:
        return [asdict(warning) for warning in self.warnings]

    def to_dict(self) -> Record:
        """`name`; the `moves` in English; `warnings`, each with its kind, its line and its evidence."""
        scenario = self.request.file.scenario
        moves = [move_record(name, scenario) for name in scenario.file.moves]
        return {"name": self.name, "warnings": self.records(), "moves": moves}

    def page(self) -> Page:
        from tsl_sim.studies.check.page import page

        return page(self)
