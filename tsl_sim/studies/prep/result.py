"""What `prep` found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tsl_sim.figures.estimates import Estimate, as_dicts
from tsl_sim.figures.panel import AcrossTables, Figures
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.prep.request import PrepRequest
from tsl_sim.studies.result import Record, Result
from tsl_sim.version import versions

BEARABLE = 0.15  # a chance of a Defeat, unless the scene as planned has more

Trouble = Literal["arriving_hurt", "going_badly", "too_easy"]


def brink_in(scene: Scenario) -> int:
    """How many Conditions a PC has when the scene is going badly: all but one."""
    return max(len(scene.game.conditions) - 1, 1)


class Turn(NamedTuple):
    """How things stand when a scene has gone off course."""

    trouble: Trouble
    foe: str
    marked: int  # her Conditions
    conditions: Mapping[str, int]  # each PC's
    rolls: int = 0  # so far, where that is the point


class Remedy(NamedTuple):
    threshold: int
    gently: bool = False
    minions: int = 0


class Contingency(NamedTuple):
    turn: Turn
    remedy: Remedy
    as_planned: Figures  # from there on
    remedied: Figures


class Odds(NamedTuple):
    """Exact, for one PC's roll."""

    move: str
    modifier: float
    hit: float
    best_tier: float


@dataclass(frozen=True)
class PreparedScene:
    scene: Scenario
    across: AcrossTables
    usual_rolls: tuple[int, int]
    pace: float  # minutes a roll
    pcs: Mapping[str, Figures]
    contingencies: Sequence[Contingency]

    @property
    def minutes(self) -> float:
        return self.across.metrics["turns"].mean * self.pace


@dataclass(frozen=True, repr=False, kw_only=True)
class PrepSheet(Result):
    """Has `to_html`, the sheet as one page with no scripts."""

    request: PrepRequest
    scenario: Scenario  # as played, in any style that was asked for
    trials: int
    scenes: Sequence[PreparedScene]
    across: AcrossTables  # the whole session
    odds: Mapping[str, Sequence[Odds]]  # by PC
    advance_cost: int
    advance_by_the_end: Mapping[str, Estimate]  # each PC's chance
    assumptions: list[str]

    @property
    def seed(self) -> int:
        return self.request.seed

    def to_html(self) -> str:
        """The sheet, as one web page."""
        from tsl_sim.studies.prep.sheet import sheet

        return sheet(self)

    def records(self) -> list[Record]:
        return [
            {"scene": each.scene.name, "metric": name, **estimate.to_dict()}
            | dict(zip(("tables_low", "tables_high"), each.across.range_of(name), strict=True))
            for each in self.scenes
            for name, estimate in each.across.metrics.items()
        ]

    def to_dict(self) -> Record:
        """`name`, `trials`, `seed`; the session's `metrics` and `across_tables`; its `scenes`; each PC's `odds` and
        chance of an `advance_by_the_end`; `assumptions`; `versions`.
        """
        return {
            "name": self.scenario.name,
            "trials": self.trials,
            "seed": self.seed,
            "metrics": as_dicts(self.across.metrics),
            "across_tables": self.across.to_dict(),
            "scenes": list(map(_scene, self.scenes)),
            "odds": [{"pc": name} | each._asdict() for name, odds in self.odds.items() for each in odds],
            "advance_by_the_end": as_dicts(self.advance_by_the_end),
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.prep.page import page

        return page(self)


def _scene(prepared: PreparedScene) -> Record:
    return {
        "scene": prepared.scene.name,
        "thresholds": {foe.name: foe.threshold for foe in prepared.scene.foes},
        "minutes_a_roll": prepared.pace,
        "minutes": prepared.minutes,
        "metrics": as_dicts(prepared.across.metrics),
        "across_tables": prepared.across.to_dict(),
        "pcs": {name: as_dicts(figures) for name, figures in prepared.pcs.items()},
        "contingencies": [
            each.turn._asdict()
            | each.remedy._asdict()
            | {"as_planned": as_dicts(each.as_planned), "remedied": as_dicts(each.remedied)}
            for each in prepared.contingencies
        ],
    }
