"""Scoring candidate habits, and counting the work that it takes.

Work is counted in rows drawn for, so that no answer depends on the clock.
"""

from collections import Counter
from contextlib import suppress
from math import hypot, sqrt
from typing import NamedTuple

from tsl_sim.engines.exact import work_out
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.measured import Measured
from tsl_sim.figures.totals import Totals
from tsl_sim.language.log import Tally
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.evaluate import sampled
from tsl_sim.studies.solve.changes import Changes, HabitSpace
from tsl_sim.studies.solve.result import ROUNDING

SHARES = (1 / 32, 1 / 5, 1, 1)  # of the trials, in each heat; every heat has its own random numbers

_A_DRAW = 35_000  # the fixed cost of one draw, however many rows it is for
_AN_EXACT_TURN = 80_000
_GIVING_UP = 400  # the cost of finding a scene too large, for each state allowed
_ROWS_A_RUN = 40_000_000
_FEWEST_TRIALS = 1_000
_SURVEY = 2_000  # scenes played to see which decisions come up


def survey(space: HabitSpace, changes: Changes) -> Counter[Tally]:
    """What comes up under these habits. The seed is fixed, so that an exact answer depends on none."""
    return +sampled(space.scene(changes), _SURVEY, 0, details=True).totals.sums


class Score(NamedTuple):
    """Higher is better."""

    mean: float
    error: float  # the standard error; 0 when exact

    def is_above_zero(self, errors: float) -> bool:
        """Rivals share their random numbers, so a change that never comes into play gains exactly nothing."""
        return abs(self.mean) > ROUNDING and self.mean > errors * self.error


class _Candidate:
    """One set of habits, however many sets of changes come to it."""

    def __init__(self, scene: Scenario) -> None:
        self.scene = scene
        self.exact: Totals | None = None
        self.heats: dict[int, Totals] = {}
        self.fixed_cost = 0.0
        self.cost_a_trial = 0.0

    def affordable(self, trials: int) -> int:
        """Fewer trials for habits that are known to drag a scene out."""
        most = round(_ROWS_A_RUN / max(self.cost_a_trial, 1), -3)
        return min(trials, max(_FEWEST_TRIALS, int(most)))


class Scorer:
    """Exact where the file's own habits are cheap to work out, and otherwise by sampling."""

    def __init__(self, space: HabitSpace, metric: str, maximize: bool, trials: int, seed: int, states: int) -> None:
        self.space, self.metric, self.sign = space, metric, 1 if maximize else -1
        self.trials, self.seed, self.states, self.work = trials, seed, states, 0.0
        self._by_changes: dict[Changes, _Candidate] = {}
        self._by_habits: dict[str, _Candidate] = {}
        self.is_exact = True  # so that the file's own habits are tried exactly
        self.is_exact = self.candidate(frozenset()).exact is not None

    def candidate(self, changes: Changes) -> _Candidate:
        if changes not in self._by_changes:
            scene = self.space.scene(changes)
            key = repr([sorted(habits.written().items()) for habits in self.space.habits(scene)])
            if key not in self._by_habits:
                self._by_habits[key] = _Candidate(scene)
                self._try_exactly(self._by_habits[key])
            self._by_changes[changes] = self._by_habits[key]
        return self._by_changes[changes]

    def cost_of(self, changes: Changes) -> float:
        """Of one run with all its trials."""
        candidate = self.candidate(changes)
        return candidate.fixed_cost + candidate.cost_a_trial * candidate.affordable(self.trials)

    def gain(self, new: Changes, old: Changes, heat: int) -> Score:
        after, before = self.score(new, heat), self.score(old, heat)
        return Score(after.mean - before.mean, hypot(after.error, before.error))

    def score(self, changes: Changes, heat: int) -> Score:
        candidate = self.candidate(changes)
        totals = candidate.exact or candidate.heats.get(heat) or self._sample(candidate, heat)
        histogram = totals.histograms[self.metric].items()
        mean, square = (sum(value**power * n for value, n in histogram) / totals.scenes for power in (1, 2))
        variance = 0 if candidate.exact else max(square - mean**2, 1 / totals.scenes)
        return Score(self.sign * mean, sqrt(variance / totals.scenes))

    def final(self, changes: Changes, trials: int, states: int = 0) -> Measured:
        """On dice that the search never saw, unless it can be worked out within `states`."""
        candidate = self.candidate(changes)
        scene, totals = candidate.scene, candidate.exact
        if states and not totals:
            with suppress(TooLargeError):
                totals = work_out(scene, states, details=False)
        if totals:
            return Measured(totals, "exact", scene.file.has_an_end)
        return sampled(scene, trials, self.seed)

    def _try_exactly(self, candidate: _Candidate) -> None:
        if self.is_exact:
            with suppress(TooLargeError):
                candidate.exact = work_out(candidate.scene, self.states, details=False)
            turns = candidate.exact and 1 + max(candidate.exact.histograms["turns"])
            self.work += _AN_EXACT_TURN * turns if turns else _GIVING_UP * self.states

    def _sample(self, candidate: _Candidate, heat: int) -> Totals:
        if heat and not candidate.heats:
            self._sample(candidate, 0)  # to learn what it costs
        trials = candidate.affordable(max(1, int(self.trials * SHARES[heat])))
        # The user's own seed is kept for the final score, which must not have helped to pick the winner.
        measured = sampled(candidate.scene, trials, self.seed + 1 + heat)
        candidate.heats[heat] = totals = measured.totals
        candidate.fixed_cost = 4 * max(totals.histograms["turns"]) * _A_DRAW
        candidate.cost_a_trial = 6 * measured.metrics["turns"].mean
        self.work += candidate.fixed_cost + candidate.cost_a_trial * trials
        return totals
