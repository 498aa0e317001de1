"""What `odds` is asked."""

from dataclasses import dataclass

from tsl_sim.dice.phrases import Dialect
from tsl_sim.errors import InputError
from tsl_sim.studies.request import Request

USUAL_TIERS = "6-,7-9,10+"


@dataclass(frozen=True, kw_only=True)
class OddsRequest(Request):
    study = "odds"

    rolls: tuple[str, ...] = ()
    tiers: str | tuple[str, ...] = USUAL_TIERS
    like: str | None = None
    dialect: Dialect | None = None

    def __post_init__(self) -> None:
        for text in self.rolls if self.like is None else (*self.rolls, self.like):
            if not isinstance(text, str):
                raise InputError(f'give each roll as its own piece of text, as in odds("2d6", "+1"), not {text!r}')
