"""Laying one file's keys over another's."""

from collections.abc import Mapping, Sequence
from typing import Any

from tsl_sim.language.game_block import GameBlock
from tsl_sim.language.habits import Habits
from tsl_sim.language.values import Described
from tsl_sim.scenario.scenario import ScenarioFile


def merged(files: Sequence[ScenarioFile]) -> ScenarioFile:
    """Later files win: entry by entry in mappings, key by key in habits and rulings, else whole."""
    keys: dict[str, Any] = {}
    for file in files:
        keys = laid_over(keys, file)
    return ScenarioFile.model_construct(**keys)


def laid_over(earlier: Mapping[str, Any], later: Described) -> dict[str, Any]:
    keys = dict(earlier)
    for key in later.model_fields_set - {"include"}:
        old, new = keys.get(key), getattr(later, key)
        if isinstance(old, dict):
            new = old | new
        elif isinstance(old, Habits | GameBlock):
            new = old.overridden_by(new)
        elif isinstance(old, Described):
            new = old.model_copy(update={field: getattr(new, field) for field in new.model_fields_set})
        keys[key] = new
    return keys
