"""Where a homebrew playbook leaves the norms of the book's nine. These are measured from them, not stated rules."""

from collections.abc import Iterator, Mapping

from tsl_sim.files.documents import Place
from tsl_sim.language.game import Game
from tsl_sim.language.ids import titled
from tsl_sim.language.moves import Move
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.resolving import STARTING_BOOSTS, STARTING_PICKS
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.findings import Finding

_COLUMNS = 2
_COLUMN = [1, 1, 0, 0, -1]
_MOVES = range(6, 9)
_STARTING = range(1, 3)
_TRACK = (1, 4)  # its start and its top
_FLAT_BONUS = 1
_STRING_BONUS = 3


def in_playbooks(scenario: Scenario) -> Iterator[Finding]:
    for name, playbook in scenario.file.playbooks.items():
        title = playbook.name or titled(name)
        for place, message in (*_stats(playbook, scenario.game), *_lists(playbook)):
            yield Finding("outside_norms", ("playbooks", name, *place), f"{title}: {message}")
        for move in playbook.moves:
            if move in scenario.file.moves:
                for place, message in _numbers(scenario.moves[move], is_feature=move in playbook.feature):
                    yield Finding("outside_norms", ("moves", move, *place), f"{scenario.title_of(move)}: {message}")


def _stats(playbook: Playbook, game: Game) -> Iterator[tuple[Place, str]]:
    if len(playbook.columns) != _COLUMNS:
        yield ("columns",), f"the book's playbooks have {_COLUMNS} stat columns, not {len(playbook.columns)}."
    for position, column in enumerate(playbook.columns):
        values = sorted((column.get(stat, 0) for stat in game.stats), reverse=True)
        if values != _COLUMN and len(values) == len(_COLUMN):
            yield ("columns", position), f"the book's columns hold {_signed(_COLUMN)}, not {_signed(values)}."
    is_built_on_one = any(_is_built_on(column, playbook.stats, game) for column in playbook.columns)
    if playbook.stats and playbook.columns and not is_built_on_one:
        yield ("stats",), f"its usual stats are not one of its columns with 1 added to {STARTING_BOOSTS} stats."


def _signed(values: list[int]) -> str:
    return ", ".join(f"{value:+}" if value else "0" for value in values)


def _is_built_on(column: Mapping[str, int], stats: Mapping[str, int], game: Game) -> bool:
    raised = [stats.get(stat, 0) - column.get(stat, 0) for stat in game.stats]
    return set(raised) <= {0, 1} and sum(raised) == STARTING_BOOSTS


def _lists(playbook: Playbook) -> Iterator[tuple[Place, str]]:
    if (moves := len({*playbook.starting, *playbook.optional})) not in _MOVES:
        yield ("optional",), f"the book's playbooks have {_MOVES[0]} to {_MOVES[-1]} moves, not {moves}."
    if (starting := len(playbook.starting)) not in _STARTING:
        yield ("starting",), f"the book's playbooks start with {_STARTING[0]} or {_STARTING[-1]} moves, not {starting}."
    if playbook.picks and (len(playbook.picks) != STARTING_PICKS or not set(playbook.picks) <= set(playbook.optional)):
        yield ("picks",), f"a new PC picks {STARTING_PICKS} of her playbook's optional moves."


def _numbers(move: Move, is_feature: bool) -> Iterator[tuple[Place, str]]:
    for name, track in move.tracks.items():
        # Hold, charges and stances are tracks here too, but have no crisis at the top.
        if is_feature and track.max > 1 and track.max in track.at and (track.start, track.max) != _TRACK:
            usual = f"start at {_TRACK[0]} and end at {_TRACK[1]}"
            yield ("tracks", name), f"the book's tracks {usual}, not {track.start} and {track.max}."
    for position, rider in enumerate(move.modifies):
        if isinstance(bonus := rider.bonus.tree, int) and bonus > _FLAT_BONUS and not rider.before:
            yield ("modifies", position, "bonus"), f"the book's flat bonuses are {_FLAT_BONUS:+}, not {bonus:+}."
    if move.string_bonus not in (0, _STRING_BONUS):
        yield ("string_bonus",), f"in the book a String buys {_STRING_BONUS:+}, not {move.string_bonus:+}."
