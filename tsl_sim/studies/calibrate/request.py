"""What `calibrate` is asked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tsl_sim.errors import InputError
from tsl_sim.files.documents import Document
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.feels import FeelsContents
from tsl_sim.studies.calibrate.parties import check_party_size
from tsl_sim.studies.request import Request, check_run


@dataclass(frozen=True, kw_only=True)
class CalibrateRequest(Request):
    study = "calibrate"

    scenario: Scenario | None = None  # a roster alone comes with its villain already added
    scene: str | None = None
    party_size: int | None = None
    foe: str | None = None  # with a party size, what to call the villain
    tune: str | None = None
    targets: str | tuple[str, ...] | dict[str, str | int | float] = ()
    feel: str | None = None
    feels: dict[str, Any] | None = None  # the contents of her own file
    levers: bool = True
    styles: bool = True
    tables: bool = True
    players_style: str | None = None
    gm_style: str | None = None
    trials: int | None = None
    seed: int

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
        if (self.scenario is None) == (self.party_size is None):
            raise InputError("give either a file or a party size, such as: tsl-sim calibrate --party-size 4")
        if self.party_size is not None:
            check_party_size(self.party_size)

    @property
    def own_feels(self) -> Document | None:
        if isinstance(self.feels, FeelsContents):
            return self.feels.document
        return None if self.feels is None else Document(self.feels)

    @property
    def paths(self) -> tuple[Path, ...]:
        own = self.own_feels
        return (*super().paths, own.path) if own and own.path else super().paths
