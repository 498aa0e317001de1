"""The book's moves and playbooks and the shipped styles, read on first use and adapted to the game that is played."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

from tsl_sim.files.documents import read_document
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import RULEBOOK, Game
from tsl_sim.language.habits import Styles
from tsl_sim.language.moves import Move
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.campaigns import Campaign
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import ScenarioFile

PLAYBOOK_FILES = {path.stem: path for path in sorted(RULEBOOK.glob("playbooks/*.yaml"))}

_GAMES = 16  # whose versions of the rulebook are kept
_other_styles = ContextVar[Styles | None]("other_styles", default=None)


@cache
def _read(path: Path) -> ScenarioFile:
    return ScenarioFile.model_validate(read_document(path).data)


@lru_cache(maxsize=_GAMES)
def basic_moves(game: Game = BOOK) -> dict[str, Move]:
    """Their ids are the same in every game. One that a game does without keeps its name and options, and no more."""
    moves = Adapting(BOOK, game)(_read(RULEBOOK / "basic_moves.yaml").moves)
    return {name: _hollow(move) if name in game.without else move for name, move in moves.items()}


def _hollow(move: Move) -> Move:
    kept = move.model_fields_set & {"name", "also_called", "target", "options", "tracks"}
    return Move.model_construct(**{key: getattr(move, key) for key in kept})


@lru_cache(maxsize=_GAMES * len(PLAYBOOK_FILES))
def playbook(identifier: str, game: Game = BOOK) -> Playbook:
    return Adapting(BOOK, game)(_read(PLAYBOOK_FILES[identifier]).playbooks[identifier])


@lru_cache(maxsize=_GAMES * len(PLAYBOOK_FILES))
def moves_of(playbook: str, game: Game = BOOK) -> dict[str, Move]:
    """Its own moves, and the Truths that all nine share."""
    return Adapting(BOOK, game)(_read(PLAYBOOK_FILES[playbook]).moves | _read(RULEBOOK / "truths.yaml").moves)


@lru_cache(maxsize=_GAMES)
def playbook_moves(game: Game = BOOK) -> dict[str, Move]:
    return {name: move for playbook in PLAYBOOK_FILES for name, move in moves_of(playbook, game).items()}


def move_called(identifier: str, homebrew: Mapping[str, Move], game: Game = BOOK) -> Move:
    """The homebrew move with this id, or else the official one."""
    return homebrew.get(identifier) or basic_moves(game).get(identifier) or playbook_moves(game)[identifier]


def usual_campaign() -> Campaign:
    return _read(RULEBOOK / "campaign.yaml").campaign or Campaign()


def styles(game: Game = BOOK) -> Styles:
    return Adapting(BOOK, game, is_a_habit=True)(_other_styles.get() or shipped_styles())


@contextmanager
def using(other: Styles) -> Iterator[None]:
    """Put other styles in place of the shipped ones, such as those that an old report was made with."""
    token = _other_styles.set(other)
    try:
        yield
    finally:
        _other_styles.reset(token)


@cache
def shipped_styles() -> Styles:
    return Styles.model_validate(read_document(RULEBOOK / "styles.yaml").data)
