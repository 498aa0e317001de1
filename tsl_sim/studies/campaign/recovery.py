"""How much Emotional Support it takes to undo a session."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import fmean

from tsl_sim import limits
from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.game import GM_MOVES, SUPPORT
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.trimming import house_rules
from tsl_sim.studies.campaign.result import Recovery
from tsl_sim.studies.evaluate import exactly


def recovery(scenario: Scenario, conditions: Estimate) -> Recovery | None:
    """`conditions` are the party's as the first session ends."""
    party, game, move = scenario.party, scenario.game, scenario.moves[SUPPORT]
    if len(party) < 2 or not move.is_action:
        return None
    to_clear = conditions - Estimate.exactly(sum(len(pc.conditions) for pc in party))
    # A hack's version may clear several at once, so the friend has her share of them.
    friends = game.conditions[: max(ceil(to_clear.mean / len(party)), 1)]
    hampering = game.hampering([SUPPORT])[:1] if move.roll else []
    rules = house_rules(scenario)

    def a_use(marked: Sequence[str]) -> float:
        return fmean(_cleared(scenario, rules, pc.stats, marked, friends) for pc in party)

    return Recovery(to_clear, a_use([]), a_use(hampering), "".join(map(game.title_of, hampering)), bool(move.roll))


def _cleared(
    scenario: Scenario, rules: Scenario, stats: Mapping[str, int], marked: Sequence[str], friends: Sequence[str]
) -> float:
    """By one plain use of the game's Emotional Support, less what its down beats cost under this GM."""
    party = [
        {"name": "Supporter", "stats": stats, "conditions": marked, "actions": SUPPORT},
        {"name": "Friend", "conditions": friends},
        *(pc.name for pc in rules.party),
    ]
    scene = {"players": "balanced", "gm": {"choices": {GM_MOVES: scenario.gm.choices[GM_MOVES]}}, "max_turns": 1}
    after = exactly(load(rules.written() | scene | {"party": party}), limits.STATES)
    return len(marked) + len(friends) - after.metrics["conditions"].mean
