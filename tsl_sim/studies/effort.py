"""What sampling costs, counted and never timed, so that a search stops at the same place on any machine.

The unit is one roll in one trial of a plain duel.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tsl_sim.figures.measured import Measured
from tsl_sim.rules.variants import batches
from tsl_sim.scenario.scenario import Scenario

_A_STEP = 20_000  # Python's own cost for each roll of a batch, however many rows it has


class Cost(NamedTuple):
    """Of sampling one scene."""

    a_batch: float
    a_trial: float

    def of(self, trials: int) -> float:
        return self.a_batch + self.a_trial * trials


def cost_of(scene: Scenario, measured: Measured) -> Cost:
    """A batch goes on until its longest scene ends."""
    width, longest = _width(scene), max(measured.distribution("turns"))
    return Cost(width * _A_STEP * (1 + longest), width * (1 + measured.metrics["turns"].mean))


def effort_of(scenes: Sequence[Scenario], measured: Sequence[Measured]) -> float:
    """Of the one pass that sampled these."""
    costs = [cost_of(scene, each) for scene, each in zip(scenes, measured, strict=True)]
    steps = sum(max(costs[position].a_batch for position in batch) for batch in batches(scenes, len(scenes)))
    return steps + sum(cost.a_trial * (each.trials or 0) for cost, each in zip(costs, measured, strict=True))


def _width(scene: Scenario) -> float:
    """How many times dearer a roll is than in a plain duel, as fitted to the examples."""
    moves = sum(len(pc.moves) for pc in scene.party)
    return (6 + len(scene.party) + 2 * len(scene.foes) + moves) / 9
