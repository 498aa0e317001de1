"""The basic moves, and how dice and tiers are read."""

import re
from collections import Counter
from functools import cache
from itertools import product
from math import inf

CONDITIONS = ["angry", "frightened", "guilty", "hopeless", "insecure"]
PENALISED_BY = {
    "figure_out_a_person": "angry",
    "fight": "frightened",
    "emotional_support": "guilty",
    "defy_disaster": "hopeless",
    "entice": "insecure",
}
DOWN_BEAT = {
    "inflict_condition": ["inflict_condition"],
    "gain_string": ["gain_string"],
    "stagger": ["inflict_stagger"],
    "narrative": [],
}
LIGHT_STAGGER = ["lash_out", "hesitate", "grin_and_bear"]
HEAVY_STAGGER = ["helpless", "humiliated", "choose_two"]

_ALLY_PICKS = {"they_choose": {"count": 1, "from": ["clear_condition", "mark_xp", "forward", "insight"]}}
BASIC_MOVES = {
    "fight": {
        "roll": ["daring", "grace"],
        "options": {
            "gain_string": ["gain_string"],
            "inflict_condition": ["inflict_condition"],
            "create_opportunity": [],
            "seize": [],
        },
        "10+": [{"choose": 3}, {"they_choose": 1}],
        "7-9": [{"choose": 2}, {"they_choose": 1}],
    },
    "entice": {
        "roll": "heart",
        "options": {"flustered": [], "promise": [], "give_in": [], "give_string": ["give_string"]},
        "10+": ["gain_string", {"they_choose": {"count": 1, "from": ["flustered", "promise", "give_in"]}}],
        "7-9": [{"they_choose": 1}],
    },
    "figure_out_a_person": {"roll": "wit", "string_bonus": 3, "10+": [], "7-9": []},
    "emotional_support": {
        "roll": ["heart", "spirit"],
        "string_bonus": 3,
        "target": "ally",
        "options": {
            "clear_condition": ["clear_condition"],
            "mark_xp": ["mark_xp"],
            "forward": ["forward"],
            "insight": [],
            "gain_string": ["gain_string"],
        },
        "10+": [_ALLY_PICKS, {"choose": 1}],
        "7-9": [_ALLY_PICKS],
    },
    "call_on_a_toxic_power": {
        "roll": "spirit",
        "options": {
            "take_something": [],
            "inflict_condition": ["inflict_condition"],
            "gain_string": ["gain_string"],
        },
        "10+": ["forward"],
        "7-9": [{"they_choose": 1}],
    },
}


@cache
def ways_to_roll(dice):
    """How many of the equally likely throws of NdM, NdMkhK or NdMklK give each sum."""
    count, sides, end, keep = re.fullmatch(r"(\d+)d(\d+)(?:k([hl])(\d+))?", dice).groups()
    throws = product(range(1, int(sides) + 1), repeat=int(count))
    return Counter(sum(sorted(throw, reverse=end == "h")[: int(keep or count)]) for throw in throws)


@cache
def _bounds(tier):
    if tier.endswith("+"):
        return int(tier[:-1]), inf
    low, high = tier.split("-")
    return (int(low), int(high)) if high else (-inf, int(low))


def tiers(move):
    """(floor, ceiling, effects) for each tier, highest floor first. A `6-` has the floor -inf."""
    found = [(*_bounds(key), effects) for key, effects in move.items() if key[0].isdigit()]
    return sorted(found, key=lambda tier: -tier[0])


def steps(effects):
    """A list of effects as (word, count or pick) pairs."""
    return [(effect, 1) if isinstance(effect, str) else next(iter(effect.items())) for effect in effects]
