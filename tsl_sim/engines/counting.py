"""From the rows of a run to the totals of each of its variants."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.blocks import Run
from tsl_sim.figures.totals import Totals, by_lot
from tsl_sim.language.log import Tally
from tsl_sim.rules.columns import NO, Column, joined

K = TypeVar("K", bound=Hashable)
Places = NDArray[np.int32]


def in_trial_order(parts: Sequence[tuple[Mapping[K, Column], Places]], run: Run) -> Iterator[dict[K, Column]]:
    """The columns of each variant, a row a trial, from parts that together hold every place in the run."""
    places = np.concatenate([places for _, places in parts])
    order = np.empty(len(places), np.intp)
    order[places] = np.arange(len(places))
    keys, sizes = dict.fromkeys(key for columns, _ in parts for key in columns), [len(each) for _, each in parts]
    whole = {key: joined([columns.get(key, NO) for columns, _ in parts], sizes) for key in keys}
    for rows in order.reshape(run.variants, -1):
        yield {key: column.take(rows) for key, column in whole.items()}


def totals_of(parts: Sequence[tuple[Mapping[str, Column], Places]], run: Run, paired: bool) -> list[Totals]:
    if run.variants == 1 and not paired:  # then the order of the rows is of no interest
        totals = Totals()
        for metrics, places in parts:
            totals.count(metrics, len(places))
        return [totals]
    found = []
    for metrics in in_trial_order(parts, run):
        found.append(Totals())
        found[-1].count(metrics, len(run.trials))
        if paired:
            found[-1].count_by_lot(metrics, run.trials, run.seed)
    return found


def add_tallies(totals: Sequence[Totals], parts: Sequence[tuple[Mapping[Tally, Column], Places]], run: Run) -> None:
    for each, tallies in zip(totals, in_trial_order(parts, run), strict=True):
        each.tallied_scenes += len(run.trials)
        for tally, column in sorted(tallies.items(), key=lambda pair: pair[0]):
            if column.low or column.high:
                values = column.array(len(run.trials)).astype(np.float64)
                each.sums.update({tally: values.sum()})
                each.squares.update({tally: np.square(values).sum()})
                if each.lots:
                    each.tallied_lots[tally] = by_lot(column, run.trials)
