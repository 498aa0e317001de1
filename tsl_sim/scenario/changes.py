"""A hack taken apart into its changes, each of which can be played alone."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tsl_sim.language.book import game_with
from tsl_sim.language.game import Game
from tsl_sim.language.game_block import GameBlock
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.adapting import Adapting, with_its_beats
from tsl_sim.scenario.rulings import Rulings
from tsl_sim.scenario.scenario import ScenarioFile

# Keys of a block that make sense only together, and the fields of a game that they set.
_TOGETHER = {
    "dice": (("dice", "tiers"), ("dice", "floors")),
    "stats": (("stats", "lowest_stat", "highest_stat"), ("stats", "lowest_stat", "highest_stat")),
    "conditions": (("conditions", "penalty"), ("conditions", "penalises", "penalty", "own_penalties")),
    "string_advance": (("string_advance",), ("string_advance_at", "string_advance_xp")),
    "xp_for_a_miss": (("xp_for_a_miss",),) * 2,
    "xp_per_advance": (("xp_per_advance", "xp_per_advance_in_a_one_shot"),) * 2,
    "highest_threshold": (("highest_threshold",),) * 2,
    "everyone": (("everyone",),) * 2,
    "without": (("without",),) * 2,
}
_MOVE_BY_MOVE = ("everyone", "without")
REPLACES, RULINGS = "moves", "rulings"


class Change(NamedTuple):
    key: str  # of the block, or else REPLACES or RULINGS
    move: str = ""

    @property
    def id(self) -> str:
        return f"{self.key}.{self.move}" if self.move else self.key


def changed_keys(game: Game) -> list[str]:
    """Those in which it is more than the book in other words."""
    words_alone = game_with(GameBlock.model_construct(rename=dict(game.rename)))
    return [
        key
        for key, (_, fields) in _TOGETHER.items()
        if any(getattr(game, field) != getattr(words_alone, field) for field in fields)
    ]


def changes_in(file: ScenarioFile) -> list[Change]:
    """All that it changes for a PC who holds no move of her own."""
    game, changes = file.rules, list[Change]()
    for key in changed_keys(game):
        changes += [Change(key, move) for move in getattr(game, key)] if key in _MOVE_BY_MOVE else [Change(key)]
    changes += (Change(REPLACES, name) for name in file.moves if name in rulebook.basic_moves())
    return changes + [Change(RULINGS)] * (dict(file.rulings or Rulings()) != dict(Rulings()))


def with_only(file: ScenarioFile, changes: Collection[Change]) -> ScenarioFile:
    """The book in the file's words, with these of its changes. Its homebrew is adapted to that game."""
    block, keys = file.game or GameBlock(), dict[str, Any]()
    for change in changes:
        if change.key in _MOVE_BY_MOVE:
            keys[change.key] = (*keys.get(change.key, ()), change.move)
        elif change.key in _TOGETHER:
            keys |= {key: getattr(block, key) for key in block.model_fields_set & set(_TOGETHER[change.key][0])}
    block = GameBlock.model_construct(rename=block.rename, **keys)
    adapted = Adapting(file.rules, game_with(block))
    wanted = {change.move for change in changes if change.key in (REPLACES, "everyone")}
    replacing = file.moves.keys() & {*rulebook.basic_moves(), *rulebook.playbook_moves()} - wanted
    # One that is left out stays on the shelf under another id, since other homebrew may use its tracks.
    moves = {
        f"{name} unused" if name in replacing else name: adapted(with_its_beats(move, file.rules))
        for name, move in file.moves.items()
    }
    playbooks = {name: each for name, each in file.playbooks.items() if name not in rulebook.PLAYBOOK_FILES}
    shelves = {"moves": moves, "playbooks": adapted(playbooks), "tracks": adapted(file.tracks)}
    rulings = file.rulings if Change(RULINGS) in changes else None
    return file.model_copy(update=shelves | {"game": block, "rulings": rulings})
