"""Everything that a set of files may refer to, gathered before they are validated."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from tsl_sim.errors import unknown
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import Game
from tsl_sim.language.game_block import TO_RENAME
from tsl_sim.language.moves import Move
from tsl_sim.language.rewording import TERMS, books_id
from tsl_sim.language.values import Stray, as_list, as_pairs, read_name, says_nobody
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario

_ANY_OF = {
    "move or playbook": ("move", "playbook"),
    "move, option or track": ("move", "option", "track"),
    "fact of the fiction or move": ("fact of the fiction", "move"),
}


class Shelf:
    """The names that one source defines. Files are read leniently here: their mistakes are reported later."""

    def __init__(self, files: Iterable[Any], game: Game = BOOK) -> None:
        self.ids: dict[str, dict[str, str]] = defaultdict(dict)  # by kind, then by each folded spelling
        self.options: dict[str, list[str]] = defaultdict(list)
        for scene in (scene for file in files for scene in _scenes(entries(file))):
            for name, move in entries(scene.get("moves")).items():
                self._add_move(game.move_called(name), entries(move))
            for name, playbook in entries(scene.get("playbooks")).items():
                self.add("playbook", game.move_called(name), entries(playbook).get("name"))
            for name in entries(scene.get("tracks")):
                self.add("track", name)
                self.add("shared track", name)

    def add(self, kind: str, identifier: str, printed: Any = None) -> None:
        self.ids[kind][identifier] = identifier
        if isinstance(printed, str):
            self.ids[kind].setdefault(fold(printed), identifier)

    def _add_move(self, name: str, move: Mapping[str, Any]) -> None:
        for printed in (move.get("name"), *as_list(move.get("also_called"))):
            self.add("move", name, printed)
        self.options[name] = []
        for part in (move, *map(entries, as_list(move.get("modifies")))):
            self.options[name] += entries(part.get("options"))
            for modified in as_list(part.get("move")):
                self.options[f"+{fold(str(modified))}"] += entries(part.get("options"))
        for option in self.options[name]:
            self.add("option", option)
        for track in entries(move.get("tracks")):
            self.add("track", track)
        for fact in entries(move.get("fiction")):
            self.add("fact of the fiction", fact)
        if "chance" in move or "scene_chance" in move:
            self.add("fact of the fiction", name, move.get("name"))


class Glossary:
    def __init__(self, files: Collection[Any], game: Game = BOOK) -> None:
        self.game, self._own = game, Shelf(files, game)
        self.characters: Collection[str] = list(dict.fromkeys(_characters(files)))
        self._playbooks = [
            fold(str(entries(pc).get("playbook"))).removeprefix("the_")
            for file in files
            for pc in as_list(entries(file).get("party"))
        ]

    def _shelves(self) -> Iterator[Shelf]:
        """Nearest first, so that most scenes never wait for all nine playbooks to be read."""
        yield self._own
        yield _basic_shelf()
        for playbook in dict.fromkeys([*self._playbooks, *rulebook.PLAYBOOK_FILES]):
            if playbook in rulebook.PLAYBOOK_FILES:
                yield _playbook_shelf(playbook)

    def _ids(self, kind: str) -> Iterator[dict[str, str]]:
        return (shelf.ids[each] for shelf in self._shelves() for each in _ANY_OF.get(kind, (kind,)))

    def look_up(self, kind: str, typed: str) -> str | None:
        word = fold(typed)
        spellings = [word, word.removeprefix("the_"), f"the_{word}"]
        if kind == "own track":
            return self._own.ids["track"].get(word)
        if self.game.rename and kind != "track":
            spellings += [*map(self.game.move_called, spellings), books_id(word, self.game)]
        return next((ids[spelling] for ids in self._ids(kind) for spelling in spellings if spelling in ids), None)

    def find(self, kind: str, typed: str, also: Collection[str] = (), called: str = "") -> str:
        if fold(typed) in also:
            return fold(typed)
        if kind == TO_RENAME:
            return Glossary([]).find("move or playbook", typed, (*BOOK.stats, *BOOK.conditions, *TERMS), called=kind)
        if (found := self.look_up(kind, typed)) is not None:
            return found
        known = chain(also, (identifier for ids in self._ids(kind) for identifier in ids.values()))
        raise ValueError(unknown(called or kind, typed, known))

    def options_of(self, move: str) -> Collection[str]:
        """The move's options, with any that this file's riders add to it."""
        home = next(shelf for shelf in self._shelves() if move in shelf.ids["move"])
        return (*home.options[move], *self._own.options[f"+{move}"])

    def basic_options_of(self, move: str) -> Collection[str]:
        """Habits may name these even where a house rule has replaced the move."""
        return _basic_shelf().options.get(move, ())


def glossary_of(scenario: Scenario | None) -> Glossary:
    return Glossary([scenario.written()], scenario.game) if scenario else Glossary([])


def entries(written: Any) -> dict[str, Any]:
    """A mapping with its keys folded; anything else has no entries."""
    return {fold(str(key)): value for key, value in as_pairs(written) or () if not isinstance(value, Stray)}


def _scenes(file: dict[str, Any]) -> list[dict[str, Any]]:
    """Its own, and those of its campaign."""
    return [file, *map(entries, as_list(entries(file.get("campaign")).get("scenes")))]


def _characters(files: Iterable[Any]) -> Iterator[str]:
    for file in map(entries, files):
        lists = [file.get("party"), *(scene.get(side) for scene in _scenes(file) for side in ("foes", "allies"))]
        for written in chain.from_iterable(as_list(each) for each in lists if not says_nobody(each)):
            with suppress(ValueError):
                yield read_name(entries(written).get("name", written))


def _shelf_of(moves: Mapping[str, Move]) -> Shelf:
    return Shelf([{"moves": {name: move.written() for name, move in moves.items()}}])


@cache
def _playbook_shelf(playbook: str) -> Shelf:
    return _shelf_of(rulebook.moves_of(playbook))


@cache
def _basic_shelf() -> Shelf:
    shelf = _shelf_of(rulebook.basic_moves())
    for kind, names in (
        ("playbook", rulebook.PLAYBOOK_FILES),
        ("player style", rulebook.styles().players),
        ("GM style", rulebook.styles().gm),
    ):
        for name in names:
            shelf.add(kind, name)
    return shelf
