"""What `hack` is asked."""

from dataclasses import dataclass

from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, check_run


@dataclass(frozen=True, kw_only=True)
class HackRequest(Request):
    study = "hack"

    scenario: Scenario
    gm_style: str | None = None
    trials: int | None = None
    seed: int

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
