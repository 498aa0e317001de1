"""What `balance` is asked."""

from dataclasses import dataclass

from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, check_run

USUAL_SEED = 0  # so that a draft that has not changed keeps its figures, and the official ones can be cached


@dataclass(frozen=True, kw_only=True)
class BalanceRequest(Request):
    study = "balance"

    subject: Scenario | str | None = None  # words name an official move or playbook; None is all of them
    moves: tuple[str, ...] | str = ()
    displaces: str | None = None
    gm_style: str | None = None
    quick: bool = False
    edits: bool = False  # even so
    trials: int | None = None
    seed: int

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
