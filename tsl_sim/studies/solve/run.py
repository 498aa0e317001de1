"""Working out best play, and searching for habits that come close to it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tsl_sim import limits
from tsl_sim.engines.solving import Solved, best_play
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured
from tsl_sim.files.documents import to_yaml
from tsl_sim.language.log import Side, Tally
from tsl_sim.language.metrics import AMOUNTS, METRICS
from tsl_sim.language.words import Good
from tsl_sim.scenario.loading import Source, load, load_scene
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.request import Progress, Study, Work, checked_seed
from tsl_sim.studies.solve.changes import Change, Changes, HabitSpace, in_order
from tsl_sim.studies.solve.chapter import SolveChapter
from tsl_sim.studies.solve.request import SolveRequest
from tsl_sim.studies.solve.result import RuleOfThumb, Solution
from tsl_sim.studies.solve.rules_of_thumb import rule_of_thumb
from tsl_sim.studies.solve.scores import Scorer, survey
from tsl_sim.studies.solve.search import LocalSearch

TRIALS = 500_000

_BUDGET = 1_300_000_000  # in the search's units of work
_CHEAP_STATES = 20_000  # for each of the many candidates
_FAIR_STATES = 300_000  # for the file's habits and the winner
_WELL_EXPLAINED = 0.75
_STALLING = 0.05  # this many more scenes cut off than under the file's habits


class _Found(NamedTuple):
    """What the search over habits came to, scored on trials that it never saw."""

    baseline: Measured
    winner: Measured
    worths: dict[Change, Estimate]
    ran_out: bool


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
    request = SolveRequest(
        scenario=load(file, party),
        maximize=maximize,
        minimize=minimize,
        side=side,
        listed_moves=listed_moves,
        trials=trials,
        seed=checked_seed(seed),
        max_states=max_states,
    )
    return run(request, Work(progress=progress))


def run(request: SolveRequest, work: Work) -> Solution:
    scene, metric = load_scene(request.scenario), request.metric
    space = HabitSpace(scene, request.side)
    solved = _solved(request, scene)
    found, opposite = _both_ways(request, space, solved, work)
    baseline, habits_value = found.baseline.metrics[metric], found.winner.metrics[metric]
    figures = (baseline, habits_value, opposite, *found.worths.values())
    is_sampled = any(figure and figure.error for figure in figures)
    unresolved = found.winner.metrics["unresolved"].mean
    cap = solved.string_cap if solved else None
    capped = [f"Best play counts at most {cap} Strings held by one foe on one PC."] if cap else []
    solution = Solution(
        request=request,
        scene=scene,
        value=_best(solved, found, metric) if solved else habits_value,
        baseline=baseline,
        habits_value=habits_value,
        opposite=opposite,
        is_kindest=_is_kindest(request, scene),
        rules=_rules(space, found.worths),
        habits=to_yaml(space.to_paste(frozenset(found.worths))) if found.worths else "",
        method="exact" if solved else found.winner.method,
        states=solved.states if solved else None,
        string_cap=cap,
        ran_out=found.ran_out,
        cut_off=max(found.winner.cut_off, found.baseline.cut_off),
        unresolved=unresolved,
        stalls=unresolved > found.baseline.metrics["unresolved"].mean + _STALLING,
        trials=(found.winner.trials or found.baseline.trials or request.trials or TRIALS) if is_sampled else None,
        assumptions=[*assumptions(scene), *capped],
    )
    return replace(solution, with_half_the_turns=_with_half_the_turns(solution))


def _solved(request: SolveRequest, scene: Scenario) -> Solved | None:
    with suppress(TooLargeError):
        metric = request.metric
        best = best_play(scene, metric, request.aims_high, request.side, request.listed_moves, request.max_states)
        return best._replace(value=best.value if metric in AMOUNTS else min(best.value, 1.0))
    return None


def _both_ways(
    request: SolveRequest, space: HabitSpace, solved: Solved | None, work: Work
) -> tuple[_Found, Estimate | None]:
    """The best habits, and for the GM the value when she pulls the other way."""
    if request.side != "gm":
        return _search(request, space, solved, _BUDGET, work.report), None
    other = replace(request, maximize=request.minimize, minimize=request.maximize)
    other_solved = _solved(other, space.scenario) if solved else None
    if other_solved:
        found = _search(request, space, solved, _BUDGET, work.report)
        return found, _best(other_solved, found, request.metric)
    found = _search(request, space, solved, _BUDGET / 2, lambda done, total: work.report(done, 2 * total))
    reverse = _search(other, space, None, _BUDGET / 2, lambda done, total: work.report(total + done, 2 * total))
    return found, reverse.winner.metrics[request.metric]


def _search(
    request: SolveRequest, space: HabitSpace, solved: Solved | None, budget: float, progress: Progress
) -> _Found:
    metric, fair_states = request.metric, min(request.max_states, _FAIR_STATES)
    trials = min(request.trials or TRIALS, TRIALS)
    scorer = Scorer(space, metric, request.aims_high, trials, request.seed, min(request.max_states, _CHEAP_STATES))
    search = LocalSearch(scorer, request.listed_moves, budget, solved.value if solved else None, progress)
    changes = search.run()

    def scored(changes: Changes, states: int = 0) -> Measured:
        return scorer.final(changes, request.trials or scorer.candidate(changes).affordable(TRIALS), states)

    baseline = scored(frozenset(), request.max_states if solved else fair_states)
    winner = scored(changes, fair_states if baseline.method == "exact" else 0) if changes else baseline
    without = {change: scored(changes - {change}) if len(changes) > 1 else baseline for change in in_order(changes)}
    worths = {change: winner.metrics[metric] - each.metrics[metric] for change, each in without.items()}
    return _Found(baseline, winner, worths, search.ran_out)


def _best(solved: Solved, found: _Found, metric: str) -> Estimate:
    """The solver does not count the scenes that it cuts off, so the habits nearest to it speak for it."""
    played = [each.metrics[metric] for each in (found.winner, found.baseline)]
    nearest = min(played, key=lambda each: abs(each.mean - solved.value))
    return Estimate.exactly(solved.value).cut_short(nearest.cut_off)


def _rules(space: HabitSpace, worths: dict[Change, Estimate]) -> list[RuleOfThumb]:
    """An order of preference is said with only the options that come up, which takes a survey."""
    has_an_order = any(change.topic == "order" for change in worths)
    seen = survey(space, frozenset(worths)) if has_an_order else Counter[Tally]()
    rules = [RuleOfThumb(rule_of_thumb(change, space, seen), worth, change.who) for change, worth in worths.items()]
    return sorted(rules, key=lambda rule: -abs(rule.worth.mean))


def _is_kindest(request: SolveRequest, scene: Scenario) -> bool | None:
    if request.side != "gm":
        return None
    if ending := scene.file.endings.get(request.metric):
        return ending.success == request.aims_high
    good = METRICS[request.metric].good
    return None if good is Good.NEITHER else (good is Good.MORE) == request.aims_high


def _with_half_the_turns(solution: Solution) -> float | None:
    """The solver gives no policy to look at. Where the habits leave its gain unexplained, see if the clock is why."""
    if solution.stalls or solution.captured is None or solution.captured >= _WELL_EXPLAINED:
        return None
    scene = solution.scene
    shorter = _solved(solution.request, Patch.set(("max_turns",), scene.file.max_turns // 2).apply(scene))
    if shorter and abs(shorter.value - solution.value.mean) > _STALLING * solution.gain:
        return shorter.value
    return None


STUDY = Study(SolveRequest, run, solve, SolveChapter())
