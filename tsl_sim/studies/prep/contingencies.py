"""What to do if a scene goes off course, found by playing on from there with each remedy."""

from collections.abc import Iterator, Mapping
from math import ceil

from tsl_sim.figures.panel import Figures
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.prep.midway import MOST_MINIONS, midway
from tsl_sim.studies.prep.result import BEARABLE, Contingency, Remedy, Turn, brink_in
from tsl_sim.studies.request import Work
from tsl_sim.studies.sessions import play_campaigns

TRIALS = 1_000  # of each remedy

_AT_THE_BRINK = 2  # PCs
_KEPT = ("turns", "any_pc_defeated", "success")


class Planner:
    def __init__(
        self, scenario: Scenario, scene: Scenario, position: int, figures: Figures, pcs: Mapping[str, Figures]
    ) -> None:
        """`figures` are the scene's as planned, and `pcs` each PC's in it."""
        self.scenario, self.scene, self.position, self.figures, self.pcs = scenario, scene, position, figures, pcs
        self.bearable = max(BEARABLE, figures["any_pc_defeated"].mean)

    def contingencies(self, is_the_first: bool, trials: int, seed: int, work: Work) -> list[Contingency]:
        if (her := self.scene.main_foe) is None:
            return []
        turns = list(self._turns(her, is_the_first))
        cases = [(number, remedy) for number, turn in enumerate(turns) for remedy in self._remedies(turn, her)]
        versions = [midway(self.scenario, self.scene, self.position, turns[n], remedy) for n, remedy in cases]
        outcomes: list[dict[Remedy, Figures]] = [{} for _ in turns]
        for (number, remedy), played in zip(cases, play_campaigns(versions, trials, seed, work), strict=True):
            metrics = played.scene(1, self.position).metrics
            outcomes[number][remedy] = {name: metrics[name] for name in _KEPT}
        found = []
        for turn, each in zip(turns, outcomes, strict=True):
            remedy, none = self._best(turn, each), Remedy(her.threshold)
            if remedy != none or turn.trouble == "going_badly":
                found.append(Contingency(turn, remedy, each[none], each[remedy]))
        return found

    def _turns(self, her: Foe, is_the_first: bool) -> Iterator[Turn]:
        arriving = {name: each["arrives_with"].mean for name, each in self.pcs.items()}
        usual = {name: round(mean) for name, mean in arriving.items()}
        brink = brink_in(self.scene)
        worse = ceil(sum(arriving.values()) / len(arriving)) + 1
        if not is_the_first and worse < brink and her is self.scene.foes[0]:
            yield Turn("arriving_hurt", her.name, her.conditions, dict.fromkeys(usual, worse))
        in_play = sorted((pc.name for pc in self.scene.in_play), key=lambda name: -self.pcs[name]["conditions"].mean)
        marked = min(max(1, her.conditions), her.threshold - 1)
        yield Turn("going_badly", her.name, marked, usual | dict.fromkeys(in_play[:_AT_THE_BRINK], brink))
        if self.figures["won"].mean > 1 / 2 and her.threshold - 1 > her.conditions:
            yield Turn("too_easy", her.name, her.threshold - 1, usual, max(1, int(self.figures["turns"].mean / 2)))

    def _remedies(self, turn: Turn, her: Foe) -> list[Remedy]:
        """From the least change to the greatest."""
        if turn.trouble == "too_easy":
            higher = range(her.threshold, max(her.threshold, self.scene.game.highest_threshold) + 1)
            return [*map(Remedy, higher), *(Remedy(her.threshold, minions=n + 1) for n in range(MOST_MINIONS))]
        lower = range(her.threshold, turn.marked, -1)
        return [*map(Remedy, lower), Remedy(her.threshold, gently=True), Remedy(lower[-1], gently=True)]

    def _best(self, turn: Turn, outcomes: Mapping[Remedy, Figures]) -> Remedy:
        def risk(remedy: Remedy) -> float:
            return outcomes[remedy]["any_pc_defeated"].mean

        bearable = [remedy for remedy in outcomes if risk(remedy) <= self.bearable]
        if turn.trouble != "too_easy":
            return bearable[0] if bearable else min(outcomes, key=risk)
        wanted = self.figures["turns"].mean - turn.rolls
        # To the nearest roll, so that a greater change has to earn its place.
        return min(bearable or list(outcomes)[:1], key=lambda each: round(abs(outcomes[each]["turns"].mean - wanted)))
