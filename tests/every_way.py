"""Playing a small scene once for each way that its draws can fall, one scene at a time."""

from math import prod

from tests.scripted import Played, Script
from tsl_sim.scenario.loading import load

TWO_D6 = tuple(range(2, 13))


class _Path(Script):
    """Follows the turnings given, then takes the first of each. Rolls of 2d6 may be written out instead."""

    def __init__(self, turnings, dice):
        super().__init__(())
        self.turnings, self.dice = list(turnings), list(dice)
        self.taken, self.chances, self.others = [], [], []

    def draw(self, *arguments):
        *_, outcomes, weights, _ = arguments
        if self.dice and tuple(outcomes) == TWO_D6:
            self.draws.append(self.dice.pop(0))
            return super().draw(*arguments)
        possible = [i for i, weight in enumerate(weights) if weight]
        if not self.turnings:
            self.turnings.append(possible[0])
            self.others += [(*self.taken, i) for i in possible[1:]]
        self.taken.append(self.turnings.pop(0))
        self.chances.append(weights[self.taken[-1]] / sum(weights))
        self.draws.append(outcomes[self.taken[-1]])
        return super().draw(*arguments)


def every_way(written, dice=(), turns=1_000):
    """Each scene that can be played, with its chance."""
    scenario, waiting = load(written), [()]
    while waiting:
        path = _Path(waiting.pop(), dice)
        scene = Played(scenario, path, turns)
        assert not path.dice, "some scripted dice were never rolled"
        waiting += path.others
        yield scene, prod(path.chances)
