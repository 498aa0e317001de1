"""What `report` is asked."""

from dataclasses import dataclass

from tsl_sim.errors import InputError
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, check_run


@dataclass(frozen=True, kw_only=True)
class ReportRequest(Request):
    study = "report"

    subject: Scenario | Request  # a file, whose contents decide the studies, or else one study's own request
    trials: int | None = None
    seed: int | None = None
    players_style: str | None = None
    gm_style: str | None = None

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
        if isinstance(self.subject, Request) and self.flags:
            raise InputError(AS_IT_IS)
        if isinstance(self.subject, Scenario) and self.seed is None:
            raise InputError("a report about a file needs a seed")


AS_IT_IS = "a result is reported as it is; give trials, seed, styles or a party to its own study"
