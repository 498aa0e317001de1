"""What `replay` is asked."""

from dataclasses import dataclass

from tsl_sim.errors import InputError, unknown
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, check_run

AMONG = 1_000
# Where each kind stands when that many scenes are ranked from best to worst for the party.
RANKS = {"typical": 0.5, "lucky": 0.02, "disastrous": 0.99, "random": None}


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Request):
    study = "replay"

    scenario: Scenario
    kind: str = "typical"
    seed: int
    players_style: str | None = None
    gm_style: str | None = None

    def __post_init__(self) -> None:
        check_run(seed=self.seed)
        object.__setattr__(self, "kind", self.kind.strip().lower())
        if self.kind not in RANKS:
            raise InputError(unknown("kind of scene", self.kind, RANKS))
