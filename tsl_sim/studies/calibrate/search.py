"""Looking for the fewest levers that meet the targets, when no threshold does."""

from collections.abc import Iterable

from tsl_sim.language.metrics import CHANCES, METRICS
from tsl_sim.language.words import Good
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.levers import levers_for
from tsl_sim.studies.calibrate.parameter import Parameter
from tsl_sim.studies.calibrate.plans import LeverAdvice, Plan
from tsl_sim.studies.calibrate.scores import Scorer
from tsl_sim.studies.calibrate.versions import Version

_BEAM = 3  # plans of each size that are built on
_CONFIRMED = 3  # plans of each size that may be played again
_EFFORT = 4_000  # in turns times foes, which is about what a run costs; unlike seconds, it is the same anywhere
_LOWER_WHEN_HARDER = [name for name in CHANCES if METRICS[name].good is Good.MORE]


def search(parameter: Parameter, threshold: int, base: Version, scorer: Scorer) -> LeverAdvice:
    searcher = _BeamSearch(parameter, scorer, Plan(threshold), base)
    singles = {lever: searcher.look(Plan(threshold, (lever,))) for lever in searcher.levers}
    plan, winner = searcher.best()
    gaps = [(target.shortfall(base.metrics[target.metric].mean), target.metric) for target in scorer.targets]
    gap, metric = max(gaps, key=lambda each: abs(each[0]))
    harder = (gap > 0) != (metric in _LOWER_WHEN_HARDER)
    ranked = sorted(singles, key=lambda lever: -gap * singles[lever].metrics[metric].mean)
    helpful = {lever: singles[lever] for lever in ranked if lever.harder == harder}
    return LeverAdvice(metric, base, helpful, plan, winner, len(searcher.seen) - 1)


class _BeamSearch:
    """A beam search that adds one lever at a time, and moves the threshold to suit."""

    def __init__(self, parameter: Parameter, scorer: Scorer, start: Plan, base: Version) -> None:
        self.parameter, self.scorer, self.start = parameter, scorer, start
        self.levers = levers_for(parameter)
        self.seen = {start: base}
        self.confirmed = {start: base}
        self.effort = 0

    def best(self) -> tuple[Plan, Version]:
        beam = [self.start]
        while plans := self._affordable(self._with_one_more(beam)):
            plans += [self._with_best_threshold(plan) for plan in self._beam(plans)]
            promising = [plan for plan in self._nearest(plans) if self.seen[plan].meets]
            for plan in sorted(promising, key=self._doubt)[:_CONFIRMED]:
                if self._confirm(plan).meets:
                    return plan, self.confirmed[plan]
            beam = self._beam(plans)
        nearest = self._simplest_of_the_nearest()
        return nearest, self._confirm(nearest)

    def look(self, plan: Plan) -> Version:
        if plan not in self.seen:
            self.seen[plan] = version = self.scorer.roughly(self._scenario(plan))
            self.effort += max(version.measured.distribution("turns")) * (1 + len(version.scenario.foes))
        return self.seen[plan]

    def _confirm(self, plan: Plan) -> Version:
        """The best of many rough looks is partly luck, so it is played again."""
        if plan not in self.confirmed:
            self.seen[plan] = self.confirmed[plan] = self.scorer.closely(self._scenario(plan))
        return self.confirmed[plan]

    def _scenario(self, plan: Plan) -> Scenario:
        patch = sum((lever.patch for lever in plan.levers), self.parameter.set_to(plan.threshold))
        return patch.apply(self.parameter.scenario)

    def _affordable(self, plans: Iterable[Plan]) -> list[Plan]:
        return [plan for plan in plans if (plan in self.seen or self.effort < _EFFORT) and self.look(plan)]

    def _with_one_more(self, beam: list[Plan]) -> Iterable[Plan]:
        for plan in beam:
            kinds = {lever.kind for lever in plan.levers}
            for extra in (lever for lever in self.levers if lever.kind not in kinds):
                yield plan._replace(levers=tuple(sorted((*plan.levers, extra), key=self.levers.index)))

    def _with_best_threshold(self, plan: Plan) -> Plan:
        while not self.seen[plan].meets:
            beside = [value for value in (plan.threshold - 1, plan.threshold + 1) if 1 <= value <= self.parameter.most]
            nearest, *_ = self._nearest([plan, *self._affordable(plan._replace(threshold=value) for value in beside)])
            if nearest == plan:
                break
            plan = nearest
        return plan

    def _nearest(self, plans: Iterable[Plan]) -> list[Plan]:
        return sorted(dict.fromkeys(plans), key=lambda plan: self.seen[plan].distance)

    def _beam(self, plans: Iterable[Plan]) -> list[Plan]:
        """The nearest plans, but one for each mix of kinds, so that sizes of mob do not crowd out the rest."""
        by_kinds: dict[tuple[str, ...], Plan] = {}
        for plan in self._nearest(plans):
            by_kinds.setdefault(tuple(sorted(lever.kind for lever in plan.levers)), plan)
        return list(by_kinds.values())[:_BEAM]

    def _doubt(self, plan: Plan) -> tuple[bool, bool]:
        """Sure plans come first, and then those that add no characters to run."""
        return self.seen[plan].borderline, len(self.seen[plan].scenario.foes) > len(self.parameter.scenario.foes)

    def _simplest_of_the_nearest(self) -> Plan:
        """With no plan that works, a lever has to earn its place by a quarter of a tolerance."""
        return min(self.seen, key=lambda plan: self.seen[plan].distance[0] + len(plan.levers) / 4)
