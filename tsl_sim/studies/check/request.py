"""What `check` is asked."""

from dataclasses import dataclass
from pathlib import Path

from tsl_sim.files.documents import Document
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request


@dataclass(frozen=True)
class CheckedFile:
    scenario: Scenario
    documents: tuple[Document, ...] = ()  # for their lines: the file and its includes, the one that wins first

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.scenario.paths


@dataclass(frozen=True, kw_only=True)
class CheckRequest(Request):
    study = "check"

    file: CheckedFile
