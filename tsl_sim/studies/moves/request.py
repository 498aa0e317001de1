"""What `moves` is asked."""

from dataclasses import dataclass

from tsl_sim.errors import InputError
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class MovesRequest(Request):
    study = "moves"

    scenario: Scenario | None = None  # without one, the official moves
    name: str | None = None

    def __post_init__(self) -> None:
        scenario = self.scenario
        if scenario and not (scenario.file.moves or scenario.file.playbooks or scenario.file.game):
            raise InputError(f'{scenario.name} has no "moves" of its own; `tsl-sim moves` lists the official ones')
