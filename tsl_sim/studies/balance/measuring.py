"""Finding the best ways to use each move on a few trials, and then measuring those on fresh ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import Gain, beyond_ordinary_turns, estimate_of, gain_of
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.sessions import Played, Trials, play
from tsl_sim.studies.balance.signs import uses_in
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.verdict import Lines, Strength
from tsl_sim.studies.balance.ways import Way, ways_of, whens_of, with_it, without_it
from tsl_sim.studies.request import Work

_FEW_WAYS = 3  # these cost less to measure than to choose among
_SEEN = 0.01  # uses a session; rarer than this, it has not been measured

Shortlists = Mapping[Judged, Sequence[Way]]


@dataclass(frozen=True)
class Outcome:
    """One way of using a move, played."""

    way: Way
    having: Played
    lacking: Played
    gain: Gain

    @property
    def uses(self) -> Trials:
        """A session."""
        return np.asarray(uses_in(self.having.figures, self.having.trials) / self.having.sessions)

    @property
    def came_up(self) -> bool:
        return bool(self.uses.mean() >= _SEEN)

    @cached_property
    def ease(self) -> Estimate:
        return estimate_of(self.gain.ease)

    @cached_property
    def growth(self) -> Estimate:
        return estimate_of(self.gain.growth)


@dataclass(frozen=True)
class Best:
    for_ease: Outcome
    for_growth: Outcome
    lines: Lines
    is_her_choice: bool

    @property
    def strength(self) -> Strength:
        easiest = self.for_ease
        share = min(easiest.uses.mean(), 1) if self.is_her_choice and easiest.came_up else 1
        if_used = estimate_of(easiest.gain.ease / share)
        return Strength(easiest.ease, self.for_growth.growth, self.for_growth.ease.mean, if_used)

    @property
    def overall(self) -> Outcome:
        by_ease = self.for_ease.ease.mean / self.lines.strong
        return self.for_ease if by_ease >= self.lines.score(self.strength).mean else self.for_growth

    @property
    def ways(self) -> list[Way]:
        return list(dict.fromkeys((self.for_ease.way, self.for_growth.way)))


@dataclass(frozen=True)
class Measure:
    best: Best
    if_always: Best | None  # its trigger held, where it may not
    every: Sequence[Outcome]


def measure(shortlists: Shortlists, method: Method, work: Work) -> dict[Judged, Measure]:
    """The moves come from one file. Each comes out the same whichever others are measured with it."""
    wanted = {judged: [*ways, *(_always(judged, way) for way in ways)] for judged, ways in shortlists.items()}
    found = {}
    for judged, played in outcomes(wanted, method, work).items():
        lines, ways = method.lines_for(judged), shortlists[judged]
        best = best_of([played[way] for way in ways], judged, lines)
        always = best_of([played[_always(judged, way)] for way in ways], judged, lines) if judged.chance < 1 else None
        found[judged] = Measure(best, always, [played[way] for way in ways])
    return found


def shortlisted(moves: Sequence[Judged], method: Method, work: Work) -> Shortlists:
    """For each, the ways worth measuring, with the likeliest first."""
    ways = {judged: ways_of(judged) for judged in moves}
    many = {judged: each for judged, each in ways.items() if len(each) > _FEW_WAYS}
    for judged, played in outcomes(many, method.rough, work).items():
        lines = method.lines_for(judged)
        best = best_of(list(played.values()), judged, lines)
        # A few trials can misrank two ways that are close.
        others = [each for each in played.values() if each.ease != best.for_ease.ease]
        second = [best_of(others, judged, lines).for_ease.way] if others else []
        ways[judged] = list(dict.fromkeys([best.overall.way, *best.ways, *second]))
    return ways


def best_of(played: Sequence[Outcome], judged: Judged, lines: Lines) -> Best:
    """Never using it is no way of using it, so those in which it came up go first."""
    return Best(
        max(played, key=lambda each: (each.came_up, each.ease.mean)),
        max(played, key=lambda each: (each.came_up, lines.net_growth(each.growth.mean, each.ease.mean))),
        lines,
        is_her_choice=any(whens_of(judged)) and not (judged.is_everyones or judged.is_a_price_of_the_story),
    )


def _always(judged: Judged, way: Way) -> Way:
    if judged.chance == 1:
        return way
    is_unchecked = judged.takes_a_turn and judged.move.use_if is None
    return replace(way, chance=1.0, when=way.when or (standard().whens[0] if is_unchecked else None))


def library_of(moves: Iterable[Judged]) -> Library:
    moves = list(moves)
    return moves[0].library.with_stand_ins({judged.id: judged.stand_in for judged in moves})


def outcomes(wanted: Shortlists, method: Method, work: Work) -> dict[Judged, dict[Way, Outcome]]:
    if not wanted:
        return {}
    cases = (case for judged, ways in wanted.items() for way in ways for case in _cases(judged, way))
    played = play(library_of(wanted), cases, method.trials, method.seed, work)
    return {
        judged: {way: _outcome(way, [played[case] for case in _cases(judged, way)], method) for way in ways}
        for judged, ways in wanted.items()
    }


def _cases(judged: Judged, way: Way) -> Iterator[Case]:
    yield with_it(judged, way)
    yield without_it(judged, way)
    yield without_it(judged, replace(way, leans_on=None))


def _outcome(way: Way, played: Sequence[Played], method: Method) -> Outcome:
    having, lacking, usual = played
    gain = beyond_ordinary_turns(having, lacking, method.yardsticks.turns)
    if way.leans_on:
        # The move gets no credit if the habit pays by itself, and bears the loss if it does not.
        habit = gain_of(lacking, usual)
        gain += Gain(*(each * (each.mean() < 0) for each in (habit.ease, habit.growth)))
    return Outcome(way, having, lacking, gain)
