"""Measuring versions of a scene and holding each against the targets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from tsl_sim.figures.estimates import Estimate, as_dicts
from tsl_sim.figures.measured import Measured
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import with_styles
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.dials import Dial
from tsl_sim.studies.calibrate.targets import Target, distance, is_borderline, miss
from tsl_sim.studies.evaluate import measure, sampled
from tsl_sim.studies.request import Progress
from tsl_sim.studies.result import Record

_ROUGH = 5  # a rough look plays this many times fewer scenes


@dataclass(frozen=True)
class Version:
    """One version of the scene, measured."""

    scenario: Scenario
    measured: Measured
    targets: Sequence[Target]

    @property
    def metrics(self) -> dict[str, Estimate]:
        return self.measured.metrics

    @property
    def meets(self) -> bool:
        return not any(miss(self.targets, metrics) for metrics in self._either_way)

    @property
    def _either_way(self) -> list[dict[str, Estimate]]:
        """As measured, and if each scene that was cut off needed as many rolls again. A target must survive both."""
        unplayed = self.measured.cut_off * self.scenario.file.max_turns
        return [self.metrics, self.metrics | {"turns": Estimate.exactly(self.metrics["turns"].mean + unplayed)}]

    @property
    def borderline(self) -> bool:
        return is_borderline(self.targets, self.metrics)

    @property
    def distance(self) -> tuple[float, float, float]:
        return max(distance(self.targets, metrics) for metrics in self._either_way)

    def verdict(self) -> Record:
        run = self.measured
        return {"meets": self.meets, "borderline": self.borderline, "method": run.method, "trials": run.trials}

    def to_dict(self) -> Record:
        return self.verdict() | {
            "metrics": as_dicts(self.metrics),
            "usual": {name: list(self.measured.usual(name)) for name in ("turns", "conditions_taken")},
        }


class Gauge:
    """Measures each version on dice of its own, so that their errors are independent."""

    def __init__(self, targets: Sequence[Target], trials: int, seed: int, progress: Progress | None = None) -> None:
        self.targets, self.trials, self.progress = targets, trials, progress
        self.seeds, self.done = count(seed), 0
        self.exact_fits = True  # versions mostly grow, so after one failure more attempts would only cost time

    def closely(self, scenario: Scenario) -> Version:
        measured = (measure if self.exact_fits else sampled)(scenario, self.trials, next(self.seeds))
        self.exact_fits = measured.method == "exact"
        return self._version(scenario, measured)

    def roughly(self, scenario: Scenario) -> Version:
        return self._version(scenario, sampled(scenario, max(1, self.trials // _ROUGH), next(self.seeds)))

    def _version(self, scenario: Scenario, measured: Measured) -> Version:
        self.done += 1
        if self.progress:
            self.progress(self.done, self.done + 10)  # a search cannot know its length
        return Version(scenario, measured, self.targets)


def best_of(versions: dict[int, Version]) -> int:
    return min(versions, key=lambda value: (versions[value].distance, -value))


def turn_the_dial(dial: Dial, gauge: Gauge) -> dict[int, Version]:
    versions: dict[int, Version] = {}
    values = dial.first_values
    while values:
        versions |= {value: gauge.closely(dial.at(value)) for value in values}
        values = _worth_trying(versions, dial.most)
    return dict(sorted(versions.items()))


def _worth_trying(versions: dict[int, Version], most: int) -> list[int]:
    """Halfway into each gap beside the best value, and further up while that still comes nearer."""
    best = best_of(versions)
    below = max((value for value in versions if value < best), default=best)
    above = min((value for value in versions if value > best), default=best)
    values = {(below + best) // 2, (best + above) // 2}
    if above == best and versions[best].distance < versions[below].distance:
        values.add(min(most, 2 * best))
    return sorted(values - versions.keys())


def across_styles(version: Version, gauge: Gauge) -> dict[tuple[str, str], Version]:
    """The scene in each shipped style, by side and name. One side changes at a time."""
    return {
        key: version if _same_habits(scenario, version.scenario) else gauge.roughly(scenario)
        for key, scenario in _restyled(version.scenario)
    }


def _restyled(scenario: Scenario) -> Iterator[tuple[tuple[str, str], Scenario]]:
    for style in rulebook.styles().players:
        yield ("players", style), with_styles(scenario, players=style)
    for style in rulebook.styles().gm:
        yield ("gm", style), with_styles(scenario, gm=style)


def _same_habits(one: Scenario, other: Scenario) -> bool:
    return [dict(each) for each in (one.gm, *one.party)] == [dict(each) for each in (other.gm, *other.party)]
