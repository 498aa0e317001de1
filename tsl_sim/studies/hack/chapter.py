"""What a hack does, in a report."""

from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.trimming import Needs
from tsl_sim.studies.chapter import Chapter, Keys, NamedStyles
from tsl_sim.studies.hack.result import Hack


class HackChapter(Chapter[Hack]):
    heading = "What the hack does"
    keys = Keys(rows={"causes": ("id",), "playbooks": ("id",), "stats": ("id",)})

    def needs(self, result: Hack, scenario: Scenario) -> Needs:
        file = scenario.file
        replaced = frozenset(file.moves.keys() & rulebook.playbook_moves().keys())
        return Needs(scene=False, campaign=False, named=replaced, whole=frozenset(file.playbooks))

    def styles(self, result: Hack) -> NamedStyles:
        return NamedStyles(gm=result.request.gm_style)
