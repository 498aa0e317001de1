"""How well can this scene be played, and by what rules of thumb?"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from tsl_sim import limits
from tsl_sim.engines.exact import work_out
from tsl_sim.engines.solving import Solved, best_play
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.model.loading import Source, edited, load_scene
from tsl_sim.model.rosters import Rosters
from tsl_sim.model.scenario import Scenario
from tsl_sim.model.terms import AMOUNTS, METRICS, metric_called
from tsl_sim.play.requests import Side, Tally
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.estimates import Estimate, Measured, Method, Progress, check_run, checked_seed, sampled
from tsl_sim.studies.habit_search.changes import Change, Changes, Playing, in_order
from tsl_sim.studies.habit_search.ideas import survey
from tsl_sim.studies.habit_search.judging import ROUNDING, Judge
from tsl_sim.studies.habit_search.search import Search
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.version import __version__

_TRIALS = 500_000
_BUDGET = 1_300_000_000  # in the search's units of work
_CHEAP_STATES = 20_000  # for each of the many candidates
_FAIR_STATES = 300_000  # for the file's habits and the winner
_STALLING = 0.05  # this many more scenes cut off than under the file's habits
_WELL_EXPLAINED = 0.75

# Whether more of it is good for the party. Length, Strings spent and falling together are matters of taste.
_WELCOME = dict.fromkeys(("won", "success", "won_early", "any_foe_won_over", "xp"), True) | dict.fromkeys(
    ("lost", "any_pc_out", "any_pc_defeated", "conditions", "conditions_taken", "pcs_out"), False
)


@dataclass(frozen=True)
class _Question:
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
            scenario = edited(scenario, scenario.written() | {"max_turns": max_turns})
        with suppress(TooLargeError):
            best = best_play(
                scenario, self.metric, self.maximize, self.playing.side, self.listed_moves, self.max_states
            )
            return best._replace(value=best.value if self.metric in AMOUNTS else min(best.value, 1.0))
        return None


class _Found(NamedTuple):
    """What the search over habits came to, scored on trials that it never saw."""

    baseline: Measured
    winner: Measured
    worths: dict[Change, Estimate]
    ran_out: bool

    @property
    def changes(self) -> Changes:
        return frozenset(self.worths)


@dataclass(frozen=True, repr=False)
class Solution(ChartedResult):
    topic = "solve"

    value: Estimate
    """Under best play if `optimal`, and otherwise under the best habits found."""
    opposite: Estimate | None
    """For the GM: the same when she pulls the other way."""
    _question: _Question
    _solved: Solved | None
    _found: _Found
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
        return min(
            1.0, max(0.0, (self.habits_value.mean - self.baseline.mean) / (self.value.mean - self.baseline.mean))
        )

    @property
    def _stalls(self) -> bool:
        found = self._found
        return found.winner.metrics["unresolved"].mean > found.baseline.metrics["unresolved"].mean + _STALLING

    @property
    def _run(self) -> tuple[int | None, int | None]:
        """The trials and the seed, or neither if no figure was sampled."""
        figures = (self.baseline, self.habits_value, self.opposite, *self._found.worths.values())
        if not any(figure and figure.error for figure in figures):
            return None, None
        question, found = self._question, self._found
        return found.winner.trials or found.baseline.trials or question.trials or _TRIALS, question.seed

    @cached_property
    def _rules(self) -> list[tuple[str, Estimate]]:
        """Each rule in words, with its worth, the greatest first."""
        playing, worths = self._question.playing, self._found.worths
        seen = survey(playing, self._found.changes) if any(c.topic == "order" for c in worths) else Counter[Tally]()
        saying = import_module("tsl_sim.present.english.habits").saying
        return [(saying(c, playing, seen), worths[c]) for c in sorted(worths, key=lambda c: -abs(worths[c].mean))]

    def _gms(self) -> dict[str, Estimate]:
        """The kindest and the cruellest GM, where the metric is plainly good or bad for the party."""
        metric = self._question.metric
        ending = self._scenario.file.endings.get(metric)
        if self.opposite is None or (welcome := ending.success if ending else _WELCOME.get(metric)) is None:
            return {}
        pair = (self.value, self.opposite)
        return dict(
            zip(("kindest", "cruellest"), pair if welcome == self._question.maximize else pair[::-1], strict=True)
        )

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
            "intervals": {name: {"low": e.low, "high": e.high} for name, e in figures.items()},
            "method": self.method,
            "optimal": self.optimal,
            "captured": self._captured,
            "stalls": self._stalls,
            "rules": [{"rule": rule, "worth": worth.to_dict()} for rule, worth in self._rules],
            "habits": self.habits,
            "states": self._solved and self._solved.states,
            "string_cap": self._solved and self._solved.string_cap,
            "trials": trials,
            "seed": seed,
            "assumptions": self.assumptions,
            "versions": {"tsl_sim": __version__},
        }


@repeatable
def solve(
    file: Source,
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    side: Side = "players",
    listed_moves: bool = False,
    party: Rosters | None = None,
    trials: int | None = None,
    seed: int | None = None,
    max_states: int = limits.STATES,
    progress: Progress | None = None,
) -> Solution:
    """Best play for one side while the other keeps its habits, and a few rules that come close to it.

    Name one metric, to `maximize` or to `minimize`. A scene too large to solve gets the best habits that a search
    finds. With `listed_moves` the players keep to the moves in their `actions`.
    """
    check_run(trials)
    if side not in ("players", "gm"):
        raise InputError(f'the side to solve for is "players" or "gm", not "{side}"')
    if listed_moves and side == "gm":
        raise InputError("--listed-moves limits the players' choice of move, so it does not go with --side gm")
    scenario = load_scene(file, party=party)
    metric = _metric(maximize, minimize, scenario)
    question = _Question(
        Playing(scenario, side), metric, maximize is not None, listed_moves, trials, checked_seed(seed), max_states
    )
    return _answer(question, progress or (lambda done, total: None))


def _metric(maximize: str | None, minimize: str | None, scenario: Scenario) -> str:
    known = [*METRICS, *scenario.file.endings]
    choices = f"choose from {', '.join(known)}"
    if len(named := [word for word in (maximize, minimize) if word is not None]) != 1:
        raise InputError(f"give exactly one of --maximize and --minimize, with a metric; {choices}")
    if metric := metric_called(str(named[0]), known):
        return metric
    raise InputError(f'unknown metric "{named[0]}"; {choices}')


def _answer(question: _Question, progress: Progress) -> Solution:
    solved, metric = question.solved(), question.metric
    other = replace(question, maximize=not question.maximize) if question.playing.side == "gm" else None
    other_solved = other.solved() if other and solved else None
    searches = 2 if other and not other_solved else 1
    found = _search(question, solved, _BUDGET / searches, lambda done, total: progress(done, total * searches))
    opposite = Estimate.exactly(other_solved.value) if other_solved else None
    if other and not other_solved:
        reverse = _search(other, None, _BUDGET / searches, lambda done, total: progress(total + done, total * searches))
        opposite = reverse.winner.metrics[metric]
    value = Estimate.exactly(solved.value) if solved else found.winner.metrics[metric]
    return _with_the_cut_off_checked(Solution(value, opposite, question, solved, found))


def _with_the_cut_off_checked(solution: Solution) -> Solution:
    """The solver gives no policy to look at. Where the habits leave its gain unexplained, see if the clock is why."""
    if solution._stalls or solution._captured is None or solution._captured >= _WELL_EXPLAINED:
        return solution
    shorter = solution._question.solved(solution._scenario.file.max_turns // 2)
    if shorter and abs(shorter.value - solution.value.mean) > _STALLING * solution._gain:
        return replace(solution, _with_half_the_turns=shorter.value)
    return solution


def _search(question: _Question, solved: Solved | None, budget: float, progress: Progress) -> _Found:
    playing, metric, states = question.playing, question.metric, question.max_states
    trials = question.trials or _TRIALS
    judge = Judge(playing, metric, question.maximize, min(trials, _TRIALS), question.seed, min(states, _CHEAP_STATES))
    search = Search(judge, question.listed_moves, budget, solved.value if solved else None, progress)
    changes = search.run()

    def scored(changes: Changes, states: int = 0) -> Measured:
        candidate = judge.candidate(changes)
        scene, totals = candidate.scene, candidate.exact
        if states and not totals:
            with suppress(TooLargeError):
                totals = work_out(scene, states, details=False)
        if totals:
            return Measured(totals, "exact")
        return sampled(scene, question.trials or candidate.affordable(trials), question.seed)

    baseline = scored(frozenset(), states if solved else min(states, _FAIR_STATES))
    winner = scored(changes, min(states, _FAIR_STATES) if baseline.method == "exact" else 0) if changes else baseline
    without = {change: scored(changes - {change}) if len(changes) > 1 else baseline for change in in_order(changes)}
    worths = {change: winner.metrics[metric] - each.metrics[metric] for change, each in without.items()}
    return _Found(baseline, winner, worths, search.ran_out)
