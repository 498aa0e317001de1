"""Looking up moves, official or homebrew."""

import os
from contextlib import suppress

from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.language.layout import in_reading_order
from tsl_sim.scenario.english import SUFFIXES
from tsl_sim.scenario.loading import Source, example_called, load
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.moves.catalogue import homebrew, official
from tsl_sim.studies.moves.request import MovesRequest
from tsl_sim.studies.moves.result import Moves
from tsl_sim.studies.request import Study, Work


def moves(name: str | os.PathLike[str] | None = None, file: Source | None = None) -> Moves:
    """Every official move, or every move in `file`. `name` narrows them: a move, a playbook or words to look for.

    A file alone may also be given as `name`.
    """
    if file is None and name is not None and (is_a_file(name) or _is_only_an_example(str(name))):
        name, file = None, name
    request = MovesRequest(scenario=None if file is None else load(file), name=None if name is None else str(name))
    return run(request, Work())


def run(request: MovesRequest, work: Work) -> Moves:
    scenario = request.scenario
    found = homebrew(scenario) if scenario else official()
    if scenario and scenario.file.game and (request.name or not found.ids) and not found.named(request.name or ""):
        officials = official(scenario)
        found = officials if officials.named(request.name or "") or not found.ids else found
    if request.name is not None:
        found = found.named(request.name) or found.that_mention(request.name)
    yaml = _as_homebrew(found.ids[0], found.scenario) if len(found.ids) == 1 else None
    return Moves(request=request, found=found, yaml=yaml)


def is_a_file(name: str | os.PathLike[str]) -> bool:
    return not isinstance(name, str) or name.lower().endswith((".yaml", ".yml", *SUFFIXES))


def _is_only_an_example(name: str) -> bool:
    return example_called(name) is not None and official().named(name) is None


def _as_homebrew(identifier: str, scenario: Scenario) -> str:
    """The least of the file that loads: a homebrew move may lean on other moves, shared tracks or characters."""
    whole = scenario.written()
    whole["moves"] = {name: in_reading_order(move) for name, move in whole.get("moves", {}).items()}
    alone = {"moves": {identifier: in_reading_order(scenario.moves[identifier].written())}}
    with_its_game = {"game": whole["game"]} | alone if "game" in whole else alone
    for written in (with_its_game, {key: value for key, value in whole.items() if key in ("game", "moves", "tracks")}):
        with suppress(InputError):
            load(written)
            return to_yaml(written)
    return to_yaml(whole)


STUDY = Study(MovesRequest, run, moves)
