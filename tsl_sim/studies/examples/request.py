"""What `examples` is asked."""

from dataclasses import dataclass

from tsl_sim.errors import InputError, unknown
from tsl_sim.scenario.loading import EXAMPLES, example_called
from tsl_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class ExamplesRequest(Request):
    study = "examples"

    name: str | None = None

    def __post_init__(self) -> None:
        if self.name is not None and example_called(self.name) is None:
            raise InputError(unknown("example", self.name, EXAMPLES))
