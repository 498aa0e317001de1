"""What `balance` is asked."""

from collections.abc import Mapping
from dataclasses import dataclass

from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.standard import exchange_rates
from tsl_sim.studies.request import Request, check_run

TypedRates = dict[str, float | str]


@dataclass(frozen=True, kw_only=True)
class BalanceRequest(Request):
    study = "balance"

    subject: Scenario | str | None = None  # words name an official move or playbook; None is all of them
    moves: tuple[str, ...] | str = ()
    displaces: str | None = None
    rates: TypedRates | None = None
    gm_style: str | None = None
    quick: bool = False
    trials: int | None = None
    seed: int

    def __post_init__(self) -> None:
        check_run(self.trials, seed=self.seed)
        exchange_rates(self.rates)


def plain_rates(rates: Mapping[str, float | str] | None) -> TypedRates | None:
    """Other kinds of number, such as fractions, are kept as they would be typed."""
    if not rates:
        return None
    return {name: rate if isinstance(rate, int | float) else str(rate) for name, rate in rates.items()}
