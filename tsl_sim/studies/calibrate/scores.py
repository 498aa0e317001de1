"""The one place where `calibrate` plays a scene. Versions that are played the same way share their dice."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from tsl_sim.figures.measured import Measured
from tsl_sim.figures.panel import AcrossTables
from tsl_sim.scenario.panel import campaign_at_each_table, scene_at_each_table
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.studies import panel
from tsl_sim.studies.calibrate.spots import Arrival, Spot
from tsl_sim.studies.calibrate.targets import Target
from tsl_sim.studies.calibrate.versions import Version
from tsl_sim.studies.evaluate import evaluate
from tsl_sim.studies.request import Work
from tsl_sim.studies.sessions import Played, play_campaigns

K = TypeVar("K")

_ROUGH = 5  # a rough look plays this many times fewer scenes
_FEWEST = 1_000  # below which fewer save no time


class Scorer:
    def __init__(self, spot: Spot, targets: Sequence[Target], trials: int, seed: int, is_typical: bool) -> None:
        self.spot, self.targets, self.trials, self.seed = spot, targets, trials, seed
        # Saved pages in the other styles played a plain fifth, and must rerun on as many.
        fewest = min(trials, _FEWEST) if is_typical else 1
        self.few = max(fewest, trials // _ROUGH)

    def closely(self, scenes: Mapping[K, Scenario], work: Work, exact_if_cheap: bool) -> dict[K, Version]:
        """On the user's own seed, which no plan is chosen by."""
        return self._played(scenes, self.trials, self.seed, work, exact_if_cheap)

    def briefly(self, scenes: Mapping[K, Scenario], work: Work) -> dict[K, Version]:
        """The first of the scenes that `closely` plays."""
        return self._played(scenes, self.few, self.seed, work)

    def roughly(self, scenes: Mapping[K, Scenario], work: Work) -> dict[K, Version]:
        """To choose among plans."""
        return self._played(scenes, self.few, self.seed + 1, work)

    def again(self, scenes: Mapping[K, Scenario], work: Work) -> dict[K, Version]:
        """To settle what a rough look left in doubt."""
        return self._played(scenes, self.trials, self.seed + 2, work)

    def across_tables(self, advised: Version, with_others: bool, work: Work) -> tuple[AcrossTables, Arrival | None]:
        spot, scenario = self.spot, advised.scenario
        if spot.position is None:
            trials = min(self.trials, panel.SCENES)
            scenes = scene_at_each_table(scenario) if with_others else {}
            return panel.around(advised.metrics, scenario, scenes, trials, self.seed, work), None
        schedule, others = schedule_of(scenario), campaign_at_each_table(scenario) if with_others else {}
        every_table = [spot.as_far_as_needed(each) for each in (schedule, *others.values())]
        trials = min(self.trials, panel.campaigns_of(spot.session))
        found = play_campaigns(every_table, trials, self.seed, work, details=True)
        figures = [self._of_the_scene(each, spot.position).metrics for each in found]
        across = panel.across(others, figures, trials, advised.metrics, spot.metrics_of(scenario))
        earlier = [schedule.scenes[each].name for each in schedule.sessions[spot.session - 1] if each < spot.position]
        pcs = found[0].pcs_in(spot.session, spot.position).values()
        return across, Arrival(earlier, spot.session, sum(pc.metrics["arrives_with"].mean for pc in pcs))

    def _played(
        self, files: Mapping[K, Scenario], trials: int, seed: int, work: Work, exact_if_cheap: bool = False
    ) -> dict[K, Version]:
        if (position := self.spot.position) is None:
            scenes = list(files.values())
            found = evaluate(scenes, trials, seed, work, exact_if_cheap=exact_if_cheap)
        else:
            schedules = [self.spot.as_far_as_needed(schedule_of(each)) for each in files.values()]
            scenes = [each.scenes[position] for each in schedules]
            found = [self._of_the_scene(each, position) for each in play_campaigns(schedules, trials, seed, work)]
        return {
            key: Version(files[key], scene, measured, self.targets)
            for key, scene, measured in zip(files, scenes, found, strict=True)
        }

    def _of_the_scene(self, played: Played, position: int) -> Measured:
        measure = played.scene_with_advances if self.spot.up_to_the_finale else played.scene
        return measure(self.spot.session, position)
