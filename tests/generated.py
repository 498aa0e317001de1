"""Seeded small scenarios that between them reach every corner of the scene model.

Every habit is written out, so a scenario means the same whatever the default styles are.
"""

from itertools import islice
from random import Random

from .reference.rules import BASIC_MOVES, CONDITIONS, DOWN_BEAT, HEAVY_STAGGER, LIGHT_STAGGER
from .reference.solve import every_turn
from .reference.state import Table, opening_state

PCS = ["Ash", "Bree", "Cass"]
FOES = ["Countess", "Duke", "Envoy"]
STATS = ["daring", "grace", "heart", "wit", "spirit"]
# Harm is listed more than once so that a short scene can end.
EFFECTS = [
    *["inflict_condition"] * 4,
    *["mark_condition", "clear_condition", "gain_string"] * 2,
    *["give_string", "mark_xp", "forward", "stagger", "inflict_stagger", "gm_move"],
]
# Dice, tiers with a floor, and the lowest tier that a move may add.
LADDERS = [
    ("2d6", ["10+", "7-9"], "6-"),
    ("2d6", ["12+", "10+", "7-9"], "6-"),
    ("2d6", ["7+", "9-10"], "6-"),
    ("3d6kh2", ["7-11", "10+"], "6-"),
    ("3d6kl2", ["7+"], "6-"),
    ("2d8", ["11-13", "14+"], "10-"),
    ("1d6", ["6+", "5+", "4+"], "3-"),
    ("2d4", ["5-6", "7+"], "4-"),
]


def scene(seed):
    """A scenario of 2 to 5 turns, small enough for `reference.exact`."""
    return _small(Random(seed), cast=3, actions=3, turns=5, free_sides=[None], budget=1000)


def tiny_scene(seed):
    """A scenario of 2 or 3 turns, small enough for `reference.best` on either side."""
    rng = Random(f"tiny {seed}")
    return _small(rng, cast=2, actions=2, turns=3, free_sides=["players", "gm"], budget=1200)


def _small(rng, cast, actions, turns, free_sides, budget):
    while True:
        scenario = _scenario(rng, rng.randint(1, cast), rng.randint(1, cast), actions)
        if rng.random() < 0.3:
            _bring_to_the_brink(rng, scenario)
        limit = rng.randint(2, turns)
        for free in free_sides:
            limit = _affordable_turns(scenario, limit, free, budget)
        if limit >= 2:
            return scenario | {"max_turns": limit}


def _bring_to_the_brink(rng, scenario):
    """Both sides are about to fall, so that every ending comes up."""
    for pc in scenario["party"]:
        pc["conditions"] = rng.sample(CONDITIONS, rng.choice([4, 5, 5]))
    for foe in scenario["foes"]:
        foe["threshold"] = rng.choice([1, 1, 2])
    if "fight" not in scenario["moves"]:
        scenario["players"]["actions"].append("fight")
        scenario["players"]["choices"]["fight"] = _habit(rng, ["inflict_condition", "gain_string"])
        scenario["gm"]["choices"]["fight"] = _habit(rng, ["inflict_condition", "seize"])


def _affordable_turns(scenario, limit, free, budget):
    """How many turns fit in `budget` paths. Counting, unlike timing, gives a seed one scene."""
    states = {opening_state(scenario)}
    for turn in range(limit):
        live = [state for state in states if Table(scenario, state).ending() == "unresolved"]
        paths = (after for state in live for after, _, _ in every_turn(scenario, state, free))
        reached = list(islice(paths, budget + 1))
        budget -= len(reached)
        if budget < 0:
            return turn
        states = set(reached)
    return limit


def _scenario(rng, pcs, foes, actions):
    party, foes = PCS[:pcs], FOES[:foes]
    own = [f"homebrew_{letter}" for letter in "ab"[: rng.randint(0, 2)]]
    moves = {move_id: _move(rng, may_count_as=True) for move_id in own}
    replaced = rng.sample(list(BASIC_MOVES), rng.random() < 0.25)
    moves |= {move_id: _move(rng, may_count_as=False) for move_id in replaced}
    known = BASIC_MOVES | moves
    likely = [*BASIC_MOVES, "fight", "fight", "emotional_support", *list(moves) * 4]
    played = rng.choices(likely, k=rng.randint(1, actions))
    if len(played) < actions and rng.random() < 0.7:
        played.append("fight")
    return {
        "party": [_pc(rng, name, party + foes, own) for name in party],
        "foes": [_foe(rng, name, party) for name in foes],
        "moves": moves,
        "players": {
            "actions": [
                _action(rng, move_id, known[move_id], 0.6 if place < len(played) else 0.15)
                for place, move_id in enumerate(played, 1)
            ],
            "spend_strings": rng.choice(["never", "to_hit", "to_improve"]),
            "choices": _move_habits(rng, "players", known)
            | {
                "mark": _habit(rng, CONDITIONS),
                "clear": _habit(rng, CONDITIONS),
                "stagger": _habit(rng, LIGHT_STAGGER + HEAVY_STAGGER, most=5),
            },
        },
        "gm": {
            "spend_strings": rng.choice(["never", "to_miss", "to_worsen"]),
            **({"generic_strings": rng.randint(0, 3)} if rng.random() < 0.7 else {}),
            "choices": _move_habits(rng, "gm", known) | {"down_beat": _habit(rng, list(DOWN_BEAT))},
        },
    }


def _some(rng, items, least=0, most=None):
    return rng.sample(items, rng.randint(least, min(len(items), most or len(items))))


def _pc(rng, name, cast, homebrew):
    return {
        "name": name,
        "stats": {stat: rng.randint(-1, 3) for stat in _some(rng, STATS, least=2)},
        "conditions": rng.sample(CONDITIONS, rng.choice([0, 1, 2, 3, 4, 4, 5, 5])),
        "strings_on": {on: rng.choice([1, 2, 3, 3]) for on in cast if on != name and rng.random() < 0.6},
        "moves": [move_id for move_id in homebrew if rng.random() < 0.8],
    }


def _foe(rng, name, party):
    foe = {
        "name": name,
        "strings_on": {on: rng.choice([1, 1, 2, 4]) for on in party if rng.random() < 0.4},
        "on_condition": _effects(rng),
    }
    if rng.random() < 0.9:
        foe["threshold"] = rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 4, 6])
    return foe


def _effects(rng, least=0):
    words = rng.choices(EFFECTS, k=rng.randint(least, 2))
    return [{word: rng.choice([1, 2, 2, 3])} if rng.random() < 0.25 else word for word in words]


def _move(rng, may_count_as):
    options = {f"option_{letter}": _effects(rng) for letter in _some(rng, list("abcd"), most=3)}
    if options and rng.random() < 0.4:
        options[rng.choice(list(options))] = [rng.choice(["clear_condition", {"clear_condition": 2}])]
    move = {"options": options} if options else {}
    if rng.random() < 0.4:
        move["target"] = rng.choice(["foe", "ally", "ally"])
    if rng.random() < 0.2:
        return move | {"do": _outcome(rng, list(options), least=1)}
    dice, tiers, lowest = rng.choice(LADDERS)
    move["roll"] = rng.choice([rng.choice(STATS), rng.sample(STATS, 2)])
    if dice != "2d6":
        move["dice"] = dice
    if may_count_as and rng.random() < 0.5:
        move["counts_as"] = rng.choice(list(BASIC_MOVES))
    if rng.random() < 0.4:
        move["string_bonus"] = rng.randint(1, 3)
    if rng.random() < 0.4:
        tiers = [*tiers, lowest]
    return move | {tier: _outcome(rng, list(options)) for tier in tiers}


def _outcome(rng, options, least=0):
    effects = _effects(rng, least)
    for word in ("choose", "they_choose"):
        if options and rng.random() < 0.5:
            offered = _some(rng, options, least=1) if rng.random() < 0.4 else options
            count = rng.randint(1, min(2, len(offered)))
            how = count if offered is options else {"count": count, "from": offered}
            effects.insert(rng.randint(0, len(effects)), {word: how})
    return effects


def _action(rng, move_id, move, chance_of_if):
    action = {"move": move_id}
    if rng.random() < chance_of_if:
        action["if"] = _test(rng)
    if "string_bonus" in move and rng.random() < 0.6:
        action["use_string_bonus"] = True
    return action if len(action) > 1 else move_id


def _test(rng, depth=2):
    who, kind = rng.choice(["me", "them"]), rng.random()
    if depth and kind < 0.3:
        both = f"{_test(rng, depth - 1)} {rng.choice(['and', 'or'])} {_test(rng, depth - 1)}"
        return rng.choice([both, f"not ({both})"])
    if kind < 0.55:
        return f"{rng.choice(['', 'not '])}{who}.{rng.choice(CONDITIONS)}"
    field, top = rng.choice([("conditions", 5), ("strings", 3)])
    right = rng.randint(1, top) if rng.random() < 0.8 else f"{'them' if who == 'me' else 'me'}.{field}"
    return f"{who}.{field} {rng.choice(['<', '<=', '>', '>=', '==', '!='])} {right}"


def _habit(rng, options, most=3):
    if rng.random() < 0.5:
        return _some(rng, options, least=1)
    first, *rest = _some(rng, options, least=1, most=most)
    return {first: rng.randint(1, 3)} | {option: rng.choice([0, 0.5, 1, 1, 2]) for option in rest}


def _move_habits(rng, side, known):
    """A homebrew move may go without an entry. A basic one may not, since a style would fill it in."""
    never_picks = {"players": ["entice", "call_on_a_toxic_power"], "gm": ["emotional_support"]}[side]
    habits = {}
    for move_id, move in known.items():
        if "options" not in move or (move_id in never_picks and move is BASIC_MOVES[move_id]):
            continue
        if move_id in BASIC_MOVES or rng.random() < 0.75:
            habits[move_id] = _habit(rng, list(move["options"]))
    if side == "players" and known["fight"] is BASIC_MOVES["fight"] and rng.random() < 0.5:
        habits["fight"] = ["inflict_condition", *_some(rng, ["gain_string", "create_opportunity", "seize"])]
    return habits
