"""Numbers that carry their uncertainty."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import fsum, hypot, sqrt
from typing import NamedTuple

from tsl_sim.figures.quantiles import beta, student

_TAIL = 0.025
_ENOUGH_TO_CALL_ALIKE = 1_000  # trials


class Lots(NamedTuple):
    """How a mean's error is made up. Two variants on the same dice have the same trials in each lot, so their errors
    cancel lot by lot wherever the two played alike."""

    seed: int
    trials: int
    shares: tuple[float, ...]  # each lot's sum less what the mean predicts for it, over all the trials
    run: int  # the same for two runs only if they came out the same in every metric


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval. The three are equal when it is exact."""

    mean: float
    low: float
    high: float
    cut_off: float = 0.0  # for a length, or a difference of lengths: the share of scenes stopped short
    at_least: bool = False  # it counts the rolls before the cut-off, and the true length is greater
    lots: Lots | None = field(default=None, compare=False, repr=False)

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
        """The difference, from the pairs if both were played on the same dice."""
        return replace(_combined((1, -1), (self, other)), cut_off=max(self.cut_off, other.cut_off))

    def __truediv__(self, divisor: float) -> "Estimate":
        return _combined((1 / divisor,), (self,))

    def to_dict(self) -> dict[str, float]:
        marks = {"at_least": self.at_least, "cut_off": self.cut_off}
        return {"mean": self.mean, "low": self.low, "high": self.high} | {k: v for k, v in marks.items() if v}


def lots_of(sums: Sequence[int], seed: int, trials: int, run: int) -> Lots:
    """From a metric's sum over each lot, where the trials were dealt round into the lots."""
    mean = sum(sums) / trials
    sizes = _sizes(trials, len(sums))
    shares = tuple([(each - size * mean) / trials for each, size in zip(sums, sizes, strict=True) if size])
    return Lots(seed, trials, shares, run)


def sums_of(lots: Lots, mean: float) -> list[int]:
    """The sums that `lots_of` made these from."""
    sizes = _sizes(lots.trials, len(lots.shares))
    return [round(share * lots.trials + size * mean) for share, size in zip(lots.shares, sizes, strict=True)]


def _sizes(trials: int, lots: int) -> list[int]:
    each, left_over = divmod(trials, lots)
    return [each + 1] * left_over + [each] * (lots - left_over)


def fingerprint(sums: Iterable[Sequence[int]]) -> int:
    """Of a run, from every metric's sum over each lot."""
    return hash(tuple(map(tuple, sums)))


def average(estimates: Sequence[Estimate]) -> Estimate:
    return _combined([1 / len(estimates)] * len(estimates), estimates)


def _combined(weights: Sequence[float], estimates: Sequence[Estimate]) -> Estimate:
    """A weighted sum."""
    terms = list(zip(weights, estimates, strict=True))
    mean = fsum(weight * each.mean for weight, each in terms)
    sampled = [(weight, each.lots) for weight, each in terms if each.error]
    paired = [(weight, lots) for weight, lots in sampled if lots]
    lots = _summed(paired) if len(paired) == len(sampled) else None
    if lots and len(paired) > 1:
        is_alike = len({each.run for _, each in paired}) == 1 and lots.trials >= _ENOUGH_TO_CALL_ALIKE
        if is_alike and not fsum(weight for weight, _ in paired):
            return Estimate.exactly(mean)
        count = len(lots.shares)
        variance = fsum(share * share for share in lots.shares) * count / max(count - 1, 1)
        error = _error(variance, lots.trials, max(count - 1, 1))
        return Estimate(mean, mean - error, mean + error, lots=lots)
    below = hypot(*(w * (each.mean - (each.low if w > 0 else each.high)) for w, each in terms))
    above = hypot(*(w * (each.mean - (each.high if w > 0 else each.low)) for w, each in terms))
    return Estimate(mean, mean - below, mean + above, lots=lots)


def _summed(terms: Sequence[tuple[float, Lots]]) -> Lots | None:
    """None unless all are on the same dice."""
    if len({(lots.seed, lots.trials) for _, lots in terms}) != 1:
        return None
    weighted = ([weight * share for share in lots.shares] for weight, lots in terms)
    shares = tuple(map(fsum, zip(*weighted, strict=True)))
    return terms[0][1]._replace(shares=shares, run=hash(tuple((weight, lots.run) for weight, lots in terms)))


def _error(variance: float, trials: float, freedom: float) -> float:
    """Student's interval, widened as Wilson's is, so that a count that never varied is not called certain."""
    t = student(freedom, _TAIL)
    unseen = t * t / (2 * trials)
    return sqrt(t * t * variance + unseen**2) + unseen


def as_dicts(estimates: Mapping[str, Estimate]) -> dict[str, dict[str, float]]:
    return {name: estimate.to_dict() for name, estimate in estimates.items()}


def as_columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    """For a wide table, such as turns, turns_low and turns_high."""
    numbers = (estimate.mean, estimate.low, estimate.high) if estimate else (None, None, None)
    columns = dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))
    return columns | ({f"{name}_cut_off": estimate.cut_off} if estimate and estimate.cut_off else {})


def chance_of(hits: float, trials: float) -> Estimate:
    """Clopper-Pearson, which keeps its promise for events that are rare or never seen."""
    low = beta(hits, trials - hits + 1, _TAIL) if hits > 0 else 0.0
    high = beta(hits + 1, trials - hits, 1 - _TAIL) if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


def signed_mean(mean: float, variance: float, trials: int) -> Estimate:
    """Of something that may fall on either side of 0, such as a difference within each trial."""
    error = _error(variance / trials, trials, max(trials - 1, 1)) if variance else 0.0
    return Estimate(mean, mean - error, mean + error)


def mean_of(total: float, squares: float, trials: float) -> Estimate:
    mean, freedom = total / trials, max(trials - 1, 1)
    error = _error(max(0.0, squares - total * mean) / freedom / trials, trials, freedom)
    return Estimate(mean, max(0.0, mean - error) if mean >= 0 else mean - error, mean + error)
