"""The figures that are shown for the habits that a search found, from dice that it never saw."""

from contextlib import suppress
from typing import NamedTuple

from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured
from tsl_sim.studies.evaluate import evaluate, exactly
from tsl_sim.studies.request import Work
from tsl_sim.studies.solve.changes import Change, Changes, in_order
from tsl_sim.studies.solve.request import SolveRequest
from tsl_sim.studies.solve.scores import Candidate, Scorer

_FAIR_STATES = 300_000  # for the file's habits and the winner


class Findings(NamedTuple):
    baseline: Measured
    winner: Measured
    worths: dict[Change, Estimate]
    trials: int | None  # None if nothing was sampled


def findings(request: SolveRequest, scorer: Scorer, changes: Changes, is_solved: bool, work: Work) -> Findings:
    baseline, winner = scorer.candidate(frozenset()), scorer.candidate(changes)
    undone = {change: scorer.candidate(changes - {change}) for change in in_order(changes)}
    everyone = list(dict.fromkeys([baseline, winner, *undone.values()]))
    exact = {each: each.exact for each in everyone if each.exact}
    fair_states = min(request.max_states, _FAIR_STATES)
    _try_exactly(baseline, request.max_states if is_solved else fair_states, exact)
    if baseline in exact:
        _try_exactly(winner, fair_states, exact)

    to_sample = [each for each in everyone if each not in exact]
    if winner in exact and any(each not in exact for each in undone.values()):
        to_sample.append(winner)  # a small worth is much surer from the pairs
    trials = request.trials or min((each.affordable(scorer.trials) for each in to_sample), default=scorer.trials)
    found = evaluate([each.scene for each in to_sample], trials, request.seed, work, exact_if_cheap=False)
    sampled = dict(zip(to_sample, found, strict=True))
    surest = sampled | exact

    def worth(without: Candidate) -> Estimate:
        """From the pairs, unless the winner's exact figure gives a surer one."""
        lower = surest[without].metrics[scorer.metric]
        runs = (figures[winner] for figures in (exact, sampled) if winner in figures)
        return min((run.metrics[scorer.metric] - lower for run in runs), key=lambda difference: difference.error)

    worths = {change: worth(without) for change, without in undone.items()}
    return Findings(surest[baseline], surest[winner], worths, trials if sampled else None)


def _try_exactly(candidate: Candidate, states: int, exact: dict[Candidate, Measured]) -> None:
    if candidate not in exact:
        with suppress(TooLargeError):
            exact[candidate] = exactly(candidate.scene, states)
