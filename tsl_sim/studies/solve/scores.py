"""Scoring rival habits on the same dice, and counting the effort that it takes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured
from tsl_sim.language.log import Tally
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.effort import Cost, cost_of, effort_of
from tsl_sim.studies.evaluate import evaluate, exactly
from tsl_sim.studies.solve.changes import Changes, HabitSpace
from tsl_sim.studies.solve.result import ROUNDING

SHARES = (1 / 32, 1 / 8, 1 / 2, 1 / 2)  # of the trials, in each heat; every heat has dice of its own

# In the units of `effort_of`:
_AN_EXACT_TURN = 20_000
_GIVING_UP = 100  # finding a scene too large, for each state allowed
_MOST_A_RUN = 20_000_000

_FEWEST_TRIALS = 1_000
_SURVEY = 2_000  # scenes played to see which decisions come up


def survey(space: HabitSpace, changes: Changes) -> Counter[Tally]:
    """What comes up under these habits. The seed is fixed, so that an exact answer depends on none."""
    (measured,) = evaluate([space.scene(changes)], _SURVEY, 0, details=True, exact_if_cheap=False)
    return +measured.totals.sums


class Gain(NamedTuple):
    """Higher is better, whichever way the metric is wanted."""

    mean: float
    margin: float  # of its 95% interval

    def exceeds(self, margins: float) -> bool:
        """A change that never comes into play gains exactly nothing, and so exceeds nothing."""
        return abs(self.mean) > ROUNDING and self.mean > margins * self.margin


@dataclass(eq=False)
class Candidate:
    """One set of habits, however many sets of changes come to it."""

    scene: Scenario
    exact: Measured | None
    cost: Cost | None = None  # known once it has been sampled
    runs: dict[tuple[int, int], Measured] = field(default_factory=dict)  # by heat and trials

    def affordable(self, trials: int) -> int:
        """Halved for habits that are known to drag a scene out, so that like candidates come to the same number."""
        while self.cost and self.cost.a_trial * trials > _MOST_A_RUN and trials >= 2 * _FEWEST_TRIALS:
            trials //= 2
        return trials


class Scorer:
    """Exact where the file's own habits are cheap to work out, and otherwise by sampling."""

    def __init__(self, space: HabitSpace, metric: str, maximize: bool, trials: int, seed: int, states: int) -> None:
        self.space, self.metric, self.sign = space, metric, 1 if maximize else -1
        self.trials, self.seed, self.states, self.effort = trials, seed, states, 0.0
        self._by_changes: dict[Changes, Candidate] = {}
        self._by_habits: dict[str, Candidate] = {}
        self.is_exact = True  # so that the file's own habits are tried exactly
        self.is_exact = self.candidate(frozenset()).exact is not None

    def candidate(self, changes: Changes) -> Candidate:
        if changes not in self._by_changes:
            scene = self.space.scene(changes)
            key = repr([sorted(habits.written().items()) for habits in self.space.habits(scene)])
            if key not in self._by_habits:
                self._by_habits[key] = Candidate(scene, self._exactly(scene) if self.is_exact else None)
            self._by_changes[changes] = self._by_habits[key]
        return self._by_changes[changes]

    def cost_of(self, changes: Changes) -> float:
        """Of one run with all its trials."""
        candidate = self.candidate(changes)
        return candidate.cost.of(candidate.affordable(self.trials)) if candidate.cost else 0

    def survey(self, changes: Changes) -> Counter[Tally]:
        cost = self.candidate(changes).cost
        self.effort += cost.of(_SURVEY) if cost else 0
        return survey(self.space, changes)

    def gains(self, rivals: Sequence[Changes], old: Changes, heat: int) -> dict[Changes, Gain]:
        """Over the `old` habits, from the pairs."""
        before, *after = self._scores([old, *rivals], heat)
        return {rival: self._gain(score - before) for rival, score in zip(rivals, after, strict=True)}

    def left_to_gain(self, best: float, changes: Changes, heat: int) -> Gain:
        (score,) = self._scores([changes], heat)
        return self._gain(Estimate.exactly(best) - score)

    def _gain(self, difference: Estimate) -> Gain:
        return Gain(self.sign * difference.mean, difference.error)

    def _scores(self, entrants: Iterable[Changes], heat: int) -> list[Estimate]:
        candidates = [self.candidate(changes) for changes in entrants]
        runs = self._run([each for each in dict.fromkeys(candidates) if not each.exact], heat)
        return [(each.exact or runs[each]).metrics[self.metric] for each in candidates]

    def _run(self, candidates: list[Candidate], heat: int) -> dict[Candidate, Measured]:
        """One pass for all who have not run this heat. Only runs of the same length pair off."""
        if not candidates:
            return {}
        if heat:
            self._run([each for each in candidates if not each.cost], 0)  # to learn what they cost
        trials = min(each.affordable(max(1, int(self.trials * SHARES[heat]))) for each in candidates)
        if new := [each for each in candidates if (heat, trials) not in each.runs]:
            scenes = [each.scene for each in new]
            # The user's own seed is kept for the final figures, which must not have helped to pick the winner.
            found = evaluate(scenes, trials, self.seed + 1 + heat, exact_if_cheap=False)
            self.effort += effort_of(scenes, found)
            for candidate, measured in zip(new, found, strict=True):
                candidate.runs[heat, trials] = measured
                candidate.cost = candidate.cost or cost_of(candidate.scene, measured)
        return {each: each.runs[heat, trials] for each in candidates}

    def _exactly(self, scene: Scenario) -> Measured | None:
        with suppress(TooLargeError):
            measured = exactly(scene, self.states)
            self.effort += _AN_EXACT_TURN * (1 + max(measured.distribution("turns")))
            return measured
        self.effort += _GIVING_UP * self.states
        return None
