"""Scoring scenarios."""

from contextlib import suppress

from tsl_sim.engines.exact import work_out
from tsl_sim.engines.sampling import sample
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.measured import Measured
from tsl_sim.scenario.scenario import Scenario

TRIALS = 100_000
_CHEAP_STATES = 20_000  # about the cost of sampling TRIALS scenes


def exactly(scenario: Scenario, max_states: int, details: bool = False) -> Measured:
    return Measured(work_out(scenario, max_states, details), "exact", scenario.file.has_an_end)


def sampled(scenario: Scenario, trials: int, seed: int, details: bool = False) -> Measured:
    *_, totals = sample(scenario, trials, seed, details=details)
    return Measured(totals, "monte_carlo", scenario.file.has_an_end)


def measure(scenario: Scenario, trials: int, seed: int, details: bool = False) -> Measured:
    """Exactly where that is no dearer than sampling. The choice depends on the scene alone."""
    with suppress(TooLargeError):
        return exactly(scenario, _CHEAP_STATES, details)
    return sampled(scenario, trials, seed, details)
