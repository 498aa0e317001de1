"""What `simulate` is asked."""

from dataclasses import dataclass
from math import inf

from tsl_sim import limits
from tsl_sim.errors import InputError
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, check_run

_FINEST = 1e-5


@dataclass(frozen=True, kw_only=True)
class SimulateRequest(Request):
    study = "simulate"

    scenario: Scenario
    trials: int | None = None
    precision: float | None = None
    seed: int
    exact: bool = False
    max_states: int = limits.STATES
    players_style: str | None = None
    gm_style: str | None = None
    sheets: bool = False

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
        if self.precision is not None and not _FINEST <= self.precision < inf:
            raise InputError(f"precision must be at least {_FINEST:.5f}, not {self.precision}; try 0.01")
