"""How well can this scene be played, and by what rules of thumb?"""

from contextlib import suppress
from dataclasses import replace

from tsl_sim import limits
from tsl_sim.engines.exact import work_out
from tsl_sim.engines.solving import Solved
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured
from tsl_sim.language.log import Side
from tsl_sim.language.metrics import METRICS, metric_called
from tsl_sim.scenario.loading import Source, load_scene
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.evaluate import sampled
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.solve.changes import Changes, Playing, in_order
from tsl_sim.studies.solve.judging import Judge
from tsl_sim.studies.solve.result import STALLING, TRIALS, Found, Question, Solution
from tsl_sim.studies.solve.search import Search

_BUDGET = 1_300_000_000  # in the search's units of work
_CHEAP_STATES = 20_000  # for each of the many candidates
_FAIR_STATES = 300_000  # for the file's habits and the winner
_WELL_EXPLAINED = 0.75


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
    question = Question(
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


def _answer(question: Question, progress: Progress) -> Solution:
    solved, metric = question.solved(), question.metric
    other = replace(question, maximize=not question.maximize) if question.playing.side == "gm" else None
    other_solved = other.solved() if other and solved else None
    searches = 2 if other and not other_solved else 1
    found = _search(question, solved, _BUDGET / searches, lambda done, total: progress(done, total * searches))
    opposite = _best(other_solved, found, metric) if other_solved else None
    if other and not other_solved:
        reverse = _search(other, None, _BUDGET / searches, lambda done, total: progress(total + done, total * searches))
        opposite = reverse.winner.metrics[metric]
    value = _best(solved, found, metric) if solved else found.winner.metrics[metric]
    return _with_the_cut_off_checked(Solution(value, opposite, question, solved, found))


def _best(solved: Solved, found: Found, metric: str) -> Estimate:
    """The solver does not count the scenes that it cuts off, so the habits nearest to it speak for it."""
    played = [each.metrics[metric] for each in (found.winner, found.baseline)]
    nearest = min(played, key=lambda each: abs(each.mean - solved.value))
    return Estimate.exactly(solved.value).cut_short(nearest.cut_off)


def _with_the_cut_off_checked(solution: Solution) -> Solution:
    """The solver gives no policy to look at. Where the habits leave its gain unexplained, see if the clock is why."""
    if solution._stalls or solution._captured is None or solution._captured >= _WELL_EXPLAINED:
        return solution
    shorter = solution._question.solved(solution._scenario.file.max_turns // 2)
    if shorter and abs(shorter.value - solution.value.mean) > STALLING * solution._gain:
        return replace(solution, _with_half_the_turns=shorter.value)
    return solution


def _search(question: Question, solved: Solved | None, budget: float, progress: Progress) -> Found:
    playing, metric, states = question.playing, question.metric, question.max_states
    trials = question.trials or TRIALS
    judge = Judge(playing, metric, question.maximize, min(trials, TRIALS), question.seed, min(states, _CHEAP_STATES))
    search = Search(judge, question.listed_moves, budget, solved.value if solved else None, progress)
    changes = search.run()

    def scored(changes: Changes, states: int = 0) -> Measured:
        candidate = judge.candidate(changes)
        scene, totals = candidate.scene, candidate.exact
        if states and not totals:
            with suppress(TooLargeError):
                totals = work_out(scene, states, details=False)
        if totals:
            return Measured(totals, "exact", scene.file.has_an_end)
        return sampled(scene, question.trials or candidate.affordable(trials), question.seed)

    baseline = scored(frozenset(), states if solved else min(states, _FAIR_STATES))
    winner = scored(changes, min(states, _FAIR_STATES) if baseline.method == "exact" else 0) if changes else baseline
    without = {change: scored(changes - {change}) if len(changes) > 1 else baseline for change in in_order(changes)}
    worths = {change: winner.metrics[metric] - each.metrics[metric] for change, each in without.items()}
    return Found(baseline, winner, worths, search.ran_out)


STUDY = Study(Request, lambda request, work: solve(), solve)  # type: ignore  # TO CONVERT
