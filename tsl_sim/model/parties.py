"""Where a scenario's party comes from: its own entries, the rosters that it names, or others swapped in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem, listed
from tsl_sim.files.documents import Document, read_document
from tsl_sim.files.text import fold
from tsl_sim.model import rosters
from tsl_sim.model.characters import PC
from tsl_sim.model.fields import as_list
from tsl_sim.model.glossary import Glossary, entries
from tsl_sim.model.rosters.matching import matched, outline
from tsl_sim.model.rosters.sheets import Notes
from tsl_sim.model.scenario import ScenarioFile
from tsl_sim.model.ties import without_ties


class Imported:
    """The PCs in some roster files. A file's PCs take the position that its name has in `party`."""

    def __init__(self, paths: Mapping[int, Path]) -> None:
        self.paths = paths
        self.notes = Notes()
        self.sheets = rosters.read_sheets(list(paths.values()), self.notes) if paths else []

    def outline(self) -> dict[str, Any]:
        return outline(self.sheets)

    def seated_in(self, file: ScenarioFile, glossary: Glossary) -> ScenarioFile:
        if not self.paths:
            return file
        own = iter(file.party)
        party: list[PC] = []
        for position in range(len(file.party) + len(self.paths)):
            if path := self.paths.get(position):
                party += (matched(sheet, glossary, file, self.notes) for sheet in self.sheets if sheet.path == path)
            else:
                party.append(next(own))
        if len(party) > limits.PARTY:
            raise InputError(f"with its rosters, the party is over the limit of {limits.PARTY} PCs")
        return file.model_copy(update={"party": tuple(party)})

    def sentences(self) -> tuple[str, ...]:
        read = [f"PCs were read from {listed(path.name for path in self.paths.values())}."] if self.paths else []
        return (*read, *self.notes.sentences())


def without(document: Document, key: str) -> Document:
    return _changed(document, key, None)


def without_rosters(document: Document) -> Document:
    """The document with only the PCs that it writes out itself, each still at her line."""
    party = as_list(entries(document.data).get("party"))
    kept = [position for position, entry in enumerate(party) if not rosters.names_a_file(entry)]
    if len(kept) == len(party):
        return document
    lines = {place: line for place, line in document.lines.items() if place[:1] != ("party",) or len(place) == 1}
    moved = {old: new for new, old in enumerate(kept)}
    for place, line in document.lines.items():
        if place not in lines and place[1] in moved:
            lines["party", moved[int(place[1])], *place[2:]] = line
    return replace(_changed(document, "party", [party[position] for position in kept]), lines=lines)


def swapped_party(documents: Sequence[Document], paths: Sequence[Path]) -> tuple[list[Document], Imported]:
    """The documents without their party, and the one that takes its place: rosters, or one YAML file's."""
    is_yaml = len(paths) == 1 and paths[0].suffix.lower() in rosters.YAML
    imported, new = (Imported({}), [_party_in(paths[0])]) if is_yaml else (Imported(dict(enumerate(paths))), [])
    others = [without(document, "party") for document in documents]
    glossary = Glossary([imported.outline(), *(document.data for document in (*new, *others))])
    present = set(map(fold, glossary.characters))
    for document in others:
        data, cut = without_ties(document.data, lambda name: fold(name) not in present)
        new.append(replace(document, data=data))
        for tie in cut:
            imported.notes.add("left_out", tie.whose, f"{tie.kind} {tie.other}, who is not in this party")
    return new, imported


def _party_in(path: Path) -> Document:
    document = read_document(path)
    if not (party := entries(document.data).get("party")):
        raise InputError(Problem('this file has no "party"', str(path)))
    return replace(document, data={"party": party})


def _changed(document: Document, key: str, value: Any) -> Document:
    if not isinstance(document.data, Mapping):
        return document
    return replace(document, data={k: value if fold(str(k)) == key else v for k, v in document.data.items()})
