"""Best play in a report."""

from collections.abc import Mapping
from typing import Any

from tsl_sim.studies.chapter import Chapter, Keys
from tsl_sim.studies.solve.result import Solution


class SolveChapter(Chapter[Solution]):
    keys = Keys(findings=("method",), by_chance=("captured", "rules", "trials", "cut_off"), paired=("rules",))

    def comparable(self, numbers: Mapping[str, Any]) -> Mapping[str, Any]:
        rest = dict(numbers)
        intervals = rest.pop("intervals", None)
        if not isinstance(intervals, Mapping):
            return rest
        well_formed = {key: ends for key, ends in intervals.items() if isinstance(ends, Mapping)}
        return rest | {key: {"mean": rest.get(key), **ends} for key, ends in well_formed.items()}
