"""All that is found about one playbook."""

from collections.abc import Sequence
from dataclasses import dataclass

from tsl_sim.figures.estimates import Estimate, as_columns
from tsl_sim.studies.balance.reports import Pair
from tsl_sim.studies.balance.standard import StatLine
from tsl_sim.studies.balance.verdict import Verdict
from tsl_sim.studies.result import Record

KINDS = {
    "worst": "worst starting build",
    "middling": "average starting build",
    "best": "best starting build",
    "advanced": "advanced build",
}


@dataclass(frozen=True)
class Sheet:
    stats: StatLine
    picks: tuple[str, ...]


@dataclass(frozen=True)
class Build:
    sheet: Sheet | None  # None for the average of them all
    score: Estimate
    ease: Estimate
    growth: Estimate


@dataclass(frozen=True)
class Meter:
    """How a feature's track behaves in the two sessions."""

    name: str
    top: int
    fills: Estimate  # the chance that it ever does
    times: Estimate  # a session
    turns: Estimate | None  # of hers before it first fills, where it does


@dataclass(frozen=True)
class Builds:
    id: str
    name: str
    stats: tuple[str, ...]  # the game's, in the order of a sheet's
    count: int  # of the starting builds that were played
    worst: Build
    middling: Build
    best: Build
    advanced: Build
    meters: tuple[Meter, ...]


@dataclass(frozen=True)
class PlaybookReport:
    builds: Builds
    verdict: Verdict
    near: Verdict | None
    reason: str
    faults: Sequence[str] = ()
    pairs: Sequence[Pair] = ()

    def record(self) -> Record:
        builds = self.builds
        head = {"id": builds.id, "name": builds.name, "verdict": self.verdict, "borderline": self.near is not None}
        scores = {"worst": builds.worst, "middle": builds.middling, "best": builds.best, "advanced": builds.advanced}
        columns = {key: value for name, each in scores.items() for key, value in as_columns(name, each.score).items()}
        return head | {"builds": builds.count} | columns

    def to_dict(self) -> Record:
        return self.record() | {
            "reason": self.reason,
            "sheets": [_build_record(kind, getattr(self.builds, kind), self.builds.stats) for kind in KINDS],
            "tracks": [_meter_record(meter) for meter in self.builds.meters],
            "pairs": [pair.to_dict() for pair in self.pairs],
            "faults": list(self.faults),
        }


def _build_record(kind: str, build: Build, stats: tuple[str, ...]) -> Record:
    sheet = build.sheet
    keys = {"stats": dict(zip(stats, sheet.stats, strict=True)), "picks": list(sheet.picks)} if sheet else {}
    return {"build": kind, **keys, "ease": build.ease.to_dict(), "growth": build.growth.to_dict()}


def _meter_record(meter: Meter) -> Record:
    figures = {"fills": meter.fills, "times_a_session": meter.times, "turns_to_fill": meter.turns}
    return {"track": meter.name, "max": meter.top} | {name: each.to_dict() for name, each in figures.items() if each}
