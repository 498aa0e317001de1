"""Reading a party from its rosters."""

import os
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.writing import Output
from tsl_sim.language.book import reading_under
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.loading import Source, load
from tsl_sim.scenario.parties import Imported
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.rosters import Rosters, paths_of
from tsl_sim.studies.party.request import PartyRequest, ReadRosters
from tsl_sim.studies.party.result import Party
from tsl_sim.studies.request import Study, Work


def party(
    *files: Rosters, game: Source | None = None, output: str | os.PathLike[str] | None = None, force: bool = False
) -> Party:
    """Read PCs from spreadsheets (CSV, xlsx) and Foundry or Roll20 exports.

    `game` is the file of the hack that they are made for. `output` is a YAML file to write.
    """
    paths = paths_of(path for each in files for path in paths_of(each))
    if not paths:
        raise InputError("name a roster: a spreadsheet, or a Foundry or Roll20 export")
    hack = load({}, under=game)
    with reading_under(hack.game):
        imported = Imported(dict(enumerate(paths)))
    file = imported.seated_in(hack.file, Glossary([imported.outline(), hack.written()], hack.game))
    rosters = ReadRosters(
        scenario=resolve(file, "Party", (*hack.paths, *paths)),
        origins=tuple(sheet.origin for sheet in imported.sheets),
        notes=imported.notes,
    )
    result = run(PartyRequest(rosters=rosters), Work())
    if output is not None:
        Output(Path(output), "yaml", "tsl-sim party", force).write(result.to_yaml(), rosters.scenario.paths)
    return result


def run(request: PartyRequest, work: Work) -> Party:
    rosters, notes = request.rosters, request.rosters.notes
    return Party(
        request=request,
        read_from={pc.name: origin for pc, origin in zip(rosters.scenario.party, rosters.origins, strict=True)},
        warnings=notes.of("warnings"),
        left_out=notes.of("left_out"),
        assumptions=notes.of("assumptions"),
        notes=notes.sentences(),
    )


STUDY = Study(PartyRequest, run, party)
