"""A told scene in a report."""

from tsl_sim.studies.chapter import Chapter, Keys, NamedStyles
from tsl_sim.studies.replay.result import Replay


class ReplayChapter(Chapter[Replay]):
    heading = "One scene, roll by roll"
    keys = Keys(findings=("events.*.event", "events.*.who"), by_chance=("metrics", "events"), one_draw=("events",))

    def styles(self, result: Replay) -> NamedStyles:
        return NamedStyles(result.request.players_style, result.request.gm_style)
