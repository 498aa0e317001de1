"""Where a scenario's party comes from: its own entries, the rosters that it names, or others swapped in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.documents import Document, read_document
from tsl_sim.files.text import fold, name_meant
from tsl_sim.language.ids import titled
from tsl_sim.language.values import as_list
from tsl_sim.scenario import rosters
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.glossary import Glossary, entries
from tsl_sim.scenario.includes import beside, with_includes
from tsl_sim.scenario.rosters.holders import with_ties_given
from tsl_sim.scenario.rosters.matching import matched, outline
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.scenario import ScenarioFile
from tsl_sim.scenario.ties import without_ties

HOMEBREW = ("moves", "playbooks", "tracks", "fiction")  # what a party in YAML brings with it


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
        return with_ties_given(file.model_copy(update={"party": tuple(party)}), self.sheets, glossary, self.notes)

    def sentences(self) -> tuple[str, ...]:
        """Fit to publish. Even a file's name is not, as it is often a player's."""
        read = ["PCs were read from a roster."] if self.paths else []
        return (*read, *self.notes.public_sentences())


def home_of(documents: Sequence[Document], key: str | int) -> Document:
    """The last document to give this key."""
    return next((each for each in reversed(documents) if entries(each.data).get(str(key)) is not None), documents[-1])


def own_party(documents: Sequence[Document]) -> tuple[list[Document], Imported]:
    """The documents with the rosters that they name taken out, and those rosters read."""
    home, paths = home_of(documents, "party"), {}
    for position, entry in enumerate(as_list(entries(home.data).get("party"))):
        if rosters.names_a_file(entry):
            try:
                paths[position] = beside(home, str(entry).strip(), documents[-1])
            except ValueError as error:
                raise InputError(home.problem(("party", position), str(error))) from error
    return [_without_rosters(each) for each in documents], Imported(paths)


def without(document: Document, key: str) -> Document:
    return _changed(document, key, None)


def _without_rosters(document: Document) -> Document:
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
    new, imported = own_party(_party_in(paths[0], documents)) if is_yaml else ([], Imported(dict(enumerate(paths))))
    others = [_giving_way(without(document, "party"), new, imported.notes) for document in documents]
    glossary = Glossary([imported.outline(), *(document.data for document in (*new, *others))])
    return [*new, *without_strangers(others, glossary, imported.notes)], imported


def without_strangers(documents: Sequence[Document], glossary: Glossary, notes: Notes) -> list[Document]:
    """The documents without their ties to the PCs of a party that has been replaced."""
    kept = []
    for document in documents:
        data, cut = without_ties(document.data, lambda name: not name_meant(name, glossary.characters))
        kept.append(replace(document, data=data))
        for tie in cut:
            notes.add_public("left_out", tie.whose, f"{tie.kind} {tie.other}, who is not in this party")
    return kept


def _party_in(path: Path, scenario: Sequence[Document]) -> list[Document]:
    """The file and its includes, cut down to the party and its homebrew."""
    documents = list(with_includes(read_document(path), (), {}))
    home = home_of(documents, "party")
    if not entries(home.data).get("party"):
        raise InputError(Problem('this file has no "party"', str(path)))
    # Homebrew that the scenario reads too keeps its place there, under whatever the scenario overrides.
    shared = {each.path.resolve() for each in scenario if each.path}
    cut = []
    for document in documents:
        keys = [] if document.path and document.path.resolve() in shared else [*HOMEBREW, "game"]
        keys += ["party"] if document is home else []
        cut.append(replace(document, data={key: v for key, v in entries(document.data).items() if key in keys}))
    return cut


def _giving_way(document: Document, party: Sequence[Document], notes: Notes) -> Document:
    """The document without the homebrew that the party defines in another way."""
    for key in HOMEBREW:
        brought = {name: entry for each in party for name, entry in entries(entries(each.data).get(key)).items()}
        own = entries(entries(document.data).get(key))
        clashes = [name for name in own if name in brought and own[name] != brought[name]]
        if clashes:
            document = _changed(document, key, {name: own[name] for name in own if name not in clashes})
        for name in clashes:
            notes.add_public("assumptions", "the party", f"its own {titled(name)} in place of the scenario's")
    return document


def _changed(document: Document, key: str, value: Any) -> Document:
    if not isinstance(document.data, Mapping):
        return document
    return replace(document, data={k: value if fold(str(k)) == key else v for k, v in document.data.items()})
