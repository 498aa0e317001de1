"""Numbers that carry their uncertainty."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import hypot, sqrt

_TAIL = 0.025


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
