"""English wherever homebrew goes: a file of it, or a move's `text`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tsl_sim import limits
from tsl_sim.dice.tiers import looks_like_tier, read_tier
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.documents import Document, Place, parse_document, read_document
from tsl_sim.files.text import fold, read_text
from tsl_sim.language.book import BOOK, being_read, reading_under
from tsl_sim.language.game import Game, as_a_title
from tsl_sim.language.ids import titled
from tsl_sim.language.moves import Move
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.glossary import entries
from tsl_sim.scenario.lone_moves import as_a_whole_file
from tsl_sim.scenario.scenario import Scenario

if TYPE_CHECKING:
    from tsl_sim.reading.pages import Reading
    from tsl_sim.reading.vocabulary import Vocabulary

SUFFIXES = (".txt", ".text", ".md", ".markdown")

_WHOLE_BY_THEMSELVES = {"do", "modifies", "reacts", "narrative", "unread"}
_NAMELESS = "homebrew"


@dataclass(frozen=True)
class English(Document):
    """It has no data until the files that it is read with are known."""


@dataclass(frozen=True)
class AlreadyRead(Document):
    """Its moves are played as they stand, whatever their texts say."""


def document_at(path: Path, after: Sequence[Document] = ()) -> Document:
    if path.suffix.lower() in SUFFIXES:
        return document_of(read_text(path), str(path), path, after)
    return as_a_whole_file(read_document(path, after))


def document_of(text: str, name: str, path: Path | None = None, after: Sequence[Document] = ()) -> Document:
    """English, unless it has a file's own keys."""
    return as_a_whole_file(parse_document(text, name, path, after)) if _is_yaml(text) else english(text, name, path)


def _is_yaml(text: str) -> bool:
    keys = {line.partition(":")[0] for line in text.splitlines() if ":" in line}
    return bool(
        keys & {"moves", "party", "playbooks", "foes", "include", "campaign", "players", "gm", "rulings", "game"}
    )


def english(text: str, name: str | None = None, path: Path | None = None) -> English:
    if len(text) > limits.ENGLISH:
        raise InputError(Problem(f"this is over the limit of {limits.ENGLISH:,} characters of English", name))
    return English({}, name, path, size=(len(text), 0), text=text)


def with_english_read(documents: Sequence[Document]) -> list[Document]:
    """Each text may name the moves and tracks of the others."""
    read = list(documents)
    for position, document in enumerate(documents):
        if isinstance(document, English):
            read[position] = _page(document, _vocabulary(read))
        elif not isinstance(document, AlreadyRead) and any(_moves_to_read(document)):
            read[position] = _with_its_texts_read(document, read)
    return read


def reading_of(document: English, hack: Scenario | None = None) -> "Reading":
    """By itself, with only the official names and those of the `hack`."""
    with reading_under(hack.game if hack else BOOK):
        return _reading(document, _vocabulary([Document(hack.written())] if hack else []))


def _page(document: English, vocabulary: "Vocabulary") -> English:
    reading = _reading(document, vocabulary)
    lines: dict[Place, int] = {("moves", move.id): move.line for move in reading.moves}
    return replace(document, data=reading.written(), lines={("moves",): 1} | lines)


def _reading(document: English, vocabulary: "Vocabulary") -> "Reading":
    from tsl_sim.reading.pages import read_page  # most files have no English, and need not wait for its grammar

    reading = read_page(document.text or "", fold(Path(document.name or "").stem) or _NAMELESS, vocabulary)
    if not reading.moves and not reading.playbooks:
        raise InputError(Problem("there is no move here; give its title, and its text below that", document.name))
    return reading


def _moves_to_read(document: Document) -> Iterator[tuple[Any, Mapping[str, Any]]]:
    moves = entries(document.data).get("moves")
    for name, move in moves.items() if isinstance(moves, Mapping) else ():
        if not isinstance(move, Mapping):
            continue
        keys = entries(move)
        has_tiers = "tiers" in keys or any(looks_like_tier(str(key)) for key in move)
        only_keeps_things = keys.keys() & {"tracks", "options"} and not ("roll" in keys or has_tiers)
        is_whole = keys.keys() & _WHOLE_BY_THEMSELVES or ("roll" in keys and has_tiers) or only_keeps_things
        if isinstance(keys.get("text"), str) and not is_whole and keys["text"].strip():
            yield name, move


def _with_its_texts_read(document: Document, others: Sequence[Document]) -> Document:
    from tsl_sim.reading.pages import read_one

    key = next(key for key in document.data if fold(str(key)) == "moves")
    moves, vocabulary = dict(document.data[key]), _vocabulary(others)
    for name, move in _moves_to_read(document):
        identifier = fold(str(name))
        read = read_one(str(entries(move)["text"]), identifier, vocabulary).keys
        vocabulary = vocabulary.with_tracks(dict.fromkeys(read.get("tracks", ()), identifier))
        if "narrative" not in read:
            stated = {_spelling(key) for key in (*move, *entries(entries(move).get("tiers")))}
            moves[name] = {key: value for key, value in read.items() if _spelling(key) not in stated} | dict(move)
    return replace(document, data={**document.data, key: moves})


def _spelling(key: object) -> str:
    try:
        return read_tier(str(key)).label if looks_like_tier(str(key)) else fold(str(key))
    except InputError:
        return str(key)


def _vocabulary(documents: Sequence[Document]) -> "Vocabulary":
    files = [entries(document.data) for document in documents]
    moves = {name: entries(move) for file in files for name, move in entries(file.get("moves")).items()}
    moves = {being_read().move_called(name): move for name, move in moves.items()}
    titles = {str(move.get("name") or titled(name)): name for name, move in moves.items()}
    tracks = {track: name for name, move in moves.items() for track in entries(move.get("tracks"))}
    tracks |= {track: "" for file in files for track in entries(file.get("tracks"))}
    return official_vocabulary(being_read()).with_moves(titles).with_tracks(tracks)


@lru_cache(maxsize=8)
def official_vocabulary(game: Game = BOOK) -> "Vocabulary":
    from tsl_sim.reading.vocabulary import Vocabulary

    basic, others = rulebook.basic_moves(), rulebook.playbook_moves()
    made = {name: move for name, move in basic.items() if move.is_action}
    lists = {name: move for name, move in basic.items() if not move.is_action}

    def titles(moves: Mapping[str, Move], with_others: bool) -> dict[str, str]:
        found = {move.name or titled(name): name for name, move in moves.items()}
        found |= {title: name for name, move in moves.items() for title in move.also_called if with_others}
        return found | {as_a_title(word): name for name, word in game.rename.items() if name in moves}

    return Vocabulary(
        basic=titles(made, with_others=True),
        others=titles(lists | others, with_others=False),
        tracks={track: name for name, move in (basic | others).items() for track in move.tracks},
        for_friends=frozenset(name for name, move in (basic | others).items() if move.target == "ally"),
    )
