"""What `simulate` found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tsl_sim.figures.estimates import Estimate, as_dicts
from tsl_sim.figures.measured import Measured, Method
from tsl_sim.figures.panel import AcrossTables
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import amounts_among
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.sheets import party_of
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.studies.simulate.request import SimulateRequest
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd

Figures = dict[str, Estimate]


@dataclass(frozen=True, repr=False, kw_only=True)
class Simulation(ChartedResult):
    """Has `metrics`, each an estimate by name, and the frames `distributions`, `pcs`, `moves` and `rows`."""

    request: SimulateRequest
    scene: Scenario  # as played, in any style that was asked for
    measured: Measured
    across: AcrossTables
    by_pc: dict[str, Figures]
    by_ending: dict[str, Figures]  # its chance, and its length and cost if it came up
    uses: dict[Tally, Estimate]  # of each move, tier and option, in the order of play
    unused_moves: list[str]
    warnings: list[str]  # of whatever else in the file never comes up
    assumptions: list[str]
    rows: "pd.DataFrame | None" = None
    """With `rows=True`, a row for each scene that was played, and a column for each metric."""

    @property
    def charted(self) -> list[str]:
        """The amounts whose whole distribution is shown."""
        return ["turns", "conditions_taken", *amounts_among(self.scene.own_metrics)]

    @property
    def method(self) -> Method:
        return self.measured.method

    @property
    def trials(self) -> int | None:
        return self.measured.trials

    @property
    def seed(self) -> int | None:
        return None if self.request.exact else self.request.seed

    @property
    def metrics(self) -> Figures:
        return self.measured.metrics

    @property
    def distributions(self) -> "pd.DataFrame":
        """The probability of each value of each count."""
        chances = ((name, self.measured.distribution(name)) for name in self.scene.amounts)
        return as_frame(
            [{"metric": name, "value": v, "probability": p} for name, each in chances for v, p in each.items()]
        )

    @property
    def pcs(self) -> "pd.DataFrame":
        """What the scene brings each PC."""
        by_pc = self.by_pc.items()
        return as_frame([{"pc": pc, "metric": m, **e.to_dict()} for pc, each in by_pc for m, e in each.items()])

    @property
    def moves(self) -> "pd.DataFrame":
        """How many times a scene each move, tier and option comes up."""
        return as_frame(self._move_records())

    def records(self) -> list[Record]:
        run = {"method": self.method, "trials": self.trials, "seed": self.seed}
        return [{"metric": name, **estimate.to_dict(), **run} for name, estimate in self.metrics.items()]

    def to_dict(self) -> Record:
        """`name`; `method` (monte_carlo or exact), `trials` and `seed`; `party`, each PC's sheet as the scene starts;
        `metrics`; `across_tables`, each metric's least and most as {low, high}; the other `tables`, each {table, about,
        trials, metrics}; `distributions`, the chance of each value of each average; the `dropped_probability` of an
        exact answer; `endings`, each {chance, turns, conditions_taken}; `pcs` by name, each {turns, conditions,
        conditions_taken, xp, strings_gained, strings_spent, out, defeated}; `moves`, in times a scene, each an estimate
        with {move, counts, side, detail}; the `detail_trials` behind those three; `unused_moves`; `warnings`;
        `assumptions`; `versions`.
        """
        measured = self.measured
        return {
            "name": self.scene.name,
            "method": self.method,
            "trials": self.trials,
            "seed": self.seed,
            "party": party_of(self.scene),
            "metrics": as_dicts(self.metrics),
            "across_tables": self.across.to_dict(),
            "tables": self.across.records(),
            "distributions": {
                name: {str(v): p for v, p in measured.distribution(name).items()} for name in self.scene.amounts
            },
            "dropped_probability": measured.totals.dropped,
            "detail_trials": self.trials and int(measured.totals.tallied_scenes),
            "endings": {name: as_dicts(costs) for name, costs in self.by_ending.items()},
            "pcs": {name: as_dicts(lot) for name, lot in self.by_pc.items()},
            "moves": self._move_records(),
            "unused_moves": self.unused_moves,
            "warnings": self.warnings,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.simulate.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.simulate.chart import chart

        return chart(self)

    def _move_records(self) -> list[Record]:
        return [
            {"move": t.move, "counts": t.kind, "side": t.who, "detail": t.detail, **estimate.to_dict()}
            for t, estimate in self.uses.items()
        ]
