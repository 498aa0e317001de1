"""What `rerun` is asked."""

from dataclasses import dataclass
from pathlib import Path

from tsl_sim.studies.report.record import Embedded
from tsl_sim.studies.request import Request


@dataclass(frozen=True)
class SavedPage:
    path: Path
    face: str  # all but its record
    record: Embedded

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path,)


@dataclass(frozen=True, kw_only=True)
class RerunRequest(Request):
    study = "rerun"

    page: SavedPage
