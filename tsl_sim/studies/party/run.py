"""Who is in the party, by the sheets that the table already keeps?"""

import os
from dataclasses import dataclass
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.files.writing import Output
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.parties import Imported
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.rosters import Rosters, paths_of
from tsl_sim.scenario.rosters.cells import for_a_cell
from tsl_sim.scenario.rosters.headings import TRACKS
from tsl_sim.scenario.rosters.names import for_lists
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False)
class Party(Result):
    topic = "party"

    _scenario: Scenario
    _notes: Notes
    read_from: dict[str, str]  # the file and the place in it, by PC

    @property
    def warnings(self) -> list[str]:
        return self._notes.of("warnings")

    @property
    def left_out(self) -> list[str]:
        return self._notes.of("left_out")

    @property
    def assumptions(self) -> list[str]:
        return self._notes.of("assumptions")

    @property
    def party(self) -> list[Record]:
        """The PCs, as a scenario's `party` holds them."""
        return [pc.written() for pc in self._scenario.file.party]

    def to_yaml(self) -> str:
        return to_yaml({"party": self.party})

    def records(self) -> list[Record]:
        """A roster, which reads back as the same party."""
        in_lists = for_lists([pc.name for pc in self._scenario.party])
        return [
            {
                "name": for_a_cell(pc.name),
                "pronouns": for_a_cell(own.pronouns) if "pronouns" in own.model_fields_set else None,
                "playbook": pc.playbook or "none",  # a line with no playbook could be taken for a total
                **pc.stats,
                "conditions": ", ".join(own.conditions),
                "locked": ", ".join(pc.locked),
                "strings": ", ".join(f"{in_lists[other]}: {count}" for other, count in pc.strings_on.items()),
                "smitten_with": ", ".join(in_lists[other] for other in pc.smitten_with),
                "moves": ", ".join(
                    f"{move} ({', '.join(pc.chosen_moves[move])})" if move in pc.chosen_moves else move
                    for move in pc.moves
                ),
                "xp": pc.xp,
                "forward": pc.forward,
                "ongoing": pc.ongoing,
                **{name if name in TRACKS else f"{name} track": value for name, value in pc.tracks.items()},
            }
            for pc, own in zip(self._scenario.party, self._scenario.file.party, strict=True)
        ]

    def to_dict(self) -> Record:
        return {key: getattr(self, key) for key in ("party", "read_from", "warnings", "left_out", "assumptions")}


def party(*files: Rosters, output: str | os.PathLike[str] | None = None, force: bool = False) -> Party:
    """Read PCs from spreadsheets (CSV, xlsx) and Foundry or Roll20 exports. `output` is a YAML file to write."""
    if not (paths := paths_of(path for each in files for path in paths_of(each))):
        raise InputError("name a roster: a spreadsheet, or a Foundry or Roll20 export")
    imported = Imported(dict(enumerate(paths)))
    scenario = resolve(imported.seated_in(ScenarioFile(), Glossary([imported.outline()])), "Party")
    origins = {pc.name: sheet.origin for pc, sheet in zip(scenario.party, imported.sheets, strict=True)}
    result = Party(scenario, imported.notes, origins)
    if output is not None:
        Output(Path(output), "yaml", "tsl-sim party", force).write(result.to_yaml(), paths)
    return result


STUDY = Study(Request, lambda request, work: party(), party)  # TO CONVERT
