"""What `solve` was asked, and what it found."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from tsl_sim.engines.solving import Solved, best_play
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured, Method
from tsl_sim.files.documents import to_yaml
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS, METRICS
from tsl_sim.language.words import Good
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.studies.solve.changes import Change, Changes, Playing
from tsl_sim.studies.solve.ideas import survey
from tsl_sim.studies.solve.judging import ROUNDING
from tsl_sim.version import versions

TRIALS = 500_000
STALLING = 0.05  # this many more scenes cut off than under the file's habits


@dataclass(frozen=True)
class Question:
    playing: Playing
    metric: str
    maximize: bool
    listed_moves: bool
    trials: int | None
    seed: int
    max_states: int

    def solved(self, max_turns: int | None = None) -> Solved | None:
        scenario = self.playing.scenario
        if max_turns is not None:
            scenario = Patch.set(("max_turns",), max_turns).apply(scenario)
        with suppress(TooLargeError):
            best = best_play(
                scenario, self.metric, self.maximize, self.playing.side, self.listed_moves, self.max_states
            )
            return best._replace(value=best.value if self.metric in AMOUNTS else min(best.value, 1.0))
        return None


class Found(NamedTuple):
    """What the search over habits came to, scored on trials that it never saw."""

    baseline: Measured
    winner: Measured
    worths: dict[Change, Estimate]
    ran_out: bool

    @property
    def changes(self) -> Changes:
        return frozenset(self.worths)


def _without_mean(estimate: Estimate) -> Record:
    return {key: value for key, value in estimate.to_dict().items() if key != "mean"}


@dataclass(frozen=True, repr=False)
class Solution(ChartedResult):
    topic = "solve"

    value: Estimate
    """Under best play if `optimal`, and otherwise under the best habits found."""
    opposite: Estimate | None
    """For the GM: the same when she pulls the other way."""
    _question: Question
    _solved: Solved | None
    _found: Found
    _with_half_the_turns: float | None = None

    @property
    def baseline(self) -> Estimate:
        """Under the file's habits."""
        return self._found.baseline.metrics[self._question.metric]

    @property
    def optimal(self) -> bool:
        return self._solved is not None

    @property
    def method(self) -> Method:
        return "exact" if self.optimal else self._found.winner.method

    @property
    def habits(self) -> str:
        """YAML whose top-level keys replace the file's own. Empty if nothing beat the file."""
        return to_yaml(self._question.playing.to_paste(self._found.changes)) if self._found.worths else ""

    @property
    def habits_value(self) -> Estimate:
        """Under `habits`."""
        return self._found.winner.metrics[self._question.metric]

    @property
    def assumptions(self) -> list[str]:
        cap = self._solved and self._solved.string_cap
        capped = [f"Best play counts at most {cap} Strings held by one foe on one PC."] if cap else []
        return assumptions(self._scenario) + capped

    @property
    def _scenario(self) -> Scenario:
        return self._question.playing.scenario

    @property
    def _gain(self) -> float:
        return (self.value.mean - self.baseline.mean) * (1 if self._question.maximize else -1)

    @property
    def _captured(self) -> float | None:
        """The share of best play's gain that the habits reach."""
        if not self.optimal or self._gain <= self.baseline.error + ROUNDING:
            return None
        share = (self.habits_value.mean - self.baseline.mean) / (self.value.mean - self.baseline.mean)
        return min(1.0, max(0.0, share))

    @property
    def _cut_off(self) -> float:
        """Under the file's habits or the best found, whichever is more."""
        return max(self._found.winner.cut_off, self._found.baseline.cut_off)

    @property
    def _stalls(self) -> bool:
        found = self._found
        return found.winner.metrics["unresolved"].mean > found.baseline.metrics["unresolved"].mean + STALLING

    @property
    def _run(self) -> tuple[int | None, int | None]:
        """The trials and the seed, or neither if no figure was sampled."""
        figures = (self.baseline, self.habits_value, self.opposite, *self._found.worths.values())
        if not any(figure and figure.error for figure in figures):
            return None, None
        question, found = self._question, self._found
        return found.winner.trials or found.baseline.trials or question.trials or TRIALS, question.seed

    @cached_property
    def _rules(self) -> list[tuple[str, Estimate]]:
        """Each rule in words, with its worth, the greatest first."""
        playing, worths = self._question.playing, self._found.worths
        seen = survey(playing, self._found.changes) if any(c.topic == "order" for c in worths) else Counter[Tally]()
        saying = import_module("tsl_sim.studies.solve.saying").saying
        return [(saying(c, playing, seen), worths[c]) for c in sorted(worths, key=lambda c: -abs(worths[c].mean))]

    def _gms(self) -> dict[str, Estimate]:
        """The kindest and the cruellest GM, where the metric is plainly good or bad for the party."""
        metric = self._question.metric
        ending = self._scenario.file.endings.get(metric)
        if self.opposite is None or (not ending and METRICS[metric].good is Good.NEITHER):
            return {}
        welcome = ending.success if ending else METRICS[metric].good is Good.MORE
        if welcome == self._question.maximize:
            return {"kindest": self.value, "cruellest": self.opposite}
        return {"kindest": self.opposite, "cruellest": self.value}

    def _figures(self) -> dict[str, Estimate]:
        figures = {"value": self.value, "baseline": self.baseline, "habits_value": self.habits_value}
        return figures | ({"opposite": self.opposite} if self.opposite else {}) | self._gms()

    def records(self) -> list[Record]:
        figures = [(name, "", estimate) for name, estimate in self._figures().items()]
        figures += [("worth", rule, worth) for rule, worth in self._rules]
        return [{"metric": self._question.metric, "figure": f, "rule": rule, **e.to_dict()} for f, rule, e in figures]

    def to_dict(self) -> Record:
        question, figures, (trials, seed) = self._question, self._figures(), self._run
        return {
            "name": self._scenario.name,
            "metric": question.metric,
            "direction": "maximize" if question.maximize else "minimize",
            "side": question.playing.side,
            **{name: estimate.mean for name, estimate in figures.items()},
            "intervals": {name: _without_mean(estimate) for name, estimate in figures.items()},
            "method": self.method,
            "optimal": self.optimal,
            "captured": self._captured,
            "stalls": self._stalls,
            "cut_off": self._cut_off,
            "rules": [{"rule": rule, "worth": worth.to_dict()} for rule, worth in self._rules],
            "habits": self.habits,
            "states": self._solved and self._solved.states,
            "string_cap": self._solved and self._solved.string_cap,
            "trials": trials,
            "seed": seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }
