"""What `read` is asked."""

from dataclasses import dataclass

from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.request import Request, Subject


@dataclass(frozen=True, kw_only=True)
class ReadRequest(Request):
    study = "read"

    text: str
    name: str | None = None  # for a move that has no title
    game: Scenario | None = None

    @property
    def subjects(self) -> tuple[Subject, ...]:
        return (self.text, self.game) if self.game else (self.text,)
