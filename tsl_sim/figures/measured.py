"""One scene's or campaign's figures, from its totals."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from tsl_sim.figures.cut_offs import share_cut_off
from tsl_sim.figures.estimates import Estimate, chance_of, fingerprint, lots_of, mean_of
from tsl_sim.figures.totals import LOTS, Totals
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS

Method = Literal["monte_carlo", "exact"]

USUAL = (0.1, 0.9)  # "usually" means the middle 80% of scenes


@dataclass(frozen=True)
class Measured:
    """One scene's metrics, by either method."""

    totals: Totals
    method: Method
    has_an_end: bool = False  # other than its cut-off, which otherwise is its intended length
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
        return share_cut_off(self.distribution("unresolved").get(1, 0), self.has_an_end) if self.has_an_end else 0.0

    def _metric(self, name: str) -> Estimate:
        histogram = self.totals.histograms[name]
        total = float(sum(value * count for value, count in histogram.items()))
        if self.method == "exact":
            # Out of what was kept, so that a certainty is 1 and not a hair under it.
            return Estimate.exactly(total / sum(histogram.values()))
        if name in self.amounts:
            estimate = mean_of(total, sum(value**2 * count for value, count in histogram.items()), self.totals.scenes)
        else:
            estimate = chance_of(total, self.totals.scenes)
        if self.totals.seed is None:
            return estimate
        return replace(
            estimate,
            lots=lots_of(self.totals.lots[name].tolist(), self.totals.seed, int(self.totals.scenes), self._run),
        )

    @cached_property
    def _run(self) -> int:
        return fingerprint(sums.tolist() for sums in self.totals.lots.values())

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
        estimate = mean_of(self.totals.sums[tally], self.totals.squares[tally], self.totals.tallied_scenes)
        return self._with_lots(estimate, tally)

    def tallied_chance(self, tally: Tally) -> Estimate:
        """The chance of something that happens at most once in a scene."""
        if self.method == "exact":
            return self.tally(tally)
        return self._with_lots(chance_of(self.totals.sums[tally], self.totals.tallied_scenes), tally)

    def _with_lots(self, estimate: Estimate, tally: Tally) -> Estimate:
        totals = self.totals
        if totals.seed is None:
            return estimate
        sums = totals.tallied_lots[tally].tolist() if tally in totals.tallied_lots else [0] * LOTS
        run = fingerprint([[self._run], sums])  # runs that are alike in every metric may still differ in a count
        return replace(estimate, lots=lots_of(sums, totals.seed, int(totals.tallied_scenes), run))

    def tally_given(self, tally: Tally, given: Tally) -> Estimate | None:
        """The mean of a count that is 0 outside the scenes that `given` marks, within those scenes."""
        sums = self.totals.sums
        if not sums[given]:
            return None
        if self.method == "exact":
            return Estimate.exactly(sums[tally] / sums[given])
        return mean_of(sums[tally], self.totals.squares[tally], sums[given])
