"""What `party` is asked: rosters, as they were read."""

from dataclasses import dataclass
from pathlib import Path

from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class ReadRosters:
    scenario: Scenario  # which holds only the party
    origins: tuple[str, ...]  # of each PC: the file, and the place in it
    notes: Notes

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.scenario.paths


@dataclass(frozen=True, kw_only=True)
class PartyRequest(Request):
    study = "party"

    rosters: ReadRosters
