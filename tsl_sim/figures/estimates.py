"""From an engine's totals to numbers that carry their uncertainty."""

import secrets
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from math import hypot, sqrt
from typing import Literal

from tsl_sim import limits
from tsl_sim.engines.exact import work_out
from tsl_sim.engines.sampling import sample
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.errors import InputError
from tsl_sim.figures.cut_offs import share_cut_off
from tsl_sim.figures.totals import Totals
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS
from tsl_sim.scenario.scenario import Scenario

Method = Literal["monte_carlo", "exact"]
Progress = Callable[[int, int], None]  # work done, and work in all

TRIALS = 100_000
USUAL = (0.1, 0.9)  # "usually" means the middle 80% of scenes
_TAIL = 0.025
_CHEAP_STATES = 20_000  # about the cost of sampling TRIALS scenes


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval. The three are equal when it is exact."""

    mean: float
    low: float
    high: float
    cut_off: float = 0.0  # for a length, or a difference of lengths: the share of scenes stopped short
    at_least: bool = False  # it counts the rolls before the cut-off, and the true length is greater

    @staticmethod
    def exactly(mean: float) -> "Estimate":
        return Estimate(mean, mean, mean)

    @property
    def error(self) -> float:
        return max(self.high - self.mean, self.mean - self.low)

    def cut_short(self, share: float) -> "Estimate":
        """This length, given that `share` of its scenes were cut off."""
        return replace(self, cut_off=share, at_least=True) if share else self

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of two independent estimates."""
        mean = self.mean - other.mean
        below = hypot(self.mean - self.low, other.high - other.mean)
        above = hypot(self.high - self.mean, other.mean - other.low)
        return Estimate(mean, mean - below, mean + above, max(self.cut_off, other.cut_off))

    def to_dict(self) -> dict[str, float]:
        marks = {"at_least": self.at_least, "cut_off": self.cut_off}
        return {"mean": self.mean, "low": self.low, "high": self.high} | {k: v for k, v in marks.items() if v}


def as_dicts(estimates: Mapping[str, Estimate]) -> dict[str, dict[str, float]]:
    return {name: estimate.to_dict() for name, estimate in estimates.items()}


def as_columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    """For a wide table, such as turns, turns_low and turns_high."""
    numbers = (estimate.mean, estimate.low, estimate.high) if estimate else (None, None, None)
    columns = dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))
    return columns | ({f"{name}_cut_off": estimate.cut_off} if estimate and estimate.cut_off else {})


def chance_of(hits: float, trials: float) -> Estimate:
    """Clopper-Pearson, which keeps its promise for events that are rare or never seen."""
    from scipy.special import betaincinv

    low = betaincinv(hits, trials - hits + 1, _TAIL) if hits > 0 else 0
    high = betaincinv(hits + 1, trials - hits, 1 - _TAIL) if hits < trials else 1
    return Estimate(hits / trials, float(low), float(high))


def mean_of(total: float, squares: float, trials: float) -> Estimate:
    """Student's interval, widened as Wilson's is, so that a count that never varied is not called certain."""
    from scipy.special import stdtrit

    mean, freedom = total / trials, max(trials - 1, 1)
    variance = max(0.0, squares - total * mean) / freedom
    t = float(stdtrit(freedom, 1 - _TAIL))
    unseen = t * t / (2 * trials)
    error = sqrt(t * t * variance / trials + unseen**2) + unseen
    return Estimate(mean, max(0.0, mean - error) if mean >= 0 else mean - error, mean + error)


@dataclass(frozen=True)
class Measured:
    """One scene's metrics, by either method."""

    totals: Totals
    method: Method
    scene: Scenario | None = None  # None for a campaign's totals
    amounts: Container[str] = tuple(AMOUNTS)  # the metrics that are counts; the rest are chances

    @property
    def trials(self) -> int | None:
        return None if self.method == "exact" else int(self.totals.scenes)

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        metrics = {name: self._metric(name) for name in self.totals.histograms}
        if self.cut_off:
            metrics["turns"] = metrics["turns"].cut_short(self.cut_off)
        return metrics

    @cached_property
    def cut_off(self) -> float:
        if self.scene is None:
            return 0.0
        return share_cut_off(self.distribution("unresolved").get(1, 0), self.scene.foes, self.scene.file.endings)

    def _metric(self, name: str) -> Estimate:
        histogram = self.totals.histograms[name]
        total = float(sum(value * count for value, count in histogram.items()))
        if self.method == "exact":
            # Out of what was kept, so that a certainty is 1 and not a hair under it.
            return Estimate.exactly(total / sum(histogram.values()))
        if name not in self.amounts:
            return chance_of(total, self.totals.scenes)
        return mean_of(total, sum(value**2 * count for value, count in histogram.items()), self.totals.scenes)

    def distribution(self, name: str) -> dict[int, float]:
        histogram = self.totals.histograms[name]
        whole = sum(histogram.values())
        return {value: n / whole for value, n in sorted(histogram.items())}

    def quantile(self, name: str, share: float) -> int:
        chances = self.distribution(name)
        reached = zip(chances, accumulate(chances.values()), strict=True)
        return next((value for value, so_far in reached if so_far >= share - 1e-12), max(chances))

    def usual(self, name: str) -> tuple[int, int]:
        return self.quantile(name, USUAL[0]), self.quantile(name, USUAL[1])

    def tally(self, tally: Tally) -> Estimate:
        """The mean of a count, for each scene."""
        if self.method == "exact":
            return Estimate.exactly(float(self.totals.sums[tally]))
        return mean_of(self.totals.sums[tally], self.totals.squares[tally], self.totals.tallied_scenes)

    def tallied_chance(self, tally: Tally) -> Estimate:
        """The chance of something that happens at most once in a scene."""
        if self.method == "exact":
            return self.tally(tally)
        return chance_of(self.totals.sums[tally], self.totals.tallied_scenes)

    def tally_given(self, tally: Tally, given: Tally) -> Estimate | None:
        """The mean of a count that is 0 outside the scenes that `given` marks, within those scenes."""
        sums = self.totals.sums
        if not sums[given]:
            return None
        if self.method == "exact":
            return Estimate.exactly(sums[tally] / sums[given])
        return mean_of(sums[tally], self.totals.squares[tally], sums[given])


def sampled(scenario: Scenario, trials: int, seed: int, details: bool = False) -> Measured:
    *_, totals = sample(scenario, trials, seed, details=details)
    return Measured(totals, "monte_carlo", scenario)


def measure(scenario: Scenario, trials: int, seed: int, details: bool = False) -> Measured:
    """Exactly where that is no dearer than sampling. The choice depends on the scene alone."""
    with suppress(TooLargeError):
        return Measured(work_out(scenario, _CHEAP_STATES, details), "exact", scenario)
    return sampled(scenario, trials, seed, details)


def checked_seed(seed: int | None) -> int:
    """The seed to use: the one given, or a new one that is short enough to type."""
    if seed is not None and seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    return secrets.randbelow(10**6) if seed is None else seed


def check_run(trials: int | None = None, workers: int = 1) -> None:
    for name, number, most in (("trials", trials, limits.TRIALS), ("workers", workers, limits.WORKERS)):
        if number is not None and not (isinstance(number, int) and 1 <= number <= most):
            raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {number}")
