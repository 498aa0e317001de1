"""Local search: race the ideas on each matter against the habits so far, and keep any clear winner."""

from collections import Counter
from typing import NamedTuple

from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS
from tsl_sim.studies.request import Progress
from tsl_sim.studies.solve.changes import Changes, in_order, with_changes
from tsl_sim.studies.solve.ideas import Ideas, Rivals
from tsl_sim.studies.solve.result import ROUNDING
from tsl_sim.studies.solve.scores import Scorer, survey

_EXACT_RUNS = 60  # a solved scene's budget, for each PC, in runs as dear as its first
_NEGLIGIBLE = 0.01  # of the whole gain: too little to be worth a rule
_CLEAR = 2  # standard errors


class Heat(NamedTuple):
    lead: float  # over the habits so far that an idea needs to go on, in standard errors
    places: int


_HEATS = (Heat(-1, 3), Heat(0.5, 1), Heat(2.5, 1))
_DECISIVE = 8  # a lead that needs no more heats


class LocalSearch:
    def __init__(
        self, scorer: Scorer, listed_only: bool, budget: float, goal: float | None, progress: Progress
    ) -> None:
        """`goal` is the value of best play, where that is known."""
        self.scorer, self.space, self.listed_only = scorer, scorer.space, listed_only
        summary = scorer.work * _EXACT_RUNS * len(self.space.scenario.party)
        self.budget = min(budget, summary) if scorer.is_exact and goal is not None else budget
        self.ceiling = _best_conceivable(scorer) if goal is None else goal
        self.progress, self.ran_out = progress, False
        self.changes: Changes = frozenset()

    def run(self) -> Changes:
        party = self.space.scenario.party
        each_pc: list[str | None] = [pc.name for pc in party if self.space.side == "players" and len(party) > 1]
        before = None
        while self.changes != before:
            before = self.changes
            self._pass([None])
            self._pass(each_pc)
        self.ran_out = self._is_spent()
        return self._pruned()

    def _is_spent(self) -> bool:
        """Each change costs two more runs at the end: one to check it, and one to score it."""
        return self.scorer.work + 2 * (len(self.changes) + 1) * self.scorer.cost_of(self.changes) >= self.budget

    def _is_over(self) -> bool:
        """Also when no gain is left, or none that the trials could show."""
        if self._is_spent() or self.ceiling is None:
            return self._is_spent()
        score = self.scorer.score(self.changes, len(_HEATS) - 1)
        return self.scorer.sign * self.ceiling - score.mean <= _HEATS[-1].lead * score.error + ROUNDING

    def _pass(self, people: list[str | None]) -> None:
        """Take up each matter once for each of these people, with any that a new move brings up."""
        if not people or self._is_over():
            return
        ideas, done = self._ideas(people, seen := self._survey()), set[object]()
        while not self._is_spent() and (matter := next((each for each in ideas if each not in done), None)):
            done.add(matter)
            if winner := self._race(ideas[matter]):
                new, self.changes = winner - self.changes, winner
                if self._is_over():
                    return
                seen = self._survey() if any(change.topic in ("action", "optional") for change in new) else seen
                ideas = self._ideas(people, seen)
            self.progress(int(min(self.scorer.work, self.budget)), int(self.budget))

    def _survey(self) -> Counter[Tally]:
        self.scorer.work += self.scorer.candidate(self.changes).fixed_cost
        return survey(self.space, self.changes)

    def _ideas(self, people: list[str | None], seen: Counter[Tally]) -> dict[object, Rivals]:
        each = {who: Ideas(self.space, self.changes, seen, who, self.listed_only).by_matter() for who in people}
        matters = dict.fromkeys(matter for found in each.values() for matter in found)
        return {(matter, who): each[who].get(matter, []) for matter in matters for who in people}

    def _race(self, rivals: Rivals) -> Changes | None:
        field = [with_changes(self.changes, *idea) for idea in rivals]
        for number, heat in enumerate(_HEATS):
            entered = (each for each in field if number or not self._is_spent())
            gains = {each: self.scorer.gain(each, self.changes, number) for each in entered}
            field = [each for each, gain in gains.items() if gain.is_above_zero(heat.lead)]
            field = sorted(field, key=lambda each: -round(gains[each].mean, 10))[: heat.places]
            if len(field) == 1 and gains[field[0]].is_above_zero(_DECISIVE):
                break
        return field[0] if field else None

    def _pruned(self) -> Changes:
        """Without the changes whose worth is negligible, or lost in the noise of trials that did not pick them."""
        changes, fresh = self.changes, len(_HEATS)
        if not changes or not (whole := self.scorer.gain(changes, frozenset(), fresh)).is_above_zero(_CLEAR):
            return frozenset()
        for change in sorted(in_order(changes), key=lambda change: change.who is None):
            worth = self.scorer.gain(changes, changes - {change}, fresh)
            if not worth.is_above_zero(_CLEAR) or worth.mean < whole.mean * _NEGLIGIBLE:
                changes -= {change}
        return changes


def _best_conceivable(scorer: Scorer) -> float | None:
    if scorer.sign < 0:
        return 0
    return None if scorer.metric in AMOUNTS else 1
