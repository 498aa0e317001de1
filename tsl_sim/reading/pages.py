"""A page of English as the moves and the playbook of a file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tsl_sim.files.text import fold
from tsl_sim.reading.moves import ReadMove, read_move
from tsl_sim.reading.own_words import with_the_books_terms
from tsl_sim.reading.passages import Passage, passages_in
from tsl_sim.reading.pasted import lines_of, unwrapped
from tsl_sim.reading.playbooks import Sheet, without_stat_lines
from tsl_sim.reading.text import Clause
from tsl_sim.reading.values import Names
from tsl_sim.reading.vocabulary import HOLD, Vocabulary, counters_in


@dataclass(frozen=True)
class Reading:
    moves: tuple[ReadMove, ...]
    playbooks: dict[str, dict[str, Any]] = field(default_factory=dict)
    others: tuple[Clause, ...] = ()  # that are part of no move

    def written(self) -> dict[str, Any]:
        playbooks = {"playbooks": self.playbooks} if self.playbooks else {}
        return playbooks | {"moves": {move.id: move.keys for move in self.moves}}


def read_page(text: str, name: str, vocabulary: Vocabulary) -> Reading:
    """`name` is the id of a move or playbook that has no title."""
    lines, columns, stat_lines = without_stat_lines(lines_of(with_the_books_terms(text)))
    passages = passages_in(lines)
    sheet = Sheet.of(passages) if columns else None
    moves = [passage for passage in ([each for each, _ in sheet.moves] if sheet else passages) if passage.lines]
    ids = list(_ids(moves, name, vocabulary))
    vocabulary = vocabulary.with_moves({each.title: id_ for each, id_ in zip(moves, ids, strict=True) if each.title})
    read = tuple(_moves(dict(zip(ids, moves, strict=True)), vocabulary))
    if sheet is None:
        return Reading(read)
    sheet.moves = [each for each in sheet.moves if each[0].lines]
    playbook, clauses = sheet.written(ids, columns, Names(vocabulary, frozenset()))
    return Reading(read, {fold(sheet.name).removeprefix("the_") or name: playbook}, (*stat_lines, *clauses))


def read_one(text: str, identifier: str, vocabulary: Vocabulary) -> ReadMove:
    """The text of a move that is known to be just one."""
    first, *others = passages_in(lines := lines_of(with_the_books_terms(text))) or [Passage()]
    passage = Passage(lines=unwrapped(lines)) if others else first
    return next(_moves({identifier: passage}, vocabulary))


def _ids(passages: list[Passage], name: str, vocabulary: Vocabulary) -> Iterator[str]:
    """A move with the title of one that is known replaces it, as it would by its id."""
    taken = set[str]()
    for passage in passages:
        stem = (
            vocabulary.basic.get(passage.title) or vocabulary.others.get(passage.title) or fold(passage.title) or name
        )
        identifier = stem if stem not in taken else next(each for n in count(2) if (each := f"{stem}_{n}") not in taken)
        taken.add(identifier)
        yield identifier


def _moves(passages: dict[str, Passage], vocabulary: Vocabulary) -> Iterator[ReadMove]:
    """Each move's hold is its own. Any other track is kept by the first move that names it."""
    counters = counters_in(line.text for passage in passages.values() for line in passage.lines)
    for identifier, passage in passages.items():
        is_free = vocabulary.tracks.get(HOLD, identifier) == identifier
        move = read_move(identifier, passage, Names(vocabulary, counters, HOLD if is_free else f"{identifier}_{HOLD}"))
        vocabulary = vocabulary.with_tracks(dict.fromkeys(move.keys.get("tracks", ()), identifier))
        yield move
