"""Not choosing one's own Defeat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from tsl_sim.language import state
from tsl_sim.language.effects import Effect
from tsl_sim.language.words import Good
from tsl_sim.rules.columns import Column, any_of
from tsl_sim.rules.decisions import Pick
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")


def avoids_defeat(scenario: Scenario, name: str, decision: str) -> bool:
    """What the file itself says about a decision is followed to the end."""
    position = [pc.name for pc in scenario.party].index(name)
    written = (scenario.file.players, *scenario.file.party[position : position + 1])
    return scenario.party[position].avoids_defeat and not any(each and decision in each.choices for each in written)


def without_her_defeat(decision: Pick[T], careful: Column) -> Pick[T]:
    """In the `careful` rows, an option that would Defeat her is closed, so long as one that would not is open."""
    if not careful.high:
        return decision
    costs = {option: cost for option, effects in decision.effects.items() if (cost := _conditions_marked(effects))}
    if not costs:
        return decision
    table, closed = decision.at.table, dict(decision.options)
    marked, most = table.conditions(decision.at.me), len(table.cast.game.conditions)
    fatal = {option: careful & (marked > most - cost) for option, cost in costs.items()}
    has_a_way_out = any_of(~(mask | fatal[option]) if option in fatal else ~mask for option, mask in closed.items())
    for option, rows in fatal.items():
        closed[option] |= rows & has_a_way_out
    return replace(decision, options=closed)


def _conditions_marked(effects: Sequence[Effect]) -> int:
    """The most that they are sure to have her mark, at any point, net of what they clear."""
    so_far = most = 0
    for effect in effects:
        is_sure = effect.if_ is None and effect.chance is None and effect.lands_on == "me"
        if is_sure and state.MARKED in effect.record.writes and isinstance(effect.count.tree, int):
            so_far += effect.count.tree if effect.record.good is Good.LESS else -effect.count.tree
            most = max(most, so_far)
    return most
