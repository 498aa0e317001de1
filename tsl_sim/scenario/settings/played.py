"""What a cell really plays, once styles, playbooks, scenes and defaults have all had their say."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from tsl_sim.language.habits import Habits
from tsl_sim.language.moves import Move
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import schedule_of


def played(scenario: Scenario) -> Any:
    """Plain data that leaves out every setting which another overrides."""
    return _plain(_campaign(scenario) if scenario.file.campaign else _scene(scenario))


def _plain(value: Any) -> Any:
    """A model dumps itself, since only then does every release of pydantic build what it has put off."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else to_jsonable_python(value)


def _campaign(scenario: Scenario) -> dict[str, Any]:
    schedule = schedule_of(scenario)
    campaign = schedule.campaign
    scenes = zip(campaign.scenes, schedule.scenes, strict=True)
    return {
        "campaign": campaign.model_copy(update={"scenes": ()}),
        "scenes": [
            (scene.every, scene.break_after, _scene(staged))
            for scene, staged in scenes
            if scene.every <= campaign.sessions
        ],
        "advances": schedule.advances,
        "recurring": [(foe.name, foe.strings_on, foe.smitten_with) for foe in scenario.foes],
    }


def _scene(scenario: Scenario) -> dict[str, Any]:
    file = scenario.file
    on_the_sheets: dict[str, Any] = {"columns": (), "stats": {}, "picks": ()}
    return {
        "party": [_unnamed(pc) for pc in scenario.party],
        "foes": scenario.foes,
        "allies": scenario.allies,
        "metrics": file.metrics,
        "pace": (file.minutes_a_roll, file.learned),
        "gm": _unnamed(scenario.gm),
        "moves": {name: _bare(move) for name, move in scenario.moves.items()},
        "playbooks": {name: each.model_copy(update=on_the_sheets) for name, each in scenario.playbooks.items()},
        "tracks": scenario.tracks,
        "fiction": scenario.fiction,
        "rulings": scenario.rulings,
        "endings": file.endings,
        "each_turn": file.each_turn,
        "spotlight": (scenario.players.spotlight, scenario.players.skips, scenario.spotlight_weights),
        "max_turns": file.max_turns,
        "game": repr(scenario.game),
    }


def _unnamed(habits: Habits) -> Habits:
    return habits.model_copy(update={"style": None, "about": ""})


def _bare(move: Move) -> Move:
    """The scenario holds the chances and the tracks that are played."""
    chances = {key: 1.0 for key in ("chance", "scene_chance") if getattr(move, key) is not None}
    return move.model_copy(update=chances | {"fiction": {}, "tracks": {}})
