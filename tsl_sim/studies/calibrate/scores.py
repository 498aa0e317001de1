"""The one place where `calibrate` plays a scene."""

from collections.abc import Sequence
from itertools import count

from tsl_sim.figures.measured import Measured
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.targets import Target
from tsl_sim.studies.calibrate.versions import Version
from tsl_sim.studies.evaluate import measure, sampled
from tsl_sim.studies.request import Work

_ROUGH = 5  # a rough look plays this many times fewer scenes


class Scorer:
    """Measures each version on dice of its own, so that their errors are independent."""

    def __init__(self, targets: Sequence[Target], trials: int, seed: int, work: Work) -> None:
        self.targets, self.trials, self.work = targets, trials, work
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
        self.work.report(self.done, self.done + 10)  # a search cannot know its length
        return Version(scenario, measured, self.targets)
