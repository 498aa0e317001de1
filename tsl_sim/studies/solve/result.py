"""What `solve` found."""

from dataclasses import dataclass
from typing import NamedTuple

from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Method
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.studies.solve.request import SolveRequest
from tsl_sim.version import versions

ROUNDING = 1e-9


class RuleOfThumb(NamedTuple):
    text: str
    worth: Estimate  # what is lost when it alone is undone
    who: str | None  # one PC, or the whole side


@dataclass(frozen=True, repr=False, kw_only=True)
class Solution(ChartedResult):
    """Has `optimal`, `habits`, and the estimates `value`, `baseline`, `habits_value` and `opposite`."""

    request: SolveRequest
    scene: Scenario
    value: Estimate
    """Under best play if `optimal`, and otherwise under the best habits found."""
    baseline: Estimate
    """Under the file's habits."""
    habits_value: Estimate
    """Under `habits`."""
    opposite: Estimate | None
    """For the GM: `value` when she pulls the other way."""
    is_kindest: bool | None  # the GM who reaches `value`; None unless the metric is plainly good or bad for the party
    rules: list[RuleOfThumb]  # the greatest worth first
    habits: str
    """YAML whose top-level keys replace the file's own. Empty if nothing beat the file."""
    method: Method
    states: int | None  # the positions solved, if best play could be worked out
    string_cap: int | None
    ran_out: bool  # the search stopped at its limit of work
    cut_off: float  # under the file's habits or the best found, whichever is more
    unresolved: float  # the chance of running to the cut-off under `habits`
    stalls: bool
    with_half_the_turns: float | None = None  # best play's value then, if it seems to lean on the cut-off
    trials: int | None  # None if no figure was sampled
    assumptions: list[str]

    @property
    def optimal(self) -> bool:
        return self.states is not None

    @property
    def seed(self) -> int | None:
        return self.request.seed if self.trials else None

    @property
    def gain(self) -> float:
        """Over the file's habits, in the direction asked for."""
        return (self.value.mean - self.baseline.mean) * (1 if self.request.aims_high else -1)

    @property
    def captured(self) -> float | None:
        """The share of best play's gain that the habits reach."""
        if not self.optimal or self.gain <= self.baseline.error + ROUNDING:
            return None
        share = (self.habits_value.mean - self.baseline.mean) / (self.value.mean - self.baseline.mean)
        return min(1.0, max(0.0, share))

    def records(self) -> list[Record]:
        figures = [(name, "", estimate) for name, estimate in self._figures().items()]
        figures += [("worth", rule.text, rule.worth) for rule in self.rules]
        return [{"metric": self.request.metric, "figure": f, "rule": rule, **e.to_dict()} for f, rule, e in figures]

    def to_dict(self) -> Record:
        """`name`, `metric`, `direction`, `side`; the `value` under best play, whether that is `optimal` or only the
        best found, and its `method`; the file's `baseline`; `rules`, each {rule, worth}; the `habits` to paste, their
        `habits_value`, and the share of the gain `captured`; `intervals` for these; whether the rules win because the
        scene `stalls`, and the share `cut_off`; the `states` solved and any `string_cap`; `trials`, `seed`,
        `assumptions`, `versions`. For the GM, also {opposite, kindest, cruellest}.
        """
        figures = self._figures()
        return {
            "name": self.scene.name,
            "metric": self.request.metric,
            "direction": "maximize" if self.request.aims_high else "minimize",
            "side": self.request.side,
            **{name: estimate.mean for name, estimate in figures.items()},
            "intervals": {name: _without_mean(estimate) for name, estimate in figures.items()},
            "method": self.method,
            "optimal": self.optimal,
            "captured": self.captured,
            "stalls": self.stalls,
            "cut_off": self.cut_off,
            "rules": [{"rule": rule.text, "worth": rule.worth.to_dict()} for rule in self.rules],
            "habits": self.habits,
            "states": self.states,
            "string_cap": self.string_cap,
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.solve.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.solve.chart import chart

        return chart(self)

    def _figures(self) -> dict[str, Estimate]:
        figures = {"value": self.value, "baseline": self.baseline, "habits_value": self.habits_value}
        if self.opposite is None:
            return figures
        figures["opposite"] = self.opposite
        if self.is_kindest is not None:
            figures["kindest"] = self.value if self.is_kindest else self.opposite
            figures["cruellest"] = self.opposite if self.is_kindest else self.value
        return figures


def _without_mean(estimate: Estimate) -> Record:
    return {key: value for key, value in estimate.to_dict().items() if key != "mean"}
