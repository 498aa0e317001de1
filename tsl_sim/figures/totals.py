"""What an engine has gathered about finished scenes. Its size does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tsl_sim.language.log import Tally
from tsl_sim.rules.columns import Column

LOTS = 64  # trials are dealt round into this many, and the lots of two variants pair off
_FEW_VALUES = 24  # up to here, counting each value in turn beats bincount, which first widens the column


@dataclass
class Totals:
    """Counts of scenes when sampled; probabilities when exact."""

    scenes: float = 0
    histograms: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    dropped: float = 0  # the probability that the exact engine let go as negligible
    tallied_scenes: float = 0
    sums: Counter[Tally] = field(default_factory=Counter)
    squares: Counter[Tally] = field(default_factory=Counter)
    seed: int | None = None
    lots: dict[str, NDArray[np.int64]] = field(default_factory=dict)  # each metric's sum over each lot of trials
    tallied_lots: dict[Tally, NDArray[np.int64]] = field(default_factory=dict)

    def count_by_lot(self, metrics: Mapping[str, Column], trials: range, seed: int) -> None:
        """The rows are these trials, in order."""
        self.seed = seed
        self.lots = {name: by_lot(column, trials) for name, column in metrics.items()}

    def count(self, metrics: Mapping[str, Column], rows: int, weights: NDArray[np.float64] | None = None) -> None:
        whole = rows if weights is None else float(weights.sum())
        self.scenes += whole
        for name, column in metrics.items():
            if column.is_constant:
                counts = [whole]
            elif weights is None and column.high - column.low < _FEW_VALUES:
                counts = [int(np.count_nonzero(column.values == v)) for v in range(column.low, column.high)]
                counts.append(rows - sum(counts))
            else:
                self.histograms[name].update(_histogram(column, weights))
                continue
            self.histograms[name].update({v: n for v, n in enumerate(counts, column.low) if n})

    def add(self, other: "Totals") -> None:
        self.scenes += other.scenes
        self.tallied_scenes += other.tallied_scenes
        self.seed = other.seed
        self.lots = {name: sums + self.lots.get(name, 0) for name, sums in other.lots.items()}
        self.tallied_lots |= {
            tally: sums + self.tallied_lots.get(tally, 0) for tally, sums in other.tallied_lots.items()
        }
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        for name, histogram in other.histograms.items():
            self.histograms[name].update(histogram)


def by_lot(column: Column, trials: range) -> NDArray[np.int64]:
    """The sum over each lot, where the rows are these trials in order."""
    values = np.pad(column.array(len(trials)), (trials.start % LOTS, -trials.stop % LOTS))
    return np.asarray(values.reshape(-1, LOTS).sum(axis=0, dtype=np.int64))


def _histogram(column: Column, weights: NDArray[np.float64] | None) -> dict[int, float]:
    counts = np.bincount(np.subtract(column.values, column.low, dtype=np.intp), weights)
    (found,) = counts.nonzero()
    return dict(zip((found + column.low).tolist(), counts[found].tolist(), strict=True))
