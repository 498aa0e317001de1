"""From a file, a shipped example's name or plain data to a validated scenario."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tsl_sim.errors import InputError, Problem, few_suggestions, unknown
from tsl_sim.files.documents import Document, Place, read_document
from tsl_sim.files.text import fold
from tsl_sim.language.book import reading_under
from tsl_sim.language.game import RULEBOOK
from tsl_sim.scenario.clashes import mistakes_across
from tsl_sim.scenario.english import SUFFIXES, AlreadyRead, English, document_at, with_english_read
from tsl_sim.scenario.glossary import Glossary, entries
from tsl_sim.scenario.hacks import check_the_game, game_of
from tsl_sim.scenario.includes import with_includes
from tsl_sim.scenario.lone_moves import as_a_whole_file
from tsl_sim.scenario.merging import merged
from tsl_sim.scenario.parties import HOMEBREW, home_of, own_party, swapped_party, without, without_strangers
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.restyling import restyling
from tsl_sim.scenario.rosters import Rosters, paths_of
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.scenario.scene_files import name_for, scene_files, with_scenes_read
from tsl_sim.scenario.validation import validate

Source = str | os.PathLike[str] | Mapping[str, Any] | Document | Scenario

EXAMPLES = {path.stem: path for path in sorted(RULEBOOK.glob("examples/*.yaml"))}


def load_scene(
    source: Source, players_style: str | None = None, gm_style: str | None = None, party: Rosters | None = None
) -> Scenario:
    """A scenario that can be played, perhaps with its habits swapped for named styles."""
    scenario = load(source, party)
    file = scenario.origin
    if not scenario.party:
        raise InputError(Problem('a scene needs a "party"; `tsl-sim examples` has files to start from', file))
    if scenario.file.has_scenes:
        raise InputError(Problem("this file is a campaign of several scenes, and this needs one scene", file))
    if not scenario.file.says_when_it_stops:
        raise InputError(Problem('a scene needs "foes", or "endings" or "max_turns" to say when it stops', file))
    notes = tuple(dict.fromkeys((*scenario.notes, *only_one_scene(scenario))))
    return with_styles(replace(scenario, notes=notes), players_style, gm_style)


def only_one_scene(scenario: Scenario) -> list[str]:
    """What to say when a campaign's file is played as a lone scene."""
    if not scenario.file.campaign:
        return []
    return ["This plays the file's own scene once, not its campaign; `tsl-sim campaign` plays that."]


def load(source: Source, party: Rosters | None = None, under: Source | None = None) -> Scenario:
    """Any tsl-sim file. It need not hold a scene. The PCs in the `party` files take the place of its own.

    It is read as if it included the game and the homebrew of the file that it is `under`.
    """
    swapped = paths_of(party)
    if isinstance(source, Scenario):
        if not swapped:
            return source
        scenario = load(source.written(), swapped)
        return replace(scenario, paths=(*scenario.paths, *source.paths), source=source.source, text=source.text)
    main = open_document(source)
    documents, chains = scene_files(_without_replaced([*_rules_of(under), *with_includes(main, (), {})]))
    of_scenes = [without(each, "party") for chain in chains.values() for each in _without_replaced(chain)]
    with reading_under(game_of([*of_scenes, *documents])):
        listed = with_english_read([*of_scenes, *documents])
        listed, imported = swapped_party(listed, swapped) if swapped else own_party(listed)
    glossary = Glossary([imported.outline(), *(document.data for document in listed)], game_of(listed))
    start = len(listed) - len(documents) - len(of_scenes)  # a party that is swapped in comes first
    stop = start + len(of_scenes)
    if any(entries(each.data).get("party") for chain in chains.values() for each in chain):
        listed[start:stop] = without_strangers(listed[start:stop], glossary, imported.notes)
    with few_suggestions():
        files = _validated(listed, glossary)
    in_order = iter(files[start:stop])
    read = {position: (name_for(chain), [next(in_order) for _ in chain]) for position, chain in chains.items()}
    file = with_scenes_read(merged(files[:start] + files[stop:]), read)
    if game := merged(files).game:  # a scene's own file may bring it, and it holds for them all
        file = file.model_copy(update={"game": game})
    name = files[-1].name or (main.path.stem if main.path else "Scene")
    paths = (*imported.paths.values(), *(each.path for each in listed if each.path))
    scenario = resolve(imported.seated_in(file, glossary), name, tuple(reversed(dict.fromkeys(reversed(paths)))))
    check_the_game(scenario, listed)
    homes = listed[:start] + listed[stop:]
    if problems := [_placed(place, message, homes, chains) for place, message in mistakes_across(scenario)]:
        raise InputError(*problems)
    is_english = isinstance(main, English)
    return replace(scenario, notes=imported.sentences(), source=main.path, text=main.text, is_english=is_english)


def _rules_of(source: Source | None) -> list[Document]:
    if source is None:
        return []
    hack = load(source)
    rules = {key: value for key, value in hack.written().items() if key in (*HOMEBREW, "game", "rulings")}
    return [AlreadyRead(rules, hack.origin, hack.source)]


def _placed(place: Place, message: str, documents: Sequence[Document], chains: Mapping[int, list[Document]]) -> Problem:
    chain = chains.get(int(place[2]), []) if place[:2] == ("campaign", "scenes") else []
    if home := next((each for each in reversed(chain) if len(place) > 3 and place[3:4] in each.lines), None):
        return home.problem(place[3:], message)
    return home_of(documents, place[0]).problem(place, message)


def _validated(documents: Sequence[Document], glossary: Glossary) -> list[ScenarioFile]:
    files, problems = [], list[Problem]()
    for document in documents:
        try:
            files.append(validate(ScenarioFile, document, glossary))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return files


def _without_replaced(documents: Sequence[Document]) -> Sequence[Document]:
    """Characters whom a later file replaces are gone, so nothing may refer to them."""
    for key in ("party", "foes", "allies"):
        home = home_of(documents, key)
        documents = [each if each is home else without(each, key) for each in documents]
    return documents


def open_document(source: str | os.PathLike[str] | Mapping[str, Any] | Document) -> Document:
    return as_a_whole_file(_as_typed(source))


def _as_typed(source: str | os.PathLike[str] | Mapping[str, Any] | Document) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return Document(source)
    if not os.path.isfile(source) and (example := example_called(str(source))):
        return read_document(example)
    if not os.path.lexists(source):
        nearby = [path.name for path in Path().iterdir() if path.suffix in (".yaml", ".yml", *SUFFIXES)]
        raise InputError(unknown("file or example", source, [*EXAMPLES, *nearby]))
    return document_at(Path(source))


def is_a_file(source: Source) -> bool:
    """As opposed to other words, such as the name of a move."""
    return not isinstance(source, str) or os.path.lexists(source) or example_called(source) is not None


def example_called(name: str) -> Path | None:
    return EXAMPLES.get(fold(name).replace("_", "-"))


def with_styles(scenario: Scenario, players: str | None = None, gm: str | None = None) -> Scenario:
    """The same scene with every PC's habits, or the GM's, replaced by a named style."""
    return restyling(scenario, players, gm).apply(scenario)
