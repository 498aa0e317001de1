"""The book's game, and fields that name a stat or Condition of whichever game a file plays."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from tsl_sim.files.documents import read_document
from tsl_sim.files.text import fold
from tsl_sim.language.game import RULEBOOK, Game
from tsl_sim.language.game_block import GameBlock, game_from, in_full
from tsl_sim.language.values import Id, Keyed, Stray, read_text, read_word

T = TypeVar("T")

BOOKS_BLOCK = GameBlock.model_validate(read_document(RULEBOOK / "game.yaml").data["game"])
BOOK = game_from(BOOKS_BLOCK)

_being_read = ContextVar("being_read", default=BOOK)


def game_with(hack: GameBlock | None) -> Game:
    game = game_from(in_full(hack, BOOKS_BLOCK)) if hack else BOOK
    return BOOK if game == BOOK else game


def game_in(info: ValidationInfo) -> Game:
    return info.context.game if info.context else BOOK


def being_read() -> Game:
    """For readers of free text, such as English and rosters, which look for a game's words at every depth."""
    return _being_read.get()


@contextmanager
def reading_under(game: Game) -> Iterator[None]:
    token = _being_read.set(game)
    try:
        yield
    finally:
        _being_read.reset(token)


def word_of_the_game(kind: Literal["stat", "Condition"], also: Collection[str] = ()) -> PlainValidator:
    def words(game: Game) -> tuple[str, ...]:
        return (*(game.stats if kind == "stat" else game.conditions), *also)

    def read(value: Any, info: ValidationInfo) -> str:
        game = game_in(info)
        word = game.own(fold(read_text(value)))
        return word if word in words(game) else read_word(kind, value, words(game))

    offered: Any = Literal[words(BOOK)]
    return PlainValidator(read, json_schema_input_type=offered | str)


Stat = Annotated[str, word_of_the_game("stat")]
Condition = Annotated[str, word_of_the_game("Condition")]


def _by_the_books_ids(written: Any, info: ValidationInfo) -> Any:
    """An entry under an official move's or playbook's new name replaces it."""
    game = game_in(info)
    if not game.rename or not isinstance(written, Mapping):
        return written
    entries: dict[Any, Any] = {}
    for typed, entry in written.items():
        identifier = game.move_called(fold(str(typed)))
        if identifier in map(fold, map(str, entries)):
            entries[f"{typed} "] = Stray.twin(typed)
        else:
            entries[typed if identifier == fold(str(typed)) else identifier] = entry
    return entries


Shelved = Annotated[dict[Id, T], BeforeValidator(_by_the_books_ids), Keyed]
