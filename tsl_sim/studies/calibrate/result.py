"""What `calibrate` found."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tsl_sim.figures.panel import AcrossTables
from tsl_sim.language.campaign_metrics import IN_TIME
from tsl_sim.language.metrics import amounts_among
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.feels import Feel
from tsl_sim.studies.calibrate.levers import Lever
from tsl_sim.studies.calibrate.output import scene_output, scene_text
from tsl_sim.studies.calibrate.parameter import Parameter, Threshold, TrackLength
from tsl_sim.studies.calibrate.plans import LeverAdvice
from tsl_sim.studies.calibrate.request import CalibrateRequest
from tsl_sim.studies.calibrate.spots import Arrival
from tsl_sim.studies.calibrate.targets import Target
from tsl_sim.studies.calibrate.versions import Version
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.version import versions


@dataclass(frozen=True, repr=False, kw_only=True)
class Calibration(ChartedResult):
    """Has `recommended`, `reachable`, the advised `scenario`, and `save` to write that to a file."""

    request: CalibrateRequest
    parameter: Parameter
    arrival: Arrival | None  # if the scene is one of several
    feel: Feel | None
    targets: list[Target]
    key_metrics: list[str]  # the usual ones, then any other that has a target
    candidates: dict[int, Version]  # by threshold or start
    recommended: int
    """The threshold, the track's start or the cost of an Advance that best fits the targets by itself."""
    levers: LeverAdvice | None  # if they were searched
    styles: dict[tuple[str, str], Version]  # the advice, by side and style
    across: AcrossTables  # the advice
    holds_at: list[str]  # the other tables at which it meets the targets
    warnings: list[str]  # of phases that move, and of whatever never comes up as advised
    assumptions: list[str]

    @property
    def scene(self) -> Scenario:
        """Before any advice, in any style that was asked for."""
        return self.parameter.scene

    @property
    def foe(self) -> str | None:
        """Whose threshold was tuned."""
        return self.parameter.name if isinstance(self.parameter, Threshold) else None

    @property
    def track(self) -> str | None:
        """Or else the track whose start was."""
        return self.parameter.name if isinstance(self.parameter, TrackLength) else None

    @cached_property
    def amounts(self) -> tuple[str, ...]:
        return amounts_among(IN_TIME | self.scene.metrics)

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def best(self) -> Version:
        """At `recommended`."""
        return self.candidates[self.recommended]

    @property
    def advised(self) -> Version:
        """Levers included."""
        return self.levers.winner if self.levers else self.best

    @property
    def reachable(self) -> bool:
        """Whether `recommended` meets every target."""
        return self.best.meets

    @property
    def holds_across_styles(self) -> bool | None:
        """Whether the final advice meets the targets in every shipped style. None if that was not checked."""
        return all(version.meets for version in self.styles.values()) if self.styles else None

    @property
    def scenario(self) -> Record:
        """The scene as finally advised, levers included, in the shape of a file."""
        return self.advised.scenario.written()

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a copy of the file with the advice in it. `force` replaces any file but those that it was made from."""
        scene_output(path, force).write(scene_text(self.advised.scenario, Path(path)), self.request.paths)

    def records(self) -> list[Record]:
        return [
            {**self._value(value), "metric": name, **estimate.to_dict(), "recommended": value == self.recommended}
            | version.verdict()
            | {"seed": self.seed}
            for value, version in self.candidates.items()
            for name, estimate in version.metrics.items()
        ]

    def to_dict(self) -> Record:
        """`name`, `scene`; the `foe` or `track` that was tuned; `feel`, `targets`; the value `recommended` with no
        lever, and whether the targets are `reachable` so; `candidates`, each {threshold, start, metrics, usual, meets,
        borderline, method, trials}; what the `levers` add and the `plan`, null without a search; the advice in other
        `styles`, and `holds_across_styles`; `across_tables` and `tables` as for simulate, with {meets}; `warnings`;
        `seed`; `assumptions`; `versions`.
        """
        return {
            "name": self.parameter.scenario.name,
            "scene": self.scene.name if self.arrival else None,
            "foe": self.foe,
            "track": self.track,
            "feel": self.feel and self.feel.name,
            "targets": [target.to_dict() for target in self.targets],
            "recommended": self.recommended,
            "reachable": self.reachable,
            "candidates": [self._value(value) | version.to_dict() for value, version in self.candidates.items()],
            "levers": self.levers and [self._single(self.levers, lever) for lever in self.levers.singles],
            "plan": self.levers and _plan(self.levers),
            "holds_across_styles": self.holds_across_styles,
            "styles": [{"side": side, "style": name} | each.to_dict() for (side, name), each in self.styles.items()],
            "across_tables": self.across.to_dict(),
            "tables": [each | {"meets": each["table"] in self.holds_at} for each in self.across.records()],
            "seed": self.seed,
            "warnings": self.warnings,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def page(self) -> Page:
        from tsl_sim.studies.calibrate.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.calibrate.chart import chart

        return chart(self)

    def _value(self, value: int) -> Record:
        return {"threshold": value, self.parameter.key: value}

    def _single(self, found: LeverAdvice, lever: Lever) -> Record:
        adds = {metric: found.adds(lever, metric).to_dict() for metric in self.key_metrics}
        return _described(lever) | {"adds": adds} | found.singles[lever].verdict()


def _plan(found: LeverAdvice) -> Record:
    levers = [_described(lever) for lever in found.plan.levers]
    return {"threshold": found.plan.threshold, "levers": levers} | found.winner.to_dict()


def _described(lever: Lever) -> Record:
    return {"lever": lever.kind, "setting": lever.setting, "text": lever.text}
