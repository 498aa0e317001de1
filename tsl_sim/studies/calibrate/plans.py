"""Mixes of levers, and how they fared."""

from dataclasses import dataclass
from typing import NamedTuple

from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.calibrate.levers import Lever
from tsl_sim.studies.calibrate.versions import Version


class Plan(NamedTuple):
    threshold: int
    levers: tuple[Lever, ...] = ()


@dataclass(frozen=True)
class LeverAdvice:
    """What the search over levers found."""

    metric: str  # the one that the threshold misses by most
    base: Version  # the best threshold with no lever, on the same dice as the singles
    singles: dict[Lever, Version]  # those that push the way that is needed, the strongest first
    plan: Plan  # the simplest that meets the targets, or else the nearest
    winner: Version  # that plan on fresh trials
    tried: int

    def adds(self, lever: Lever, metric: str) -> Estimate:
        return self.singles[lever].metrics[metric] - self.base.metrics[metric]
